import type { Project } from "./project.ts";

export const typescript: Project = {
  shared: {
    "package.json": `{ "dependencies": { "abacus": "1.0.0" } }`,
    "shop/cart.ts": `
export class Cart { total() { return 1; } }
export function tally() { return 0; }`,
    "shop/bill.ts": `export class Bill { total() { return 2; } }`,
  },
  shadowing: {
    "shadowing.ts": `
import { Bill } from "./shop/bill";
import { Cart, tally } from "./shop/cart";
const item = new Cart();
function byParameter(tally: () => number, item: Bill) {
  tally();
  item.total(); // bound: Bill.total
}
function byLocal() {
  {
    const tally = () => 3;
    tally();
  }
  tally(); // bound: cart.tally
  item.total(); // bound: Cart.total
  return { tally: 3, total: 4 };
}`,
  },
  rename: {
    "shop/index.ts": `export { Cart as Basket, tally as sum } from "./cart";`,
    "rename.ts": `
import { Basket as Trolley, sum as add } from "./shop";
import { tally as count } from "./shop/cart";
import * as shop from "./shop";
count(); // bound: cart.tally
add(); // bound: cart.tally
shop.sum(); // bound: cart.tally
new Trolley().total(); // bound: Cart.total`,
  },
  field: {
    "field.ts": `
import { Bill } from "./shop/bill";
import type { Cart } from "./shop/cart";
class Till {
  bill = new Bill();
  constructor(readonly cart: Cart) {}
  ring(next: Till) {
    this.cart.total(); // bound: Cart.total
    this.bill.total(); // bound: Bill.total
    next.cart.total(); // bound: Cart.total
  }
}`,
  },
  returned: {
    "shop/desk.ts": `
import type { Bill } from "./bill";
import { Cart } from "./cart";
export function openCart(): Cart { return new Cart(); }
export interface Desk { lastBill(): Promise<Bill> }`,
    "returned.ts": `
import { type Desk, openCart } from "./shop/desk";
async function pay(desk: Desk) {
  openCart().total(); // bound: Cart.total
  const bill = await desk.lastBill();
  bill.total(); // bound: Bill.total
}`,
  },
  inheritance: {
    "bank/account.ts": `export class Account { close() {} }`,
    "inheritance.ts": `
import { Account } from "./bank/account";
class Current extends Account {} // implements: Account
class Deposit extends Account {} // implements: Account
class Savings extends Deposit { // implements: Account
  override close() { // implements: Account.close
    super.close(); // bound: Account.close
  }
}
function leave(account: Account, current: Current, savings: Savings) {
  account.close(); // bound: Account.close; dispatched: Savings.close
  current.close(); // bound: Account.close
  savings.close(); // bound: Savings.close
}`,
  },
  interface: {
    "store/sink.ts": `
export interface Sink {
  put(text: string): void;
  flush(): void;
}`,
    "interface.ts": `
import type { Sink } from "./store/sink";
class Disk implements Sink { // implements: Sink
  put(text: string) {} // implements: Sink.put
  flush() {}
}
class Golfer { put() {} }
function save(sink: Sink, disk: Disk, golfer: Golfer) {
  sink.put("a"); // bound: Sink.put; dispatched: Disk.put
  disk.put("a"); // bound: Disk.put
  golfer.put(); // bound: Golfer.put
}`,
  },
  library: {
    "library.ts": `
import abacus, { Frame, tally } from "abacus";
import { Cart } from "./shop/cart";
function count(frame: Frame, cart: Cart) {
  tally();
  abacus.total();
  frame.total();
  new Frame().total();
  cart.total(); // bound: Cart.total
}`,
  },
  collection: {
    "collection.ts": `
import type { Bill } from "./shop/bill";
import type { Cart } from "./shop/cart";
function sum(carts: Cart[], bills: Map<string, Bill>) {
  for (const each of carts) each.total(); // bound: Cart.total
  for (const each of bills.values()) each.total(); // bound: Bill.total
  carts[0].total(); // bound: Cart.total
  carts.map((each) => each.total()); // bound: Cart.total
  bills.get("a")?.total(); // bound: Bill.total
}`,
  },
  unknown: {
    "unknown.ts": `
export function guess(thing: any) {
  thing.total(); // possible: Cart.total, Bill.total
}`,
  },
  quirks: {
    "quirks.ts": `
class Crate { constructor() {} }
class Carton extends Crate {}
class Chest extends Crate {
  constructor() {
    super(); // bound: Crate.constructor
  }
}
new Carton(); // bound: Crate.constructor
new Chest();`,
  },
  callees: {
    "mail/post.ts": `
export function wrap() {} // callee: ship
export function stamp() {}
export class Van { drive() {} } // callee: ship
export class Nail { drive() {} }`,
    "callees.ts": `
import { type Van, wrap as pack } from "./mail/post";
function ship(van: Van, stamp: () => void) {
  pack();
  pack();
  stamp();
  van.drive();
  console.log("sent");
}`,
  },
};
