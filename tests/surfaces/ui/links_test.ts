import assert from "node:assert/strict";
import { Scratch } from "../../support/scratch.ts";
import { listen } from "../../support/server.ts";
import { SHOP } from "../../support/shop.ts";
import { NEEDS_BROWSER, visit } from "./browser.ts";

const ODD_PATH = "app/(shop)/[id]/page.tsx";
const API = `from fastapi import FastAPI
from shop import Cart

app = FastAPI()


@app.get("/carts/{id}/total")
def read_total(id: int):
    return Cart().total()


class GiftCart(Cart):
    def total(self, discount=None):
        return 0
`;

Deno.test("paths, definitions and commits lead to their pages", NEEDS_BROWSER, async (t) => {
  const notes = Array.from({ length: 30 }, (_, i) => [`notes/n${i + 10}.ts`, `// TODO: note ${i}\n`]);
  using repo = Scratch.repo({
    ...SHOP,
    "api.py": API,
    "web/client.ts": 'axios.get("/carts/7/total");\nconst link = "/carts/8/total";\n',
    "utils.ts": "export function atTheRoot() {}\n",
    "src/utils.ts": "export function inTheFolder() {}\n",
    [ODD_PATH]: `import { inTheFolder } from "../../../src/utils.ts";\n// TODO: pay\ninTheFolder();\n`,
    ...Object.fromEntries(notes),
  });
  repo.commit("Raise the tax", { "shop/cart.py": SHOP["shop/cart.py"].replace("0.2", "0.25") });
  await using server = await listen([repo.root], {}, ["ui"]);
  await using browser = await visit(server.url);
  const { page, go, card, sees, assertSound } = browser;

  await t.step("a short name in Layout links to the file of its own folder", async () => {
    const row = card("Layout").getByRole("listitem").filter({ hasText: /^src\// });
    await row.getByRole("link", { name: "utils.ts" }).press("Enter");
    await card("Source").getByText("inTheFolder").waitFor();
  });

  await t.step("a list of Risks opens to its end, and a path with brackets is a link", async () => {
    await go("Risks");
    const list = card("TODO debt");
    await list.getByRole("button", { name: /^Show \d+ more$/ }).press("Enter");
    await list.getByText("note 29").waitFor();
    assert.equal(await page.getByText("not listed").count(), 0);
    await list.getByRole("listitem").filter({ has: page.getByRole("link", { name: ODD_PATH }) })
      .getByRole("link", { name: "2", exact: true }).press("Enter");
    await card("Source").locator("[data-marked='2']").waitFor();
    await sees(`${ODD_PATH}: 3 lines`);
    await assertSound();
  });

  await t.step("a route leads to its handler, and on to what that calls", async () => {
    await go("Routes");
    await sees("/carts/{id}/total");
    await sees("Requested in 1 place, and perhaps in 1 more");
    await assertSound();
    await go("read_total");
    await card("Routes").getByText("/carts/{id}/total").waitFor();
    await card("Callees").getByRole("link", { name: "Cart.total", exact: true }).press("Enter");
    await card("Source").locator(".keyword", { hasText: "return" }).waitFor();
    await card("Implementations").getByRole("link", { name: "GiftCart.total" }).waitFor();
    await card("Callees").getByRole("link", { name: "Money.plus_tax" }).waitFor();
    await page.getByRole("link", { name: "check_out" }).waitFor();
    await assertSound();
  });

  await t.step("a definition's history leads to a commit and its changes", async () => {
    await go(repo.git("rev-parse", "HEAD").slice(0, 8));
    await page.locator(".added", { hasText: "plus_tax(0.25)" }).waitFor();
    await assertSound();
    await go("shop/cart.py");
    await card("Outline (3)").getByRole("link", { name: /add_item/ }).first().waitFor();
  });

  await t.step("the uncommitted change has its findings, each a link", async () => {
    Deno.removeSync(repo.path("src/utils.ts"));
    await go("Change");
    await card("Findings").getByRole("link", { name: ODD_PATH }).first().waitFor();
    await sees("is deleted, and is still imported here");
    await assertSound();
  });
});
