import assert from "node:assert/strict";
import { languageById } from "../../lib/languages/mod.ts";
import { tagFile } from "../../lib/index/syntax/tagger.ts";
import { outline, tag } from "./support.ts";

Deno.test("C: a function is read through a macro around its head or its name", async () => {
  const text = `MAYBE_UNUSED(static const char *till_name(struct till *till)) { return 0; }
EXPORTED(void till_close(int id));
int PREFIXED(till_open)(int id) { CHECK(id * count(id)); return 0; }
`;
  assert.deepEqual(await outline("a.c", text), [
    "function till_name | static const char *till_name(struct till *till)",
    "function till_close | void till_close(int id)",
    "function till_open | int till_open (int id)",
  ]);
});

Deno.test("C: macros between a return type and a name, or before a pointer's star, are passed over", async () => {
  const text = `void LIB_NOTHROW *
LIB_SIZE(1) LIB_ATTR(nonnull(2)) grab(size_t size, int *error) { return 0; }
typedef long (LIB_CALL *on_ready)(int code);
int LIMIT = 3;
`;
  assert.deepEqual(await outline("a.c", text), [
    "function grab | void *grab(size_t size, int *error)",
    "type on_ready | typedef long (*on_ready)(int code)",
    "variable LIMIT | int LIMIT = 3",
  ]);
});

Deno.test("C++: a class keeps its members past macros for attributes, labels and exceptions", async () => {
  const text = `class LIB_LOCKABLE LIB_ALIGNED(8) [[nodiscard]] Till {
 LIB_PRIVATE:
  union Slot { int cents; };
 public Q_SLOTS:
  void open() {
    LIB_TRY { unlock(); }
    LIB_CATCH(...) { return; }
  }
  LIB_EXPLICIT operator bool() const { return true; }
  template <class T>
  LIB_DEPRECATED_FOR(2.1.0, add(item))
  void put(T item) { add(typename T::pair(std::move(item.get<int&>()), (item.next() + 1)->last())); }
  void close() {}
};
`;
  assert.deepEqual(await outline("a.cpp", text), [
    "class Till | class Till",
    "struct Till.Slot | union Slot",
    "field Till.Slot.cents | int cents",
    "method Till.open | void open()",
    "method Till.operator bool | operator bool() const",
    "method Till.put | template <class T> void put(T item)",
    "method Till.close | void close()",
  ]);
});

Deno.test("Objective-C: a project's own annotations cost no class and no method", async () => {
  const text = `SHOP_SENDABLE
@implementation Till
- (void)open:(int)code SHOP_API_AVAILABLE(ios(10), macosx(10.12)) { self.code = code; }
- (void)close { }
@end
BOOL isOpen(void) { return YES; }
`;
  assert.deepEqual(await outline("a.m", text), [
    "class Till | @implementation Till",
    "method Till.open | - (void)open:(int)code",
    "method Till.close | - (void)close",
    "function isOpen | BOOL isOpen(void)",
  ]);
});

Deno.test("C++: a lock annotation after a constructor or destructor is no method", async () => {
  const text = `class Guard {
 public:
  Guard(Lock* lock) ACQUIRES(lock) : lock_(lock) {}
  [[deprecated("Pass a pointer")]]
  LIB_INLINE_ME
  explicit Guard(Lock& lock) ACQUIRES(lock) : Guard(&lock) {}
  ~Guard() RELEASES() {}
  LIB_DEPRECATED()
  [[nodiscard]] bool held() SHARES(true) { return true; }
};
`;
  assert.deepEqual((await outline("a.cpp", text)).slice(1), [
    "method Guard.Guard | Guard(Lock* lock)",
    "method Guard.Guard | explicit Guard(Lock& lock)",
    "method Guard.~Guard | ~Guard()",
    "method Guard.held | bool held()",
  ]);
});

Deno.test("C++: an exported specialization, and a name in brackets, keep their names", async () => {
  const text =
    "template <>\nclass LIB_API Range<int> : public Base {\n  static size_type (max)() { return 9; }\n};\n";
  assert.deepEqual(await outline("a.cpp", text), [
    "class Range | template <> class Range<int> : public Base",
    "method Range.max | static size_type max ()",
  ]);
});

Deno.test("a header that only imports and declares constants is Objective-C too", async () => {
  const text = '#import "Till.h"\ntypedef NSString *TillName NS_STRING_ENUM;\n';
  assert.deepEqual((await tag("a.h", text)).imports.map(({ specifier }) => specifier), ["Till.h"]);
  assert.deepEqual(await outline("a.h", text), ["type TillName | typedef NSString *TillName"]);
});

Deno.test("Objective-C: the tests of a spec are definitions", async () => {
  const text = `#import "Till.h"
SpecBegin(Till)
describe(@"a till", ^{
  __block Till *till;
  it(@"opens", ^{ [till open]; });
});
SpecEnd
`;
  assert.deepEqual(await outline("a.m", text), [
    'test a till | describe(@"a till")',
    'test a till.opens | it(@"opens")',
  ]);
});

Deno.test("blanks at the ends of lines change no definition", async () => {
  const source = [
    "#define CART_H",
    "",
    "typedef struct cart { int size; } cart;",
    "#define TRACE(x)",
    "int total(cart *c) { return 0; }",
    "#define TWICE(x) \\",
    "  x; \\",
    "  x",
    "int last(void) { return 1; }",
    "",
  ].join("\n");
  for (const id of ["c", "cpp", "objc"]) {
    const definitionsOf = async (text) => (await tagFile(languageById(id), text)).definitions;
    const clean = await definitionsOf(source);
    assert.ok(["cart", "total", "last"].every((name) => clean.some((each) => each.name === name)));
    assert.deepEqual(await definitionsOf(source.replaceAll("\n", " \t\n")), clean);
  }
});
