/** For each language, a file in its newest syntax, and every definition in it. */
export const NEWEST = {
  python: [
    "a.py",
    `type Pair[T = int] = tuple[T, T]
class Box[T, *Ts]:
    def show[U](self, x: U):
        try:
            return t"{x!r:>{self.width}} {"a"}"
        except* ValueError:
            pass
def after():
    try:
        pass
    except KeyError, ValueError:
        pass
`,
    "Pair Box Box.show after",
  ],
  javascript: [
    "a.js",
    `import data from "./a.json" with { type: "json" };
class Box {
  static #count = 0;
  static { Box.#count ??= 1; }
  async open() {
    await using file = await get(/[\\p{L}--[a-z]]/v);
    return #count in file;
  }
}
function after() {}
`,
    "Box Box.#count Box.open after",
  ],
  typescript: [
    "a.ts",
    `import defer * as slow from "./slow.ts";
export type * as all from "./all.ts";
interface Source<in out T> {
  read(): T;
}
class Box<const T> {
  accessor size = 0;
  open() {
    using file = get() satisfies File;
  }
}
function after() {}
`,
    "Source Source.read Box Box.size Box.open after",
  ],
  tsx: [
    "a.tsx",
    `function List<const T,>({ items }: Props<T>) {
  using lock = take();
  return <svg:g a:b={items satisfies T[]} />;
}
function after() {}
`,
    "List after",
  ],
  go: [
    "a.go",
    `package a
type Set[T comparable] = map[T]bool
func Count() {
	for i := range 10 {
		_ = new(i + 1)
	}
}
func After() {}
`,
    "Set Count After",
  ],
  rust: [
    "a.rs",
    `unsafe extern "C" {
    pub safe fn abs(x: i32) -> i32;
}
fn first<'a>(x: &'a [u8]) -> impl Sized + use<'a> {
    let Some(a) = x.first() else { return };
    if let Some(b) = x.last() && a == b { run(async || c"a", &raw const x); }
}
fn after() {}
`,
    "abs first after",
  ],
  java: [
    "A.java",
    `import module java.base;
sealed interface Shape permits Dot {}
record Dot(int x) implements Shape {}
class Box extends Base {
  Box(int size) {
    check(size);
    super(size);
  }
  int area(Shape shape) {
    return switch (shape) {
      case geo.Dot(int x) when x > 0 -> x;
      case Dot _ -> 0;
    };
  }
  void after() {}
}
`,
    "Shape Dot Box Box.Box Box.area Box.after",
  ],
  csharp: [
    "A.cs",
    `public class Failure(string text) : Exception(text);
file class Box(Repo repo)
{
    public required string Name { get; set => field = value.Trim(); }
    int[] Sizes(params ReadOnlySpan<int> more) => [1, .. more];
    string Json() => $$"""{"a": {{Name}}}""";
    void After() { repo?.Last = this; }
}
`,
    "Failure Box Box.Name Box.Sizes Box.Json Box.After",
  ],
  c: [
    "a.c",
    `enum level : unsigned char { LOW };
[[nodiscard]] int first(void) {
  constexpr int size = 1'000;
  typeof(size) *next = nullptr;
  return size;
}
void after(void) {}
`,
    "level level.LOW first after",
  ],
  cpp: [
    "a.cpp",
    `export module shapes;
import std;
template <class T> concept Sized = requires(T t) { t.size(); };
struct Grid {
  int at(this Grid& self, int x) {
    if consteval { return 0; }
    return self[x, x];
  }
  void after() {}
};
`,
    "Sized Grid Grid.at Grid.after",
  ],
  objc: [
    "a.m",
    `@interface Box<__covariant T> : NSObject
@property (class, nonatomic, nullable) NSArray<NSString *> *names;
@end
@implementation Box
- (void)open {
  if (@available(iOS 17, *)) { [self after]; }
}
- (void)after {}
@end
`,
    "Box Box.names Box Box.open Box.after",
  ],
  ruby: [
    "a.rb",
    `class Box
  def pass(*, **, &) = open(*, **, &)
  def open(size:)
    case {size:}
    in {size: Integer => n} if n > 0 then [n].map { it + 1 }
    end
  end
  def after; end
end
`,
    "Box Box.pass Box.open Box.after",
  ],
  php: [
    "a.php",
    `<?php
enum Suit: string {
    case Hearts = 'H';
    const string WILD = 'W';
    public function label(): string { return $this->value |> trim(...); }
}
final readonly class User {
    public private(set) string $name { set => trim($value); }
    public function after(): void { new Mailer()->send(); }
}
`,
    "Suit Suit.Hearts Suit.WILD Suit.label User User.name User.after",
  ],
  kotlin: [
    "a.kt",
    `data object Empty
class Box {
  val schema = $$"""
    { "$id": "$$name" }
  """
  fun size(shape: Shape) = when (shape) {
    is Dot if shape.x > 0 -> 1
    is Line if !shape.isEmpty() -> 2
    else -> 0
  }
  fun area(shape: Shape): Int {
    when (shape) {
      is Dot if shape.x > 0 -> return 1
      else -> for (i in 0..<3) print(i)
    }
    return 0
  }
  context(log: Logger)
  fun report() {}
  fun last() {}
}
fun after() {}
`,
    "Empty Box Box.schema Box.size Box.area Box.report Box.last after",
  ],
  swift: [
    "a.swift",
    `struct File: ~Copyable {
  consuming func close() throws(IOError) {}
  func read(_ into: borrowing Buffer) -> sending Data { fatalError() }
}
struct FileTests {
  @Test func \`closes only once\`() {
    #expect(true)
  }
  func last() {}
}
func after() {}
`,
    "File File.close File.read FileTests FileTests.closes only once FileTests.last after",
  ],
  scala: [
    "a.scala",
    `enum Color:
  case Red, Green
opaque type Meters = Double
object Box:
  def size(using order: Ordering[Int]): (width: Int, height: Int) =
    (width = 1, height = 2)
  def after(): Unit = ()
`,
    "Color Color.Red Color.Green Meters Box Box.size Box.after",
  ],
  dart: [
    "a.dart",
    `extension type Id(int value) {
  bool isValid() => value > 1_000;
}
sealed class Shape {
  (int, int) size(Color? tint) {
    paint([?tint], .red);
    return switch (this) { Dot(x: 0) => (0, 0), _ => (1, 1) };
  }
  void after() {}
}
`,
    "Id Id.isValid Shape Shape.size Shape.after",
  ],
  elixir: [
    "a.ex",
    `defmodule Box do
  def show(assigns), do: ~HTML"<p>{@size}</p>"
  def last(list), do: Enum.slice(list, 0..-1//2)
end
`,
    "Box Box.show Box.last",
  ],
  lua: [
    "a.lua",
    `global limit
function open(path)
  local file <close> = io.open(path)
  return limit // 2 ~ 1
end
function after() end
`,
    "open after",
  ],
  terraform: [
    "a.tf",
    `ephemeral "random_password" "db" {}
locals {
  parts = provider::aws::arn_parse(var.arn)
}
variable "after" { ephemeral = true }
`,
    "random_password.db local.parts var.after",
  ],
  haskell: [
    "a.hs",
    `import Data.Map qualified as M
name person = person.name
pick = \\cases
  0 _ -> 0
  _ n -> n
after = 1
`,
    "name pick after",
  ],
  r: [
    "a.r",
    `double <- \\(x) x |> sum(y = _) %||% r"(raw)"
after <- function() 1
`,
    "double after",
  ],
  powershell: [
    "a.ps1",
    `function Get-Size {
  $size ??= $item ? \${item}?.Length : 0
  Build && Test || Fail
}
function After { 1 }
`,
    "Get-Size After",
  ],
  bash: [
    "a.sh",
    `first() {
  local now=\${ date; }
  case \${now@U} in a) ;;& *) ;; esac
}
after() { :; }
`,
    "first after",
  ],
  zig: [
    "a.zig",
    `fn run(start: u8) void {
    const a, const b = pair();
    state: switch (start) {
        0 => continue :state a + b,
        else => {},
    }
}
fn after() void {}
`,
    "run after",
  ],
  solidity: [
    "a.sol",
    `type Price is uint128;
contract Vault layout at 0x1234 {
    mapping(address owner => uint256 amount) balances;
    function lock() public {
        assembly ("memory-safe") { tstore(0, 1) }
    }
    function last() public {}
}
`,
    "Price Vault Vault.balances Vault.lock Vault.last",
  ],
  vue: [
    "a.vue",
    `<script setup lang="ts" generic="T extends Map<string, number>">
const { size = 1 } = defineProps<{ size?: T }>();
function after() {}
</script>
<template><p :size /></template>
`,
    "after",
  ],
  astro: [
    "a.astro",
    "---\nconst { title } = Astro.props;\nfunction after() {}\n---\n<Card server:defer>{title}</Card>\n",
    "after",
  ],
  svelte: [
    "a.svelte",
    `<script lang="ts">
let count = $state(0);
function after() {}
</script>
{#snippet row(n)}<p>{n}</p>{/snippet}
{@render row(count)}
`,
    "count after",
  ],
};
