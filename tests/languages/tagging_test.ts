import assert from "node:assert/strict";
import { outline, tag } from "./support.ts";

const importsOf = async (path, text) =>
  (await tag(path, text)).imports.map(({ specifier, names, reexport, deferred }) =>
    [specifier, ...names.map(({ name, alias }) => alias ? `${name}:${alias}` : name)]
      .concat(reexport ? "(reexport)" : [], deferred ? "(deferred)" : []).join(" ")
  );

Deno.test("C full of macros gives the definitions that can be read", async () => {
  const text = `BEGIN_DECLS
#ifdef __cplusplus
extern "C" {
#endif
LIB_API const char *lib_name(void) LIB_NOTHROW;
int LIB_CALL lib_open(const char *path);
DEFINE_LIST(node, int)
#if 0
void disabled(void) {}
#elif defined(WIN32)
static HANDLE open_file(void) { return 0; }
#else
static int open_file(void) { return 0; }
#endif
#ifdef WIDE
int run(wchar_t *a) {
#else
int run(char *a) {
#endif
  FOR_EACH(item, a) { int local = (int) LIMIT; }
#define INNER 1
}
BOOL
is_ready(void) { return 1; }
#ifdef __cplusplus
}
#endif
`;
  assert.deepEqual(await outline("a.h", text), [
    "function lib_name | const char *lib_name(void)",
    "function lib_open | int lib_open(const char *path)",
    "function open_file | static HANDLE open_file(void)",
    "function open_file | static int open_file(void)",
    "function run | int run(wchar_t *a)",
    "macro INNER | #define INNER 1",
    "function is_ready | BOOL is_ready(void)",
  ]);
});

Deno.test("an unclosed Python bracket costs only its own line", async () => {
  const text =
    `def before(a=")"):\n    """("""\n    x = call(1,  # )\n\nclass After:\n    def method(self): pass\n`;
  assert.deepEqual(await outline("a.py", text), [
    'function before | def before(a=")"):',
    "class After | class After:",
    "method After.method | def method(self):",
  ]);
});

Deno.test("a type in capitals is not taken for a macro", async () => {
  const lines = [
    "FILE *open_log(void)",
    "static DWORD count",
    "UINT const limit",
    "unsigned LONG_T size",
    "struct TAG value",
  ];
  const { definitions } = await tag("a.c", lines.map((line) => `${line};\n`).join(""));
  assert.deepEqual(definitions.map(({ signature }) => signature), lines);
});

Deno.test("a header is C or C++ by its code, not by its comments", async () => {
  assert.deepEqual(await outline("a.h", "class A { void f(); };"), [
    "class A | class A",
    "method A.f | void f()",
  ]);
  assert.deepEqual(await outline("a.h", "/* like std::vector */\nint new(int class);"), [
    "function new | int new(int class)",
  ]);
});

Deno.test("prototypes and overloads are declarations only", async () => {
  const cases = {
    "a.c": "int f(void);\nint f(void) { return 0; }",
    "a.ts": "function f(a: 1): void;\nfunction f(a) {}",
    "a.py": "@typing.overload\ndef f(a: int): ...\ndef f(a): pass",
  };
  for (const [path, text] of Object.entries(cases)) {
    assert.deepEqual(
      (await tag(path, text)).definitions.map((found) => found.declarationOnly),
      [true, false],
      path,
    );
  }
});

Deno.test("CommonJS exports and prototype methods are definitions", async () => {
  const text = `const fs = require("fs");
function Cart() {}
function helper() {}
Cart.prototype.total = function (tax) {};
exports.limit = 10;
module.exports.make = (size) => new Cart();
exports.Cart = Cart;
`;
  assert.deepEqual((await outline("a.cjs", text)).slice(0, 5), [
    "function Cart | function Cart()",
    "function helper | function helper()",
    "method Cart.total | Cart.prototype.total = function (tax)",
    "variable limit | exports.limit = 10",
    "function make | module.exports.make = (size) =>",
  ]);
  assert.deepEqual((await tag("a.cjs", text)).definitions.slice(0, 2).map(({ exported }) => exported), [
    true,
    false,
  ]);
});

Deno.test("a default export goes by its own name where it has one", async () => {
  assert.deepEqual(await outline("a.js", "export default function run() {}"), [
    "function run | export default function run()",
  ]);
  assert.deepEqual(await outline("a.js", "export default () => {}"), [
    "function default | export default () =>",
  ]);
  assert.deepEqual(await outline("a.js", "module.exports = function run() {}"), [
    "function run | module.exports = function run()",
  ]);
});

Deno.test("tests named by a string or a macro are definitions", async () => {
  const text = `describe("cart", () => { const local = 1; it.each([1])('adds', async () => {}); });
pattern.test("no", () => {});`;
  assert.deepEqual(await outline("a.ts", text), [
    'test cart | describe("cart")',
    "test cart.adds | it.each('adds')",
  ]);
  for (const path of ["a.cc", "a.c"]) {
    assert.deepEqual(await outline(path, "TEST_CASE(adds) { int local; }"), ["test adds | TEST_CASE(adds)"]);
  }
  assert.deepEqual(await outline("a.cc", "TEST_F(Cart, Adds) {}"), ["test Cart.Adds | TEST_F(Cart, Adds)"]);
});

Deno.test("generic call signatures without semicolons do not hide what follows", async () => {
  const signature =
    "  // one more\n  <\n    P extends string = '/',\n    R = void\n  >(\n    path: P\n  ): App<P, R>\n\n";
  const text = `interface Route {\n${signature.repeat(3)}  name: string\n}\nclass After {}\n`;
  assert.deepEqual(await outline("a.ts", text), [
    "interface Route | interface Route",
    "field Route.name | name: string",
    "class After | class After",
  ]);
});

Deno.test("an inline type over several lines keeps its members apart", async () => {
  assert.deepEqual(await outline("a.ts", "function f(o: {\n  a: 1\n  b: Set<2>\n  c: 3\n}) {}"), [
    "function f | function f(o: { a: 1; b: Set<2>; c: 3 })",
  ]);
});

Deno.test("an absurd signature is clipped, and special tokens are ordinary text", async () => {
  const [long, special] =
    (await tag("a.py", `def f(${"a, ".repeat(5000)}): pass\ndef g(end="<|endoftext|>"): pass`)).definitions;
  assert.equal(long.signature.length, 400);
  assert.ok(long.signature.endsWith("…"));
  assert.equal(special.signature, 'def g(end="<|endoftext|>"):');
});

Deno.test("the doc is the docstring or the comment directly above, never a directive or a neighbour's", async () => {
  const docs = async (path, text) => (await tag(path, text)).definitions.map(({ doc }) => doc);
  assert.deepEqual(
    await docs("a.py", 'def f():\n    """\n    Adds.\n\n    More.\n    """\na = 1  # of a\nb = 2'),
    ["Adds.", "", ""],
  );
  assert.deepEqual(
    await docs("a.ts", "// Licence\n\nlet a;\n/** Adds. */\n// eslint-disable-next-line\nlet b;"),
    ["", "Adds."],
  );
});

Deno.test("Rust items inside a wrapping macro are read", async () => {
  const text = "cfg_unix! {\n    pub mod net;\n    pub fn bind() {}\n}\n";
  assert.deepEqual(await outline("a.rs", text), ["function bind | pub fn bind()"]);
  assert.deepEqual(await importsOf("a.rs", text), ["net"]);
});

Deno.test("JavaScript and TypeScript imports keep their names, and say when they pass on or run late", async () => {
  const text = `import a, { b as c } from "./1";
import * as all from "./2";
import type { T } from "./3";
import { type U } from "./4";
export * from "./5";
export * as ns from "./6";
export { d as e } from "./7";
import { f, g } from "./8";
export { f };
import h = require("./9");
const { i, j: k } = require("./10");
async function later() { const { l } = await import("./11"); }
import type from "./12";
`;
  assert.deepEqual(await importsOf("a.ts", text), [
    "./1 default:a b:c",
    "./2 *:all",
    "./3 T (deferred)",
    "./4 U (deferred)",
    "./5 * (reexport)",
    "./6 *:ns (reexport)",
    "./7 d:e (reexport)",
    "./8 f (reexport)",
    "./8 g",
    "./9 *:h",
    "./10 i j:k",
    "./11 l (deferred)",
    "./12 default:type",
  ]);
});

Deno.test("Python imports at module level pass their names on", async () => {
  const text =
    "import a, b.c as d\nfrom . import (e as f,  # why\n  g)\nif TYPE_CHECKING:\n  from h import *\ndef i():\n  from j import k";
  assert.deepEqual(await importsOf("a.py", text), [
    "a",
    "b.c *:d",
    ". e:f g (reexport)",
    "h * (reexport) (deferred)",
    "j k (deferred)",
  ]);
});

Deno.test("Rust use trees are flattened, as seen from the top of the file", async () => {
  const text =
    "pub use a::{B, c::{self, D as E}, f::*};\nfn g() { crate::h::I::new(); }\nmod tests { use super::*; use super::super::J; }";
  assert.deepEqual(await importsOf("a.rs", text), [
    "a B c (reexport)",
    "a::c D:E (reexport)",
    "a::f * (reexport)",
    "crate::h I (deferred)",
    "self *",
    "super J",
  ]);
});

const namesIn = async (path, text) => (await outline(path, text)).map((line) => line.split(" | ")[0]);

Deno.test("a comment inside a long macro does not cost the function after it", async () => {
  const text =
    "#define SET(a) do { \\\n  if (a) { /* none */ \\\n    a = 0; \\\n  } \\\n} while(0)\n\nint after(int a) {\n  return a;\n}\n";
  assert.deepEqual(await namesIn("a.c", text), ["macro SET", "function after"]);
});

Deno.test("macros before a template, a constructor or a parameter are passed over", async () => {
  const text = `LIB_EXPORT template <typename T> class Box {
  LIB_CONSTEXPR Box(int size) : size_(size) {}
  LIB_CONSTEXPR ~Box() {}
  void fill(LIB_NOESCAPE const char* from, char* LIB_RESTRICT to) {}
};`;
  assert.deepEqual(await outline("a.cc", text), [
    "class Box | template <typename T> class Box",
    "method Box.Box | Box(int size)",
    "method Box.~Box | ~Box()",
    "method Box.fill | void fill(const char* from, char* to)",
  ]);
});

Deno.test("a header with an @interface is Objective-C, and MATLAB is not", async () => {
  assert.deepEqual(await namesIn("a.h", "@interface A : B\n- (void)run;\n@end\n"), [
    "class A",
    "method A.run",
  ]);
  assert.deepEqual(await namesIn("a.m", "function y = twice(x)\n  y = 2 * x;\nend\n"), []);
});

Deno.test("Kotlin's annotation classes, and a constructor on its own line, are read", async () => {
  const text =
    "class A {\n  class B\n  private constructor(\n    val a: Int,\n  ) {\n    fun b() {}\n  }\n}\n@Target(FUNCTION) annotation class C\n";
  assert.deepEqual(await namesIn("a.kt", text), ["class A", "class A.B", "method A.B.b", "class C"]);
});

Deno.test("a Bats test holds its lines", async () => {
  const { definitions } = await tag("a.bats", '@test "adds" {\n  sum=1\n}\nafter() { :; }\n');
  assert.deepEqual(definitions.map(({ name, endLine }) => [name, endLine]), [["adds", 3], ["after", 4]]);
});

Deno.test("Kotlin: a class that delegates keeps its members, and a delegated property its lambda", async () => {
  const text = `@Marker @Retention(RUNTIME) annotation class Priced

class Till(drawer: Drawer) : Drawer by drawer {
  val total : Int by lazy { 1 }
  fun open() = object : Lock by Bolt() {
    override fun turn() {}
  }
  fun close() {}
}
`;
  assert.deepEqual(await namesIn("a.kt", text), [
    "class Priced",
    "class Till",
    "field Till.total",
    "method Till.open",
    "function Till.open.turn",
    "method Till.close",
  ]);
});

Deno.test("Bash: a semicolon inside an expansion costs no function", async () => {
  const text = 'join() { echo "${list:+${list};}$1"; }\nsplit() { echo "${list:-a;b}"; }\nlast() { :; }\n';
  assert.deepEqual(await namesIn("a.sh", text), ["function join", "function split", "function last"]);
});

Deno.test("Kotlin: a class keeps its members when a comment and modifiers stand before its constructor", async () => {
  const text =
    "actual class Till\n/** Trusts its caller. */\n// No copy.\ninternal actual constructor(\n  val id: Int,\n) : Drawer {\n  fun open() {}\n}\n";
  assert.deepEqual(await outline("a.kt", text), [
    "class Till | actual class Till(val id: Int) : Drawer",
    "method Till.open | fun open()",
  ]);
  assert.deepEqual((await tag("a.kt", text)).definitions.map(({ line }) => line), [1, 7]);
});

Deno.test("Swift: newer syntax costs a type none of its members", async () => {
  const text = `#error("No drawer")
package struct Till: Sendable {
  nonisolated(unsafe) var drawer: Drawer!
  typealias Span<T> = Range<T> where T: Strideable, T.Stride: SignedInteger
  package func open() async throws {
    switch try await drawer.next() {
    case .full(let cents): break
    case .empty: break
    }
  }
  subscript(slot: Int) -> Coin { coins[slot] }
}
`;
  assert.deepEqual(await namesIn("a.swift", text), [
    "struct Till",
    "field Till.drawer",
    "type Till.Span",
    "method Till.open",
    "method Till.subscript",
  ]);
});
