/** A small Python project with an entry point, a core, a helper, a test and an example. */
export const SHOP = {
  "README.md": "# Shop\n\nShop sells things. Fill a Cart, then pay for the Cart.\n",
  "shop/__init__.py": "from .cart import Cart\n",
  "shop/money.py": `class Money:
    """An amount in cents."""

    def __init__(self, cents: int):
        self.cents = cents

    def plus_tax(self, rate: float) -> "Money":
        return Money(round(self.cents * (1 + rate)))
`,
  "shop/cart.py": `from .money import Money
from .utils import get


class Cart:
    """Holds what a customer is about to buy."""

    def add_item(self, name: str, price: Money) -> None:
        self.items[name] = price

    def total(self, discount: int | None = None) -> Money:
        cents = sum(get(self.items, name).cents for name in self.items)
        return Money(cents - (discount or 0)).plus_tax(0.2)
`,
  "shop/checkout.py": `from shop import Cart
from .receipt import print_receipt


def check_out(cart: Cart) -> None:
    print_receipt(cart.total())
`,
  "shop/receipt.py": `from .money import Money


def print_receipt(amount: Money) -> None:
    # The printer jams on long paper rolls.
    print(amount.cents)
`,
  "shop/utils.py": "def get(table, key):\n    return table[key]\n",
  "shop/cli.py": `from .cart import Cart
from .checkout import check_out


def main() -> None:
    check_out(Cart())
`,
  "tests/test_cart.py": `from shop import Cart


def test_total_of_empty_cart():
    assert Cart().total().cents == 0
`,
  "examples/demo.py": "from shop import Cart\n\n\ndef show_off():\n    Cart().add_item('pen', None)\n",
};

/** Many modules that use each other, for answers that have to be cut. */
export function manyModules(count: number, functions = 12) {
  return Object.fromEntries(Array.from({ length: count }, (_, i) => [
    `app/part${i}.py`,
    `from app.part${i >> 1} import step_${i >> 1}_0\n` + Array.from(
      { length: functions },
      (_, j) =>
        `\n\ndef step_${i}_${j}(value: int, label: str = "第${j}") -> int:\n    return step_${
          i >> 1
        }_0(value)\n`,
    ).join(""),
  ]));
}
