import type { Project } from "./project.ts";

export const go: Project = {
  shared: {
    "go.mod": "module example.com/m\ngo 1.22\nrequire example.org/abacus v1.0.0\n",
    "shop/cart.go": `package shop
type Cart struct{}
func (c *Cart) Total() int { return 1 }
func Tally() int { return 0 }`,
    "shop/bill.go": `package shop
type Bill struct{}
func (b Bill) Total() int { return 2 }`,
  },
  shadowing: {
    "shop/shadowing.go": `package shop
var item = &Cart{}
func byParameter(Tally func() int, item Bill) {
  Tally()
  item.Total() // bound: Bill.Total
}
func byLocal() {
  if Tally := func() int { return 3 }; true {
    Tally()
  }
  Tally() // bound: Tally
  item.Total() // bound: Cart.Total
}`,
  },
  rename: {
    "app/rename.go": `package app
import market "example.com/m/shop"
type Trolley = market.Cart
func push(trolley *Trolley) {
  market.Tally() // bound: Tally
  trolley.Total() // bound: Cart.Total
}`,
  },
  field: {
    "app/field.go": `package app
import "example.com/m/shop"
type Till struct {
  cart *shop.Cart
  bill shop.Bill
  next *Till
}
func (t *Till) ring() {
  t.cart.Total() // bound: Cart.Total
  t.bill.Total() // bound: Bill.Total
  t.next.cart.Total() // bound: Cart.Total
}`,
  },
  returned: {
    "shop/desk.go": `package shop
func OpenCart() *Cart { return &Cart{} }
type Desk struct{}
func (d Desk) LastBill() (Bill, error) { return Bill{}, nil }`,
    "app/returned.go": `package app
import "example.com/m/shop"
func pay(desk shop.Desk) {
  shop.OpenCart().Total() // bound: Cart.Total
  bill, _ := desk.LastBill()
  bill.Total() // bound: Bill.Total
}`,
  },
  // Embedding promotes methods but overrides none, so a call on the embedded type is never dispatched.
  inheritance: {
    "bank/account.go": `package bank
type Account struct{}
func (a *Account) Close() {}`,
    "app/inheritance.go": `package app
import "example.com/m/bank"
type Current struct{ *bank.Account }
type Deposit struct{ Current }
type Savings struct{ bank.Account }
func (s *Savings) Close() {
  s.Account.Close() // bound: Account.Close
}
func leave(account *bank.Account, deposit Deposit, savings *Savings) {
  account.Close() // bound: Account.Close
  deposit.Close() // bound: Account.Close
  savings.Close() // bound: Savings.Close
}`,
  },
  interface: {
    "store/sink.go": `package store
type Sink interface {
  Put(text string)
  Flush()
}`,
    "app/interface.go": `package app
import "example.com/m/store"
type Disk struct{} // implements: Sink
func (d *Disk) Put(text string) {} // implements: Sink.Put
func (d *Disk) Flush() {}
type Golfer struct{}
func (g Golfer) Put(text string) {}
func save(sink store.Sink, disk *Disk, golfer Golfer) {
  sink.Put("a") // bound: Sink.Put; dispatched: Disk.Put
  disk.Put("a") // bound: Disk.Put
  golfer.Put("a") // bound: Golfer.Put
}`,
  },
  library: {
    "app/library.go": `package app
import "example.com/m/shop"
import "example.org/abacus"
func count(frame *abacus.Frame, cart *shop.Cart) {
  abacus.Tally()
  abacus.Total()
  frame.Total()
  abacus.NewFrame().Total() // possible: Cart.Total, Bill.Total
  cart.Total() // bound: Cart.Total
}`,
  },
  collection: {
    "app/collection.go": `package app
import "example.com/m/shop"
func sum(carts []*shop.Cart, bills map[string]shop.Bill) {
  for _, each := range carts {
    each.Total() // bound: Cart.Total
  }
  for _, each := range bills {
    each.Total() // bound: Bill.Total
  }
  carts[0].Total() // bound: Cart.Total
  bills["a"].Total() // bound: Bill.Total
}`,
  },
  // A library's generic function may return either of its arguments.
  unknown: {
    "app/unknown.go": `package app
import "example.com/m/shop"
import "example.org/abacus"
func guess(cart *shop.Cart, bill shop.Bill) {
  abacus.Pick(cart, bill).Total() // possible: Cart.Total, Bill.Total
}`,
  },
  quirks: {
    "disk/lock_unix.go": `package disk
type Lock struct{}
func (l Lock) Release() {} // callee: drop
func retry(l Lock) {
	l.Release() // bound: lock_unix.go:Release
}`,
    "disk/lock_windows.go": `package disk
type Lock struct{}
func (l Lock) Release() {} // callee: drop`,
    "disk/drop.go": `package disk
func drop(l Lock) {
	l.Release() // bound: lock_unix.go:Release, lock_windows.go:Release
}`,
    "shop/quirks.go": `package shop
import "slices"
func backwards(carts []*Cart) {
	var first, second *Cart
	first.Total() // bound: Cart.Total
	second.Total() // bound: Cart.Total
	for _, each := range slices.Backward(carts) {
		each.Total() // bound: Cart.Total
	}
	slices.MaxFunc(carts, nil).Total() // possible: Cart.Total, Bill.Total
}`,
  },
  callees: {
    "mail/post.go": `package mail
func Wrap() {} // callee: ship
func stamp() {}
type Van struct{}
func (v Van) Drive() {} // callee: ship
type Nail struct{}
func (n Nail) Drive() {}`,
    "mail/callees.go": `package mail
import "fmt"
func ship(van Van, stamp func()) {
  Wrap()
  Wrap()
  stamp()
  van.Drive()
  fmt.Println("sent")
}`,
  },
};
