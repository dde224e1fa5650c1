import assert from "node:assert/strict";
import { Scratch } from "../../support/scratch.ts";
import { listen } from "../../support/server.ts";
import { SHOP } from "../../support/shop.ts";
import { NEEDS_BROWSER, visit } from "./browser.ts";

const FILES = {
  ...SHOP,
  "docs/refunds.md": "# Shop\n\n## Refunds (v1.2)\n\nA refund goes back to the voucher. See plus_tax.\n",
  "shop/batch.py": `from .receipt import print_receipt


def print_all(amounts):
    return map(print_receipt, amounts)  # print_receipt is slow


def shadowed(print_receipt):
    return print_receipt(1)
`,
  "server.js": `const express = require("express");
const app = express(), PING = "/v1/ping";
function readFeed(req, res) {}
function dropFeed(req, res) {}
app.get("/v1/feeds/:id", readFeed);
app.delete("/v1/feeds/:id", dropFeed);
app.get(PING, (req, res) => res.send("pong"));
`,
  "client.go": `package client

func Drop(c Client, id int) { c.Delete(ctx, fmt.Sprintf("/v1/feeds/%d", id)) }
`,
  "Till.java": `class Till {
  void ring(int cents) {}
  void ring(String code) {}
  void open() { ring(1); }
}
`,
};

Deno.test("routes, definitions and tasks, in a browser", NEEDS_BROWSER, async (t) => {
  using repo = Scratch.repo(FILES);
  repo.write({ ".git/shallow": repo.git("rev-parse", "HEAD") });
  repo.commit("Go on");
  await using server = await listen([repo.root], {}, ["ui"]);
  await using browser = await visit(server.url);
  const { page, go, card, button, sees, saved, assertSound } = browser;
  const open = (address: string) => page.goto(`${server.url.split("#")[0]}#/${address}`);
  const loaded = () => page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });

  await t.step("a real URL finds its routes, each with only its own method's clients", async () => {
    await page.locator(".warnings", { hasText: "History is cut" }).waitFor();
    await go("Routes");
    await page.getByLabel("Find a route").fill("http://localhost/v1/feeds/12?full=1");
    const rows = card("2 routes").locator(".route");
    await rows.filter({ hasText: "dropFeed" }).getByText("Requested in 1 place").waitFor();
    assert.doesNotMatch(await rows.filter({ hasText: "readFeed" }).innerText(), /requested/i);
    assert.equal(await page.locator(".warnings").count(), 0);
  });

  await t.step("a handler without a name leads to its line", async () => {
    await page.getByLabel("Find a route").fill("ping");
    await card("1 route").getByRole("link", { name: "(inline)" }).click();
    await card("Source").locator("[data-marked='7']").waitFor();
    assert.equal(await page.getByRole("alert").count(), 0);
  });

  await t.step("a task's result in a document leads to its line", async () => {
    await open("task?task=refund+voucher");
    await card("The likeliest code").locator(".fact", { hasText: "docs/refunds.md" }).getByRole("link")
      .first().click();
    await card("Source").locator("[data-marked]").waitFor();
    await sees("docs/refunds.md: 5 lines");
  });

  await t.step("a name in source leads to what it means there, and a namesake nowhere", async () => {
    await open("files/shop%2Fbatch.py");
    const linksOn = (line: number) => page.locator(`[data-line="${line}"] a`);
    await linksOn(5).first().waitFor();
    assert.deepEqual(await linksOn(5).allTextContents(), ["print_receipt"]);
    assert.equal(await linksOn(9).count(), 0);
    await assertSound();
    await linksOn(5).click();
    await sees("The function at shop/receipt.py:4");
  });

  await t.step("a function that is passed is a callee, and says so", async () => {
    await open("definitions/shop%2Fbatch.py?name=print_all&line=4");
    await card("Callees").getByRole("listitem").filter({ hasText: "print_receipt" }).getByText(
      "passed as a value",
    ).waitFor();
  });

  await t.step("mentions are listed, and the lists add up to grep's lines", async () => {
    await open("definitions/shop%2Fmoney.py?name=Money.plus_tax&line=7");
    await card("Mentions").getByRole("link", { name: "docs/refunds.md:5" }).waitFor();
    await sees("grep's 3 lines: 1 definition, 1 use, 1 mention.");
  });

  await t.step("overloads say that they share their callers", async () => {
    await open("definitions/Till.java?name=Till.ring&line=3");
    await sees("the uses of all 2 overloads");
    await card("Other overloads").getByRole("link", { name: "int cents" }).click();
    await sees("The method at Till.java:2");
    await assertSound();
  });

  await t.step("a budget that is no number is the default", async () => {
    await open("task?task=printer+jams&budget=abc");
    await sees("Budget: 4,000 tokens");
    await card("The likeliest code").getByText("shop/receipt.py").first().waitFor();
  });

  await t.step("the names in a task's code are links too", async () => {
    await card("The likeliest code").locator(".code").getByRole("link", { name: "Money", exact: true })
      .first().waitFor();
  });

  await t.step("Copy and Save take the answer to the task that is typed, though it still loads", async () => {
    await loaded();
    const held = Promise.withResolvers<void>();
    await page.route("**/api/code", (route) => held.promise.then(() => route.continue()));
    await page.getByRole("textbox", { name: "Task" }).fill("refund voucher");
    await button("Copy the code").click();
    held.resolve();
    await sees("Copied.");
    const copied = await page.evaluate<string>("navigator.clipboard.readText()");
    assert.match(copied, /docs\/refunds\.md/);
    assert.equal(await saved("Save the code"), copied);
  });
});
