import { Scratch } from "../support/scratch.ts";

export const ADVISORY = {
  id: "GHSA-0000-0000-0001",
  aliases: ["CVE-2024-0001"],
  summary: "Padding never ends",
  database_specific: { severity: "HIGH" },
  affected: [{
    package: { ecosystem: "npm", name: "left-pad" },
    ranges: [{ type: "SEMVER", events: [{ introduced: "0" }, { fixed: "1.3.0" }] }],
  }],
};

const money = (rate: number) =>
  `from .ledger import record


class Money:
    """An amount in cents."""

    def __init__(self, cents: int):
        self.cents = cents

    def plus_tax(self) -> "Money":
        # HACK: the tax office rounds down, so we must too.
        record(self)
        return Money(int(self.cents * 1.${rate}))
`;

const receipt = (width: number) =>
  `from .money import Money


def print_receipt(amount: Money) -> None:
    # TODO: the printer jams on long rolls.
    print(str(amount.cents).rjust(${width}))
`;

const cart = (most: number) =>
  `from .money import Money
from .utils import lookup


class Cart:
    """Holds what a customer is about to buy."""

    def total(self) -> Money:
        return Money(min(${most}, lookup(self, "cents"))).plus_tax()
`;

const FIRST_FILES = {
  "README.md": "# Shop\n\nShop sells things. Fill a Cart, then pay for the Cart.\n",
  "LICENSE": "MIT License\n",
  ".repolore.json": '{"questions": [{"ask": "release steps", "answer": "Tag it."}]}',
  ".gitignore": "coverage/\n",
  ".github/workflows/ci.yml":
    "name: CI\non: push\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n      - run: pytest\n",
  "Dockerfile": 'FROM python:3.12 AS build\nFROM build\nEXPOSE 80\nCMD ["python", "-m", "shop.cli"]\n',
  "compose.yaml": "services:\n  db:\n    image: postgres\n",
  ".env.example": "PORT=80\n",
  ".eslintrc.json": "{}",
  ".prettierrc": "{}",
  "tsconfig.json": JSON.stringify({
    extends: "./tsconfig.base.json",
    compilerOptions: {
      target: "es2022",
      module: "esnext",
      outDir: "out",
      rootDir: "web",
      strict: true,
      jsx: "react",
    },
    include: ["web"],
    exclude: ["out"],
  }),
  "tsconfig.base.json": "{}",
  "packages/broken/package.json": "{",
  "Makefile": "test:\n\tpytest\n",
  "pyproject.toml": `[project]
name = "shop"
version = "1.0.0"
description = "Sells things"
requires-python = ">=3.10"
dependencies = ["flask>=3"]
[project.optional-dependencies]
dev = ["pytest"]
[project.scripts]
shop = "shop.cli:main"
`,
  "requirements.txt": "flask>=3\n",
  "package.json": JSON.stringify({
    name: "shop-web",
    version: "1.0.0",
    description: "The shop's front",
    type: "module",
    main: "web/index.js",
    bin: { label: "web/index.js" },
    engines: { node: ">=18" },
    peerDependencies: { react: "^18" },
    workspaces: ["packages/*"],
    scripts: { test: "vitest", build: "vite build" },
    dependencies: { "left-pad": "1.0.0" },
    devDependencies: { vitest: "^1" },
  }),
  "package-lock.json": '{"packages": {"node_modules/left-pad": {"version": "1.0.0"}}}',
  "packages/theme/package.json": '{"name": "theme"}',
  "web/index.js": 'import pad from "left-pad";\n\nexport function label(text) {\n  return pad(text, 8);\n}\n',
  "web/logo.png": new Uint8Array([0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 1]),
  "shop/__init__.py": "from .cart import Cart\n",
  "shop/money.py": money(10),
  "shop/cart.py": cart(10),
  "shop/receipt.py": receipt(10),
  "shop/ledger.py": "from .money import Money\n\n\ndef record(amount: Money) -> None:\n    print(amount)\n",
  "shop/helpers.py": "def lookup(table, key):\n    return getattr(table, key)\n",
  "shop/coupon.py": "def redeem_coupon(code):\n    return code.upper()\n",
  "shop/stock.py": "def count_stock(shelf):\n    return shelf.total()\n",
  "shop/legacy.py": "def old_price():\n    return 0\n",
  "shop/rates.py": `def all_rates():\n${"    print(1)\n".repeat(1200)}`,
  "shop/checkout.py": `from .cart import Cart
from .coupon import redeem_coupon
from .receipt import print_receipt


def check_out(cart: Cart) -> None:
    redeem_coupon("free")
    print_receipt(cart.total())
`,
  "shop/cli.py": `from .cart import Cart
from .checkout import check_out


def main() -> None:
    check_out(Cart())


if __name__ == "__main__":
    main()
`,
  "tests/test_cart.py": "from shop.cart import Cart\n\n\ndef test_total():\n    assert Cart().total()\n",
};

/** A repository with a row for every list that a tool can answer with. Use with `using`. */
export function richRepository(): Scratch {
  const repo = Scratch.repo();
  let day = 0;
  const commit = (author: string, year: number, message: string, files = {}) =>
    repo.commit(message, files, { author, date: new Date(Date.UTC(year, 0, day += 9, 12)).toISOString() });

  commit("Grace", 2020, "Start the shop", FIRST_FILES);
  for (let i = 1; i <= 5; i++) {
    commit("Grace", 2020, `Add ${i} to the stock`, {
      "shop/stock.py": `def count_stock(shelf):\n    return shelf.total() + ${i}\n`,
    });
  }
  repo.git("mv", "shop/helpers.py", "shop/utils.py");
  commit("Ada", 2023, "Rename the helpers");
  for (let i = 11; i <= 18; i++) {
    const message = `Fix the rounding of tax (#${i})\n\nThe tax office refused it, because we rounded up.`;
    commit(i % 4 === 0 ? "Linus" : "Ada", 2023, message, {
      "shop/money.py": money(i),
      "shop/receipt.py": receipt(i),
    });
  }
  for (let i = 11; i <= 15; i++) {
    commit("Ada", 2023, `Raise the limit of a cart to ${i}`, { "shop/cart.py": cart(i) });
  }
  commit("Ada", 2023, "Refactor the tax", { "shop/money.py": money(19), "shop/receipt.py": receipt(19) });
  const undone = commit("Linus", 2023, "Charge a higher tax", { "shop/money.py": money(30) });
  commit("Ada", 2023, `Revert "Charge a higher tax"\n\nThis reverts commit ${undone}.`, {
    "shop/money.py": money(19),
  });
  repo.git("tag", "v1.0.0");
  return repo;
}

/** Outdates the recorded facts in every way, and leaves staged and unstaged work. */
export function moveOn(repo: Scratch): void {
  repo.git("rm", "-q", "shop/legacy.py");
  repo.commit("Fix the receipt's width", {
    "shop/receipt.py": receipt(40),
    "shop/utils.py": `import os\n\n\n${repo.read("shop/utils.py")}`,
  }, { date: "2023-12-01T12:00:00Z" });
  repo.git("mv", "shop/rates.py", "shop/tariffs.py");
  repo.write({
    "shop/money.py": money(25),
    "shop/coupon.py": "def spend_voucher(code):\n    return code\n",
    "coverage/lcov.info": ["money", "cart", "receipt"]
      .map((name) => `SF:shop/${name}.py\nDA:1,1\nDA:6,0\nDA:9,0\nDA:13,0\nend_of_record\n`).join(""),
  });
}
