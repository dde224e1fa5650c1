import assert from "node:assert/strict";
import * as fc from "fast-check";
import { readSyntax } from "../../lib/index/names/read_syntax.ts";
import { languageOf } from "../../lib/languages/mod.ts";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";
import { answersFor, assertMarked, type Sources } from "../support/marked_uses.ts";

const PROJECTS: Record<string, Sources> = {
  "Kotlin": {
    "shop/Cart.kt": `package shop
interface Sink {
  fun put(item: Int)
}
class Disk : Sink { // implements: Sink
  override fun put(item: Int) {}
}
class Bill {
  fun total(): Int = 0
}
open class Cart(val bill: Bill) {
  fun total(): Int = bill.total() // bound: Bill.total
  fun each(times: Int, block: () -> Unit) {}
  fun show(other: Bill, all: List<Bill>) {
    total() // bound: Cart.total
    this.total() // bound: Cart.total
    all.forEach { total() } // bound: Cart.total
    all.forEach { it.total() } // bound: Bill.total
    other.apply { total() } // bound: Bill.total
    other.apply { this.total() } // bound: Bill.total
    each(2) { } // bound: Cart.each
    val total = 1
    println(total)
  }
  companion object {
    fun empty(): Cart = Cart(Bill())
  }
}
fun Cart.doubled() = 2 * total() // bound: Cart.total
fun open(): Till = Till()
`,
    "app/Main.kt": `package app
import shop.Cart as Basket
import shop.Till
import shop.doubled
fun main(sink: shop.Sink, till: Till?) {
  val cart = Basket.empty() // bound: Cart.empty
  cart.total() // bound: Cart.total
  cart.bill.total() // bound: Bill.total
  cart.doubled() // bound: Cart.doubled
  sink.put(1) // bound: Sink.put; dispatched: Disk.put
  till?.ring() // bound: Till.ring
}
`,
    "shop/Till.java": `package shop;
public class Till {
  public void ring() {}
  void run(Cart cart) {
    cart.total(); // bound: Cart.total
    Cart.Companion.empty(); // bound: Cart.empty
    CartKt.doubled(cart); // bound: Cart.doubled
    CartKt.open().ring(); // bound: Till.ring
  }
}
`,
  },
  "PHP": {
    "src/Cart.php": `<?php
namespace Shop;
interface Sink { function put(); }
trait Puts { function put() {} }
class Tape implements Sink { use Puts; }
class Disk implements Sink { function put() {} }
class Bill { function total() {} }
class Cart {
  function __construct(private Bill $bill) {}
  static function create(): static {}
  function total() {
    $this->bill->total(); // bound: Bill.total
    $total = total();
    self::create(); // bound: Cart.create
  }
}
class Gift extends Cart {
  function total() {
    parent::total(); // bound: Cart.total
  }
}
`,
    "top.php": `<?php
(new Shop\\Bill)->total(); // bound: Bill.total
`,
    "app/run.php": `<?php
namespace App;
use Shop\\Cart as Basket;
function run(\\Shop\\Sink $sink, ?\\Shop\\Tape $tape, $thing) {
  $cart = Basket::create(); // bound: Cart.create
  $cart->total(); // bound: Cart.total; dispatched: Gift.total
  $sink->put(); // bound: Sink.put; dispatched: Disk.put; possible: Puts.put
  $tape?->put(); // bound: Puts.put
  $tape = $thing->next();
  $tape->put(); // possible: Puts.put, Sink.put, Disk.put
  foreach ($thing as $cart) {
    $cart->total(); // possible: Cart.total, Gift.total, Bill.total
  }
}
`,
  },
  "Ruby": {
    "app/cart.rb": `module Shop
  class Cart < Record
    def self.create; end
    def empty?; end
    def delete; end
    def total; end
  end
end
class Bill
  def total; end
end
`,
    "app/reopened.rb": `module Shop
  class Cart
    def show(other)
      total # bound: Cart.total; dispatched: Gift.total
      empty? # bound: Cart.empty?
      other.total # possible: Cart.total, Bill.total, Gift.total
      other.instance_eval { empty? } # possible: Cart.empty?
      total = 1
      total
    end
  end
end
class Gift < Shop::Cart
  validate :empty? # bound: Cart.empty?
  def total; end
end
`,
    "app/till.rb": `bill = Bill.new
bill.total # bound: Bill.total
[1].each { bill = find }
bill.total # possible: Cart.total, Bill.total, Gift.total
Shop::Cart.create # bound: Cart.create
Shop::Cart.delete(1) # possible: Cart.delete
Shop::Cart.new.delete # bound: Cart.delete
`,
  },
  "Swift": {
    "App/Cart.swift": `protocol Sink {
  func put()
}
struct Disk {}
extension Disk: Sink {
  func put() {}
}
struct Bill {
  func total() -> Int { 0 }
}
class Cart {
  var bill: Bill? = nil
  static func empty() -> Cart { Cart() }
  func total() -> Int { 0 }
  func add(item: Int) {}
}
`,
    "App/Till.swift": `extension Cart {
  func show(sink: any Sink, all: [Bill]) {
    total() // bound: Cart.total
    self.bill?.total() // bound: Bill.total
    sink.put() // bound: Sink.put; dispatched: Disk.put
    all.map { $0.total() } // bound: Bill.total
    if case let .some(bill) = next { bill.total() } // possible: Cart.total, Bill.total
    let cart: Cart = .empty() // bound: Cart.empty
    if let bill = Cart.empty() { // bound: Cart.empty
      bill.total() // bound: Cart.total
    } else {
      bill!.total() // bound: Bill.total
    }
  }
}
`,
  },
  "Scala": {
    "shop/Cart.scala": `package shop
trait Sink[A] {
  def put(item: Int): Unit
}
object Sink {
  def none: Int = 0
}
class Disk extends Sink[Int] {
  def put(item: Int): Unit = {}
}
class Bill {
  def total: Int = 0
}
object Printer {
  def apply(): Bill = new Bill
  def total: Int = 0
}
case class Cart(bill: Bill) {
  def total: Int = bill.total // bound: Bill.total
  def show(all: List[Bill]) = {
    this.total // bound: Cart.total
    all.map(bill => bill.total) // possible: Cart.total, Bill.total, Printer.total
    all.map { case total => total }
  }
}
object Cart {
  def empty: Cart = Cart(new Bill)
}
`,
    "app/Main.scala": `package app
import shop.{Cart => Basket, Printer, Sink}
object Main {
  def run(sink: Sink[Int]) = {
    val cart = Basket.empty // bound: Cart.empty
    cart.total // bound: Cart.total
    Printer().total // bound: Bill.total
    sink put 1 // bound: Sink.put; dispatched: Disk.put
  }
}
`,
  },
  "C": {
    "list.h": `struct node;
typedef struct list { struct node *head; int (*size)(int count); } list;
enum side { LEFT, RIGHT };
int size(list *all); // bound: list.c:size
#define SIZE_OF(all) size(all) // bound: list.c:size
`,
    "node.h": `struct node { struct node *head; };
`,
    "list.c": `#include "list.h"
#include "node.h"
static int helper(void) { return LEFT; } // bound: LEFT
int size(list *all) {
  all->head = 0; // bound: list.head
  all[0].head->head = 0; // bound: list.head, node.head
  return helper(); // bound: list.c:helper
}
`,
    "main.c": `#include "list.h"
static int helper(void) { return 1; }
int run(list *all, int (*other)(void)) {
  list own = { .head = 0 }; // bound: list.head
  all->size(helper());
  ((list *) other)->head = 0; // bound: list.head
  find()->head = 0; // possible: list.head, node.head
  CHECK(size(all) > 0); // bound: list.c:size
  int size = 1;
  return size;
}
`,
  },
  "C++": {
    "cart.h": `#include <map>
#include <memory>
namespace shop {
class Bill;
struct Sink { virtual void put() = 0; };
template <typename T> struct Box { T* open(); T* operator->(); };
class Cart {
 public:
  int total(int tax = 0) const { return tax; }
  static Cart* empty() { return nullptr; }
  int show(Cart* other);
  class Line;
  void clear();
 private:
  Bill* bill_;
  std::unique_ptr<Cart> next_;
  std::map<int, Bill*> bills_;
};
inline int tally() { return 0; }
}
`,
    "door.h": `struct Door {
  virtual void shut() = 0;
};
inline void leave(Door* door) { door->shut(); } // bound: Door.shut
`,
    "bill.h": `namespace shop {
class Bill { public: int total() { return 0; } void reset() {} };
}
namespace bank { inline int tally() { return 1; } }
`,
    "cart.cc": `#include "bill.h"
#include "cart.h"
struct Disk : shop::Sink { void put() override {} };
int shop::Cart::show(Cart* other) {
  total(); // bound: Cart.total
  this->total(1); // bound: Cart.total
  bill_->total(); // bound: Bill.total
  next_->total(); // bound: Cart.total
  next_.reset();
  bill_->reset(); // bound: Bill.reset
  bills_.find(1)->second->total(); // bound: Bill.total
  for (auto& [key, bill] : bills_) bill->total(); // bound: Bill.total
  tally(); // bound: cart.h:tally
  return Cart::empty()->total(); // bound: Cart.total, Cart.empty
}
using namespace shop;
template <class T> void run(Sink& sink, Box<Bill> box, T any, int tally) {
  sink.put(); // bound: Sink.put; dispatched: Disk.put
  box.open()->total(); // bound: Bill.total
  box->total(); // bound: Bill.total
  static_cast<Cart*>(any)->total(); // bound: Cart.total
  std::make_unique<Bill>()->total(); // bound: Bill.total
  any.total(); // possible: Cart.total, Bill.total
  Bill bill(tally, any);
  bill.total(); // bound: Bill.total
}
class Cart::Line {
 public:
  void keep() {}
  void drop();
};
void Cart::Line::drop() { keep(); } // bound: Line.keep
void Cart::clear() {
  Line line;
  line.keep(); // bound: Line.keep
}
void point(lib::Shared<Bill> shared, BillPtr made, std::vector<Bill>* all) {
  shared->reset(); // possible: Bill.reset
  made->reset(); // possible: Bill.reset
  all->reset();
}
struct CartTest : testing::Test { Cart cart_; };
TEST_F(CartTest, Totals) {
  EXPECT_EQ(0, cart_.total()); // bound: Cart.total
}
`,
  },
  "Dart": {
    "pubspec.yaml": "name: shop\n",
    "lib/shop.dart": `export 'cart.dart';
`,
    "lib/cart.dart": `typedef Visit = void Function(Bill bill);
class Bill {
  int total() => 0;
}
class Cart {
  Cart(this.bill, {this.onPaid});
  Cart.empty() : bill = Bill();
  final Bill bill;
  final Visit? onPaid;
  List<Bill> get all => [];
  int total() => bill.total(); // bound: Bill.total
  Future<Bill> pay() async => bill;
  Bill call() => bill;
}
extension Doubled on Cart {
  int doubled() => 2 * total(); // bound: Cart.total; dispatched: Gift.total
}
extension on String {
  int count() => 0;
}
`,
    "bin/main.dart": `import 'package:shop/shop.dart';
import 'package:shop/shop.dart' as shop;
class Gift extends Cart {
  int total() => super.total(); // bound: Cart.total
}
void run(shop.Cart cart, Object thing, dynamic any) async {
  final bill = await Cart.empty().pay(); // bound: Cart.empty
  bill.total(); // bound: Bill.total
  cart.all.first.total(); // bound: Bill.total
  cart.all.map((each) => each.total()); // bound: Bill.total
  cart
    ..doubled() // bound: Cart.doubled
    ..total(); // bound: Cart.total; dispatched: Gift.total
  Cart(bill, onPaid: (paid) => paid.total()); // bound: Bill.total
  if (thing is Bill) thing.total(); // bound: Bill.total
  any.total(); // possible: Cart.total, Bill.total, Gift.total
  Cart(bill).total(); // bound: Cart.total; dispatched: Gift.total
  "a".count(); // bound: String.count
}
`,
  },
  "Elixir": {
    "lib/bar.ex": `defmodule Inn.Bar.Bill do
  def sum(drinks, tip \\\\ 0), do: drinks + tip
  defmacro paid(bill), do: bill
end
`,
    "lib/rooms.ex": `defmodule Inn.Rooms do
  defmodule Bill do
    @spec sum(integer) :: integer # bound: rooms.ex:sum
    def sum(nights), do: nights
  end
  def close(nights), do: Bill.sum(nights) # bound: rooms.ex:sum
end
`,
    "lib/desk.ex": `defmodule Inn.Desk do
  alias Inn.{Rooms, Rooms.Bill}
  alias Inn.Bar.Bill, as: Tab
  def run(all, sum, module) do
    all |> Bill.sum() # bound: rooms.ex:sum
    Tab.sum(sum) # bound: bar.ex:sum
    Enum.map(all, &Rooms.Bill.sum/1) # bound: rooms.ex:sum
    Enum.sum(all)
    all.sum + sum
    module.sum(all) # possible: rooms.ex:sum, bar.ex:sum
  end
end
defmodule Inn.Till do
  import Inn.Bar.Bill
  def run(all) do
    all |> sum(1) # bound: bar.ex:sum
    paid all # bound: paid
  end
end
`,
  },
  "Kotlin's receivers and overloads": {
    "shop/Cart.kt": `package shop
class Bill { fun total() = 0 }
open class Cart { fun total() = 0; fun add(bill: Bill) {} }
class Gift : Cart() {
  fun add(cart: Cart) {}
  fun all() = buildList { add(Cart()) } // possible: Cart.add, Gift.add
}
fun cart(size: Int = 0, build: Cart.() -> Unit) = Cart()
fun <T> T.twice(visit: (T) -> Unit) {}
interface Door { fun shut(force: Boolean = false) }
object Gate : Door { override fun shut(force: Boolean) {} }
fun <M : List<Cart>> Bill.print(into: M? = null) {}
fun Cart.print() {}
fun String.print() {}
class Shelf {
  var label = ""
}
`,
    "app/Main.kt": `package app
import shop.*
fun main(thing: Any, till: Till) {
  cart { total() } // bound: Cart.total
  Bill().twice { it.total() } // bound: Bill.total
  with(Bill()) { print() } // bound: Bill.print
  Gift().let { it }.print() // bound: Cart.print
  "a".print() // bound: String.print
  Gift().add(Bill()) // bound: Cart.add; possible: Gift.add
  Gate.shut() // bound: Gate.shut
  if (thing is Bill) thing.total() // bound: Bill.total
  till.bill.total() // bound: Bill.total, Till.getBill
}
`,
    "shop/Till.java": `package shop;
public class Till {
  private Bill bill;
  public Bill getBill() { return bill; }
  String read(Shelf shelf) { return shelf.getLabel(); } // bound: Shelf.label
}
`,
  },
  "PHP's docblocks and containers": {
    "Cart.php": `<?php
namespace Shop;
class Bill { function total() {} }
class Cart extends Model {
  /** @var Bill[] */
  private $bills;
  private $own;
  function __construct(Bill $bill) { $this->own = $bill; }
  /** @return array<int, \\Shop\\Bill> */
  function all(): array {}
  /** @param Bill|null $other */
  function total($other, $thing, string $text) {
    $other->total(); // bound: Bill.total
    $this->own->total(); // bound: Bill.total
    $this->bills[0]->total(); // bound: Bill.total
    foreach ($this->all() as $each) $each->total(); // bound: Bill.total
    app(Bill::class)->total(); // bound: Bill.total
    Cart::query()->where('a')->first()->total(); // bound: Cart.total
    if ($thing instanceof Bill) $thing->total(); // bound: Bill.total
    $text->total();
    /** @var Bill $found */
    $found = find();
    $found->total(); // bound: Bill.total
  }
  /**
   * @template T
   * @param T $any
   */
  function pass($any) {
    $any->total(); // possible: Bill.total, Cart.total
  }
}
`,
  },
  "Ruby on Rails": {
    "app/models.rb": `class LineItem < ApplicationRecord
  belongs_to :basket, class_name: "Cart"
  belongs_to :owner, polymorphic: true
  scope :paid, -> { where(paid: true) }
  def total; end
end
class Cart < ApplicationRecord
  has_many :line_items
  attr_reader :spare
  def initialize
    @spare = LineItem.new
  end
  def total
    line_items.paid.first.total # bound: LineItem.total, LineItem.paid, Cart.line_items
    line_items.each { |item| item.basket.total } # bound: Cart.total, Cart.line_items
    spare.total # bound: LineItem.total
    @spare.owner.total # possible: Cart.total, LineItem.total
    LineItem.where(a: 1).map(&:total) # bound: LineItem.total
    cart = find_it
    cart.total # possible: Cart.total, LineItem.total
  end
end
module Prices
  def round; end
end
class Admin::Till
  extend Prices
end
class Admin::Till
  def self.open
    round # bound: Prices.round
  end
end
`,
    "spec/till_spec.rb": `Admin::Till.open # bound: Till.open
describe Cart do
  let(:cart) { described_class.new }
  it("totals") { cart.total } # bound: Cart.total
  it("has items") { create(:line_item).total } # bound: LineItem.total
end
`,
  },
  "Swift's labels": {
    "App/Map.swift": `struct Place { func open() {} }
struct Map {
  var all: [Place] = []
  func place(code: String, near: Int = 0) -> Place { Place() }
  func place(title: String) -> Map { self }
  func each(_ visit: (Place) -> Void) {}
}
extension String {
  func open() {}
}
func run(map: Map, name: String) {
  map.place(code: "a").open() // bound: Map.place(code:near:), Place.open
  map.place(title: "b") // bound: Map.place(title:)
  map.each { place in place.open() } // bound: Place.open
  map.all.forEach { $0.open() } // bound: Place.open
  name.open() // bound: String.open
}
enum Side { case left, right }
enum Turn { case left }
func lean(to side: Side, turn: Turn) -> Side {
  lean(to: .left, // bound: Side.left
    turn: .left) // bound: Turn.left
  if turn == .left {} // bound: Turn.left
  switch side {
  case .left: break // bound: Side.left
  default: print(.left) // possible: Side.left, Turn.left
  }
  return .left // bound: Side.left
}
`,
  },
  "Zig, by the scan": {
    "cart.zig": `const Cart = struct {
    fn empty() void {}
    fn total(self: Cart) void {}
    fn show(self: Cart, other: Cart) void {
        self.total(); // bound: Cart.total
        other.total(); // possible: Cart.total
        Cart.empty(); // bound: Cart.empty
    }
};
`,
  },
  "Solidity, by the scan": {
    "Cart.sol": `library Bills {
  function empty() internal {}
}
contract Cart {
  function total() public {}
  function show(Cart other) public {
    this.total(); // bound: Cart.total
    other.total(); // possible: Cart.total
    Bills.empty(); // bound: Bills.empty
  }
}
`,
  },
  "Objective-C, by the scan": {
    "Cart.m": `@implementation Cart
+ (void)empty {}
- (void)total {}
- (void)show:(Cart *)other {
  [self total]; // bound: Cart.total
  [other total]; // possible: Cart.total
  [Cart empty]; // bound: Cart.empty
}
@end
`,
  },
  "Terraform, by the scan": {
    "main.tf": `variable "region" {}
resource "bucket" "access-logs" {
  name = "\${var.region}-logs" # bound: main.tf:var.region
}
module "tax" {
  source = "./tax"
}
output "where" {
  value = [bucket.access-logs.id, module.tax.rate] # bound: access-logs, rate
}
`,
    "tax/tax.tf": `variable "region" {}
output "rate" {
  value = var.region
}
`,
  },
  "Haskell, by the scan": {
    "Tax.hs": "module Tax where\nrate' price = price\n",
    "Main.hs": `module Main where
import qualified Tax as T
total price = T.rate' price -- // bound: rate'
main = print (total 1) -- // bound: total
`,
  },
  "R, by the scan": {
    "DESCRIPTION": "Package: shop\n",
    "R/tax.R": "with.tax <- function(price) price\nCart <- R6Class(public = list(total = function() 0))\n",
    "R/pay.R": `pay <- function(cart) {
  with.tax(1) # bound: with.tax
  cart$total() # possible: Cart.total
}
`,
  },
  "PowerShell, by the scan": {
    "tax.ps1": "function Get-Tax { 1 }\nfunction Set-Tax { 1 }\n",
    "pay.ps1": `. $PSScriptRoot/tax.ps1
$due = Get-Tax -Rate 1 # bound: Get-Tax
Set-Tax
`,
  },
  "Lua, by the scan": {
    "cart.lua": `local Cart = {}
function Cart.empty() end
function Cart:total() end
function Cart:show(other)
  self:total() -- // bound: Cart.total
  other:total() -- // possible: Cart.total
  Cart.empty() -- // bound: Cart.empty
end
`,
  },
};

for (const [language, files] of Object.entries(PROJECTS)) {
  Deno.test(`names in ${language}`, async () => assertMarked(files, await answersFor(files)));
}

Deno.test("a prototype and its body get one answer, and a trace goes through the body", async () => {
  using repo = new Scratch({
    "pump.h": "class Pump {\n public:\n  int prime();\n};\nint fill();\n",
    "pump.cc": '#include "pump.h"\nint fill() { return 1; }\nint Pump::prime() { return fill(); }\n',
    "main.cc": '#include "pump.h"\nint main() {\n  Pump* pump = new Pump();\n  return pump->prime();\n}\n',
  });
  await using tools = new Harness(repo);
  assert.equal((await tools.text("find_symbol", { name: "Pump::prime" })).match(/pump->prime/g).length, 1);
  assert.match(
    await tools.text("trace_calls", { from: "main", to: "fill" }),
    /Pump\.prime pump\.cc:3[^]*fill pump\.cc:2/,
  );
});

Deno.test("code that is cut short or has a piece missing still has a syntax", async () => {
  for (const [path, text] of Object.values(PROJECTS).flatMap(Object.entries)) {
    const language = languageOf(path), place = fc.nat(text.length);
    if (!language?.names?.expanders) continue;
    const isRead = fc.asyncProperty(place, fc.oneof(fc.nat(12), place), async (start, length) => {
      const { uses } = await readSyntax(language, text.slice(0, start) + text.slice(start + length));
      assert.ok(uses.every(({ line }) => line >= 1 && line <= text.split("\n").length), path);
    });
    await fc.assert(isRead, { seed: 1, numRuns: 20, endOnFailure: true });
  }
});
