import type { Project } from "./project.ts";

export const java: Project = {
  shared: {
    "shop/Cart.java": `package shop;
public class Cart {
  public int total() { return 1; }
  public static int tally() { return 0; }
}`,
    "shop/Bill.java": `package shop;
public class Bill { public int total() { return 2; } }`,
  },
  // Variables never hide methods in Java. They hide fields, and a class's own method hides an imported one.
  shadowing: {
    "app/Shadowing.java": `package app;
import shop.*;
import static shop.Cart.tally;
class Shadowing {
  Cart item;
  void byParameter(Bill item, int tally) {
    item.total(); // bound: Bill.total
    this.item.total(); // bound: Cart.total
    int total = tally + 1;
  }
  void byLocal() {
    {
      var item = new Bill();
      item.total(); // bound: Bill.total
    }
    item.total(); // bound: Cart.total
    tally(); // bound: Cart.tally
  }
  class Inner {
    int tally() { return 3; }
    int twice() { return 2 * tally(); }
  }
}`,
  },
  rename: { exempt: "a Java import cannot rename" },
  field: {
    "app/Till.java": `package app;
import shop.Bill;
import shop.Cart;
class Till {
  private final Cart cart = new Cart();
  Bill bill;
  void ring(Till next) {
    cart.total(); // bound: Cart.total
    this.bill.total(); // bound: Bill.total
    next.cart.total(); // bound: Cart.total
  }
}`,
  },
  returned: {
    "shop/Desk.java": `package shop;
public class Desk {
  public static Cart openCart() { return new Cart(); }
  public Bill lastBill() { return new Bill(); }
}`,
    "app/Returned.java": `package app;
import shop.Desk;
class Returned {
  void pay(Desk desk) {
    Desk.openCart().total(); // bound: Cart.total
    var bill = desk.lastBill();
    bill.total(); // bound: Bill.total
  }
}`,
  },
  inheritance: {
    "bank/Account.java": `package bank;
public class Account { public void close() {} }`,
    "app/Inheritance.java": `package app;
import bank.Account;
class Current extends Account {} // implements: Account
class Deposit extends Account {} // implements: Account
class Savings extends Deposit { // implements: Account
  @Override public void close() { // implements: Account.close
    super.close(); // bound: Account.close
  }
}
class Inheritance {
  void leave(Account account, Current current, Savings savings) {
    account.close(); // bound: Account.close; dispatched: Savings.close
    current.close(); // bound: Account.close
    savings.close(); // bound: Savings.close
  }
}`,
  },
  interface: {
    "store/Sink.java": `package store;
public interface Sink { void put(String text); }`,
    "app/Interface.java": `package app;
import store.Sink;
class Disk implements Sink { // implements: Sink
  public void put(String text) {} // implements: Sink.put
}
class Golfer { void put(String text) {} }
class Interface {
  void save(Sink sink, Disk disk, Golfer golfer) {
    sink.put("a"); // bound: Sink.put; dispatched: Disk.put
    disk.put("a"); // bound: Disk.put
    golfer.put("a"); // bound: Golfer.put
  }
}`,
  },
  library: {
    "app/Library.java": `package app;
import org.abacus.Frame;
import shop.Cart;
import static org.abacus.Frame.tally;
class Library {
  void count(Frame frame, Cart cart) {
    tally();
    Frame.tally();
    frame.total();
    new Frame().total();
    cart.total(); // bound: Cart.total
  }
}`,
  },
  collection: {
    "app/Sums.java": `package app;
import java.util.*;
import shop.*;
class Sums {
  void sum(List<Cart> carts, Map<String, Bill> bills, Cart[] row) {
    for (var each : carts) each.total(); // bound: Cart.total
    for (var each : bills.values()) each.total(); // bound: Bill.total
    row[0].total(); // bound: Cart.total
    carts.forEach(each -> each.total()); // bound: Cart.total
    bills.get("a").total(); // bound: Bill.total
  }
}`,
  },
  // A library's generic method may return either of its arguments.
  unknown: {
    "app/Unknown.java": `package app;
import org.abacus.Frame;
import shop.*;
class Unknown {
  void guess(Cart cart, Bill bill) {
    Frame.pick(cart, bill).total(); // possible: Cart.total, Bill.total
  }
}`,
  },
  quirks: {
    "yard/Crate.java": `package yard;
class Crate {
  Crate(int size) {}
}`,
    "yard/Chest.java": `package yard;
class Chest extends Crate {
  Chest() {
    super(1); // bound: Crate.Crate
  }
  static Crate make() { return new Chest(); }
}`,
  },
  callees: {
    "mail/Van.java": `package mail;
class Van { void drive() {} } // callee: ship
class Nail { void drive() {} }`,
    "mail/Post.java": `package mail;
class Post {
  void wrap() {} // callee: ship
  void stamp() {}
  void ship(Van van, Runnable stamp) {
    wrap();
    wrap();
    stamp.run();
    van.drive();
    System.out.println("sent");
  }
}`,
  },
};
