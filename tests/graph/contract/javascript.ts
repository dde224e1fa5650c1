import type { Project } from "./project.ts";

export const javascript: Project = {
  shared: {
    "package.json": `{ "dependencies": { "abacus": "1.0.0" } }`,
    "shop/cart.js": `
export class Cart { total() { return 1; } }
export function tally() { return 0; }`,
    "shop/bill.js": `export class Bill { total() { return 2; } }`,
  },
  shadowing: {
    "shadowing.js": `
import { Bill } from "./shop/bill.js";
import { Cart, tally } from "./shop/cart.js";
const item = new Cart();
function byParameter(tally) {
  tally();
  const item = new Bill();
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
    "shop/index.js": `export { Cart as Basket, tally as sum } from "./cart.js";`,
    "rename.js": `
import { Basket as Trolley, sum as add } from "./shop/index.js";
add(); // bound: cart.tally
new Trolley().total(); // bound: Cart.total`,
    "old/tax.cjs": `
function levy() {}
module.exports = { charge: levy };`,
    "old/rename.cjs": `
const { charge: collect } = require("./tax.cjs");
const tax = require("./tax.cjs");
collect(); // bound: levy
tax.charge(); // bound: levy`,
  },
  field: {
    "field.js": `
import { Bill } from "./shop/bill.js";
import { Cart } from "./shop/cart.js";
class Till {
  #bill = new Bill();
  constructor() { this.cart = new Cart(); }
  ring() {
    this.cart.total(); // bound: Cart.total
    this.#bill.total(); // bound: Bill.total
    new Till().cart.total(); // bound: Cart.total
  }
}`,
  },
  returned: {
    "shop/desk.js": `
import { Bill } from "./bill.js";
import { Cart } from "./cart.js";
export function openCart() { return new Cart(); }
export class Desk { async lastBill() { return new Bill(); } }`,
    "returned.js": `
import { Desk, openCart } from "./shop/desk.js";
openCart().total(); // bound: Cart.total
const bill = await new Desk().lastBill();
bill.total(); // bound: Bill.total`,
  },
  inheritance: {
    "bank/account.js": `
export class Account {
  close() {}
  leave() {
    this.close(); // bound: Account.close; dispatched: Savings.close
  }
}`,
    "inheritance.js": `
import { Account } from "./bank/account.js";
class Current extends Account {} // implements: Account
class Deposit extends Account {} // implements: Account
class Savings extends Deposit { // implements: Account
  close() { // implements: Account.close
    super.close(); // bound: Account.close
  }
}
new Current().close(); // bound: Account.close
new Savings().close(); // bound: Savings.close`,
  },
  interface: { exempt: "JavaScript has no interfaces" },
  library: {
    "library.js": `
import abacus, { Frame, tally } from "abacus";
import { Cart } from "./shop/cart.js";
tally();
abacus.total();
new Frame().total();
new Cart().total(); // bound: Cart.total`,
  },
  collection: { exempt: "a JavaScript collection declares no type for its elements" },
  unknown: {
    "unknown.js": `
export function guess(thing) {
  thing.total(); // possible: Cart.total, Bill.total
}`,
  },
  quirks: {
    "old/server.cjs": `
function serve() {} // callee: boot
module.exports = serve;
module.exports.default = serve;`,
    "old/boot.cjs": `
const Server = require("./server.cjs");
function Reply() {}
Reply.prototype.finish = function () {};
Server(); // bound: serve
new Reply().finish(); // bound: Reply.finish
function boot() {
  Server.call(null); // bound: serve
}`,
  },
  callees: {
    "mail/post.js": `
export function wrap() {} // callee: ship
export function stamp() {}
export class Van { drive() {} } // callee: ship
export class Nail { drive() {} }`,
    "callees.js": `
import { Van, wrap as pack } from "./mail/post.js";
const van = new Van();
function ship(stamp) {
  pack();
  pack();
  stamp();
  van.drive();
  console.log("sent");
}`,
  },
};
