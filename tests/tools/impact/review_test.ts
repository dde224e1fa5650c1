import assert from "node:assert/strict";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";

Deno.test("a past range is judged by the callers at its end", async () => {
  const repo = Scratch.repo({
    "a.py": "def total(x):\n    return x\n",
    "old.py": "from a import total\ndef use():\n    total(1)\n",
  });
  repo.commit("Take a rate", { "a.py": "def total(x, rate):\n    return x\n" });
  const end = repo.git("rev-parse", "HEAD").trim();
  repo.git("rm", "-q", "old.py");
  repo.commit("Later", { "later.py": "from a import total\ndef later():\n    total(1, 2)\n" });
  repo.write({ "draft.py": "from a import total\ntotal(3, 4)\n" });
  await using tools = new Harness(repo);
  const { direct, linesAt } = await tools.json("get_impact", { commit: `${end}^..${end}` });
  assert.deepEqual([direct.map(({ path }) => path), linesAt], [["old.py"], end]);
  assert.deepEqual((await tools.json("get_impact", { symbol: "total" })).direct.map(({ path }) => path), [
    "draft.py",
    "later.py",
  ]);
});

Deno.test("the tests to run are only tests, down to the functions, with their command", async () => {
  await using tools = new Harness(Scratch.repo({
    "api/pyproject.toml": "[project]\nname = 'api'\n",
    "api/config.py": "def load():\n    pass\n",
    "api/tests/utils/user.py": "from config import load\ndef make():\n    load()\n",
    "api/tests/test_boot.py":
      "from config import load\nclass TestBoot:\n    def test_load(self):\n        load()\n    def test_other(self):\n        pass\n",
    "web/tests/config.ts": "export const url = 1;\n",
    "web/package.json": `{"devDependencies": {"vitest": "3"}}`,
    "web/sum.ts": "export function sum() {}\n",
    "web/sum.test.ts":
      `import { sum } from "./sum.ts";\ntest("it's $(sum)", () => {\n  sum();\n});\ntest("other", () => {});\n`,
    "go/go.mod": "module example.test/a\n",
    "go/p/add.go": "package p\nfunc Add() {}\n",
    "go/p/add_test.go": "package p\nfunc TestAdd(t *T) { Add() }\nfunc TestNot(t *T) {}\n",
  }));
  const impactOf = (symbol) => tools.json("get_impact", { symbol });
  const { tests, testCommands } = await impactOf("load");
  assert.deepEqual(tests.map(({ path, functions }) => [path, functions]), [["api/tests/test_boot.py", [{
    name: "TestBoot.test_load",
    line: 3,
  }]]]);
  assert.deepEqual(testCommands, [{
    folder: "api",
    command: "pytest tests/test_boot.py::TestBoot::test_load",
  }]);
  assert.deepEqual((await impactOf("sum")).testCommands, [{
    folder: "web",
    command: String.raw`npx vitest run sum.test.ts -t 'it'\''s \$\(sum\)'`,
  }]);
  assert.deepEqual((await impactOf("Add")).testCommands, [{
    folder: "go",
    command: "go test ./p -run '^(TestAdd)$'",
  }]);
});

Deno.test("a gotcha or a decision that names a file shows in its map, its search and its impact", async () => {
  await using tools = new Harness(
    Scratch.repo({
      "app/models.py": "def save_user():\n    pass\n",
      "other/models.py": "def draw():\n    pass\n",
    }),
  );
  await tools.text("add_gotcha", { note: "Each edit of app/models.py needs a migration" });
  await tools.text("add_decision", { title: "No ORM hooks", body: "Keep app/models.py plain." });
  for (
    const [tool, args] of [["get_repo_map", { focus_files: ["app/models.py"], format: "markdown" }], [
      "find_code",
      { query: "save_user" },
    ], ["get_impact", { files: ["app/models.py"] }]]
  ) {
    assert.match(await tools.text(tool, args), /needs a migration[^]*No ORM hooks/, tool);
  }
  assert.doesNotMatch(await tools.text("get_impact", { files: ["other/models.py"] }), /migration|hooks/);
});
