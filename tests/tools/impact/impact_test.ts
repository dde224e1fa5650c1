import assert from "node:assert/strict";
import { companionRow } from "../../../lib/analysis/impact/companion_row.ts";
import { ENCODINGS } from "../../support/encodings.ts";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";
import { SHOP } from "../../support/shop.ts";
import { section, shopWithPast } from "../../support/history.ts";

const changesIn = ({ definitions }) => definitions.map(({ name, change }) => `${name} ${change}`);

Deno.test("a file's impact has its callers, companions, tests and reviewers", async () => {
  using repo = shopWithPast();
  await using tools = new Harness(repo);
  const text = await tools.text("get_impact", { files: "shop/cart.py" });
  assert.match(section(text, "Direct callers"), /shop\/cli\.py \[high\] imports at 1; Cart at 6 \(in main\)/);
  assert.match(section(text, "Direct callers"), /shop\/checkout\.py \[high/);
  assert.match(section(text, "Usually change too"), /CHANGELOG\.md: in 4 of 7 commits/);
  assert.match(
    section(text, "Tests to run"),
    /tests\/test_cart\.py \[high\] uses Cart at .* named after cart\.py/,
  );
  assert.match(section(text, "Who should review"), /\n- Bo: 4 commits/);
  assert.doesNotMatch(text, /receipt\.py/);
});

Deno.test("a symbol's callers come direct, then indirect", async () => {
  using repo = Scratch.repo(SHOP);
  await using tools = new Harness(repo);
  const text = await tools.text("get_impact", { symbol: "print_receipt" });
  assert.match(
    section(text, "Direct callers"),
    /checkout\.py \[high: import\] print_receipt at 6 \(in check_out\)$/,
  );
  assert.match(section(text, "Indirect callers"), /cli\.py \[medium\] check_out at 6 \(in main\)$/);
});

Deno.test("an uncommitted change shows the callers that it forgot, however the files are saved", async () => {
  const files = (rate: string) => ({
    "tax.py": `def tax(amount${rate}):\n    return amount\n\n\ndef other():\n    pass\n`,
    "till.py":
      `from tax import tax\n\n\ndef done():\n    return tax(1${rate})\n\n\ndef forgotten():\n    return tax(2)\n`,
    "desk.py": `from tax import tax${rate}\n\n\ndef desk():\n    return tax(3)\n`,
  });
  for (const encoding of ["UTF-8", "UTF-8 with BOM", "CRLF"]) {
    const saved = (rate: string) =>
      Object.fromEntries(
        Object.entries(files(rate)).map(([path, text]) => [path, ENCODINGS[encoding](text)]),
      );
    using repo = Scratch.repo(saved(""));
    await using tools = new Harness(repo);
    assert.match(await tools.text("get_impact"), /Nothing is changed/);
    repo.write(saved(", rate"));
    assert.deepEqual(changesIn(await tools.json("get_impact")), ["tax signature changed", "done changed"]);
    const text = await tools.text("get_impact", { full: true }),
      forgotten = section(text, "Direct callers that the change left untouched");
    assert.match(forgotten, /till\.py \[high: import\] tax at 9 \(in forgotten\)$/m);
    assert.match(forgotten, /desk\.py \[high: import\] tax at 5/);
    assert.match(section(text, "Direct callers that it also edits"), /tax at 5 \(in done\)$/);
  }
});

Deno.test("what still names a removed definition or a deleted file is flagged", async () => {
  using repo = Scratch.repo({
    ...SHOP,
    "web/a.ts": "export const a = 1;\n",
    "web/b.ts": 'import "./a.js";\n',
    "web/sub/c.ts": 'import "./a.js";\n',
  });
  repo.write({ "shop/receipt.py": SHOP["shop/receipt.py"].replace("print_receipt", "print_bill") });
  Deno.removeSync(repo.path("web/a.ts"));
  await using tools = new Harness(repo);
  const text = await tools.text("get_impact", { full: true });
  assert.match(text, /checkout\.py \[high\] REMOVED print_receipt at 2, 6/);
  assert.match(text, /web\/b\.ts \[high\] BROKEN import of web\/a\.ts at 1/);
  assert.doesNotMatch(text, /sub\/c\.ts/);
});

Deno.test("a past commit is read at its revision, and cited at its own paths and lines", async () => {
  using repo = shopWithPast();
  repo.git("mv", "shop/cart.py", "shop/basket.py");
  repo.commit("Move", {
    "shop/basket.py": `# a\n# b\n${repo.read("shop/basket.py")}`,
    "shop/__init__.py": "from .basket import Cart\n",
  });
  await using tools = new Harness(repo);
  const impact = await tools.json("get_impact", { commit: repo.tried });
  assert.deepEqual(impact.definitions.map(({ path, line, name }) => [path, line, name]), [[
    "shop/cart.py",
    11,
    "Cart.total",
  ]]);
  assert.ok(impact.direct.some(({ path, uses }) => path === "shop/checkout.py" && uses[0].line === 6));
  assert.deepEqual(
    impact.companions.filter(({ confidence }) => confidence !== "low").map(({ path }) => path),
    ["tests/test_cart.py", "CHANGELOG.md"],
  );
  assert.deepEqual(impact.reviewers.map(({ author }) => author), ["Bo", "Ada"]);
});

Deno.test("main...HEAD is the branch's own change", async () => {
  using repo = Scratch.repo(SHOP);
  repo.git("branch", "topic");
  repo.commit("On main", { "shop/utils.py": "def get(table, key):\n    return None\n" });
  repo.git("checkout", "-q", "topic");
  repo.commit("On topic", {
    "shop/money.py": `${SHOP["shop/money.py"]}\n    def halved(self):\n        pass\n`,
  });
  await using tools = new Harness(repo);
  assert.deepEqual(changesIn(await tools.json("get_impact", { commit: "main...HEAD" })), [
    "Money.halved added",
  ]);
  for (
    const [args, code] of [
      [{ commit: "--output=x" }, "invalid_argument"],
      [{ commit: "nope" }, "not_found"],
      [{ commit: "HEAD", files: "cart.py" }, "invalid_argument"],
      [{ files: "nope.py" }, "not_found"],
    ] as const
  ) assert.equal((await tools.call("get_impact", args)).error, code);
});

Deno.test("a #private method has its callers", async () => {
  using repo = Scratch.repo({
    "a.ts": "export class A {\n  #hidden() {}\n  open() {\n    this.#hidden();\n  }\n}\n",
  });
  await using tools = new Harness(repo);
  assert.match(await tools.text("get_impact", { symbol: "A.#hidden" }), /A\.#hidden at 4 \(in A\.open\)/);
});

Deno.test("a blob that the clone lacks costs that file's lines, and not the answer", async () => {
  using repo = Scratch.repo(SHOP);
  repo.commit("Edit both", {
    "shop/utils.py": "def get():\n    pass\n",
    "shop/money.py": SHOP["shop/money.py"].replace("round", "int"),
  });
  const id = repo.git("rev-parse", "HEAD:shop/utils.py").trim();
  for (const path of [`.git/objects/${id.slice(0, 2)}/${id.slice(2)}`, "shop/utils.py"]) {
    Deno.removeSync(repo.path(path));
  }
  await using tools = new Harness(repo);
  const impact = await tools.json("get_impact", { commit: "HEAD" });
  assert.deepEqual(changesIn(impact), ["Money.plus_tax changed"]);
  assert.match(impact.warnings.join(), /shop\/utils\.py.*this clone lacks/);
  assert.match(await tools.text("get_impact", { full: true }), /shop\/utils\.py: deleted/);
  assert.equal((await tools.json("why_is_this_weird", { symbol: "plus_tax" })).commits, 2);
  assert.match(
    (await tools.json("get_history", { section: "churn" }))._note,
    /except 1 whose contents this clone lacks/,
  );
});

Deno.test("a constructor's callers are those who make its class", async () => {
  using repo = Scratch.repo({
    ...SHOP,
    "p/Box.java": "package p;\npublic class Box<T> {\n  public Box() {}\n}\n",
    "q/User.java":
      "package q;\nimport p.Box;\nclass User {\n  Box kept;\n  Object make() {\n    new Box();\n    return new Box<>();\n  }\n}\n",
  });
  await using tools = new Harness(repo);
  const [{ uses }] = (await tools.json("get_impact", { symbol: "Box.Box" })).direct;
  assert.deepEqual(uses.map(({ line, confidence }) => [line, confidence]), [[6, "high"], [7, "high"]]);
  assert.match(
    await tools.text("get_impact", { symbol: "Money.__init__" }),
    /cart\.py .* at 13 \(in Cart\.total\)\n/,
  );
});

const SHAPES = {
  "src/shape.ts": "export interface Shape {\n  area(): number;\n}\n",
  "src/square.ts": `import type { Shape } from "./shape";
export class Square implements Shape {
  area() { return 1; }
}\n`,
  "src/paint.ts": "export function paint() {}\n",
  "src/index.ts": `export * from "./shape";\nexport * from "./square";\nexport * from "./paint";\n`,
  "src/total.ts": `import type { Shape } from "./index";
export function total(shape: Shape) { return shape.area(); }\n`,
  "src/wall.ts": `import { paint } from "./index";\nexport function wall() { paint(); }\n`,
  "tests/total.test.ts": `import { total } from "../src/total";\ntest("adds", () => { total(shape); });\n`,
};

Deno.test("a signature's impact has its overrides, and an override's has the callers by dispatch", async () => {
  using repo = Scratch.repo(SHAPES);
  await using tools = new Harness(repo);
  const usesOf = ({ direct }) =>
    direct.flatMap(({ path, uses }) => uses.map((use) => `${path} ${use.evidence}`));
  const base = await tools.json("get_impact", { symbol: "Shape.area" });
  assert.deepEqual(usesOf(base).sort(), ["src/square.ts override", "src/total.ts receiver's type"]);
  assert.equal(base.definitions[0].implementations, 1);
  const override = await tools.json("get_impact", { symbol: "Square.area" });
  assert.deepEqual(usesOf(override), ["src/total.ts dispatch"]);
  assert.deepEqual(override.tests.map(({ path }) => path), ["tests/total.test.ts"]);
});

Deno.test("through a barrel, only the importers of a changed name are affected", async () => {
  using repo = Scratch.repo(SHAPES);
  await using tools = new Harness(repo);
  const { direct, indirect } = await tools.json("get_impact", { files: ["src/paint.ts"] });
  assert.deepEqual([...direct, ...indirect].map(({ path }) => path).sort(), ["src/index.ts", "src/wall.ts"]);
});

Deno.test("a method that shares a function's name is named as left out", async () => {
  using repo = Scratch.repo({
    "helpers.py": "def respond():\n    pass\n",
    "app.py": "class App:\n    def respond(self):\n        pass\n",
    "Cart.java": "class Cart {\n  Cart() {}\n}\n",
  });
  await using tools = new Harness(repo);
  const asked = { get_impact: "symbol", why_is_this_weird: "symbol", trace_calls: "to" };
  for (const [tool, argument] of Object.entries(asked)) {
    const leftOut = /Left out, though also named respond: App\.respond \(app\.py:2\)/;
    assert.match(await tools.text(tool, { [argument]: "respond" }), leftOut);
    for (const name of ["App.respond", "Cart"]) {
      assert.doesNotMatch(await tools.text(tool, { [argument]: name }), /Left out/);
    }
  }
});

Deno.test("a use by name alone, and a companion of one commit, have low confidence", async () => {
  using repo = Scratch.repo({ "kiln.py": "class Kiln:\n    def fire(self):\n        pass\n" });
  repo.commit("Use it", {
    "kiln.py": `${repo.read("kiln.py")}# hot\n`,
    "day.py": "def work(it):\n    it.fire()\n",
  });
  await using tools = new Harness(repo);
  const { direct } = await tools.json("get_impact", { symbol: "Kiln.fire" });
  assert.deepEqual(direct.map(({ path, confidence }) => [path, confidence]), [["day.py", "low"]]);
  const shared = [{ hash: "0".repeat(40) }];
  assert.equal(companionRow({ shared, share: 1, sample: 1, seedCommits: 1 }).confidence, "low");
});
