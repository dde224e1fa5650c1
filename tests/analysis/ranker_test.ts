import assert from "node:assert/strict";
import { basename, dirname } from "node:path";
import * as fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { fit, likelihood, missedTopTen } from "../../bench/ranking/fit.ts";
import { COLUMNS, fitWeights, rankingOf, samplesOf } from "../../bench/ranking/samples.ts";
import { scenesOf } from "../../bench/ranking/scenes.ts";
import { WEIGHTS as TOUR_WEIGHTS } from "../../lib/analysis/rank/importance.ts";
import { SET_WEIGHTS, weightsFor } from "../../lib/analysis/rank/ranker.ts";
import { parseTask } from "../../lib/analysis/rank/task.ts";
import { KINDS, WEIGHTS } from "../../lib/analysis/rank/weights.ts";
import { MEANINGS } from "../../lib/surfaces/ui/page/reasons.ts";
import { Harness, headings } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";
import { manyModules, SHOP } from "../support/shop.ts";

const PROJECT = { ...manyModules(30), ...SHOP, "shop/limits.toml": "[basket]\nmost_items = 20\n" };
const block = (map: string, path: string) =>
  map.split("\n\n").find((each) => each.startsWith(`${path}:`)) ?? "";

Deno.test("every weight has a signal, and no signal is worked out for nothing", () => {
  const signals = [...COLUMNS.file, ...COLUMNS.unit];
  assert.deepEqual(Object.keys(WEIGHTS).filter((name) => !signals.includes(name)), []);
  // What speaks for a unit may count for the unit, for its file or for both.
  const isWeighed = (name) =>
    [name.replace("unit.", "best."), name.replace("best.", "unit.")].some((each) => each in WEIGHTS);
  assert.deepEqual(signals.filter((name) => !isWeighed(name)), []);
  assert.ok(Object.values(WEIGHTS).every((row) => row.length === KINDS.length));
});

Deno.test("the page has words only for signals that exist", () => {
  const known = [...COLUMNS.file, ...Object.keys(SET_WEIGHTS), ...Object.keys(TOUR_WEIGHTS)];
  assert.deepEqual(Object.keys(MEANINGS).filter((name) => !known.includes(name)), []);
});

Deno.test("stack frames are read in each common form, the failing one first", () => {
  const frames = (text: string) =>
    parseTask(text).paths.filter(({ line }) => line).map(({ path, line }) => `${path}:${line}`);
  assert.deepEqual(frames('File "/srv/a.py", line 3, in f\n  File "C:\\app\\b.py", line 9, in g'), [
    "app/b.py:9",
    "srv/a.py:3",
  ]);
  assert.deepEqual(frames("at run (file:///x/src/run.ts:12:5)\n at main (main.js:1:1)"), [
    "x/src/run.ts:12",
    "main.js:1",
  ]);
  assert.deepEqual(frames("\tat com.acme.Cart$Item.total(Cart.java:40)"), ["com/acme/Cart.java:40"]);
  assert.deepEqual(frames("at Shop.Pay() in D:\\src\\Pay.cs:line 7"), ["src/Pay.cs:7"]);
  assert.deepEqual(frames("panicked at src/walk.rs:88:9"), ["src/walk.rs:88"]);
  assert.deepEqual(parseTask("`total` fails in Cart.add_item and printReceipt()").names, [
    "total",
    "Cart",
    "add_item",
    "printReceipt",
  ]);
});

Deno.test("a traceback leads to its frames and their definitions", async () => {
  using repo = Scratch.repo(PROJECT);
  await using tools = new Harness(repo);
  const task = `It crashes\nTraceback (most recent call last):
  File "/home/u/work/shop/checkout.py", line 6, in check_out
  File "/home/u/venv/site-packages/other/cli.py", line 5, in main
  File "/home/u/work/app/part17.py", line 29, in step_17_6
TypeError: unsupported operand`;
  const map = await tools.map({ task, token_budget: 300, role: "implementer" });
  assert.deepEqual(headings(map).slice(0, 2).sort(), ["app/part17.py", "shop/checkout.py"]);
  assert.match(block(map, "app/part17.py"), /step_17_6/);
  assert.doesNotMatch(block(map, "shop/cli.py"), /traceback/);
  const focused = await tools.map({ task, focus_files: "money.py", role: "implementer" });
  assert.deepEqual(headings(focused).slice(1, 3).sort(), ["app/part17.py", "shop/checkout.py"]);
});

Deno.test("history finds what the words do not, and the map cites it", async () => {
  using repo = Scratch.repo(PROJECT);
  const edit = (subject: string, ...paths: string[]) =>
    repo.commit(subject, Object.fromEntries(paths.map((path) => [path, `${repo.read(path)}\n`])));
  const fix = edit("Fix rounding of refunds", "shop/money.py", "app/part23.py");
  for (const i of [1, 2, 3]) edit(`Adjust ${i}`, "shop/money.py", "app/part23.py");
  edit("Mention refunds", "README.md");
  repo.write({ "README.md": "Refunds take a week.\n" });
  await using tools = new Harness(repo);

  const map = await tools.map({ task: "refunds are rounded wrongly", token_budget: 2000 });
  assert.deepEqual(headings(map).slice(0, 2).sort(), ["app/part23.py", "shop/money.py"]);
  assert.match(map, new RegExp(`# earlier fix ${fix.slice(0, 8)}: "Fix rounding of refunds"`));
  const focused = await tools.map({ focus_files: "money.py", role: "implementer" });
  assert.equal(headings(focused)[1], "app/part23.py");
  assert.match(focused, /# changes with app\/part23\.py \(5\/5 commits\)/);
  assert.doesNotMatch(await tools.map({ focus_files: "money.py", history: false }), /changes with/);
});

Deno.test("a task's map has its tests, its config and its facts, with notes in their share", async () => {
  using repo = Scratch.repo(PROJECT);
  await using tools = new Harness(repo);
  const { fact_id } = await tools.json("add_fact", {
    claim: "Discounts come\noff first",
    file: "shop/cart.py",
    lines: "11-13",
  });
  const task = "cart total ignores the basket limits";
  const { repo_map, explanation } = await tools.json("get_repo_map", {
    task,
    token_budget: 700,
    explain: true,
  });
  assert.equal(headings(repo_map)[0], "shop/cart.py");
  assert.match(block(repo_map, "shop/cart.py"), new RegExp(`# fact ${fact_id}: "Discounts come off first"`));
  assert.match(block(repo_map, "tests/test_cart.py"), /test_total_of_empty_cart/);
  assert.ok(headings(repo_map).includes("shop/limits.toml"));
  assert.ok(countTokens(repo_map.match(/^ +# .*\n/gm).join("")) <= 700 * 0.15);
  assert.deepEqual(explanation.map(({ path }) => path), headings(repo_map));
  assert.ok(explanation[0].signals.wordsInPath > 0);

  repo.write({ "shop/cart.py": SHOP["shop/cart.py"].replace("0.2", "0.3") });
  assert.doesNotMatch(await tools.map({ task }), /# fact/);
});

Deno.test("a task that matches nothing says so, and any text gives a map", async () => {
  using repo = new Scratch(SHOP);
  await using tools = new Harness(repo);
  const { repo_map, warnings } = await tools.json("get_repo_map", { task: "fix the zebra quux" });
  assert.equal(repo_map, await tools.map());
  assert.match(warnings[0], /ignores the task/);
  const noise = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.constantFrom("a".repeat(500_000), "a/".repeat(200_000), '"a '.repeat(99_999)),
  );
  await fc.assert(
    fc.asyncProperty(noise, async (text) => headings(await tools.map({ task: `cart ${text}` })).length > 5),
    { seed: 5, numRuns: 20 },
  );
});

Deno.test("the fit finds the odds that made the data", () => {
  // A signal that is on in one of two rows, and that row is wanted three times in four.
  const samples = [0, 0, 0, 1].map((row) => ({
    column: 0,
    rows: Float32Array.of(1, 0),
    offsets: new Float32Array(2),
    counts: Float32Array.of(1, 1),
    wanted: [row],
    weight: 1000,
  }));
  for (const loss of [likelihood(0), missedTopTen]) {
    const [[weight], [borrowed]] = fit(samples, {
      losses: [loss, loss],
      applies: [[true], [true]],
      mayBeNegative: [true],
    });
    assert.ok(Math.abs(weight - Math.log(3)) < 0.02);
    assert.ok(borrowed > 0.5, "a kind of request without samples takes after the others");
  }
});

Deno.test("questions, reports and commits are fitted together", async () => {
  using repo = Scratch.repo(PROJECT);
  const base = repo.commit("Say hello", { "README.md": "Hello\n" }), name = `own/${basename(repo.root)}`;
  const tip = repo.commit("Raise the tax of a cart", {
    "shop/cart.py": SHOP["shop/cart.py"].replace("0.2", "0.3"),
    "shop/money.py": `${SHOP["shop/money.py"]}\n`,
  });
  const cases = [
    { repo: name, base, tip },
    { repo: name, commit: base, query: "checkout", relevant: [{ path: "shop/checkout.py" }] },
    {
      repo: name,
      base,
      task: "The total is wrong\nA cart has too little tax.",
      files: { "shop/cart.py": [13] },
    },
  ];
  const samples = [];
  for await (const scene of scenesOf(cases, dirname(repo.root))) {
    for (const request of scene.requests) {
      samples.push(samplesOf(await rankingOf(scene, request, weightsFor(request.kind)), request));
    }
  }
  assert.deepEqual(samples.map(({ file }) => KINDS[file[0].column]), [
    "line",
    "focus",
    "both",
    "question",
    "report",
    "line",
  ]);
  const weights = fitWeights(samples), [question, , report, focus] = KINDS.keys();
  assert.ok(
    weights.wordsInPath[question] > 0 && weights["unit.words"][report] > 0 && weights.usedByFocus[focus] > 0,
  );
  assert.deepEqual([weights.text[focus], weights.usedByFocus[report]], [0, 0]);
});

Deno.test("a report that cites a commit or its number leads to that commit's files", async () => {
  using repo = Scratch.repo(PROJECT);
  const hash = repo.commit("Tidy (#417)", { "app/part23.py": `${PROJECT["app/part23.py"]}\n` });
  for (const part of ["app/part7.py", "app/part9.py"]) {
    repo.commit("Tidy (#4170)", { [part]: `${PROJECT[part]}\n` });
  }
  await using tools = new Harness(repo);
  for (const cited of [hash.slice(0, 12), "#417", "https://example.com/own/shop/pull/417"]) {
    const map = await tools.map({ task: `A step gives the wrong value\nIt broke in ${cited} for me.` });
    assert.equal(headings(map)[0], "app/part23.py", cited);
  }
});
