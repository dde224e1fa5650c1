import assert from "node:assert/strict";
import { Harness } from "../../support/harness.ts";
import { section, shopWithPast, short } from "../../support/history.ts";

Deno.test("a file's story cites its origin, fixes and reverts, in its authors' words", async () => {
  using repo = shopWithPast();
  repo.write({ "shop/cart.py": `${repo.read("shop/cart.py")}# HACK: the till wants cents\n` });
  await using tools = new Harness(repo);
  const text = await tools.text("why_is_this_weird", { file_path: "cart.py" });
  assert.match(section(text, "Origin"), /Ada: Start/);
  assert.match(
    section(text, "Reverts"),
    new RegExp(`${short(repo.revert)} .* \\[reverts ${short(repo.tried)}\\]$`),
  );
  assert.match(section(text, "Fixes (3)"), /part 3 \[#43\]\n {2}> The tax office rounds half up\.\n/);
  assert.match(section(text, "Warning comments"), /shop\/cart\.py:14 HACK: the till wants cents/);
  assert.match(section(text, "Who knows it"), /\n- Bo: 4 commits/);
  assert.match(await tools.text("why_is_this_weird", { file_path: "shop" }), /7 commits to today's 7 files/);
  assert.match(
    await tools.text("why_is_this_weird", { file_path: "utils.py" }),
    /No later commit calls itself a fix/,
  );
});

Deno.test("lines and symbols get only their own commits, wherever uncommitted edits moved them", async () => {
  using repo = shopWithPast();
  await using tools = new Harness(repo);
  const commits = async (args: object) =>
    (await tools.json("why_is_this_weird", { file_path: "cart.py", ...args })).commits;
  for (const shift of [0, 20]) {
    repo.write({ "shop/cart.py": "# new\n".repeat(shift) + repo.read("shop/cart.py") });
    assert.equal(await commits({ symbol: "Cart::total" }), 6);
    assert.equal(await commits({ symbol: "add_item" }), 1);
    assert.equal(await commits({ lines: 6 + shift }), 2);
  }
  assert.equal(await commits({ lines: "1-20" }), 0);
  assert.equal(await commits({ lines: "15-999" }), 7);
});

Deno.test("a bad question names its cause", async () => {
  using repo = shopWithPast();
  repo.write({ "shop/twin.py": "def get():\n    pass\n" });
  await using tools = new Harness(repo);
  for (
    const [args, expected] of [
      [{}, /invalid_argument.*file_path is required/],
      [{ file_path: "cart.py", lines: "banana" }, /invalid_argument.*42-50/],
      [{ file_path: "cart.py", lines: "99" }, /ends at line 13/],
      [{ file_path: "shop", lines: "1" }, /is a folder/],
      [{ file_path: "../x" }, /path_traversal/],
      [{ symbol: "totl" }, /not_found.*Nearest: Cart\.total/],
      // The likeliest comes first: the cart uses this one.
      [{ symbol: "get" }, /could be get in shop\/utils\.py, get in shop\/twin\.py/],
    ] as const
  ) assert.match((await tools.call("why_is_this_weird", args)).text, expected);
});
