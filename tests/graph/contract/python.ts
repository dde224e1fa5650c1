import type { Project } from "./project.ts";

export const python: Project = {
  shared: {
    "shop/cart.py": `
class Cart:
    def total(self): return 1
def tally(): return 0`,
    "shop/bill.py": `
class Bill:
    def total(self): return 2`,
  },
  shadowing: {
    "shadowing.py": `
from shop.bill import Bill
from shop.cart import Cart, tally
item = Cart()
def by_parameter(tally, item: Bill):
    tally()
    item.total()  # bound: Bill.total
def by_local(jobs):
    for tally in jobs:
        tally()
def unhidden(jobs):
    [tally() for tally in jobs]
    tally()  # bound: tally
    item.total()  # bound: Cart.total
    return dict(tally=3, total=4)`,
  },
  rename: {
    "shop/__init__.py": `from .cart import Cart as Basket, tally as add_up`,
    "rename.py": `
import shop.cart as carts
from shop import Basket as Trolley, add_up as add
from shop.cart import tally as count
count()  # bound: tally
add()  # bound: tally
carts.tally()  # bound: tally
Trolley().total()  # bound: Cart.total`,
  },
  field: {
    "field.py": `
from shop.bill import Bill
from shop.cart import Cart
class Till:
    spare: Cart
    def __init__(self, cart: Cart):
        self.cart = cart
        self.bill = Bill()
    def ring(self, other: "Till"):
        self.cart.total()  # bound: Cart.total
        self.bill.total()  # bound: Bill.total
        other.spare.total()  # bound: Cart.total`,
  },
  returned: {
    "shop/desk.py": `
from .bill import Bill
from .cart import Cart
def open_cart() -> Cart: ...
class Desk:
    async def last_bill(self) -> Bill | None: ...`,
    "returned.py": `
from shop.desk import Desk, open_cart
async def pay(desk: Desk):
    open_cart().total()  # bound: Cart.total
    bill = await desk.last_bill()
    bill.total()  # bound: Bill.total`,
  },
  inheritance: {
    "bank/account.py": `
class Account:
    def close(self): pass`,
    "inheritance.py": `
from bank.account import Account
class Current(Account): pass  # implements: Account
class Deposit(Account): pass  # implements: Account
class Savings(Deposit):  # implements: Account
    def close(self):  # implements: Account.close
        super().close()  # bound: Account.close
def leave(account: Account, current: Current, savings: Savings):
    account.close()  # bound: Account.close; dispatched: Savings.close
    current.close()  # bound: Account.close
    savings.close()  # bound: Savings.close`,
  },
  interface: {
    "store/sink.py": `
from abc import ABC, abstractmethod
class Sink(ABC):
    @abstractmethod
    def put(self, text): ...`,
    "interface.py": `
from store.sink import Sink
class Disk(Sink):  # implements: Sink
    def put(self, text): pass  # implements: Sink.put
class Golfer:
    def put(self): pass
def save(sink: Sink, disk: Disk, golfer: Golfer):
    sink.put("a")  # bound: Sink.put; dispatched: Disk.put
    disk.put("a")  # bound: Disk.put
    golfer.put()  # bound: Golfer.put`,
  },
  library: {
    "library.py": `
import abacus
from abacus import tally
from collections import Counter
from shop.cart import Cart
def count(counter: Counter, cart: Cart):
    tally()
    abacus.total()
    counter.total()
    Counter().total()
    cart.total()  # bound: Cart.total`,
  },
  collection: {
    "collection.py": `
from shop.bill import Bill
from shop.cart import Cart
def add(carts: list[Cart], bills: dict[str, Bill]):
    for cart in carts:
        cart.total()  # bound: Cart.total
    for key, bill in bills.items():
        bill.total()  # bound: Bill.total
    carts[0].total()  # bound: Cart.total
    [each.total() for each in carts]  # bound: Cart.total
    bills["a"].total()  # bound: Bill.total`,
  },
  unknown: {
    "unknown.py": `
def guess(thing):
    thing.total()  # possible: Cart.total, Bill.total`,
  },
  quirks: {
    "quirks.py": `
class Crate:
    def __init__(self): pass
    @classmethod
    def empty(cls):
        return cls()  # bound: Crate.__init__
class Carton(Crate): pass
class Chest(Crate):
    def __init__(self):
        super().__init__()  # bound: Crate.__init__
Crate()  # bound: Crate.__init__
Carton()  # bound: Crate.__init__
Chest()
import pickle
pickle.loads(b"").total()  # possible: Cart.total, Bill.total`,
  },
  callees: {
    "mail/post.py": `
def wrap(): pass  # callee: ship
def stamp(): pass
class Van:
    def drive(self): pass  # callee: ship
class Nail:
    def drive(self): pass`,
    "callees.py": `
from mail.post import Van, wrap as pack
def ship(van: Van, stamp):
    pack()
    pack()
    stamp()
    van.drive()
    print("sent")`,
  },
};
