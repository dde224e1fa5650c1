import assert from "node:assert/strict";
import { LANGUAGES } from "../../lib/languages/mod.ts";
import { SCHEMAS } from "../../lib/languages/schemas.ts";
import { LANGUAGE_IDS } from "../../lib/model/language_ids.ts";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";

const cart = (body) => `<?php\nclass Cart {\n  function total() {\n    return ${body};\n  }\n}\n`;
const config = (value) => ({ ".repolore.json": JSON.stringify(value, null, 2) });
const listed = async (tools, path) =>
  (await (await tools.session.open(path ? { path } : undefined)).source.list()).files.map((file) =>
    file.path
  );

Deno.test("a config may name every language that is read as it is stored", () => {
  const ids = [...LANGUAGES, ...SCHEMAS].map(({ id }) => id).filter((id) => id !== "notebook");
  assert.deepEqual(LANGUAGE_IDS, ids.sort());
});

Deno.test("a name that is no language is refused with its line and the known ones", async () => {
  using repo = Scratch.repo(config({ languages: { "*.inc": "pascal" } }));
  await using tools = new Harness(repo);
  assert.match((await tools.call("get_repo_map")).text, /json:3: ..pascal.. is no language.* php,/);
});

Deno.test("a change of languages holds from the next call, though the file is as it was", async (t) => {
  using repo = Scratch.repo({ "src/cart.inc": cart(1), "src/a.py": "def first():\n    pass\n" });
  await using tools = new Harness(repo);
  // The stamp of a file that has only just changed is not trusted.
  await new Promise((resolve) => setTimeout(resolve, 2600));
  for (const language of [undefined, "php", "bash", "php", undefined]) {
    repo.write(config({ languages: { "*.inc": language } }));
    assert.equal(/class Cart/.test(await tools.map()), language === "php", language);
    if (language === "bash") await tools.restart();
  }

  await t.step("also from a folder, for a change, and for a fact", async () => {
    repo.commit("Configure", config({ languages: { "src/*.inc": "php" } }));
    assert.match(await tools.map({ repo_path: repo.path("src") }), /class Cart/);
    await tools.text("add_fact", { claim: "It is one.", file: "src/cart.inc", lines: "4" });
    assert.match(Deno.readTextFileSync(repo.path(".ai-memory/facts.jsonl")), /Cart\.total/);
    repo.write({ "src/cart.inc": cart(2) });
    assert.match(await tools.text("get_impact", { full: true }), /Cart\.total/);
  });
});

Deno.test("include takes in what git ignores, but for what is excluded or secret", async () => {
  using repo = Scratch.repo({
    ".gitignore": "gen/\n*.pb.go\nnode_modules/\n",
    ".repoloreignore": "big/\n",
    ...config({ include: ["src/gen/", "*.pb.go"], exclude: ["*.snap"] }),
    "src/a.py": "a = 1\n",
  });
  const ignored = ["src/gen/client.py", "src/gen/a.snap", "src/gen/big/b.py", "gen/c.py", "api/x.pb.go"];
  repo.write(Object.fromEntries([...ignored, "node_modules/y/y.pb.go"].map((path) => [path, "made = 1\n"])));
  repo.write({ "src/gen/.env": "DB_PASSWORD=hunter2hunter2\n" });
  await using tools = new Harness(repo);
  const code = async (path) => (await listed(tools, path)).filter((each) => !/(^|\/)\./.test(each));
  assert.deepEqual(await code(), ["api/x.pb.go", "src/a.py", "src/gen/client.py"]);
  assert.deepEqual(await code(repo.path("src")), ["a.py", "gen/client.py"]);
  for (const [tool, args] of [["project_search", { query: "PASSWORD" }], ["project_overview", {}]]) {
    assert.doesNotMatch(await tools.text(tool, args), /hunter2/);
  }
  repo.write(config({}));
  assert.deepEqual(await code(), ["src/a.py"]);
});
