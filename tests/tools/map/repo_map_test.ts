import assert from "node:assert/strict";
import * as fc from "fast-check";
import { countTokens } from "gpt-tokenizer/encoding/o200k_base";
import { Harness, headings } from "../../support/harness.ts";
import { type Files, Scratch } from "../../support/scratch.ts";
import { manyModules, SHOP } from "../../support/shop.ts";

async function answerFor(files: Files, args = {}) {
  using repo = new Scratch(files);
  await using tools = new Harness(repo);
  return await tools.json("get_repo_map", args);
}

Deno.test("the tour leads with the core, and ends with helpers, tests and examples", async () => {
  const { repo_map } = await answerFor(SHOP);
  const order = headings(repo_map);
  assert.equal(order[0], "shop/cart.py");
  for (const late of ["shop/utils.py", "tests/test_cart.py", "examples/demo.py"]) {
    for (const early of ["shop/cli.py", "shop/money.py"]) {
      assert.ok(order.indexOf(early) < order.indexOf(late), `${early} ${late}`);
    }
  }
  assert.ok(repo_map.startsWith(`shop/cart.py:
  5 class Cart:
    # Holds what a customer is about to buy.
    8 def add_item(self, name: str, price: Money) -> None:
    11 def total(self, discount: int | None = None) -> Money:

`));
});

Deno.test("each role leads with its own files", async () => {
  using repo = Scratch.repo(SHOP);
  await using tools = new Harness(repo);
  const lead = async (args) => headings(await tools.map(args));
  const focused = await lead({ role: "implementer", focus_files: "receipt.py" });
  assert.equal(focused[0], "shop/receipt.py");
  assert.deepEqual(focused.slice(1, 3).sort(), ["shop/checkout.py", "shop/money.py"]);

  repo.write({ "shop/checkout.py": SHOP["shop/checkout.py"] + "\n" });
  assert.deepEqual((await lead({ role: "reviewer" })).slice(0, 2), ["shop/checkout.py", "shop/cli.py"]);
  assert.equal((await lead({ role: "reviewer", changed_files: ["shop\\utils.py"] }))[0], "shop/utils.py");
  const hash = repo.commit("Tidy");
  assert.match(
    (await tools.json("get_repo_map", { role: "reviewer" })).warnings[0],
    new RegExp(hash.slice(0, 8)),
  );
});

Deno.test("a task finds the file that speaks of it", async () => {
  assert.equal(headings((await answerFor(SHOP, { task: "printer jammed" })).repo_map)[0], "shop/receipt.py");
});

Deno.test("files with no edges between them are all mapped", async () => {
  const { repo_map, stats } = await answerFor({
    "a.py": "def a(): pass\n",
    "b.go": "package b\nfunc B() {}\n",
  }, { line_numbers: "false" });
  assert.deepEqual(repo_map.trim().split("\n\n").sort(), ["a.py:\n  def a():", "b.go:\n  func B()"]);
  assert.equal(stats.symbols_included, stats.symbols_total);
});

Deno.test("a map is never over its budget, and uses nine tenths of it", async () => {
  using repo = new Scratch(manyModules(40));
  await using tools = new Harness(repo);
  const role = fc.constantFrom("planner", "implementer", "reviewer");
  const budgets = fc.oneof(fc.integer({ min: 1, max: 60 }), fc.integer({ min: 250, max: 9000 }));
  await fc.assert(
    fc.asyncProperty(
      budgets,
      role,
      fc.option(fc.constant("step label")),
      async (token_budget, role, task) => {
        const { repo_map, stats } = await tools.json("get_repo_map", { token_budget, role, task });
        assert.equal(stats.est_tokens, countTokens(repo_map));
        assert.ok(stats.est_tokens <= token_budget);
        assert.ok(token_budget < 250 || stats.est_tokens >= token_budget * 0.9, `${stats.est_tokens}`);
      },
    ),
    { seed: 3, numRuns: 40 },
  );
  assert.equal((await tools.json("get_repo_map", { token_budget: 1e9 })).stats.symbols_included, 480);
  assert.ok((await tools.json("get_repo_map", { token_budget: "540" })).stats.est_tokens > 486);
  for (const token_budget of [0, -1, "lots"]) {
    assert.equal((await tools.call("get_repo_map", { token_budget })).error, "invalid_argument");
  }
});

Deno.test("source and ignore files give the same map however they were saved", async () => {
  const clean = {
    "a.py": '# café → π\ndef greet(name="é"):\n    pass\n',
    "b.py": "def hidden(): pass\n",
    ".repoloreignore": "b.py\n",
  };
  const utf16 = (text: string) =>
    new Uint8Array(Uint16Array.from(`\ufeff${text}`, (c) => c.charCodeAt(0)).buffer);
  const savers = [
    (text: string) => `\ufeff${text}`,
    (text: string) => text.replaceAll("\n", "\r\n"),
    (text: string) => utf16(text.replaceAll("\n", "\r\n")),
    (text: string) => Uint8Array.from(text.replace("→ π", ""), (c) => c.charCodeAt(0)),
    (text: string) => text.replace("π", "\ufffd").trimEnd(),
  ];
  const { repo_map } = await answerFor(clean);
  assert.match(repo_map, /^a\.py:\n {2}2 def greet\(name="é"\):\n/);
  assert.doesNotMatch(repo_map, /hidden/);
  for (const save of savers) {
    const saved = Object.fromEntries(Object.entries(clean).map(([path, text]) => [path, save(text)]));
    assert.equal((await answerFor(saved)).repo_map, repo_map);
  }
});

Deno.test("odd names and special tokens are ordinary text", async () => {
  using repo = Scratch.repo({
    "src/中文/a.cs": "class A {}\n",
    "it's here.py": "def stop(mark='<|endoftext|>'): pass\n",
    "line\nbreak.py": "def split(): pass\n",
  });
  await using tools = new Harness(repo);
  const map = await tools.map();
  assert.deepEqual(headings(map).sort(), ['"line\\nbreak.py"', "it's here.py", "src/中文/a.cs"]);
  assert.match(map, /<\|endoftext\|>/);
});

Deno.test("a bad file is named in the warnings, and the rest is mapped", async () => {
  const { repo_map, warnings } = await answerFor({
    "good.js": "export function fine() {}\n",
    "bundle.js": "function a(b){return b+1};".repeat(200_000),
    "nested.js": `x = ${"[".repeat(50_000)}${"]".repeat(50_000)}\n`,
    "huge.py": new Uint8Array(17 * 2 ** 20).fill(10),
  });
  assert.match(repo_map, /function fine/);
  assert.deepEqual(warnings.map((warning) => warning.split(":")[0]), ["bundle.js", "huge.py", "nested.js"]);
});

Deno.test("a focus file that is not there is a warning with the nearest paths", async () => {
  const { repo_map, warnings } = await answerFor(SHOP, { focus_files: '["shop/crat.py"]', buget: 3 });
  assert.notEqual(repo_map, "");
  assert.match(warnings[0], /Unknown argument "buget"/);
  assert.match(warnings[1], /Nearest: shop\/cart\.py/);
});

Deno.test("an empty folder and a missing one are told apart", async () => {
  assert.match((await answerFor({})).warnings[0], /no files/);
  await using tools = new Harness({ root: "/no/such/folder" });
  assert.equal(JSON.parse((await tools.call("get_repo_map")).text).error.code, "not_found");
});

Deno.test("a focus file with thousands of definitions still shows its best", async () => {
  const big = Array.from({ length: 5000 }, (_, i) => `def big_${i}(a, b):\n    return a + b\n`).join("");
  using repo = Scratch.repo({ ...manyModules(30, 20), "app/big.py": big });
  await using tools = new Harness(repo);
  const map = await tools.map({ focus_files: ["app/big.py"], token_budget: 2000 });
  assert.equal(map.match(/def big_/g)?.length, 8);
});
