import assert from "node:assert/strict";
import { commitFilterIn } from "../../../lib/analysis/ask/commit_filter.ts";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";
import { SHOP } from "../../support/shop.ts";

const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();

async function check(repo: Scratch, rows: [question: string, has: RegExp, lacks?: RegExp][]) {
  await using harness = new Harness(repo);
  for (const [question, has, lacks] of rows) {
    const answer = await harness.text("ask_repo", { question });
    assert.match(answer, has);
    if (lacks) assert.doesNotMatch(answer, lacks);
  }
}

Deno.test("callers, callees, implementations and traces come from the graph", async () => {
  using repo = Scratch.repo({
    ...SHOP,
    "shop/gift.py": "from .cart import Cart\n\n\nclass GiftCart(Cart):\n    pass\n",
  });
  const callees = /# What it calls[^]*print_receipt shop\/receipt\.py:4/;
  const subtypes = /# What implements it[^]*GiftCart shop\/gift\.py:4/;
  const callers = /Direct callers\n- shop\/checkout\.py/;
  await check(repo, [
    ["What does check_out call?", callees],
    ["Which functions does check_out invoke internally?", callees],
    ["Which classes implement Cart?", subtypes],
    ["What inherits from Cart?", subtypes],
    ["What does GiftCart extend?", /class GiftCart\(Cart\)/, /What implements it/],
    ["How does `main` reach print_receipt?", /main shop\/cli\.py:5\n +6: check_out .*\n +6: print_receipt/],
    ["Where is print_receipt called from?", callers],
    ["Show me everything that uses print_receipt", callers],
  ]);
});

Deno.test("questions about commits get the commits", async () => {
  using repo = Scratch.repo(SHOP);
  const commit = (message: string, n: number, options = {}) =>
    repo.commit(message, { "shop/limits.py": `LIMIT = ${n}\n` }, options);
  commit("Add gift wrapping", 1);
  commit("Fix gift wrapping", 2);
  commit("Tune a value\n\nVouchers expire at midnight because the bank settles then.", 3);
  commit("Document expiring coupons", 4);
  commit("Tidy\n\nCoupons that expire lose their codes.", 5);
  commit("Raise the limit", 6, { date: daysAgo(30) });
  commit('Revert "Raise the limit"\n\nLarge orders timed out.', 5, { date: daysAgo(20) });
  commit("Lower the limit", 0, { date: daysAgo(2), author: "Bo" });
  await check(repo, [
    [
      "What was reverted recently and why?",
      /Revert "Raise the limit".*\n +> Large orders timed out/,
      /Lower/,
    ],
    ["What changed last week?", /1 commit since[^]*Lower the limit/, /Raise/],
    ["Why do vouchers expire at midnight?", /Tune a value\n +> .*the bank settles then/],
    ["Why do coupon codes expire?", /Document expiring coupons/],
    ["When was gift wrapping added?", /earliest commit.*\n- .*Add gift wrapping/],
    ["Why do vouchers have no receipt?", /This is a search/, /History of/],
    ["Why are vouchers split at midnight?", /bank settles/, /structured so/],
    ["What did Bo work on around Easter?", /This is a search/, /0 commits/],
  ]);
});

Deno.test("a month without a year is the latest of its name", () => {
  const filterOf = (month: string) =>
    commitFilterIn(`What changed in ${month}?`, undefined, new Date("2025-06-15")).filter;
  assert.deepEqual(filterOf("June"), { since: "June 2025", until: "June 2025" });
  assert.deepEqual(filterOf("August"), { since: "August 2024", until: "August 2024" });
  assert.deepEqual(filterOf("August 2020"), { since: "August 2020", until: "August 2020" });
  assert.deepEqual(filterOf("markdown"), {});
});

Deno.test("a listing leads with what was asked for, and any script or written command is found", async () => {
  using repo = Scratch.repo({
    "package.json": JSON.stringify(
      { scripts: { test: "vitest", "test:update": "vitest -u", types: "tsc" } },
      null,
      2,
    ),
    "README.md": "# App\n\nTo seed the database:\n\n```sh\nnode tools/fill.js\n```\n",
    "app.js": "export const a = process.env.APP_PORT;\nexport const b = process.env.MAIL_HOST;\n",
  });
  await check(repo, [
    ["Which env var sets the mail server?", /# 2 settings\n+MAIL_HOST[^]*APP_PORT/],
    ["How do I update the test snapshots?", /package\.json:4: "test:update"/],
    ["How do I seed the database?", /README\.md:6: node tools\/fill\.js/],
    ["How do I run the tests?", /vitest/, /with these words/],
  ]);
});

Deno.test("a why whose words spell a definition's name gets that definition's comment and history", async () => {
  using repo = Scratch.repo({ "pool.py": "# It keeps the cache warm.\ndef lifo_slot():\n    pass\n" });
  await using tools = new Harness(repo);
  const text = await tools.text("ask_repo", { question: "Why does the worker pool have a LIFO slot?" });
  assert.match(text, /# History of lifo_slot[^]*keeps the cache warm/);
});
