import assert from "node:assert/strict";
import * as fc from "fast-check";
import { faultsOf } from "../../../bench/uses/sum.ts";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";

const placesIn = (files = []) => files.flatMap(({ path, uses }) => uses.map(({ line }) => `${path}:${line}`));

Deno.test("the lists and counts add up to grep's lines, whatever the files hold", async () => {
  const rows = [
    "def tally(x): return x",
    "class Tin:",
    "    def tally(self): pass",
    "    tally = 3",
    "function tally(a) {}",
    "export class Jar { tally() {} }",
    'import { tally } from "./a";',
    "from a import tally as count",
    "tally(1); count(2)",
    "x.tally(tally=3)",
    "const o = { tally: 1 };",
    "# tally",
    "// tally",
    '"tally"',
    "{{ jar.tally }} tally",
    "<%= tally %>",
    "$tally tally? tally$ étally 用tally",
    "tally_up retally Tally",
    "tally: a.tally",
    '"""',
    "/*",
    "(",
    "",
  ];
  const paths = "a.py b.py a.ts b.js c.rb d.php e.go f.c g.html h.erb i.vue j.md k.yml l.sql Makefile".split(
    " ",
  );
  const file = fc.tuple(fc.array(fc.constantFrom(...rows), { maxLength: 8 }), fc.constantFrom("\n", "\r\n"));
  using repo = Scratch.repo();
  await using tools = new Harness(repo);
  await fc.assert(
    fc.asyncProperty(fc.array(file, { minLength: paths.length, maxLength: paths.length }), async (files) => {
      repo.write({
        "z.txt": "tally",
        ...Object.fromEntries(files.map(([lines, end], i) => [paths[i], lines.join(end)])),
      });
      const answer = await tools.json("find_symbol", { name: "tally", token_budget: 100_000 });
      assert.deepEqual(faultsOf(answer, repo.git("grep", "--untracked", "-nwIz", "tally")), []);
    }),
    { seed: 27, numRuns: 30 },
  );
});

Deno.test("each line has the verdict that its evidence allows, and the answer ends with the sum", async () => {
  using repo = new Scratch({
    "shop/cart.py": 'class Cart:\n    def total(self):\n        """The total."""\n        return 1\n',
    "shop/bill.py": "class Bill:\n    def total(self): pass\nBill().total()\n",
    "shop/pay.py":
      'from shop.cart import Cart\nCart().total()\ndef pay(thing, total):\n    thing.total()\n    log("total")\n',
    "shop/templates/cart.html": "<p>{{ cart.total }}</p>\n{# total #}\n",
    "ci.yml": "report: total\n",
    "README.md": "The total.\n",
    "q.sql": "select total;\n",
    "lib.min.js": `${"var a=1;".repeat(400)}`,
  });
  await using tools = new Harness(repo);
  const answer = await tools.json("find_symbol", { name: "Cart.total" });
  assert.deepEqual(placesIn(answer.references), ["shop/pay.py:2"]);
  assert.deepEqual(placesIn(answer.name_only_references), ["shop/templates/cart.html:1", "shop/pay.py:4"]);
  assert.deepEqual(answer.mentions.map(({ path, kind }) => `${kind} ${path}`), [
    "string shop/pay.py",
    "config ci.yml",
    "unparsed q.sql",
    "comment shop/cart.py",
    "comment shop/templates/cart.html",
    "document README.md",
  ]);
  assert.deepEqual(answer.other_meanings, [
    { means: "Bill.total", lines: 2 },
    { means: "a variable or a parameter", lines: 1 },
  ]);
  assert.equal(answer.warnings, undefined, "The minified file does not have the word");
  assert.match(
    await tools.text("find_symbol", { name: "Cart.total" }),
    /\ngrep's 13 lines: 1 definition, 1 use, 2 possible, 6 mentions, 3 something else \(Bill\.total ×2, .*\)\.$/,
  );
});

Deno.test('"No use" is said only when every other line means something else', async () => {
  using repo = new Scratch({ "a.py": "def sweep(): pass\ndef other(sweep): return sweep\n" });
  await using tools = new Harness(repo);
  assert.match(await tools.text("find_symbol", { name: "sweep" }), /\nNo use\./);
  repo.write({ "cron.txt": "sweep\n" });
  assert.match(await tools.text("find_symbol", { name: "sweep" }), /\nNo certain use\./);
});

Deno.test("a file that may hold the word and is not searched is named", async () => {
  using repo = new Scratch({ "a.py": "SHOP_URL = 1\nOTHER = 2\n", ".env": "SHOP_URL=hunter2hunter2\n" });
  await using tools = new Harness(repo);
  const text = await tools.text("find_symbol", { name: "a.py:SHOP_URL" });
  assert.match(text, /Not searched: \.env\./);
  assert.doesNotMatch(text, /hunter2/);
  assert.doesNotMatch(await tools.text("find_symbol", { name: "OTHER" }), /Not searched/);
});

Deno.test("a name that nothing defines gets its lines, and one that no line has is a miss", async () => {
  using repo = new Scratch({ "a.py": "user.nickname = 1\n", "b.yml": "nickname: x\n" });
  await using tools = new Harness(repo);
  const answer = await tools.json("find_symbol", { name: "User.nickname" });
  assert.match(answer.note, /Nothing is defined as "User.nickname"/);
  assert.deepEqual([...placesIn(answer.name_only_references), ...placesIn(answer.mentions)], [
    "a.py:1",
    "b.yml:1",
  ]);
  const miss = await tools.call("find_symbol", { name: "surname" });
  assert.equal(miss.error, "not_found");
  assert.match(miss.text, /No line has the word surname/);
});

Deno.test("possible uses come likeliest first, and the tail is counted by receiver", async () => {
  const noise = Array.from(
    { length: 54 },
    (_, i) => [`app/n${i}.py`, "def f(db):\n    db.table('a').update()\n"],
  );
  using repo = new Scratch({
    "app/repo.py": "class PageRepo:\n    def update(self): pass\n",
    "tests/test_z.py": "def f(page_repo):\n    page_repo.update()\n",
    ...Object.fromEntries(noise),
  });
  await using tools = new Harness(repo);
  const text = await tools.text("find_symbol", { name: "PageRepo.update" });
  assert.match(text, /not resolved: 55 in 55 files\ntests\/test_z\.py\n/);
  assert.match(text, /\(5 more, with 5 lines, 5 on table\(\): offset=50\)/);
  assert.match(text, /\napp\/n\d+\.py:2 on table\(\)\n/);
});

Deno.test("a field is followed by its other spellings, with the commit that added it", async () => {
  using repo = Scratch.repo({ "api/old.py": "class Dish:\n    name: str\n    weight: int\n" });
  const hash = repo.commit("Say how spicy a dish is", {
    "api/old.py": "class Dish:\n    name: str\n    weight: int\n    heat_level: int\n",
    "web/dish.ts":
      "export interface Dish { heatLevel: number }\nexport const of = (raw) => raw.heat_level;\n",
    ...Object.fromEntries(
      ["de", "en", "fr", "it"].map((code) => [`web/lang/${code}.json`, '{"heat-level": "x"}\n']),
    ),
  });
  repo.git("mv", "api/old.py", "api/dish.py");
  repo.commit("Move");
  await using tools = new Harness(repo);
  const answer = await tools.json("find_symbol", { name: "heat_level" });
  assert.deepEqual(answer.spellings.map(({ name, places }) => `${name} ${places.length}`), [
    "heat-level 4",
    "heatLevel 1",
  ]);
  assert.deepEqual(placesIn(answer.name_only_references), ["web/dish.ts:2"]);
  assert.equal(answer.added_in.hash, hash.slice(0, 8));
  assert.match(
    await tools.text("find_symbol", { name: "heat_level" }),
    /web\/lang\/en\.json:1 \(and 3 files like it\)/,
  );
  assert.equal((await tools.json("find_symbol", { name: "weight" })).spellings, undefined);
});
