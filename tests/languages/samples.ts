/**
 * One sample per language. Each has `togglePause` under the comment `→ — π 🍪`, a signature over five lines,
 * the word `inProse` in comments and strings only, and `inCode` in code only.
 */
export interface Sample {
  path: string;
  text: string;
  outline: string[];
  hidden: string[];
  specifiers: string[];
  namespaces?: string[];
  /** A file with `before`, a syntax error, and `after`. */
  broken: string;
  /** What precedes and follows an expression. */
  aroundExpression: [string, string];
}

const javascript: Sample = {
  path: "a.js",
  text: `import tax, { round as r } from "./tax.js";
export const LIMIT = 10;
const table = { first: "inProse inProse inProse", second: "inProse inProse", third: 3 };

// → — π 🍪
export function togglePause() { return \`inProse \${inCode("inProse")}\`; }

export const scale = async (value, by = 2) => {
  const local = /inProse/;
  function nested() {}
};

@sealed
export class Cart extends Base {
  #items = [];
  onChange = (event) => { inCode(event); };

  @logged
  total(
    discount, // inProse
    rounding = { digits: 2 },
    ...rest
  ) {
    return 0;
  }
}
`,
  outline: [
    "constant LIMIT | export const LIMIT = 10",
    "constant table | const table = {…}",
    "function togglePause | export function togglePause()",
    "function scale | export const scale = async (value, by = 2) =>",
    "function scale.nested | function nested()",
    "class Cart | export class Cart extends Base",
    "field Cart.#items | #items = []",
    "method Cart.onChange | onChange = (event) =>",
    "method Cart.total | total(discount, rounding = { digits: 2 }, ...rest)",
  ],
  hidden: ["table", "nested", "#items"],
  specifiers: ["./tax.js"],
  broken: "function before() {}\nlet x = ) 1 +;\nfunction after() {}\n",
  aroundExpression: ["function before() {}\nx = ", ";\n"],
};

const typescript: Sample = {
  ...javascript,
  path: "a.ts",
  text: `import type { Item } from "./item.ts";
export interface Priced<T> {
  readonly price: number;
  convert(to: T): number;
}
export type Id = string | number;
enum Mode { On, Off }

/** → — π 🍪 */
export function togglePause(): string { return \`inProse \${inCode}\`; }

export function parse(text: string): Id;
export function parse(text: unknown): Id { return 1; }
export const scale = <T,>(value: T): T => value;

export abstract class Cart {
  @observed private items: Item[] = [];
  abstract clear(): void;

  @logged("inProse")
  total(
    discount: number,
    @inject() rounding: Mode,
    label = "x",
  ): number {
    const local = 1;
    return local;
  }
}
`,
  outline: [
    "interface Priced | export interface Priced<T>",
    "field Priced.price | readonly price: number",
    "method Priced.convert | convert(to: T): number",
    "type Id | export type Id = string | number",
    "enum Mode | enum Mode",
    "constant Mode.On | On",
    "constant Mode.Off | Off",
    "function togglePause | export function togglePause(): string",
    "function parse | export function parse(text: string): Id",
    "function parse | export function parse(text: unknown): Id",
    "function scale | export const scale = <T,>(value: T): T =>",
    "class Cart | export abstract class Cart",
    "field Cart.items | private items: Item[] = []",
    "method Cart.clear | abstract clear(): void",
    'method Cart.total | total(discount: number, rounding: Mode, label = "x"): number',
  ],
  hidden: ["Mode", "items"],
  specifiers: ["./item.ts"],
};

const c: Sample = {
  path: "a.c",
  text: `#ifndef CART_H
#define CART_H
#include <stdio.h>
#include "tax.h"
#define LIMIT 10 // inProse
#define MAX(a, b) \\
  ((a) > (b) ? (a) : (b))

typedef struct {
  int count, *prices;
  void (*on_change)(int);
} cart;
typedef int (*visitor)(cart *);
enum mode { ON, OFF };
static int calls = 0;
cart *cart_new(void);

/* → — π 🍪 */
void togglePause(void) { inCode("inProse"); }

static long
total(const cart *self, /* inProse */
      int discount,
      enum mode rounding
) {
  int local = 0;
  return local;
}
#endif
`,
  outline: [
    "macro LIMIT | #define LIMIT 10",
    "macro MAX | #define MAX(a, b)",
    "struct cart | typedef struct {…} cart",
    "field cart.count | int count",
    "field cart.prices | int *prices",
    "field cart.on_change | void (*on_change)(int)",
    "type visitor | typedef int (*visitor)(cart *)",
    "enum mode | enum mode",
    "constant mode.ON | ON",
    "constant mode.OFF | OFF",
    "variable calls | static int calls = 0",
    "function cart_new | cart *cart_new(void)",
    "function togglePause | void togglePause(void)",
    "function total | static long total(const cart *self, int discount, enum mode rounding)",
  ],
  hidden: ["calls", "total"],
  specifiers: ["stdio.h", "tax.h"],
  broken: "void before(void) {}\nint x = ) 1 +;\nvoid after(void) {}\n",
  aroundExpression: ["void before(void) {}\nint x = ", ";\n"],
};

export const SAMPLES: Record<string, Sample> = {
  javascript,
  typescript,
  c,

  tsx: {
    ...typescript,
    path: "a.tsx",
    text:
      `${typescript.text}export const View = ({ id }: Props) => <p title="inProse">inProse {inCode}</p>;\n`,
    outline: [...typescript.outline, "function View | export const View = ({ id }: Props) =>"],
  },

  python: {
    path: "a.py",
    text: `import os.path
from .tax import rate as r

LIMIT = 10
_cache: dict[str, int] = {}

# → — π 🍪
def togglePause(): return f"inProse {inCode}"

@dataclass
class Cart(Base):
    """inProse"""
    items: list[int]

    @cached("inProse")
    async def total(
        self,
        d: int = 0,  # inProse
        *rest,
    ) -> int:
        local = 1
        def nested(): pass
`,
    outline: [
      "constant LIMIT | LIMIT = 10",
      "variable _cache | _cache: dict[str, int] = {}",
      "function togglePause | def togglePause():",
      "class Cart | class Cart(Base):",
      "field Cart.items | items: list[int]",
      "method Cart.total | async def total(self, d: int = 0, *rest) -> int:",
      "function Cart.total.nested | def nested():",
    ],
    hidden: ["_cache", "nested"],
    specifiers: ["os.path", ".tax"],
    broken: "def before(): pass\nx = ) 1 +\n\ndef after(): pass\n",
    aroundExpression: ["def before(): pass\nx = ", "\n"],
  },

  go: {
    path: "a.go",
    text: `package shop

import (
	"fmt"
	t "example.com/tax"
)

const (
	Limit = 10
	floor = 1
)

type Cart[T any] struct {
	Items []T \`json:"items"\`
}

type Priced interface {
	Price() int
}

type ID = string

// → — π 🍪
func togglePause() { inCode("inProse", \`inProse\`) }

func (c *Cart[T]) Total(
	discount int, // inProse
	rounding bool,
	rest ...string,
) (int, error) {
	var local = 1
	return local, nil
}
`,
    outline: [
      "constant Limit | const Limit = 10",
      "constant floor | const floor = 1",
      "struct Cart | type Cart[T any] struct",
      'field Cart.Items | Items []T `json:"items"`',
      "interface Priced | type Priced interface",
      "method Priced.Price | Price() int",
      "type ID | type ID = string",
      "function togglePause | func togglePause()",
      "method Cart.Total | func (c *Cart[T]) Total(discount int, rounding bool, rest ...string) (int, error)",
    ],
    hidden: ["floor", "togglePause"],
    specifiers: ["fmt", "example.com/tax"],
    namespaces: ["shop"],
    broken: "package a\nfunc before() {}\nvar x = ) 1 +;\nfunc after() {}\n",
    aroundExpression: ["package a\nfunc before() {}\nvar x = ", "\n"],
  },

  rust: {
    path: "a.rs",
    text: `use std::fmt::{self, Display};
mod tax;

pub const LIMIT: u32 = 10;

#[derive(Debug)]
pub struct Cart<T> {
    items: Vec<T>,
}
pub struct Id(pub u32);
pub trait Priced {
    fn price(&self) -> u32;
}
macro_rules! twice { ($e:expr) => { $e * 2 }; }

/// → — π 🍪
#[inline]
pub fn togglePause() { inCode("inProse", r#"inProse"#) }

impl<T> Cart<T> {
    pub fn total(
        &self, // inProse
        discount: u32,
        rounding: bool,
    ) -> u32 {
        const LOCAL: u32 = 1;
        LOCAL
    }
}
`,
    outline: [
      "constant LIMIT | pub const LIMIT: u32 = 10",
      "struct Cart | pub struct Cart<T>",
      "field Cart.items | items: Vec<T>",
      "struct Id | pub struct Id(pub u32)",
      "trait Priced | pub trait Priced",
      "method Priced.price | fn price(&self) -> u32",
      "macro twice | macro_rules! twice",
      "function togglePause | pub fn togglePause()",
      "extension Cart | impl<T> Cart<T>",
      "method Cart.total | pub fn total(&self, discount: u32, rounding: bool) -> u32",
    ],
    hidden: ["items"],
    specifiers: ["std", "std::fmt", "tax"],
    broken: "fn before() {}\nconst X: u8 = ) 1 +;\nfn after() {}\n",
    aroundExpression: ["fn before() {}\nconst X: u8 = ", ";\n"],
  },

  java: {
    path: "A.java",
    text: `package com.shop;

import java.util.List;
import static com.tax.Rates.*;

@Entity("inProse")
public class Cart<T> extends Base {
  public static final int LIMIT = 10;
  @Nullable private List<T> items, spare;

  Cart() {}

  /**
   * → — π 🍪
   */
  @Override
  public void togglePause() { inCode("inProse"); }

  protected int total(
      @Positive int discount, // inProse
      boolean rounding,
      String... rest)
      throws IOException {
    int local = 1;
    return local;
  }

  public interface Priced { int price(); }
  public record Line(int count) {}
}
`,
    outline: [
      "class Cart | public class Cart<T> extends Base",
      "constant Cart.LIMIT | public static final int LIMIT = 10",
      "field Cart.items | private List<T> items",
      "field Cart.spare | private List<T> spare",
      "method Cart.Cart | Cart()",
      "method Cart.togglePause | public void togglePause()",
      "method Cart.total | protected int total(int discount, boolean rounding, String... rest) throws IOException",
      "interface Cart.Priced | public interface Priced",
      "method Cart.Priced.price | int price()",
      "class Cart.Line | public record Line(int count)",
    ],
    hidden: ["items", "spare", "Cart"],
    specifiers: ["java.util.List", "com.tax.Rates"],
    namespaces: ["com.shop"],
    broken: "class A {\n  void before() {}\n  int x = ) 1 +;\n  void after() {}\n}\n",
    aroundExpression: ["class before {}\nclass A { int x = ", "; }\n"],
  },

  csharp: {
    path: "A.cs",
    text: `using System;
using Rate = Tax.Rate;

namespace Shop {
  namespace Carts {
    [Serializable]
    public class Cart<T> : Base
#if MODERN
      , IAsyncDisposable
#else
      , IDisposable
#endif
    {
      public const int Limit = 10;
      int count;
      public string Name { get; set; } = "inProse";
      public Cart(int count) : base(count) {}
      public static Cart<T> operator +(Cart<T> a, T b) => a;

      /// <summary>
      /// → — π 🍪
      /// </summary>
      [Obsolete("inProse")]
      public string togglePause() => $"inProse {inCode}";

      protected int Total(
        [In] int discount, // inProse
        bool rounding,
        params string[] rest
      ) {
        int local = 1;
        return local;
      }
    }
  }
}
`,
    outline: [
      "class Cart | public class Cart<T> : Base, IAsyncDisposable",
      "constant Cart.Limit | public const int Limit = 10",
      "field Cart.count | int count",
      "field Cart.Name | public string Name",
      "method Cart.Cart | public Cart(int count)",
      "method Cart.operator + | public static Cart<T> operator +(Cart<T> a, T b)",
      "method Cart.togglePause | public string togglePause()",
      "method Cart.Total | protected int Total(int discount, bool rounding, params string[] rest)",
    ],
    hidden: ["count"],
    specifiers: ["System", "Tax.Rate"],
    namespaces: ["Shop", "Shop.Carts"],
    broken: "class A {\n  void before() {}\n  int x = ) 1 +;\n  void after() {}\n}\n",
    aroundExpression: ["class before {}\nclass A { int x = ", "; }\n"],
  },

  cpp: {
    ...c,
    path: "a.cpp",
    namespaces: ["shop"],
    text: `#include <vector>
#include "tax.h"

namespace shop {
namespace {
int helper() { return 1; }
}

template <typename T>
class SHOP_EXPORT Cart : public Base {
 public:
  explicit Cart(int size) : size_(size) {}
  virtual ~Cart();
  virtual int price() const = 0;
  bool operator==(const Cart& other) const;
  using Items = std::vector<T>;

 private:
  friend void inspect(Cart&);
  int size_ GUARDED_BY(lock_);
};

// → — π 🍪
void togglePause() { inCode("inProse", R"(inProse)"); }

template <typename T>
[[nodiscard]] const T& Cart<T>::total(
    int discount,  // inProse
    bool rounding) const {
  int local = 1;
}
}
`,
    outline: [
      "function helper | int helper()",
      "class Cart | template <typename T> class Cart : public Base",
      "method Cart.Cart | explicit Cart(int size)",
      "method Cart.~Cart | virtual ~Cart()",
      "method Cart.price | virtual int price() const = 0",
      "method Cart.operator== | bool operator==(const Cart& other) const",
      "type Cart.Items | using Items = std::vector<T>",
      "field Cart.size_ | int size_",
      "function togglePause | void togglePause()",
      "method Cart.total | template <typename T> const T& Cart<T>::total(int discount, bool rounding) const",
    ],
    hidden: ["helper", "size_"],
    specifiers: ["vector", "tax.h"],
  },
  objc: {
    path: "a.m",
    text: `#import <Foundation/Foundation.h>
#import "Tax.h"

NS_ASSUME_NONNULL_BEGIN

typedef NS_ENUM(NSInteger, Size) { SizeSmall, SizeLarge };
typedef void (^Done)(BOOL ok);

@protocol Priced <NSObject>
- (int)price;
@end

@interface Cart : Base <Priced> {
  int _count;
}
@property (nonatomic, copy) NSArray<Item *> *items;
+ (instancetype)cartWithSize:(int)size NS_SWIFT_NAME(init(size:));
@end

@implementation Cart
// → — π 🍪
- (void)togglePause { [self inCode:@"inProse"]; }

- (int)totalWithDiscount:(int)discount // inProse
                rounding:(BOOL)rounding
{
  int local = 1;
}
@end

@implementation NSString (Shout)
- (NSString *)shout { return self; }
@end

static int helper(void) { return 0; }
`,
    outline: [
      "enum Size | enum Size",
      "constant Size.SizeSmall | SizeSmall",
      "constant Size.SizeLarge | SizeLarge",
      "type Done | typedef void (^Done)(BOOL ok)",
      "interface Priced | @protocol Priced <NSObject>",
      "method Priced.price | - (int)price",
      "class Cart | @interface Cart : Base <Priced>",
      "field Cart.items | @property (nonatomic, copy) NSArray<Item *> *items",
      "method Cart.cartWithSize | + (instancetype)cartWithSize:(int)size",
      "class Cart | @implementation Cart",
      "method Cart.togglePause | - (void)togglePause",
      "method Cart.totalWithDiscount | - (int)totalWithDiscount:(int)discount rounding:(BOOL)rounding",
      "extension NSString | @implementation NSString (Shout)",
      "method NSString.shout | - (NSString *)shout",
      "function helper | static int helper(void)",
    ],
    hidden: ["helper"],
    specifiers: ["Foundation/Foundation.h", "Tax.h"],
    broken: "void before(void) {}\nint x = ) 1 +;\nvoid after(void) {}\n",
    aroundExpression: ["void before(void) {}\nint x = ", ";\n"],
  },
  ruby: {
    path: "a.rb",
    text: `require "json"
require_relative "tax"

module Shop
  LIMIT = 10
  Point = Struct.new(:x, :y) do
    def norm; end
  end

  class Cart < Base
    autoload :Coupon, "shop/coupon"
    attr_reader :items, :owner

    # → — π 🍪
    def togglePause() "inProse #{inCode("inProse")}" end

    def total(
      discount, # inProse
      rounding: 2,
      **rest
    )
      local = <<~TEXT
        inProse
      TEXT
    end

    def self.build = new
    def empty?; end
    def owner=(owner); end
    alias blank? empty?

    class << self
      def open; end
    end

    private

    def save!; end
  end

  class Admin::Till
    private def count; end
  end
end

RSpec.describe Shop::Cart do
  it "adds" do
  end
end
`,
    outline: [
      "module Shop | module Shop",
      "constant Shop.LIMIT | LIMIT = 10",
      "class Shop.Point | Point = Struct.new(:x, :y) do def norm; end end",
      "method Shop.Point.norm | def norm",
      "class Shop.Cart | class Cart < Base",
      "field Shop.Cart.items | attr_reader :items",
      "field Shop.Cart.owner | attr_reader :owner",
      "method Shop.Cart.togglePause | def togglePause()",
      "method Shop.Cart.total | def total(discount, rounding: 2, **rest)",
      "method Shop.Cart.build | def self.build",
      "method Shop.Cart.empty? | def empty?",
      "method Shop.Cart.owner= | def owner=(owner)",
      "method Shop.Cart.blank? | alias blank? empty?",
      "method Shop.Cart.open | def open",
      "method Shop.Cart.save! | def save!",
      "class Shop.Till | class Admin::Till",
      "method Shop.Till.count | def count",
      "test Shop::Cart | RSpec.describe Shop::Cart",
      'test Shop::Cart.adds | it "adds"',
    ],
    hidden: ["save!", "count", "Shop::Cart", "adds"],
    specifiers: ["json", "tax", "shop/coupon"],
    broken: "def before; end\nx = ) 1\ndef after; end\n",
    aroundExpression: ["def before; end\nx = ", "\n"],
  },
  php: {
    path: "a.php",
    text: `<?php
namespace Shop\\Sales;

use Shop\\Tax\\Rate as TaxRate;
use Shop\\Money\\{Coin, Note as Bill};
use function Shop\\round;
require_once __DIR__ . '/helpers.php';

const LIMIT = 10;

// → — π 🍪
function togglePause() { return "inProse {$a->inCode('inProse')}"; }

interface Priced { public function price(): int; }
trait Counts { protected static int $count = 0; }
enum Size: string { case Small = 's'; }

#[Entity]
final readonly class Cart extends Base implements Priced
{
    use Counts;
    public const MAX = 5;
    private array $items = [];

    public function __construct(private Clock $clock) {}

    public function total(
        int $discount, // inProse
        ?int $rounding = null,
    ): int {
        $local = <<<TEXT
        inProse
        TEXT;
    }
}
?>
<p>inProse</p>
`,
    outline: [
      "constant LIMIT | const LIMIT = 10",
      "function togglePause | function togglePause()",
      "interface Priced | interface Priced",
      "method Priced.price | public function price(): int",
      "trait Counts | trait Counts",
      "field Counts.count | protected static int $count = 0",
      "enum Size | enum Size: string",
      "constant Size.Small | case Small = 's'",
      "class Cart | final readonly class Cart extends Base implements Priced",
      "constant Cart.MAX | public const MAX = 5",
      "field Cart.items | private array $items = []",
      "method Cart.__construct | public function __construct(private Clock $clock)",
      "method Cart.total | public function total(int $discount, ?int $rounding = null): int",
    ],
    hidden: ["items"],
    specifiers: ["Shop\\Tax\\Rate", "Shop\\Money\\Coin", "Shop\\Money\\Note", "Shop\\round", "/helpers.php"],
    namespaces: ["Shop\\Sales"],
    broken: "<?php\nfunction before() {}\n$x = ) 1 +;\nfunction after() {}\n",
    aroundExpression: ["<?php\nfunction before() {}\n$x = ", ";\n"],
  },
  kotlin: {
    path: "a.kt",
    text: `package shop.sales

import shop.tax.Rate as TaxRate
import shop.money.*

const val LIMIT = 10
typealias Items = List<Item>

// → — π 🍪
fun togglePause() = "inProse \${inCode("inProse")}"

private fun String.shout(): String { return this }

interface Priced {
    fun price(): Int
}

enum class Size { SMALL, LARGE }

@Entity
data class Cart(val owner: String, size: Int) : Base() {
    private var items: Items = listOf()
    val count: Int get() = 0

    constructor() : this("", 0) {}

    @Throws(Failure::class)
    override fun total(
        discount: Int, /* inProse */
        rounding: Int = 2,
    ): Int {
        val local = """inProse"""
        return 0
    }

    companion object {
        fun build() = Cart()
    }
}

object Till {
    init { val opened = 1 }
}
`,
    outline: [
      "constant LIMIT | const val LIMIT = 10",
      "type Items | typealias Items = List<Item>",
      "function togglePause | fun togglePause()",
      "function String.shout | private fun String.shout(): String",
      "interface Priced | interface Priced",
      "method Priced.price | fun price(): Int",
      "enum Size | enum class Size",
      "constant Size.SMALL | SMALL",
      "constant Size.LARGE | LARGE",
      "class Cart | data class Cart(val owner: String, size: Int) : Base()",
      "field Cart.items | private var items: Items = listOf()",
      "field Cart.count | val count: Int",
      "method Cart.constructor | constructor()",
      "method Cart.total | override fun total(discount: Int, rounding: Int = 2): Int",
      "method Cart.build | fun build()",
      "class Till | object Till",
    ],
    hidden: ["shout", "items"],
    specifiers: ["shop.tax.Rate", "shop.money"],
    namespaces: ["shop.sales"],
    broken: "fun before() {}\nval x = ) 1\nfun after() {}\n",
    aroundExpression: ["fun before() {}\nval x = ", "\n"],
  },
  swift: {
    path: "a.swift",
    text: `import Foundation
@testable import struct Tax.Rate

let limit = 10
typealias Items = [Item]

/// → — π 🍪
func togglePause() -> String { "inProse \\(inCode("inProse"))" }

public protocol Priced {
    associatedtype Unit
    var price: Int { get }
    func convert(to unit: Unit) -> Int
}

enum Size { case small, large }
struct Point { let x: Int }

@MainActor
public final class Cart: Base {
    private var items: Items = []
    var count: Int { let local = 1; return local }

    init(size: Int) {}
    deinit {}
    subscript(index: Int) -> Item { items[index] }

    @discardableResult
    public func total(
        discount: Int, /* inProse */
        rounding: Int = 2
    ) throws -> Int {
        let local = """
        inProse
        """
    }
}

extension Cart: Priced {
    static func == (a: Cart, b: Cart) -> Bool { true }
}
`,
    outline: [
      "constant limit | let limit = 10",
      "type Items | typealias Items = [Item]",
      "function togglePause | func togglePause() -> String",
      "interface Priced | public protocol Priced",
      "type Priced.Unit | associatedtype Unit",
      "field Priced.price | var price: Int { get }",
      "method Priced.convert | func convert(to unit: Unit) -> Int",
      "enum Size | enum Size",
      "constant Size.small | case small, large",
      "constant Size.large | case small, large",
      "struct Point | struct Point",
      "field Point.x | let x: Int",
      "class Cart | public final class Cart: Base",
      "field Cart.items | private var items: Items = []",
      "field Cart.count | var count: Int",
      "method Cart.init | init(size: Int)",
      "method Cart.deinit | deinit",
      "method Cart.subscript | subscript(index: Int) -> Item",
      "method Cart.total | public func total(discount: Int, rounding: Int = 2) throws -> Int",
      "extension Cart | extension Cart: Priced",
      "method Cart.== | static func == (a: Cart, b: Cart) -> Bool",
    ],
    hidden: ["items"],
    specifiers: ["Foundation", "Tax.Rate"],
    broken: "func before() {}\nlet x = ) 1\nfunc after() {}\n",
    aroundExpression: ["func before() {}\nlet x = ", "\n"],
  },
  scala: {
    path: "a.scala",
    text: `package shop
package sales

import shop.tax.{Rate => TaxRate, Band}
import shop.money._
import a.B, c.D as E

// → — π 🍪
def togglePause() = s"inProse \${inCode("inProse")}"

trait Priced {
  type Unit
  def price: Int
}

enum Size:
  case Small, Large

@entity
case class Cart(owner: String) extends Base {
  private var items: List[Item] = Nil

  @throws
  def total(
      discount: Int, /* inProse */
      rounding: Int = 2
  ): Int = {
    val local = "inProse"
    0
  }
}

object Till {
  val limit = 10
  given order: Ordering[Cart] = ???
  test("adds") { val local = 1 }
}

extension (cart: Cart) def isEmpty = true
`,
    outline: [
      "function togglePause | def togglePause()",
      "trait Priced | trait Priced",
      "type Priced.Unit | type Unit",
      "method Priced.price | def price: Int",
      "enum Size | enum Size",
      "constant Size.Small | Small",
      "constant Size.Large | Large",
      "class Cart | case class Cart(owner: String) extends Base",
      "field Cart.items | private var items: List[Item] = Nil",
      "method Cart.total | def total(discount: Int, rounding: Int = 2): Int",
      "class Till | object Till",
      "field Till.limit | val limit = 10",
      "field Till.order | given order: Ordering[Cart]",
      'test Till.adds | test("adds")',
      "function isEmpty | def isEmpty",
    ],
    hidden: ["items", "adds"],
    specifiers: ["shop.tax.Rate", "shop.tax.Band", "shop.money", "a.B", "c.D"],
    namespaces: ["shop", "shop.sales"],
    broken: "def before() = {}\nval x = ) 1\ndef after() = {}\n",
    aroundExpression: ["def before() = {}\nval x = ", "\n"],
  },
  dart: {
    path: "a.dart",
    text: `import 'package:shop/tax.dart' as tax;
import 'money.dart' show Coin, Note;
export 'src/item.dart';
part 'cart.g.dart';

const limit = 10;
final int a = 1, b = 2;
var mutable = 3;
typedef Items = List<Item>;

/// → — π 🍪
String togglePause() => 'inProse \${inCode('inProse')}';

enum Size { small, large }
mixin Counts { int count = 0; }

@immutable
abstract class Cart extends Base {
  static const max = 5;
  final Items _items = [];

  Cart(this._items);
  Cart.empty() : _items = [] {}
  factory Cart.of(Item item) => Cart([item]);
  const factory Cart.other() = Other;
  int get size => 0;
  int price();
  bool operator ==(Object other) => true;

  @override
  int total(
    int discount, { // inProse
    int rounding = 2,
  }) {
    final local = 1;
    void nested() {}
  }
}

extension Shout on String {
  String shout() => this;
}

void main() {
  test('adds', () {});
}
`,
    outline: [
      "constant limit | const limit = 10",
      "variable a | final int a = 1",
      "variable b | final int b = 2",
      "variable mutable | var mutable = 3",
      "type Items | typedef Items = List<Item>",
      "function togglePause | String togglePause()",
      "enum Size | enum Size",
      "constant Size.small | small",
      "constant Size.large | large",
      "trait Counts | mixin Counts",
      "field Counts.count | int count = 0",
      "class Cart | abstract class Cart extends Base",
      "constant Cart.max | static const max = 5",
      "field Cart._items | final Items _items = []",
      "method Cart.Cart | Cart(this._items)",
      "method Cart.empty | Cart.empty()",
      "method Cart.of | factory Cart.of(Item item)",
      "method Cart.other | const factory Cart.other() = Other",
      "method Cart.size | int get size",
      "method Cart.price | int price()",
      "method Cart.operator == | bool operator ==(Object other)",
      "method Cart.total | int total(int discount, { int rounding = 2 })",
      "function Cart.total.nested | void nested()",
      "extension String | extension Shout on String",
      "method String.shout | String shout()",
      "function main | void main()",
      "test main.adds | test('adds')",
    ],
    hidden: ["_items", "nested", "adds"],
    specifiers: ["package:shop/tax.dart", "money.dart", "src/item.dart", "cart.g.dart"],
    broken: "void before() {}\nvar x = ) 1 +;\nvoid after() {}\n",
    aroundExpression: ["void before() {}\nvar x = ", ";\n"],
  },
  elixir: {
    path: "a.ex",
    text: `defmodule Shop.Cart do
  @moduledoc "inProse"
  use Shop.Schema
  import Shop.Money, only: [round: 1]
  alias Shop.Tax.{Rate, Band}
  alias Shop.Till, as: Register

  @limit 10
  @type t :: %__MODULE__{}
  @callback price(t) :: integer
  defstruct [:items]

  # → — π 🍪
  def togglePause, do: "inProse #{inCode("inProse")}"

  @doc """
  Sums inProse.
  """
  @spec total(t, integer) :: integer
  def total(
        cart, # inProse
        rounding \\\\ 2
      )
      when rounding > 0 do
    local = ~s(inProse)
    Shop.Stock.count(cart)
  end

  defp empty?(cart), do: true
  defmacro trace(code), do: code

  test "adds" do
  end
end

defprotocol Priced do
  def price(item)
end

defimpl Priced, for: Shop.Cart do
  def price(cart), do: 0
end
`,
    outline: [
      "module Cart | defmodule Shop.Cart",
      "constant Cart.limit | @limit 10",
      "type Cart.t | @type t :: %__MODULE__{}",
      "function Cart.price | @callback price(t) :: integer",
      "function Cart.togglePause | def togglePause",
      "function Cart.total | def total(cart, rounding \\\\ 2) when rounding > 0",
      "function Cart.empty? | defp empty?(cart)",
      "macro Cart.trace | defmacro trace(code)",
      'test Cart.adds | test "adds"',
      "interface Priced | defprotocol Priced",
      "method Priced.price | def price(item)",
      "extension Priced | defimpl Priced, for: Shop.Cart",
      "method Priced.price | def price(cart)",
    ],
    hidden: ["limit", "empty?", "adds"],
    specifiers: [
      "Shop.Schema",
      "Shop.Money",
      "Shop.Tax.Rate",
      "Shop.Tax.Band",
      "Shop.Till",
      "Shop.Stock",
      "Shop.Cart",
    ],
    namespaces: ["Shop.Cart", "Priced"],
    broken: "def before do\nend\nx = ) 1\ndef after do\nend\n",
    aroundExpression: ["def before do\nend\nx = ", "\n"],
  },
  lua: {
    path: "a.lua",
    text: `local tax = require("shop.tax")
local round = require "shop.money".round
local M = {}
LIMIT = 10

--- → — π 🍪
function M.togglePause() return inCode("inProse") end

local function helper() end

function M.Cart:total(
  discount, -- inProse
  rounding,
  ...
)
  local text = [[inProse]]
  local nested = function() end
end

M.scale = function(value) end
M.handlers = { open = function(path) end }

describe("cart", function()
  it("adds", function() end)
end)

return M
`,
    outline: [
      "variable M | local M = {}",
      "variable LIMIT | LIMIT = 10",
      "function togglePause | function M.togglePause()",
      "function helper | local function helper()",
      "method Cart.total | function M.Cart:total(discount, rounding, ...)",
      "function Cart.total.nested | local nested = function()",
      "function scale | M.scale = function(value)",
      "variable handlers | M.handlers = { open = function(path) end }",
      "function handlers.open | open = function(path)",
      'test cart | describe("cart")',
      'test cart.adds | it("adds")',
    ],
    hidden: ["helper", "nested", "cart", "adds"],
    specifiers: ["shop.tax", "shop.money"],
    broken: "function before() end\nx = ) 1\nfunction after() end\n",
    aroundExpression: ["function before() end\nx = ", "\n"],
  },
  terraform: {
    path: "a.tf",
    text: `variable "region" {
  type = string # inProse
}

# → — π 🍪
output "togglePause" { value = "inProse \${inCode.a}" }

locals {
  limit = 10
}

module "tax" {
  source = "./tax"
}

resource "aws_s3_bucket" "logs" {
  bucket = var.region
}
`,
    outline: [
      'variable var.region | variable "region"',
      'variable togglePause | output "togglePause"',
      "variable local.limit | limit = 10",
      'variable module.tax | module "tax"',
      'variable aws_s3_bucket.logs | resource "aws_s3_bucket" "logs"',
    ],
    hidden: ["limit"],
    specifiers: ["./tax"],
    broken: 'variable "before" {}\nlocals {\n  x = ) 1\n}\nvariable "after" {}\n',
    aroundExpression: ['variable "before" {}\nlocals {\n  x = ', "\n}\n"],
  },
  haskell: {
    path: "a.hs",
    text: `module Shop.Cart (Cart(..), Priced(..), total) where
import qualified Shop.Tax as Tax
import Data.List (sort)

data Cart = Cart { items :: [Int] } | Empty

-- | → — π 🍪
togglePause = inCode "inProse"

type Price = Int

class Priced a where
  price :: a -> Price

total :: Cart -> Int -- inProse
total Empty = 0
total cart = let extra = 1 in extra
`,
    outline: [
      "struct Cart | data Cart",
      "constant Cart.Cart | Cart",
      "field Cart.items | items :: [Int]",
      "constant Cart.Empty | Empty",
      "function togglePause | togglePause",
      "type Price | type Price = Int",
      "trait Priced | class Priced a",
      "method Priced.price | price :: a -> Price",
      "function total | total :: Cart -> Int",
    ],
    hidden: ["togglePause", "Price"],
    specifiers: ["Shop.Tax", "Data.List"],
    namespaces: ["Shop.Cart"],
    broken: "before = 1\nx = ) 1\nafter = 2\n",
    aroundExpression: ["before = 1\nx = ", "\n"],
  },
  r: {
    path: "a.r",
    text: `source("tax.R")
LIMIT <- 10

#' → — π 🍪
togglePause <- function() inCode("inProse")

.helper <- function(a, b = 1) {
  local <- 1 # inProse
}

Cart <- R6Class("Cart", public = list(total = function() 0))
setGeneric("area", function(shape) 1)
test_that("adds", {})
`,
    outline: [
      "variable LIMIT | LIMIT <- 10",
      "function togglePause | togglePause <- function()",
      "function .helper | .helper <- function(a, b = 1)",
      'class Cart | Cart <- R6Class("Cart", public = list(total = function() 0))',
      "method Cart.total | total = function()",
      'function area | setGeneric("area")',
      'test adds | test_that("adds")',
    ],
    hidden: [".helper", "adds"],
    specifiers: ["tax.R"],
    broken: "before <- function() 1\nx <- ) 1\nafter <- function() 2\n",
    aroundExpression: ["before <- function() 1\nx <- ", "\n"],
  },
  powershell: {
    path: "a.ps1",
    text: `. $PSScriptRoot\\tax.ps1
Import-Module ./money.psm1
$Limit = 10

# → — π 🍪
function togglePause { Write-Host "inProse $(inCode)" }

function Get-Total([int]$Tax) {
  $local = 'inProse'
}

class Cart : Base {
  [int]$Size
  [int] Total() { return 1 }
}

Describe "cart" { It "adds" { 1 } }
`,
    outline: [
      "variable Limit | $Limit = 10",
      "function togglePause | function togglePause",
      "function Get-Total | function Get-Total([int]$Tax)",
      "class Cart | class Cart : Base",
      "field Cart.Size | [int]$Size",
      "method Cart.Total | [int] Total()",
      'test cart | Describe "cart"',
      'test cart.adds | It "adds"',
    ],
    hidden: ["cart", "adds"],
    specifiers: ["./tax.ps1", "./money.psm1"],
    broken: "function before { 1 }\n$x = ) 1\nfunction after { 2 }\n",
    aroundExpression: ["function before { 1 }\n$x = ", "\n"],
  },
  bash: {
    path: "a.sh",
    text: `#!/usr/bin/env bash
source "$(dirname "$0")/lib/tax.sh"
. ./money.sh
readonly LIMIT=10
export TILL="inProse"
count=0

# → — π 🍪
togglePause() { echo "inProse $(inCode 'inProse')"; }

function cart::total {
  local sum=1 # inProse
  cat <<TEXT
inProse
TEXT
}

_round-up() (
  other=2
)
`,
    outline: [
      "constant LIMIT | readonly LIMIT=10",
      'variable TILL | export TILL="inProse"',
      "variable count | count=0",
      "function togglePause | togglePause()",
      "function cart::total | function cart::total",
      "function _round-up | _round-up()",
    ],
    hidden: ["_round-up"],
    specifiers: ["./lib/tax.sh", "./money.sh"],
    broken: "before() { :; }\nx=1 ) 1\nafter() { :; }\n",
    aroundExpression: ["before() { :; }\nx=", "\n"],
  },
  zig: {
    path: "a.zig",
    text: `const std = @import("std");
const Rate = @import("tax.zig").Rate;
pub const money = @import("money.zig");

pub const limit = 10;
var count: u32 = 0;

/// → — π 🍪
pub fn togglePause() void { inCode("inProse"); }

pub const Size = enum { small, large };
const Failure = error{Empty};

pub const Cart = struct {
    items: []Item = &.{},

    pub fn total(
        self: Cart, // inProse
        rounding: u8,
    ) !u32 {
        const local =
            \\\\inProse
        ;
    }
};

pub fn List(comptime T: type) type {
    return struct {
        pub fn append(item: T) void {}
    };
}

test "adds" {}
`,
    outline: [
      "constant limit | pub const limit = 10",
      "variable count | var count: u32 = 0",
      "function togglePause | pub fn togglePause() void",
      "enum Size | pub const Size = enum",
      "constant Size.small | small",
      "constant Size.large | large",
      "enum Failure | const Failure = error",
      "constant Failure.Empty | Empty",
      "struct Cart | pub const Cart = struct",
      "field Cart.items | items: []Item = &.{}",
      "method Cart.total | pub fn total(self: Cart, rounding: u8) !u32",
      "struct List | pub fn List(comptime T: type) type",
      "method List.append | pub fn append(item: T) void",
      'test adds | test "adds"',
    ],
    hidden: ["count", "Failure", "Empty", "adds"],
    specifiers: ["std", "tax.zig", "money.zig"],
    broken: "fn before() void {}\nconst x = ) 1 +;\nfn after() void {}\n",
    aroundExpression: ["fn before() void {}\nconst x = ", ";\n"],
  },
  solidity: {
    path: "a.sol",
    text: `pragma solidity ^0.8.0;

import "./Tax.sol";
import {Coin, Note as Bill} from "money/Money.sol";
import * as All from "./All.sol";

uint256 constant LIMIT = 10;
type Price is uint128;

interface Priced {
    function price() external view returns (uint256);
}

library Sums {}

abstract contract Cart is Base {
    struct Item { uint256 price; }
    enum Size { Small, Large }
    event Paid(address indexed by);
    error Empty();
    uint256 private count = 0;

    constructor(uint256 size) Base(size) {}
    modifier onlyOwner() { _; }
    receive() external payable {}

    /// @notice → — π 🍪
    function togglePause() public { inCode("inProse"); }

    function total(
        uint256 discount, // inProse
        bool rounding
    ) internal view returns (uint256) {
        uint256 local = 1;
    }
}
`,
    outline: [
      "constant LIMIT | uint256 constant LIMIT = 10",
      "type Price | type Price is uint128",
      "interface Priced | interface Priced",
      "method Priced.price | function price() external view returns (uint256)",
      "class Sums | library Sums",
      "class Cart | abstract contract Cart is Base",
      "struct Cart.Item | struct Item",
      "field Cart.Item.price | uint256 price",
      "enum Cart.Size | enum Size",
      "constant Cart.Size.Small | Small",
      "constant Cart.Size.Large | Large",
      "type Cart.Paid | event Paid(address indexed by)",
      "type Cart.Empty | error Empty()",
      "field Cart.count | uint256 private count = 0",
      "method Cart.constructor | constructor(uint256 size) Base(size)",
      "method Cart.onlyOwner | modifier onlyOwner()",
      "method Cart.receive | receive() external payable",
      "method Cart.togglePause | function togglePause() public",
      "method Cart.total | function total(uint256 discount, bool rounding) internal view returns (uint256)",
    ],
    hidden: ["count"],
    specifiers: ["./Tax.sol", "money/Money.sol", "./All.sol"],
    broken: "function before() {}\nuint constant x = ) 1 +;\nfunction after() {}\n",
    aroundExpression: ["function before() {}\nuint constant x = ", ";\n"],
  },
  vue: {
    path: "a.vue",
    text: `<template>
  <!-- <script>inProse</script> -->
  <Price :value="inCode(total)" class="inProse">inProse {{ inCode }}</Price>
</template>

<script setup lang="ts" generic="T extends List<Item>">
import Price from "./Price.vue";

// → — π 🍪
function togglePause() { inCode("inProse"); }

const total = (
  discount: number, // inProse
  rounding = 2,
): number => {
  const local = 1;
};
</script>

<style>
a { color: inProse; }
</style>
`,
    outline: [
      "function togglePause | function togglePause()",
      "function total | const total = (discount: number, rounding = 2): number =>",
    ],
    hidden: ["togglePause", "total"],
    specifiers: ["./Price.vue"],
    broken: "<script>\nfunction before() {}\nlet x = ) 1 +;\nfunction after() {}\n</script>\n",
    aroundExpression: ["<script>\nfunction before() {}\nx = ", ";\n</script>\n"],
  },
  astro: {
    path: "a.astro",
    text: `---
import Price from "../Price.astro";

// → — π 🍪
function togglePause() { inCode("inProse"); }

export function total(
  discount, // inProse
  rounding = 2,
) {
  const local = 1;
}
---
<Price cents={inCode(1)} title="inProse">inProse</Price>
`,
    outline: [
      "function togglePause | function togglePause()",
      "function total | export function total(discount, rounding = 2)",
    ],
    hidden: ["togglePause"],
    specifiers: ["../Price.astro"],
    broken: "---\nfunction before() {}\nlet x = ) 1 +;\nfunction after() {}\n---\n",
    aroundExpression: ["---\nfunction before() {}\nx = ", ";\n---\n"],
  },
  svelte: {
    path: "a.svelte",
    text: `<script context="module">
  export const LIMIT = 10;
</script>

<script>
  import Price from "$lib/Price.svelte";
  export let owner;

  // → — π 🍪
  function togglePause() { inCode("inProse"); }

  export function total(
    discount, // inProse
    rounding = 2,
  ) {
    const local = 1;
  }
</script>

<Price on:click={() => inCode(owner)} title="inProse">inProse</Price>
`,
    outline: [
      "constant LIMIT | export const LIMIT = 10",
      "variable owner | export let owner",
      "function togglePause | function togglePause()",
      "function total | export function total(discount, rounding = 2)",
    ],
    hidden: ["togglePause"],
    specifiers: ["$lib/Price.svelte"],
    broken: "<script>\nfunction before() {}\nlet x = ) 1 +;\nfunction after() {}\n</script>\n",
    aroundExpression: ["<script>\nfunction before() {}\nx = ", ";\n</script>\n"],
  },
  notebook: {
    path: "a.ipynb",
    text: `# %% [markdown]
# inProse

# %%
%matplotlib inProse
import os.path
files = !ls inProse
if files:
    !echo inProse \\
      inProse
inProse?

# %%
%%bash
function inProse() { true; }

# %%
def first(): pass

# → — π 🍪
def togglePause(): return f"inProse {inCode}"

# %%
%%time
%time _rate = inCode()
`,
    outline: [
      "variable files | files = 0",
      "function first | def first():",
      "function togglePause | def togglePause():",
      "variable _rate | _rate = inCode()",
    ],
    hidden: ["_rate"],
    specifiers: ["os.path"],
    broken: "# %%\ndef before(): pass\nx = ) 1 +\n\n# %%\ndef after(): pass\n",
    aroundExpression: ["def before(): pass\nx = ", "\n"],
  },
  markdown: {
    path: "a.md",
    text: `# Shop

Text.

## Cart

Use
---
`,
    outline: ["heading Shop | § Shop", "heading Shop.Cart | § Cart", "heading Shop.Use | § Use"],
    hidden: [],
    specifiers: [],
    broken: "",
    aroundExpression: ["", ""],
  },
};
