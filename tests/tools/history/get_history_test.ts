import assert from "node:assert/strict";
import * as fc from "fast-check";
import { loadTokenizer } from "../../../lib/render/tokens.ts";
import { getHistory } from "../../../lib/tools/history/get_history.ts";
import { body, cloneOf } from "../../git/support.ts";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";
import { runCommand } from "../../support/server.ts";
import { SHOP } from "../../support/shop.ts";
import { shopWithPast, short } from "../../support/history.ts";

const QUESTIONS: [string, Record<string, unknown>][] = [
  ...getHistory.params.section.values.map((
    section,
  ): [string, Record<string, unknown>] => ["get_history", { section }]),
  ["risk_report", {}],
  ["why_is_this_weird", { file_path: "shop/cart.py" }],
  ["why_is_this_weird", { symbol: "Cart.total" }],
  ["get_impact", { files: ["shop/cart.py"] }],
];
const DIFFS: typeof QUESTIONS = [["get_impact", {}], ["get_impact", { commit: "HEAD~3..HEAD" }]];

async function answers(repo: Scratch, questions: typeof QUESTIONS) {
  await using tools = new Harness(repo);
  const texts = [];
  for (const [name, args] of questions) texts.push(await tools.text(name, args));
  return texts;
}

Deno.test("the sections agree with git, and only source files are fragile", async () => {
  using repo = shopWithPast();
  await using tools = new Harness(repo);
  const ask = (section: string, args = {}) => tools.json("get_history", { section, ...args });

  const all = await ask("all");
  assert.equal(all.summary.totalCommits, Number(repo.git("rev-list", "--count", "HEAD")));
  assert.deepEqual(all.topAuthors[0], { name: "Bo", commits: 4, filesContributed: 3 });
  assert.deepEqual(all.hotPaths.map(({ path, riskLevel }) => [path, riskLevel]), [["shop/cart.py", "high"]]);

  const { fragileFiles } = await ask("fragile");
  assert.deepEqual(fragileFiles.map(({ path, fragileScore }) => [path, fragileScore]), [[
    "shop/cart.py",
    100,
  ]]);
  assert.deepEqual(fragileFiles[0].reasons, ["frequent-fixes", "yo-yo-changes", "high-churn"]);
  assert.equal(
    fragileFiles[0].evidence[0].detail,
    `3 fixes in 2 years (${repo.fixes.toReversed().map(short).join(", ")})`,
  );

  const churn = await ask("churn"), cart = churn.fileChurn["shop/cart.py"];
  const lines = repo.git("log", "--numstat", "--format=", "--", "shop/cart.py").trim().split("\n").map((
    row,
  ) => row.split("\t"));
  const sum = (column: number) => lines.reduce((total, row) => total + Number(row[column]), 0);
  assert.deepEqual([cart.totalCommits, cart.totalInsertions, cart.totalDeletions], [7, sum(0), sum(1)]);
  assert.match(churn._note, /cover all 7 non-merge commits/);
  await tools.restart();
  assert.deepEqual(await ask("churn"), churn);

  const { coupling } = await ask("coupling", { file_path: "cart.py" });
  assert.deepEqual(coupling.map(({ path, sharedCommits, ofCommits }) => [path, sharedCommits, ofCommits]), [
    ["CHANGELOG.md", 4, 7],
    ["tests/test_cart.py", 4, 7],
  ]);
  const recent = await ask("authors", { since: "2024-01-06" });
  assert.deepEqual(Object.keys(recent.authors), ["Ada", "Bo", "Cy"]);
  assert.equal(recent.authors.Bo.totalCommits, 1);
  assert.equal((await ask("all", { since: "2030-01-01" })).summary.totalCommits, 0);
  assert.equal((await ask("timeline", { offset: 1 })).recentCommits[0].hash, short(repo.revert));
});

Deno.test("bots and formatting own nothing, and .mailmap joins names", async () => {
  using repo = Scratch.repo({ "a.py": "0", ".mailmap": "Ada <ada@example.com> <al@example.com>\n" });
  const edits = [["Al", "Edit"], ["dependabot[bot]", "Bump"], ["Bo", "style: indent"], ["Cy", "Edit"]];
  edits.forEach(([author, subject], i) => repo.commit(subject, { "a.py": `${i + 1}` }, { author }));
  await using tools = new Harness(repo);
  const row = (await tools.json("get_history", { section: "ownership" })).ownership["a.py"];
  assert.deepEqual(row.contributors.map(({ author, percent }) => [author, percent]), [["Ada", 67], [
    "Cy",
    33,
  ]]);
  assert.equal(row.ownershipClarity, "clear");
});

Deno.test("without commits, a repository or git, history says why and the rest works", async () => {
  using unborn = Scratch.repo();
  unborn.write(SHOP);
  using plain = new Scratch(SHOP);
  for (const [repo, reason] of [[unborn, /no commits yet/], [plain, /not in a git repository/]] as const) {
    const texts = await answers(repo, QUESTIONS);
    for (const text of texts) assert.match(text, reason);
    assert.match(texts.at(-1)!, /shop\/checkout\.py/);
  }
  await using tools = new Harness(plain);
  assert.equal((await tools.call("get_impact")).error, "git_unavailable");

  using repo = Scratch.repo(SHOP);
  const { code, stdout } = await runCommand(["history"], { cwd: repo.root, env: { PATH: plain.root } });
  assert.equal(code, 0);
  assert.match(stdout, /not on the PATH/);
});

Deno.test("the commit where a shallow clone is cut counts for nothing", async () => {
  using origin = Scratch.repo(SHOP);
  origin.commit("fix: x", { "shop/utils.py": "" });
  using clone = cloneOf(origin, "--depth=1");
  for (const text of await answers(clone, QUESTIONS)) assert.match(text, /history is cut/i);
  await using tools = new Harness(clone);
  assert.deepEqual((await tools.json("get_history", { section: "churn" })).fileChurn, {});
  assert.equal((await tools.json("get_history", { section: "timeline" })).recentCommits[0].isFix, false);
  const story = await tools.json("why_is_this_weird", { symbol: "Cart.total" });
  assert.deepEqual([story.commits, story.people], [0, []]);
});

Deno.test("an odd subject is kept whole, and odd paths keep their names", async () => {
  const subjects = ["Due 2020-01-01\tor\x1flater", "add prefix option"];
  using repo = Scratch.repo();
  for (const subject of subjects) repo.commit(subject, { 'src/中文/a "b".py': subject });
  await using tools = new Harness(repo);
  const { recentCommits } = await tools.json("get_history", { section: "timeline" });
  assert.deepEqual(
    recentCommits.map(({ message, isFix }) => [message, isFix]),
    subjects.toReversed().map((each) => [each, false]),
  );
  assert.equal(
    (await tools.json("get_history", { section: "churn" })).fileChurn['src/中文/a "b".py'].totalInsertions,
    2,
  );
});

Deno.test("git's settings change no answer, and the repository's programs never run", async () => {
  using repo = shopWithPast();
  using outside = new Scratch();
  repo.write({
    "shop/cart.py": `# note\n${repo.read("shop/cart.py")}`,
    ".git/info/attributes": "* diff=x filter=x\n",
  });
  const expected = await answers(repo, [...QUESTIONS, ...DIFFS]);
  const program = `touch ${outside.path("ran")}; cat`;
  for (const key of ["core.fsmonitor", "diff.external", "diff.x.textconv", "filter.x.clean"]) {
    repo.git("config", key, program);
  }
  for (const key of ["log.showSignature", "diff.noprefix"]) repo.git("config", key, "true");
  repo.git("config", "color.ui", "always");
  assert.deepEqual(await answers(repo, [...QUESTIONS, ...DIFFS]), expected);
  assert.deepEqual([...Deno.readDirSync(outside.root)], []);
});

Deno.test("a file renamed twice has one history, and a deleted one is in no list", async () => {
  using repo = Scratch.repo({ "a.py": body("a"), "gone.py": body("gone") });
  for (const n of [1, 2, 3, 4]) {
    repo.commit("Fix both", { "a.py": body("a") + n, "gone.py": body("gone") + n });
  }
  for (const [from, to] of [["a.py", "b.py"], ["b.py", "c.py"]]) {
    repo.git("mv", from, to);
    repo.commit("Move");
  }
  repo.git("rm", "gone.py");
  const removal = repo.commit("Drop it");
  const questions = [...QUESTIONS.slice(0, -3), ["get_impact", { files: "c.py" }]] as typeof QUESTIONS;
  // A found commit names all that it changed, deleted files too.
  const lists = questions.filter(([, { section }]) => section !== "commits");
  for (const text of await answers(repo, lists)) assert.doesNotMatch(text, /gone\.py|\b[ab]\.py/);

  await using tools = new Harness(repo);
  const row = (await tools.json("get_history", { section: "churn" })).fileChurn["c.py"];
  assert.deepEqual([row.totalCommits, row.totalInsertions], [7, 24]);
  assert.match(
    await tools.text("why_is_this_weird", { file_path: "a.py" }),
    /7 commits[^]*Formerly b\.py, a\.py[^]*a\.py is now c\.py/,
  );
  const { error, text } = await tools.call("why_is_this_weird", { file_path: "gone.py" });
  assert.equal(error, "not_found");
  assert.ok(text.includes(short(removal)));
});

Deno.test("the last analysed repository is the default", async () => {
  using first = Scratch.repo(SHOP);
  using second = shopWithPast();
  await using tools = new Harness(first);
  tools.session.lastAnalysed = second.root;
  assert.equal((await tools.json("get_history")).summary.totalCommits, 7);
  assert.equal((await tools.json("get_history", { path: first.root })).summary.totalCommits, 1);
});

Deno.test("every answer fits any budget, and JSON stays valid", async () => {
  using repo = shopWithPast();
  await using tools = new Harness(repo);
  const tokenizer = await loadTokenizer();
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...QUESTIONS, ...DIFFS),
      fc.integer({ min: 1, max: 900 }),
      fc.constantFrom("json", "markdown"),
      async ([name, args], budget, format) => {
        const text = await tools.text(name, { ...args, format, token_budget: budget });
        assert.ok(tokenizer.count(text) <= budget);
        if (format === "json") JSON.parse(text);
      },
    ),
    { seed: 3, numRuns: 80 },
  );
});
