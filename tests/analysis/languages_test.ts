import assert from "node:assert/strict";
import { referencesOf } from "../../lib/workspace/references.ts";
import { Harness, headings } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";

/** For each language: the definer, the user, a name, and the user's bound and possible uses of it. */
const CASES = {
  "Ruby, with no require and no brackets": [
    ["app/cart.rb", "class Cart\n  def save; end\n  def save!; end\nend\n"],
    ["app/till.rb", "cart = Cart.new\ncart.save\ncart&.save!\ncart.save!=1\n"],
    "save!",
    { bound: [3] },
  ],
  "PHP, where a variable is no function": [
    ["a.php", "<?php\nfunction total() {}\n"],
    ["b.php", "<?php\n$total = 1;\ntotal();\n"],
    "total",
    { bound: [3] },
  ],
  "PHP, with a static property": [
    ["Cart.php", "<?php\nclass Cart { public static int $count = 0; }\n"],
    ["b.php", "<?php\n$count = 1;\nCart::$count++;\n"],
    "count",
    { bound: [3] },
  ],
  "Lua, with a colon": [
    ["cart.lua", "local Cart = {}\nfunction Cart:total() end\nreturn Cart\n"],
    ["b.lua", "local Cart = require 'cart'\nlocal total = 1\nCart.new():total()\n"],
    "total",
    { possible: [3] },
  ],
  "Objective-C, with a selector": [
    ["Cart.h", "@interface Cart\n- (int)total:(int)a;\n@end\n"],
    ["b.m", '#import "Cart.h"\nvoid run(int total) {\n  [[Cart new] total:1];\n}\n'],
    "total",
    { possible: [2, 3] },
  ],
  "Swift, within one module": [
    ["App/a.swift", "struct Cart {}\n"],
    ["App/Views/b.swift", "let a = Cart()\n"],
    "Cart",
    { bound: [1] },
  ],
  "Elixir, by the module's full name": [
    ["a.ex", "defmodule Shop.Cart do\n  def empty?(a), do: a\nend\n"],
    ["b.ex", "Enum.empty?([])\nShop.Cart.empty?(1)\n"],
    "empty?",
    { bound: [2] },
  ],
  "Bash, with dashes and colons in a name": [
    ["a.sh", "cart::add-item() { :; }\n"],
    ["b.sh", ". ./a.sh\ncart::add-item 1\ncart::add 1\n"],
    "cart::add-item",
    { bound: [2] },
  ],
  "Vue, in the template": [
    ["a.ts", "export function total() {}\n"],
    [
      "b.vue",
      "<script setup>\nimport { total } from './a';\n</script>\n<template>total\n{{ total() }}</template>\n",
    ],
    "total",
    { bound: [2, 5] },
  ],
} as const;

for (const [title, [definer, user, name, lines]] of Object.entries(CASES)) {
  Deno.test(`uses are found in ${title}`, async () => {
    using repo = new Scratch(Object.fromEntries([definer, user]));
    await using tools = new Harness(repo);
    const { graph, files } = await tools.state();
    const file = files.findIndex(({ path }) => path === definer[0]);
    const definition = files[file].parsed.definitions.findIndex((each) => each.name === name);
    const uses = (await (await referencesOf(await tools.workspace(), graph)).to({ file, definition })).filter(
      (use) => use.file !== file,
    );
    const found: Record<string, number[]> = {};
    for (const { verdict, line } of uses) (found[verdict] ??= []).push(line);
    assert.deepEqual(found, lines);
  });
}

Deno.test("scripts are the source only while they outweigh other code, and Markdown never is", async () => {
  using repo = new Scratch({
    "bin/shop": "#!/usr/bin/env bash\n. ../lib/cart.sh\nmain() { total; }\n",
    "lib/cart.sh": "total() { :; }\n",
    "scripts/release.sh": "release() { :; }\n",
    "README.md": "# Shop\n" + "## Use\ntext\n".repeat(50),
  });
  await using tools = new Harness(repo);
  const sources = async () =>
    (await tools.state()).files.filter(({ role }) => role === "source").map(({ path }) => path);
  assert.deepEqual(await sources(), ["bin/shop", "lib/cart.sh"]);
  const map = await tools.map();
  assert.match(map, /3 main\(\)/);
  assert.deepEqual(headings(map).slice(0, 2).sort(), ["bin/shop", "lib/cart.sh"]);
  await tools.restart();
  assert.deepEqual(await sources(), ["bin/shop", "lib/cart.sh"]);
  Deno.writeTextFileSync(`${repo.root}/shop.py`, "a = 1\n".repeat(10));
  assert.deepEqual(await sources(), ["shop.py"]);
});
