import assert from "node:assert/strict";
import { Scratch } from "../../support/scratch.ts";
import { listen } from "../../support/server.ts";
import { SHOP } from "../../support/shop.ts";
import { NEEDS_BROWSER, visit } from "./browser.ts";

Deno.test("Memory cautions as the command does, and confirms nothing unseen", NEEDS_BROWSER, async (t) => {
  using repo = Scratch.repo(SHOP);
  await using server = await listen([repo.root], {}, ["ui"]);
  await using browser = await visit(server.url);
  const { page, go, button, sees, assertSound } = browser;
  const records = () =>
    repo.read(".ai-memory/facts.jsonl").trim().split("\n").map((line) => JSON.parse(line));
  const add = async (lines: string) => {
    await page.getByLabel("What you verified").fill("A total includes 20% tax");
    await page.getByLabel("File (optional)").fill("shop/cart.py");
    await page.getByLabel("Lines (optional)").fill(lines);
    await button("Add fact").dblclick();
  };

  await t.step("the same claim twice is a near-duplicate", async () => {
    await go("Memory");
    await add("13");
    await button("fresh 1").waitFor();
    await add("");
    await sees("Near-duplicate of “A total includes 20% tax”");
    await sees("It cites the whole file");
    await button("fresh 2").waitFor();
    await assertSound();
    await button("Retract").first().press("Enter");
    await button("Yes, retract").press("Enter");
    await button("fresh 1").waitFor();
  });

  await t.step("a double click confirms once", async () => {
    await button("Confirm").dblclick({ delay: 200 });
    await sees("Confirmed.");
    assert.deepEqual(records().map(({ action }) => action), [undefined, undefined, "retract", "confirm"]);
  });

  await t.step("a changed fact shows the commits and the code, then and now, and takes lines", async () => {
    repo.commit("Raise the tax", { "shop/cart.py": SHOP["shop/cart.py"].replace("0.2", "0.25") });
    await button("changed 1").waitFor();
    assert.equal(await button("Confirm").count(), 0);
    await button("See what changed").press("Enter");
    const review = page.locator(".review");
    await review.getByText("Raise the tax").getByRole("link").waitFor();
    await review.getByRole("region", { name: "The code when it was verified" }).getByText("plus_tax(0.2)")
      .waitFor();
    await review.getByRole("region", { name: "Source" }).getByText("plus_tax(0.25)").waitFor();
    await assertSound();
    const lines = page.getByLabel("Lines that show it today");
    assert.equal(await lines.inputValue(), "13");
    await lines.fill("40");
    await lines.press("Enter");
    await page.getByRole("alert").getByText("past its end").waitFor();
    await lines.fill("11-13");
    await lines.press("Enter");
    await button("fresh 1").waitFor();
    assert.equal(records().at(-1).evidence.lines, "11-13");
    assert.equal(records().length, 5);
  });

  const raised = (rate: string, above = 0) => ({
    "shop/cart.py": "import os\n".repeat(above) + SHOP["shop/cart.py"].replace("0.2", rate),
  });
  /** Keeps the page from noticing an edit, until the result is disposed. */
  const unnoticed = async () => {
    const nextRevision = async () => (await page.waitForResponse("**/api/revision")).text();
    // A revision that is new to the page makes it ask again, and that answer could show the edit.
    let earlier, body = await nextRevision();
    while (body !== earlier) [earlier, body] = [body, await nextRevision()];
    await page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });
    await page.route("**/api/revision", (route) => route.fulfill({ contentType: "application/json", body }));
    return { [Symbol.asyncDispose]: () => page.unroute("**/api/revision") };
  };

  await t.step("a fresh fact that was edited before the page looked again is not confirmed", async () => {
    await using _ = await unnoticed();
    repo.write(raised("0.3"));
    await button("Confirm").click();
    await sees("Not confirmed");
    await button("changed 1").waitFor();
    assert.equal(records().length, 5);
  });

  await t.step("lines inserted above an open review never anchor the fact to other code", async () => {
    repo.commit("Raise it again");
    await button("See what changed").click();
    const marked = (line: number) => page.locator(`.review [data-marked="${line}"]`).waitFor();
    await marked(11);
    repo.write(raised("0.3", 12));
    await marked(23);
    await using _ = await unnoticed();
    repo.write(raised("0.3", 24));
    await button("Confirm").click();
    await marked(35);
    assert.equal(records().length, 5);
    await button("Confirm").click();
    await button("fresh 1").waitFor();
    assert.equal(records().at(-1).evidence.lines, "35-37");
  });
});

Deno.test("a review follows its fact, and shows the code as it was", NEEDS_BROWSER, async (t) => {
  using repo = Scratch.repo(SHOP);
  await using server = await listen([repo.root], {}, ["ui"]);
  await using browser = await visit(server.url);
  const { page, go, button, sees, assertSound } = browser;
  const review = page.locator(".review"), edited = (text: string) => ({ "shop/utils.py": text });
  const add = async (claim: string, file: string) => {
    await page.getByLabel("What you verified").fill(claim);
    await page.getByLabel("File (optional)").fill(file);
    await button("Add fact").click();
  };
  await go("Memory");

  await t.step("a folder is refused, and the draft stays", async () => {
    await add("A missing key raises", "shop");
    await page.getByRole("alert").getByText("shop is a folder").waitFor();
    assert.equal(await page.getByLabel("What you verified").inputValue(), "A missing key raises");
  });

  await t.step("a whole file is shown as it was", async () => {
    await add("A missing key raises", "shop/utils.py");
    await button("fresh 1").waitFor();
    repo.write(edited("def get(table, key):\n    return table.get(key)\n"));
    await button("See what changed").click();
    await review.getByRole("region", { name: "The code when it was verified" }).getByText("table[key]")
      .waitFor();
  });

  await t.step("it stays open when another fact is added, and closes when the code is back", async () => {
    await page.getByLabel("Lines that show it today").fill("2");
    await add("Releases are on Fridays", "");
    await button("all 2").waitFor();
    assert.equal(await page.getByLabel("Lines that show it today").inputValue(), "2");
    repo.write(SHOP);
    await button("fresh 1").waitFor();
    await review.waitFor({ state: "detached" });
  });

  await t.step("Retract says so, and keeps the focus", async () => {
    for (const claim of ["Releases are on Fridays", "A missing key raises"]) {
      const fact = page.locator(".fact", { hasText: claim });
      await fact.getByRole("button", { name: "Retract" }).press("Enter");
      await button("Yes, retract").press("Enter");
      await fact.waitFor({ state: "detached" });
      assert.equal(await page.locator(":focus").innerText(), `Retracted: ${claim}`);
    }
    await assertSound();
  });

  await t.step("code that git never had is said to be missing", async () => {
    repo.write(edited("LIMIT = 1\n"));
    await add("The limit is one", "shop/utils.py");
    await button("fresh 1").waitFor();
    repo.write(edited("LIMIT = 2\n"));
    await button("See what changed").click();
    await sees("That code was not found in git");
  });

  await t.step("a secret file is not shown as it was either", async () => {
    repo.commit("Keep the settings", { ".env": "REGION=lighthouse\n" });
    await add("It runs in one region", ".env");
    await button("fresh 1").waitFor();
    repo.write({ ".env": "REGION=harbour\n" });
    const fact = page.locator(".fact", { hasText: "one region" });
    await fact.getByRole("button", { name: "See what changed" }).click();
    await fact.getByText("Its text is not shown.", { exact: true }).waitFor();
    assert.doesNotMatch(await fact.innerText(), /lighthouse|harbour/);
  });
});
