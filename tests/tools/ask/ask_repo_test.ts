import assert from "node:assert/strict";
import { loadTokenizer } from "../../../lib/render/tokens.ts";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";
import { SHOP } from "../../support/shop.ts";

const PYPROJECT =
  `[project]\nname = "shop"\ndependencies = ["click>=8"]\n[project.scripts]\nshop = "shop.cli:main"\n[tool.pytest]\n`;

function shop() {
  const repo = Scratch.repo({ ...SHOP, "pyproject.toml": PYPROJECT, "shop/old.py": "LIMIT = 12345\n" });
  repo.commit("Add login", { "shop/authentication/login.py": "def log_in():\n    pass\n" }, { author: "Bo" });
  repo.git("mv", "shop/old.py", "shop/limits.py");
  repo.commit("Name the limits");
  for (const n of [1, 2]) {
    repo.commit(`Fix the printer jam ${n}`, { "shop/receipt.py": SHOP["shop/receipt.py"] + "\n".repeat(n) }, {
      author: "Cy",
    });
  }
  return repo;
}

const ANSWERS: [question: string, answer: RegExp][] = [
  ["What does shop do?", /Shop sells things.*README\.md:3/],
  ["How is it organised?", /- shop\/ \(9 files\)/],
  ["What is the stack?", /- Python \(pyproject\.toml\)/],
  ["List the dependencies", /runtime: 1 \(pyproject\.toml\)\n- click >=8/],
  ["What are the entry points?", /shop\/cli\.py: cli, shop = shop\.cli:main \(pyproject\.toml:5\)/],
  ["How do I run the tests?", /test: `pytest` \(pyproject\.toml:6\)/],
  ["Which files are largest?", /Source code\n- shop\/cart\.py: 13 lines/],
  ["What changes most often?", /lately\n- shop\/receipt\.py: 3 commits/],
  ["Who works on this?", /3 authors/],
  [
    "Recent commits in the auth folder",
    /1 commit, without merges.*\n\n- \w{8} 2024-01-03 Bo: Add login\n.*$/,
  ],
  ["What is scary?", /shop\/receipt\.py.*2 fixes/],
  ["Why is it structured this way?", /motives are known only where/],
  ["Why is receipt.py so odd?", /Fix the printer jam 2/],
  ["Who owns the auth module?", /"auth" is taken as shop\/authentication\/[^]*Bo: 1 commit \(100%\)/],
  ["What breaks if I change Money?", /shop\/receipt\.py/],
  ["What breaks if I remove Cart.total?", /shop\/checkout\.py.* 6/],
  ["Who owns shop/old.py?", /no longer exists: it became shop\/limits\.py/],
  ["Where is tax added?", /1\. shop\/money\.py:7-8 Money\.plus_tax[^]*\n8\t +return Money\(round/],
  ["printer jam", /This is a search[^]*shop\/receipt\.py:[^]*Cy: Fix the printer jam 2/],
  ["Who owns the billing module?", /^No file, folder or definition is named "billing".*\n\n# Search results/],
  ["What breaks if I change shop/crat.py?", /^No file.*Nearest: shop\/cart\.py/],
  ["Where is teleportation done?", /No file has the word teleportation[^]*No code matches/],
];

Deno.test("each kind of question gets its answer, with its evidence", async () => {
  using repo = shop();
  await using harness = new Harness(repo);
  for (const [question, answer] of ANSWERS) {
    assert.match(await harness.text("ask_repo", { question }), answer);
  }
});

Deno.test("every answer fits its budget and stays valid, with history and without", async () => {
  const tokenizer = await loadTokenizer();
  const calls: [string, object][] = [
    ["analyze_repo", {}],
    ["repo_summary", {}],
    ...["all", "files", "languages", "entryPoints", "configs", "directories"]
      .map((section): [string, object] => ["get_snapshot", { section }]),
    ...ANSWERS.map(([question]): [string, object] => ["ask_repo", { question }]),
  ];
  for (const make of [shop, () => new Scratch(SHOP), () => Scratch.repo()]) {
    using repo = make();
    await using harness = new Harness(repo);
    for (const [tool, args] of calls) {
      for (
        const [format, token_budget] of [["json", 5], ["json", 120], ["markdown", 5], [
          "markdown",
          120,
        ]] as const
      ) {
        const text = await harness.text(tool, { ...args, format, token_budget });
        assert.ok(tokenizer.fits(text, token_budget), text);
        if (format === "json") JSON.parse(text);
      }
    }
  }
});

Deno.test("only an empty or an overlong question is refused", async () => {
  using repo = new Scratch(SHOP);
  await using harness = new Harness(repo);
  const errorOf = async (question: string) => (await harness.call("ask_repo", { question })).error;
  assert.equal(await errorOf("  "), "invalid_argument");
  assert.equal(await errorOf("why ".repeat(600)), "too_large");
  assert.equal(await errorOf("who owns ../other/a.py"), undefined);
});

Deno.test("the summary has every part, and sees an edit to a manifest", async () => {
  using repo = shop();
  await using harness = new Harness(repo);
  assert.deepEqual((await harness.text("repo_summary")).match(/(?<=^## ).*/gm), [
    "Purpose",
    "Stack",
    "Build and test",
    "Entry points",
    "Layout",
    "Core types",
    "Who to ask",
    "What to fear",
  ]);
  repo.write({ "pyproject.toml": PYPROJECT.replace("click", "typer") });
  assert.match(await harness.text("repo_summary"), /1 runtime dependency: typer/);
  repo.write({ "pyproject.toml": "[project" });
  assert.match(
    await harness.text("repo_summary"),
    /Could not be read, so not counted: pyproject\.toml[^]*Warning: pyproject\.toml: not valid TOML/,
  );
});

Deno.test("analyze_repo sets the default of the history tools, and the snapshot has its keys", async () => {
  using other = new Scratch({ "a.go": "package a\n" });
  using repo = shop();
  await using harness = new Harness(other);
  assert.equal((await harness.json("analyze_repo")).history, null);
  const { success, snapshot, history } = await harness.json("analyze_repo", { path: repo.root });
  assert.deepEqual([success, snapshot.primaryLanguage, history.totalCommits, history.totalAuthors], [
    true,
    "Python",
    5,
    3,
  ]);
  const all = await harness.json("get_snapshot");
  assert.equal(all.metadata.repoPath, repo.root);
  assert.deepEqual(Object.keys(all), [
    "metadata",
    "summary",
    "languages",
    "entryPoints",
    "directories",
    "configsSummary",
    "_citation",
    "_note",
  ]);
  const { files } = await harness.json("get_snapshot", { section: "files", offset: 12 });
  assert.deepEqual(files, [{
    path: "tests/test_cart.py",
    language: "Python",
    lines: 5,
    isConfig: false,
    isTest: true,
  }]);
});
