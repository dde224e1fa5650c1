import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { Scratch } from "../../support/scratch.ts";
import { listen, runCommand } from "../../support/server.ts";
import { SHOP } from "../../support/shop.ts";
import { NEEDS_BROWSER, visit } from "./browser.ts";

const ODD_NAME = "<script>alert(1)<img src=x>.py";
const ODD_SUBJECT = "Fix </script><script>alert(2)</script> in totals";
const ODD_FACT = "Totals hold <script>alert(3)</script> and <img src=x>";

function shop() {
  const repo = Scratch.repo({
    ...SHOP,
    [ODD_NAME]: "from shop.cart import Cart\n\n\ndef odd():\n    return Cart()\n",
    "loop/a.py": "from loop.b import two\n\n\ndef one():\n    return two()\n",
    "loop/b.py":
      "from loop.a import one\n\n\ndef two():\n    # TODO: </script><script>alert(4)</script>\n    return one()\n",
  });
  for (const round of [1, 2, 3, 4, 5]) {
    repo.commit(round === 5 ? ODD_SUBJECT : `Tune ${round}`, {
      "shop/cart.py": `${SHOP["shop/cart.py"]}# ${round}\n`,
      "shop/money.py": `${SHOP["shop/money.py"]}# ${round}\n`,
    }, { author: "Grace" });
  }
  repo.write({ "coverage/lcov.info": "SF:shop/cart.py\nDA:9,1\nDA:12,0\nDA:13,0\nDA:1,1\nend_of_record\n" });
  return repo;
}

Deno.test("the page, in a browser", NEEDS_BROWSER, async (t) => {
  using repo = shop();
  await using server = await listen([repo.root], {}, ["ui"]);
  await using browser = await visit(server.url);
  const { page, go, card, button, sees, assertSound } = browser;

  await t.step("the overview colours and zooms", async () => {
    await sees("Shop sells things");
    assert.doesNotMatch(page.url(), /token/);
    await page.getByRole("img", { name: /The most were 6, in 2024-01/ }).waitFor();
    await button(/^<script>alert\(1\)<img src=x>\.py: 5 lines/).waitFor();
    await assertSound();
    await button(/^shop\/: /).press("Enter");
    await button(/^README/).waitFor({ state: "detached" });
    for (
      const [measure, value] of [["owner", "Grace"], ["coverage", "50"], ["risk", "100"], ["churn", "100"]]
    ) {
      await button(measure).click();
      await button(`shop/cart.py: 14 lines; ${measure} ${value}`).waitFor();
    }
  });

  await t.step("a tile leads to the file's page", async () => {
    await button(/^shop\/cart\.py/).click();
    for (const text of ["def add_item", "5 commits", ODD_SUBJECT, "Direct callers", "No fact cites"]) {
      await sees(text);
    }
    await assertSound();
  });

  await t.step("files are found by name", async () => {
    await go("Files");
    await page.getByLabel("Find a file").fill("no such");
    await sees("No file matches.");
    await page.getByLabel("Find a file").fill("ALERT");
    await page.getByRole("link", { name: ODD_NAME }).waitFor();
    await assertSound();
    await go(ODD_NAME);
    await sees("def odd()");
    assert.equal(await page.locator("h1").textContent(), ODD_NAME);
    await page.evaluate("location.hash = '#/files/gone%.py'");
    await sees("gone%.py is not a file of this repository.");
    await assertSound();
  });

  await t.step("risks say what was not checked", async () => {
    await go("Risks");
    await sees("Not checked: run repolore audit");
    await assertSound();
  });

  await t.step("the map follows the task and the budget", async () => {
    await go("Task");
    await page.getByRole("textbox").fill("the printer jams on the receipt");
    await card("Why each file is in it").locator("li:first-child", { hasText: "shop/receipt.py" })
      .getByText(/name matches/).waitFor();
    const asked = page.waitForResponse((response) =>
      response.url().endsWith("/map") && response.request().postDataJSON().budget === 500
    );
    await page.getByRole("slider").press("Home");
    const { result } = await (await asked).json();
    assert.ok(result.stats.est_tokens <= 500);
    await assertSound();
    assert.equal(await page.getByRole("region", { name: "Map" }).textContent(), result.repo_map);
    const reasons = await card("Why each file is in it").locator(".chips span").allTextContents();
    assert.deepEqual(reasons.filter((reason) => !/^[a-z' ]+$/.test(reason) || /aside|busy/.test(reason)), []);
    await card("The likeliest code").getByRole("link", { name: "print_receipt" }).first().waitFor();
    assert.match(await browser.saved("Save the code"), /shop\/receipt\.py:4.*print_receipt/);
    await button("Copy the map").press("Enter");
    await sees("Copied.");
    assert.equal(await page.evaluate("navigator.clipboard.readText()"), result.repo_map);
    await go("shop/receipt.py");
    await sees("def print_receipt(amount");
    await page.goBack();
    assert.match(await page.getByRole("textbox").inputValue(), /printer jams/);
  });

  await t.step("a fact is added, confirmed and retracted", async () => {
    await go("Memory");
    await sees("No facts yet");
    await page.getByLabel("What you verified").fill(ODD_FACT);
    await page.getByLabel("File (optional)").fill("shop/none.py");
    await button("Add fact").click();
    await page.getByRole("alert").getByText("shop/none.py").waitFor();
    await page.getByLabel("File (optional)").fill("shop/utils.py");
    await button("Add fact").click();
    await button("fresh 1").waitFor();
    await sees(ODD_FACT);
    await assertSound();
    repo.write({ "shop/utils.py": "def get(table, key):\n    return table.get(key)\n" });
    await go("shop/utils.py");
    await page.locator(".status.changed").waitFor();
    await go("Memory");
    await button("changed 1").click();
    await button("See what changed").click();
    await button("Confirm").click();
    await sees("No fact is changed.");
    await button("fresh 1").click();
    await button("Retract").click();
    await button("Yes, retract").click();
    await sees("No facts yet");
    const lines = repo.read(".ai-memory/facts.jsonl").trim().split("\n");
    assert.deepEqual(lines.map((line) => JSON.parse(line).action), [undefined, "confirm", "retract"]);
    await assertSound();
  });

  await t.step("the theme switches, and a reload keeps the token", async () => {
    const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
    const light = await background();
    await button("Switch theme").click();
    assert.notEqual(await background(), light);
    await page.reload();
    await sees("No facts yet");
  });
});

Deno.test("a report is one file that needs no server", NEEDS_BROWSER, async () => {
  using repo = shop();
  using out = new Scratch();
  const { code, stderr } = await runCommand(["report", repo.root, "--output", out.path("report.html")]);
  assert.equal(code, 0, stderr);
  assert.ok(!out.read("report.html").includes(repo.root));
  await using browser = await visit(pathToFileURL(out.path("report.html")).href);
  const { page, go, sees, assertSound } = browser;
  await sees("Shop sells things");
  assert.deepEqual(
    await page.getByRole("navigation", { name: "Views" }).getByRole("link").allTextContents(),
    ["Overview", "Dependencies", "Risks"],
  );
  await assertSound();
  await go("Risks");
  await sees("</script><script>alert(4)</script>");
  await assertSound();
});

Deno.test("every view of an empty folder says that it is empty", NEEDS_BROWSER, async () => {
  using folder = new Scratch();
  await using server = await listen([folder.root], {}, ["ui"]);
  await using browser = await visit(server.url);
  const expected = {
    Overview: "This folder has no text files.",
    Dependencies: "There are no source files to draw.",
    Risks: "cannot be judged without history",
    Files: "No file matches.",
    Routes: "No HTTP route",
    Task: "The map is empty.",
    Pack: "has no files.",
    Memory: "No facts yet",
  };
  for (const [view, text] of Object.entries(expected)) {
    await browser.go(view);
    await browser.sees(text);
  }
  await browser.assertSound();
});
