import assert from "node:assert/strict";
import { Harness, headings } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";
import { runCommand } from "../../support/server.ts";

const CART = "class LineItem:\n    def total(self):\n        return 1\n\n\ndef check_out():\n    return 2\n";
const FILES = { "_shop/cart.py": CART, "cart.py": "outer = 1\n" };

Deno.test("a place is taken as answers cite it", async () => {
  using repo = Scratch.repo(FILES);
  await using harness = new Harness(repo);
  for (const place of [":6", ":6:5", "#L6", ":6-6"]) {
    const { data } = await harness.json("project_get_file", { file_path: `_shop/cart.py${place}` });
    assert.equal(data.content.trim(), "def check_out():");
  }
  assert.equal((await harness.json("why_is_this_weird", { file_path: "_shop/cart.py:2-3" })).lines, "2-3");
  assert.equal((await harness.json("get_impact", { files: ["_shop/cart.py:2"] })).subject, "_shop/cart.py");
  await harness.text("add_fact", { claim: "Totals are whole", file: "_shop/cart.py:2-3" });
  assert.deepEqual((await harness.json("list_facts"))[0].current, { file: "_shop/cart.py", lines: "2-3" });
});

Deno.test("a symbol is found as its callers write it", async () => {
  using repo = Scratch.repo(FILES);
  await using harness = new Harness(repo);
  for (
    const [name, meant] of [
      ["line_item.total", "LineItem.total"],
      ["shop.check_out", "check_out"],
      ["class LineItem", "LineItem"],
      ["@check_out", "check_out"],
      ["LineItem<List<T>>::total", "LineItem.total"],
      ["check_out!", "check_out"],
    ]
  ) {
    assert.equal((await harness.json("find_symbol", { name })).definitions[0].name, meant);
    assert.equal((await harness.json("get_impact", { symbol: name })).definitions[0].name, meant);
  }
  assert.match((await harness.call("find_symbol", { name: "order.total" })).text, /Nothing is defined as/);
});

Deno.test("a literal search that looks like a pattern and finds nothing says so", async () => {
  using repo = new Scratch(FILES);
  await using harness = new Harness(repo);
  assert.match(await harness.text("project_search", { query: "total|outer" }), /regex=true/);
  assert.doesNotMatch(await harness.text("project_search", { query: "absent" }), /regex=true/);
});

Deno.test("recording a fact leaves the reviewer with the last commit", async () => {
  using repo = Scratch.repo(FILES);
  repo.commit("Raise it", { "cart.py": "def outer(): pass\n" });
  await using harness = new Harness(repo);
  await harness.text("add_fact", { claim: "Totals are whole" });
  const { repo_map, warnings } = await harness.json("get_repo_map", { role: "reviewer" });
  assert.equal(headings(repo_map)[0], "cart.py");
  assert.match(warnings.join(), /the map is of commit/);
});

Deno.test("the latest commit is the one written last, though an older one was rebased onto it", async () => {
  using repo = Scratch.repo(FILES);
  repo.commit("Newer", { "cart.py": "outer = 2\n" }, { date: "2025-06-01T12:00:00Z" });
  repo.commit("Rebased", { "cart.py": "outer = 3\n" }, { date: "2024-06-01T12:00:00Z" });
  await using harness = new Harness(repo);
  assert.match(await harness.text("why_is_this_weird", { file_path: "cart.py" }), /Latest: \w+ 2025-06-01/);
});

Deno.test("a tox session that builds the docs is no test command", async () => {
  using repo = new Scratch({ "README.md": "```\ntox -e docs\ntox --pdb\ntox -e py312\n```\n" });
  await using harness = new Harness(repo);
  assert.match(await harness.text("repo_summary"), /test: `tox -e py312`/);
  assert.match(
    await harness.text("ask_repo", { question: "Which Python versions are supported?" }),
    /^# Stack/,
  );
});

Deno.test("in a subfolder, a command means the file that is there", async () => {
  using repo = Scratch.repo(FILES);
  const read = async (path: string) => (await runCommand(["read", path], { cwd: repo.path("_shop") })).stdout;
  assert.match(await read("cart.py:6"), /check_out/);
  assert.match(await read("_shop/cart.py"), /check_out/);
  assert.match(await read("../cart.py"), /outer/);
});

Deno.test("the summary counts a file's users as the risk report does, and names a module's folder", async () => {
  const user = 'import { Till } from "./till/index.ts";\nnew Till();\n';
  using repo = new Scratch({
    "src/a/b/c/till/index.ts": "export class Till {\n  ringUpBasket() {}\n}\n",
    ...Object.fromEntries(["x", "y", "z"].map((name) => [`src/a/b/c/${name}.ts`, user])),
    "src/stranger.ts": "export const ring = (thing) => thing.ringUpBasket();\n",
  });
  await using harness = new Harness(repo);
  assert.match(await harness.text("risk_report"), /index.ts: used by 3 source files/);
  const summary = await harness.text("repo_summary");
  assert.match(summary, /file used by 3\)/);
  assert.match(summary, /…\/till\/index.ts/);
});
