import assert from "node:assert/strict";
import * as fc from "fast-check";
import { compileQuery } from "../../../lib/analysis/search/matcher.ts";
import { bloomFilterOf } from "../../../lib/analysis/search/bloom_filter.ts";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";
import { manyModules, SHOP } from "../../support/shop.ts";

const places = ({ data }) => data.matches.map(({ path, line }) => `${path}:${line}`);

Deno.test("a literal search finds the lines that git grep finds", async () => {
  using repo = Scratch.repo({ ...SHOP, "odd.txt": "a.b (c) [d] \\e $f\naaa aaa\nno final newline" });
  await using tools = new Harness(repo);
  const lines = [...Object.values(SHOP), repo.read("odd.txt").repeat(9)].join("\n").split("\n").filter(
    Boolean,
  );
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...lines),
      fc.nat(),
      fc.integer({ min: 1, max: 8 }),
      async (line, at, length) => {
        const query = line.slice(at % line.length, at % line.length + length).toUpperCase();
        const expected = repo.git("grep", "-inIF", "-e", query, "-e", "no final").trim().split("\n")
          .filter((row) => row.replace(/^.*?:\d+:/, "").toUpperCase().includes(query)).map((row) =>
            /^.*?:\d+/.exec(row)[0]
          );
        const found = places(await tools.json("project_search", { query, token_budget: 1e6 }));
        assert.deepEqual(found.filter((place) => !place.endsWith(":null")).sort(), expected.sort());
      },
    ),
    { seed: 7, numRuns: 25 },
  );
});

Deno.test("the Bloom filter never rules out a text that matches", () => {
  const text = fc.string({
    unit: fc.constantFrom(..."aAbkKsS@`_ éÉßẞ中🍪\u212a\u017f"),
    minLength: 1,
    maxLength: 12,
  });
  fc.assert(
    fc.property(text, text, fc.nat(900), (query, before, padding) => {
      for (const written of [query, query.toUpperCase(), query.toLowerCase()]) {
        const matcher = compileQuery({ query }), content = before + written + ".".repeat(padding);
        assert.ok(!matcher.test(content) || matcher.mayBeIn(bloomFilterOf(content)));
      }
    }),
    { seed: 3, numRuns: 300 },
  );
  assert.ok(!compileQuery({ query: "basket" }).mayBeIn(bloomFilterOf(SHOP["shop/cart.py"])));
});

Deno.test("the definition comes first, hits name their symbol, and an edit is seen", async () => {
  using repo = Scratch.repo(SHOP);
  await using tools = new Harness(repo);
  assert.deepEqual((await tools.json("project_search", { query: "print_receipt" })).data.matches, [
    {
      path: "shop/receipt.py",
      line: 4,
      text: "def print_receipt(amount: Money) -> None:",
      symbol: "print_receipt",
    },
    { path: "shop/checkout.py", line: 2, text: "from .receipt import print_receipt", symbol: null },
    { path: "shop/checkout.py", line: 6, text: "print_receipt(cart.total())", symbol: "check_out" },
  ]);
  assert.deepEqual(places(await tools.json("project_search", { query: "demo" })), ["examples/demo.py:null"]);
  assert.match(
    await tools.text("project_search", { query: "JAMS", context: 1 }),
    /in print_receipt\n +4- def print_receipt.*\n +5: # The printer jams.*\n +6- print/,
  );
  assert.match(
    await tools.text("project_search", { query: "JAMS", case_sensitive: true }),
    /^No match in 10 files/,
  );
  repo.write({ "shop/receipt.py": SHOP["shop/receipt.py"].replace("jams", "hums") });
  assert.match(await tools.text("project_search", { query: "jams" }), /^No match/);
});

Deno.test("pages add up to the true total, each hit once", async () => {
  using repo = Scratch.repo(manyModules(8));
  await using tools = new Harness(repo);
  const seen = [];
  for (let more = true; more;) {
    const page = await tools.json("project_search", {
      query: "step_",
      offset: seen.length,
      token_budget: 900,
    });
    assert.equal(page.metadata.total_matches, 8 * 25);
    seen.push(...places(page));
    more = page.metadata.truncated;
  }
  assert.deepEqual([seen.length, new Set(seen).size], [200, 200]);
});

Deno.test("a long line is clipped around its match, and any regex is survived", async () => {
  using repo = new Scratch({
    "long.txt": `${"a".repeat(50_000)} needle ${"b".repeat(50_000)}\n`,
    "c.txt": "x1\n\ny\n",
  });
  await using tools = new Harness(repo);
  const [{ text, clipped }] = (await tools.json("project_search", { query: "needle" })).data.matches;
  assert.ok(clipped && text.length < 300 && /^…a+ needle b+… \[clipped\]$/.test(text), text);
  for (const [query, expected] of [["^$", ["c.txt:2"]], ["(?i)X[[:digit:]]$", ["c.txt:1"]], ["1\\s+y", []]]) {
    assert.deepEqual(places(await tools.json("project_search", { query, regex: true })), expected);
  }
  for (
    const [query, expected] of [["(", /not a valid regular/], ["(a+)+$", /takes too long/], [
      "a\nb",
      /one line/,
    ]]
  ) {
    assert.match((await tools.call("project_search", { query, regex: true })).text, expected);
  }
  assert.match(
    await tools.text("project_search", { query: "need.e", regex: true, glob: "*.txt" }),
    /1 line in 1 file/,
  );
});

Deno.test("a symbol is found by plain or qualified name, with overloads, body and uses", async () => {
  using repo = Scratch.repo({
    ...SHOP,
    "shop/report.py": "def total(rows):\n    return 0\n",
    "shop/alias.py": "from .report import total as add_up\n\nadd_up([])\n",
    "tools/any.py": "def show(thing):\n    return thing.total()\n",
    "src/org/Bag.java":
      "package org;\nclass Bag {\n  /** Adds one. */\n  void put(int a) {}\n  void put(int a, int b) { put(a); }\n}\n",
  });
  await using tools = new Harness(repo);
  const find = (name, more) => tools.json("find_symbol", { name, ...more });
  const found = async (name) =>
    (await find(name)).definitions.map(({ path, line }) => `${path}:${line}`).join(" ");
  assert.equal(await found("total"), "shop/report.py:1 shop/cart.py:11");
  for (
    const name of [
      "Cart.total",
      "Cart::total()",
      "Cart#total",
      "shop.cart.Cart.total",
      "shop/cart.py:total",
      "cart.py::Cart::total",
    ]
  ) {
    assert.equal(await found(name), "shop/cart.py:11", name);
  }
  assert.equal(await found("org.Bag.put"), "src/org/Bag.java:4 src/org/Bag.java:5");
  assert.equal((await find("put")).definitions[0].doc, "Adds one.");

  const uses = (files) =>
    files.flatMap(({ path, uses }) => uses.map(({ line, symbol }) => `${path}:${line} ${symbol}`));
  const { definitions: [{ body }], references, name_only_references } = await find("Cart.total", {
    include_body: true,
  });
  assert.equal(body, SHOP["shop/cart.py"].split("\n").slice(10, 13).join("\n"));
  assert.deepEqual(uses(references), [
    "shop/checkout.py:6 check_out",
    "tests/test_cart.py:5 test_total_of_empty_cart",
  ]);
  assert.deepEqual(uses(name_only_references), ["tools/any.py:2 show"]);
  assert.ok(uses((await find("report.total")).references).includes("shop/alias.py:3 null"));
  assert.deepEqual(Object.keys(await find("total", { include_references: false })), ["definitions"]);
  for (const name of ["Cart.totl", "Money.total"]) {
    assert.match(
      (await tools.call("find_symbol", { name })).text,
      /Nothing is defined.*Nearest: .*Cart.total \(shop\/cart.py:11\)/,
    );
  }
});
