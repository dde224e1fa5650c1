import type { Project } from "./project.ts";

export const rust: Project = {
  shared: {
    "Cargo.toml": `[package]\nname = "market"\nedition = "2021"\n[dependencies]\nabacus = "1"\n`,
    "src/lib.rs": `
mod account; mod bill; mod callees; mod cart; mod collection; mod desk; mod field; mod inheritance;
mod interface; mod library; mod post; mod prelude; mod rename; mod returned; mod shadowing; mod sink;
mod unknown; mod quirks; mod task;`,
    "src/cart.rs": `
pub struct Cart;
impl Cart { pub fn total(&self) -> u32 { 1 } }
pub fn tally() -> u32 { 0 }`,
    "src/bill.rs": `
pub struct Bill;
impl Bill { pub fn total(&self) -> u32 { 2 } }`,
  },
  shadowing: {
    "src/shadowing.rs": `
use crate::bill::Bill;
use crate::cart::{tally, Cart};
fn by_parameter(tally: fn() -> u32, item: Cart) {
    tally();
    item.total(); // bound: Cart.total
    let item = Bill;
    item.total(); // bound: Bill.total
}
fn by_local() {
    {
        let tally = || 3;
        tally();
    }
    tally(); // bound: tally
}`,
  },
  rename: {
    "src/prelude.rs": `pub use crate::cart::{tally as sum, Cart as Basket};`,
    "src/rename.rs": `
use crate::cart::{self as carts, tally as count};
use crate::prelude::{sum as add, Basket as Trolley};
fn push(trolley: &Trolley) {
    count(); // bound: tally
    add(); // bound: tally
    carts::tally(); // bound: tally
    trolley.total(); // bound: Cart.total
}`,
  },
  field: {
    "src/field.rs": `
use crate::{bill::Bill, cart::Cart};
struct Till { cart: Cart, bill: Box<Bill> }
impl Till {
    fn ring(&self, next: &Self) {
        self.cart.total(); // bound: Cart.total
        self.bill.total(); // bound: Bill.total
        next.cart.total(); // bound: Cart.total
    }
}`,
  },
  returned: {
    "src/desk.rs": `
use crate::{bill::Bill, cart::Cart};
pub fn open_cart() -> Cart { Cart }
pub struct Desk;
impl Desk {
    pub fn new() -> Self { Desk }
    pub fn last_bill(&self) -> Result<Bill, ()> { Ok(Bill) }
}`,
    "src/returned.rs": `
use crate::desk::{open_cart, Desk};
fn pay() -> Result<u32, ()> {
    open_cart().total(); // bound: Cart.total
    let bill = Desk::new().last_bill()?;
    Ok(bill.total()) // bound: Bill.total
}`,
  },
  // What a Rust type inherits is a trait's default methods.
  inheritance: {
    "src/account.rs": `pub trait Account { fn close(&self) {} }`,
    "src/inheritance.rs": `
use crate::account::Account;
struct Current;
impl Account for Current {}
struct Savings;
impl Account for Savings {
    fn close(&self) {} // implements: Account.close
}
fn leave(account: &impl Account, current: Current, savings: Savings) {
    account.close(); // bound: Account.close; dispatched: Savings.close
    current.close(); // bound: Account.close
    savings.close(); // bound: Savings.close
}`,
  },
  interface: {
    "src/sink.rs": `pub trait Sink { fn put(&self, text: &str); }`,
    "src/interface.rs": `
use crate::sink::Sink;
struct Disk; // implements: Sink
impl Sink for Disk {
    fn put(&self, text: &str) {} // implements: Sink.put
}
struct Golfer;
impl Golfer { fn put(&self, text: &str) {} }
fn save<S: Sink>(sink: &dyn Sink, any: S, disk: Disk, golfer: Golfer) {
    sink.put("a"); // bound: Sink.put; dispatched: Disk.put
    any.put("a"); // bound: Sink.put; dispatched: Disk.put
    disk.put("a"); // bound: Disk.put
    golfer.put("a"); // bound: Golfer.put
}`,
  },
  library: {
    "src/library.rs": `
use crate::cart::Cart;
use abacus::{tally, Frame};
fn count(frame: &Frame, cart: &Cart) {
    tally();
    abacus::tally();
    frame.total();
    Frame::new().total();
    cart.total(); // bound: Cart.total
}`,
  },
  collection: {
    "src/collection.rs": `
use crate::{bill::Bill, cart::Cart};
use std::collections::HashMap;
fn sum(carts: Vec<Cart>, bills: HashMap<String, Bill>) {
    for each in &carts { each.total(); } // bound: Cart.total
    for each in bills.values() { each.total(); } // bound: Bill.total
    carts[0].total(); // bound: Cart.total
    carts.iter().map(|each| each.total()); // bound: Cart.total
    if let Some(bill) = bills.get("a") { bill.total(); } // bound: Bill.total
}`,
  },
  // A library's macro may expand to either of its arguments.
  unknown: {
    "src/unknown.rs": `
use crate::{bill::Bill, cart::Cart};
fn guess(cart: Cart, bill: Bill) {
    abacus::pick!(cart, bill).total(); // possible: Cart.total, Bill.total
}`,
  },
  quirks: {
    "src/task.rs": `mod launch;\npub use launch::launch;`,
    "src/task/launch.rs": `pub fn launch() {}`,
    "src/task/other.rs": `fn basket() {}`,
    "src/quirks.rs": `
use crate::{cart::Cart, task::launch};
macro_rules! fixture { () => { fn basket() -> Cart { Cart } } }
fn run(cart: Cart) {
    launch(); // bound: launch
    crate::task::launch(); // bound: launch
    abacus::pick!(cart).launch();
    basket().total(); // possible: Cart.total, Bill.total
    abacus::select! {
        _ = crate::task::launch() => {} // bound: launch
        _ = abacus::launch() => {}
        _ = cart.total() => {} // possible: Cart.total, Bill.total
    }
}`,
  },
  callees: {
    "src/post.rs": `
pub fn wrap() {} // callee: ship
pub fn stamp() {}
pub struct Van;
impl Van { pub fn drive(&self) {} } // callee: ship
pub struct Nail;
impl Nail { pub fn drive(&self) {} }`,
    "src/callees.rs": `
use crate::post::{wrap as pack, Van};
fn ship(van: Van, stamp: fn()) {
    pack();
    pack();
    stamp();
    van.drive();
    println!("sent");
}`,
  },
};
