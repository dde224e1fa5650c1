import type { Project } from "./project.ts";

export const csharp: Project = {
  shared: {
    "Shop/Cart.cs": `namespace Shop;
public class Cart {
  public int Total() => 1;
  public static int Tally() => 0;
}`,
    "Shop/Bill.cs": `namespace Shop { public class Bill { public int Total() { return 2; } } }`,
  },
  shadowing: {
    "App/Shadowing.cs": `using System;
using Shop;
using static Shop.Cart;
class Shadowing {
  Cart item;
  void ByParameter(Func<int> Tally, Bill item) {
    Tally();
    item.Total(); // bound: Bill.Total
    this.item.Total(); // bound: Cart.Total
  }
  void ByLocal() {
    {
      Func<int> Tally = () => 3;
      Tally();
    }
    Tally(); // bound: Cart.Tally
    item.Total(); // bound: Cart.Total
    var row = new { Tally = 3, Total = 4 };
  }
}`,
  },
  rename: {
    "App/Rename.cs": `using Market = Shop;
using Trolley = Shop.Cart;
class Rename {
  void Push(Trolley trolley, Market.Bill bill) {
    Trolley.Tally(); // bound: Cart.Tally
    trolley.Total(); // bound: Cart.Total
    bill.Total(); // bound: Bill.Total
  }
}`,
  },
  field: {
    "App/Till.cs": `using Shop;
class Till {
  private readonly Cart cart = new();
  public Bill Last { get; set; }
  void Ring(Till next) {
    cart.Total(); // bound: Cart.Total
    this.Last.Total(); // bound: Bill.Total
    next?.cart.Total(); // bound: Cart.Total
  }
}`,
  },
  returned: {
    "Shop/Desk.cs": `using System.Threading.Tasks;
namespace Shop;
public class Desk {
  public static Cart OpenCart() => new Cart();
  public async Task<Bill> LastBill() => new Bill();
}`,
    "App/Returned.cs": `using Shop;
class Returned {
  async void Pay(Desk desk) {
    Desk.OpenCart().Total(); // bound: Cart.Total
    var bill = await desk.LastBill();
    bill.Total(); // bound: Bill.Total
  }
}`,
  },
  inheritance: {
    "Bank/Account.cs": `namespace Bank;
public class Account { public virtual void Close() {} }`,
    "App/Inheritance.cs": `using Bank;
class Current : Account {} // implements: Account
class Deposit : Account {} // implements: Account
class Savings : Deposit { // implements: Account
  public override void Close() { // implements: Account.Close
    base.Close(); // bound: Account.Close
  }
}
class Inheritance {
  void Leave(Account account, Current current, Savings savings) {
    account.Close(); // bound: Account.Close; dispatched: Savings.Close
    current.Close(); // bound: Account.Close
    savings.Close(); // bound: Savings.Close
  }
}`,
  },
  interface: {
    "Store/ISink.cs": `namespace Store;
public interface ISink { void Put(string text); }`,
    "App/Interface.cs": `using Store;
class Disk : ISink { // implements: ISink
  public void Put(string text) {} // implements: ISink.Put
}
class Golfer { public void Put(string text) {} }
class Interface {
  void Save(ISink sink, Disk disk, Golfer golfer) {
    sink.Put("a"); // bound: ISink.Put; dispatched: Disk.Put
    disk.Put("a"); // bound: Disk.Put
    golfer.Put("a"); // bound: Golfer.Put
  }
}`,
  },
  library: {
    "App/Library.cs": `using Abacus;
using Shop;
class Library {
  void Count(Frame frame, Cart cart) {
    Frame.Tally();
    frame.Total();
    new Frame().Total();
    cart.Total(); // bound: Cart.Total
  }
}`,
  },
  collection: {
    "App/Sums.cs": `using System.Collections.Generic;
using System.Linq;
using Shop;
class Sums {
  void Sum(List<Cart> carts, Dictionary<string, Bill> bills, Cart[] row) {
    foreach (var each in carts) each.Total(); // bound: Cart.Total
    foreach (var each in bills.Values) each.Total(); // bound: Bill.Total
    row[0].Total(); // bound: Cart.Total
    carts.Select(each => each.Total()); // bound: Cart.Total
    bills["a"].Total(); // bound: Bill.Total
  }
}`,
  },
  unknown: {
    "App/Unknown.cs": `
class Unknown {
  void Guess(dynamic thing) {
    thing.Total(); // possible: Cart.Total, Bill.Total
  }
}`,
  },
  quirks: {
    "Yard/Keys.cs": `using System;
namespace Yard;
class Crate { public void Seal() {} }
class Tray { public Tray(int size) {} }
class Rack : Tray {
  Rack() : base(1) {} // bound: Tray.Tray
}
static class Keys {
  public static bool IsBlank(this Guid key) => false;
  public static Crate ToCrate(this Guid key) => new Crate();
  static void Check(Guid? given, Guid key) {
    (given ?? Guid.Empty).IsBlank(); // possible: IsBlank
    key.ToCrate().Seal(); // possible: Seal
  }
}`,
  },
  callees: {
    "Mail/Van.cs": `namespace Mail;
class Van { public void Drive() {} } // callee: Ship
class Nail { public void Drive() {} }`,
    "Mail/Post.cs": `using System;
namespace Mail;
class Post {
  void Wrap() {} // callee: Ship
  void Stamp() {}
  void Ship(Van van, Action Stamp) {
    Wrap();
    Wrap();
    Stamp();
    van.Drive();
    Console.WriteLine("sent");
  }
}`,
  },
};
