import assert from "node:assert/strict";
import { TOOLS } from "../../../lib/tools/registry.ts";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";
import { connect } from "../../support/server.ts";
import { SHOP } from "../../support/shop.ts";

Deno.test("every tool keeps to the allowed folders, and errs alike whether or not the outside exists", async () => {
  using repo = Scratch.repo(SHOP);
  Deno.symlinkSync("../tests", repo.path("shop/there"));
  Deno.symlinkSync("../absent", repo.path("shop/absent"));
  await using tools = new Harness({ root: repo.path("shop") }, { allow: [repo.path("shop")] });
  for (const { name, params } of TOOLS.filter(({ name }) => name !== "hello")) {
    const key = ["path", "repo_path", "root"].find((each) => each in params);
    const required = Object.entries(params).filter(([, { required }]) => required)
      .map(([name, { values }]) => [name, values?.[0] ?? "x"]);
    const errors = new Set();
    for (
      const path of [
        repo.root,
        repo.path("absent"),
        repo.path("README.md"),
        "../tests",
        "there",
        "absent",
        "absent/x",
      ]
    ) {
      const { text, error } = await tools.call(name, { ...Object.fromEntries(required), [key]: path });
      assert.equal(error, "path_traversal", `${name} ${path}: ${text}`);
      errors.add(text.replace(path, ""));
    }
    assert.equal(errors.size, 1, name);
  }
  for (const file_path of ["there/test_cart.py", "there/nope", "absent"]) {
    assert.equal((await tools.call("project_get_file", { file_path })).error, "path_traversal");
  }
  assert.equal((await tools.call("project_map", { repo: "octo/shop" })).error, "path_traversal");
  assert.doesNotMatch(await tools.text("project_diff", { commit: "HEAD" }), /README|test_cart/);
  await tools.text("add_gotcha", { note: "Stays inside." });
  assert.match(repo.read("shop/.ai-memory/gotchas.md"), /Stays inside/);
});

Deno.test(".git cannot be opened as a folder", async () => {
  using repo = Scratch.repo(SHOP);
  await using tools = new Harness(repo);
  assert.equal(
    (await tools.call("project_get_file", { path: ".git", file_path: "config" })).error,
    "path_traversal",
  );
});

Deno.test("serve --allow takes several folders, and the first is the default from anywhere else", async () => {
  using repo = Scratch.repo(SHOP);
  await using server = await connect({ cwd: repo.root }, [
    "serve",
    "--allow",
    "tests",
    "--allow",
    repo.path("examples"),
  ]);
  assert.equal((await server.call("project_list_files")).text, "test_cart.py");
  assert.equal((await server.call("project_list_files", { path: repo.path("examples") })).text, "demo.py");
  assert.match((await server.call("project_list_files", { path: repo.root })).text, /path_traversal/);
});
