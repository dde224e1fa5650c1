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
};
