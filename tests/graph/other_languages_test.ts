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
    all.forEach { it.total() } // possible: Cart.total, Bill.total
    other.apply { total() } // possible: Cart.total, Bill.total
    other.apply { this.total() } // possible: Cart.total, Bill.total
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
    Cart.Companion.empty(); // possible: Cart.empty
    CartKt.doubled(cart); // possible: Cart.doubled
    CartKt.open().ring(); // possible: Till.ring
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
    all.map { $0.total() } // possible: Cart.total, Bill.total
    if case let .some(bill) = next { bill.total() } // possible: Cart.total, Bill.total
    let cart: Cart = .empty() // possible: Cart.empty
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
  "C++, by the scan": {
    "cart.h": `class Cart {
  int total() { return 0; }
  static int empty() { return 0; }
  int show(Cart* other);
};
`,
    "cart.cc": `#include "cart.h"
class Bill {
  int count() { return 0; }
};
int Cart::show(Cart* other) {
  this->total(); // bound: Cart.total
  total(); // bound: Cart.total
  other->total(); // possible: Cart.total
  this->count(); // possible: Bill.count
  count(); // possible: Bill.count
  return Cart::empty(); // bound: Cart.empty
}
`,
  },
  "Dart, by the scan": {
    "cart.dart": `class Cart {
  static int empty() => 0;
  int total() => 0;
}
class Gift extends Cart {
  int total() => 1;
  void show(Cart other) {
    this.total(); // bound: Gift.total; possible: Cart.total
    super.total(); // possible: Gift.total, Cart.total
    other.total(); // possible: Gift.total, Cart.total
    Cart.empty(); // bound: Cart.empty
  }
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
