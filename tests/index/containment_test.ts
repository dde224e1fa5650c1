import assert from "node:assert/strict";
import * as fc from "fast-check";
import { qualifiedName, tag } from "../languages/support.ts";
import { answersFor, assertMarked } from "../support/marked_uses.ts";

async function spansIn(path, text) {
  const { definitions, problem } = await tag(path, text);
  assert.equal(problem, undefined);
  return definitions.map((each) => `${qualifiedName(definitions, each)} ${each.startLine}-${each.endLine}`);
}

const GENERIC_METHOD = "func (l List[E]) Map[R any](f func(E) R) List[R] { return nil }\n";

Deno.test("a generic method of Go does not swallow the function after it", async () => {
  const text =
    `package x\ntype List[E any] []E\n${GENERIC_METHOD}func After() {}\nfunc Later() { After() }\n`;
  assert.deepEqual(await spansIn("a.go", text), ["List 2-2", "After 4-4", "Later 5-5"]);
});

Deno.test("the comments and strings of a damaged block are still prose", async () => {
  const text = `package x\n${GENERIC_METHOD.replace("nil", 'f("words") /* more */')}func After() {}\n`;
  const { prose } = await tag("a.go", text);
  assert.deepEqual([text.slice(prose[0], prose[1]), text.slice(prose[2], prose[3])], [
    '"words"',
    "/* more */",
  ]);
});

Deno.test("a file with more errors than are repaired keeps its first parse", async () => {
  const text = `package x\nfunc Before() {}\n${`${GENERIC_METHOD}func After() {}\n`.repeat(200)}`;
  assert.equal((await spansIn("a.go", text))[0], "Before 2-2");
});

Deno.test("a repair that turns code into text is not taken", async () => {
  const text = "<?php function held( { ?? }\nfunction a() {}\nfunction b() {}\nfunction c() {}\n";
  assert.deepEqual((await spansIn("a.php", text)).slice(-2), ["b 3-3", "c 4-4"]);
});

Deno.test("a use in or after a damaged block is listed", async () => {
  const files = {
    "go.mod": "module x\n",
    "a.go": `package x
func (l List[E]) Map[R any](f func(E) R) List[R] {
\tAfter() // bound: After
}
func After() {}
func Later() { After() } // bound: After
`,
    "a.kt": `fun fits(shape: Any) = true
fun size(shape: Any) = when (shape) {
  is Dot if fits(shape) -> 1 // possible: fits
  else -> 0
}
`,
  };
  assertMarked(files, await answersFor(files));
});

/** Unknown syntax goes at a `§`. Each text has lines whose indentation misleads. */
const TEXTS = {
  "a.go": "package x\nfunc before() {}\nfunc held(a§ int) {\n\trun§(`\ntext\n`)\n}\nfunc after() {}\n",
  "a.ts":
    "class A {\n  before() {}\n  @Get()\n  held§(a§) {\n    if§ (a) {\n      run§(a);\n    } else {\n// note\n    }\n  }\n  after() {}\n}\n",
  "a.py":
    "class A:\n    def before(self): pass\n    def held§(self):\n        if§ self:\n            run§(1)\n        else:\n            pass\n    def after(self): pass\n",
  "a.cs":
    "class A\n{\n    void before() {}\n    [Fact]\n    void§ held§(int a)\n    {\n#pragma warning disable 1\n        run§(a);\n    }\n    void after() {}\n}\n",
  "a.rb":
    "class A\n  def before; end\n  def§ held§(a)\n    if§ a\n      run§(a)\n    else\n      1\n    end\n  end\n  def after; end\nend\n",
  "a.kt": "class A {\n  fun before() {}\n  fun§ held§(a: Int) {\n    run§(a)\n  }\n  fun after() {}\n}\n",
};

for (const [path, marked] of Object.entries(TEXTS)) {
  Deno.test(`${path}: unknown syntax costs no definition but the one that holds it`, async () => {
    const pieces = marked.split("§");
    const neighbours = async (text) =>
      (await spansIn(path, text)).filter((span) => /before|after/.test(span));
    const expected = await neighbours(pieces.join(""));
    assert.equal(expected.length, 2);
    const syntax = fc.constantFrom(" ?? <% ", " ~> @@ ", "[R any] ", " (: x :) ", " |> ^^ ");
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: pieces.length - 1 }), syntax, async (at, unknown) => {
        assert.deepEqual(await neighbours(pieces.toSpliced(at, 0, unknown).join("")), expected);
      }),
      { seed: 1, numRuns: 60 },
    );
  });
}
