import assert from "node:assert/strict";
import { encode } from "gpt-tokenizer";
import { GitHubServer } from "../../support/github_server.ts";
import { Scratch } from "../../support/scratch.ts";
import { listen } from "../../support/server.ts";
import { SHOP } from "../../support/shop.ts";
import { NEEDS_BROWSER, visit } from "./browser.ts";

Deno.test("Pack saves exactly what is ticked", NEEDS_BROWSER, async (t) => {
  using repo = Scratch.repo({
    ...SHOP,
    "examples/README.md": "Never ticked.\n",
    "logo.png": "\x89PNG\0\0\0",
    ".env": "KEY=1\n",
  });
  using remote = Scratch.repo({ "far.py": "def far_away():\n    return 1\n" });
  await using github = new GitHubServer(remote.root);
  await using server = await listen([repo.root], { env: { GITHUB_API_URL: github.url } }, ["ui"]);
  await using browser = await visit(server.url);
  const { page, go, button, sees, saved, assertSound } = browser;
  const leftOut = () => page.getByRole("group", { name: "Left out" }).getByRole("listitem");

  await t.step("ticked files are counted, previewed, copied and saved", async () => {
    await go("Pack");
    await button("Contents of shop/").press("Enter");
    await page.getByLabel("utils.py").press("Space");
    await sees(`1 file, ${encode(SHOP["shop/utils.py"]).length} tokens`);
    await button("Preview").press("Enter");
    const preview = (await page.locator("pre").textContent())!;
    assert.ok(preview.includes("return table[key]") && !preview.includes("class Cart"));
    await assertSound();
    await button("Copy").press("Enter");
    await sees("Copied 1 file");
    assert.equal(await page.evaluate("navigator.clipboard.readText()"), preview);
    assert.equal(await saved("Save"), preview);
  });

  await t.step("an edited file is saved and counted as it is now", async () => {
    const longer = `${SHOP["shop/utils.py"]}\n\ndef put(table, key, value):\n    table[key] = value\n`;
    repo.write({ "shop/utils.py": longer });
    assert.match(await saved("Save"), /def put/);
    await sees(`1 file, ${encode(longer).length} tokens`);
  });

  await t.step("a renamed file is named as gone, and its namesakes stay out", async () => {
    await page.getByLabel("README.md").check();
    await sees(/^2 files, \d+ tokens$/);
    Deno.renameSync(repo.path("README.md"), repo.path("INTRO.md"));
    assert.doesNotMatch(await saved("Save"), /README|Never ticked|Shop sells/);
    await sees("Saved 1 file");
    await leftOut().getByText("README.md: it is gone").waitFor();
    await assertSound();
    await button("Untick").click();
    await leftOut().waitFor({ state: "detached" });
  });

  await t.step("what cannot be packed is named with the reason", async () => {
    await page.getByLabel("utils.py").uncheck();
    for (const name of ["logo.png", ".env"]) await page.getByLabel(name).check();
    await sees("2 ticked files left out");
    assert.deepEqual(await leftOut().allTextContents(), [
      "logo.png: it is binary",
      ".env: it likely holds secrets",
    ]);
    await button("Save").click();
    await page.getByRole("alert").getByText("there is nothing to pack").waitFor();
  });

  await t.step("another folder or a GitHub repository is packed", async () => {
    const open = async (place: string) => {
      await page.getByLabel("Folder or GitHub URL").fill(place);
      await button("Open").click();
    };
    await open(repo.path("nowhere"));
    await sees("does not exist");
    await open("https://github.com/octo/shop");
    await page.getByLabel("far.py").check();
    await page.reload();
    await sees(/^1 file, \d+ tokens$/);
    assert.match(await saved("Save"), /def far_away/);
    await assertSound();
  });
});

Deno.test("Enter ticks, and another folder's preview goes when it is edited", NEEDS_BROWSER, async () => {
  using repo = Scratch.repo({ "own.txt": "own\n" });
  using other = new Scratch({ "far.txt": "the first wording\n" });
  await using server = await listen([repo.root], {}, ["ui"]);
  await using browser = await visit(server.url);
  const { page, go, button } = browser, preview = page.getByRole("region", { name: "Preview" });
  await go("Pack");
  await page.getByLabel("Folder or GitHub URL").fill(other.root);
  const watched = page.waitForResponse((response) =>
    response.url().endsWith("/revision") && response.request().postDataJSON().place === other.root
  );
  await page.keyboard.press("Enter");
  await (await watched).finished();
  await page.getByLabel("far.txt").press("Enter");
  await button("Preview").click();
  await preview.getByText("the first wording").waitFor();
  other.write({ "far.txt": "a second wording\n", "new.txt": "new\n" });
  await preview.waitFor({ state: "detached" });
  await page.getByLabel("new.txt").waitFor();
  await button("Preview").click();
  await preview.getByText("a second wording").waitFor();
});
