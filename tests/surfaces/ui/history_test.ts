import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { Scratch } from "../../support/scratch.ts";
import { listen, runCommand } from "../../support/server.ts";
import { NEEDS_BROWSER, visit } from "./browser.ts";

const HELD = ["a", "b", "c", "d", "e"].map((name) => `modules/web/${name}.py`);

Deno.test("risks, people, the treemap and moved files, in a browser", NEEDS_BROWSER, async (t) => {
  using repo = Scratch.repo();
  for (const round of [1, 2, 3, 4, 5]) {
    repo.commit(
      `Grow ${round}\n\nCo-authored-by: Mira <m@laptop.test>`,
      Object.fromEntries(HELD.map((path) => [path, `${path.at(-4)} = ${round}\n`.repeat(40)])),
      { author: "Mira Oakes" },
    );
  }
  repo.commit("Add the rest", {
    "modules/log/old.py": "# Keys lie under /PREFIX/XXX\nkeys = []\n",
    "modules/log/debt.py": "# TODO/FIXME: rotate\nsize = 1\n",
    "cases/redirect.caddyfiletest": "redir /\n",
  });
  repo.git("mv", "modules/log/old.py", "modules/log/keys.py");
  const renaming = repo.commit("Name the keys");
  repo.git("checkout", "-q", "-b", "side");
  repo.commit("Note it", { "notes.md": "A note\n" });
  repo.git("checkout", "-q", "main");
  repo.git("merge", "-q", "--no-ff", "-m", "Join the side", "side");
  await using server = await listen([repo.root], {}, ["ui"]);
  await using browser = await visit(server.url);
  const { page, go, card, button, sees, assertSound } = browser;
  const open = (address: string) => page.goto(`${server.url.split("#")[0]}#/${address}`);

  await t.step("the largest package has a title, and a double click opens only it", async () => {
    const tile = button(/^modules\/web\/: /);
    assert.equal(await tile.innerText(), "web/");
    await tile.dblclick({ position: { x: 60, y: 10 }, delay: 100 });
    await page.getByRole("navigation", { name: "Folder shown" }).getByText("web").waitFor();
    assert.match(page.url(), /folder=modules%2Fweb$/);
  });

  await t.step("Risks counts no fixture and no path as debt, and opens a person's files", async () => {
    await go("Risks");
    await sees(/^7 source files/);
    await card("TODO debt").getByText(/^1 comment marked/).waitFor();
    await card("Known by one person").getByRole("button", { name: "and 2 more" }).click();
    await card("Known by one person").getByRole("link").nth(4).waitFor();
    assert.deepEqual((await card("Known by one person").getByRole("link").allTextContents()).sort(), HELD);
  });

  await t.step("an author who is their own co-author is one person", async () => {
    await go(HELD[0]);
    await card("Owners").waitFor();
    assert.deepEqual(await card("Owners").getByRole("listitem").allTextContents(), ["Mira Oakes 5 commits"]);
  });

  await t.step("a rename gives the old name, and a merge counts no files", async () => {
    await open(`commits/${renaming}`);
    await card("1 file").getByText("renamed from modules/log/old.py").waitFor();
    await open(`commits/${repo.git("rev-parse", "HEAD").trim()}`);
    await card("Files").getByText("This is a merge").waitFor();
  });

  await t.step("advice names no tool or argument that the page lacks", async () => {
    for (const view of ["Change", "Overview", "Risks", "Routes", "Memory"]) {
      await go(view);
      await page.getByRole("heading", { name: view, level: 1 }).waitFor();
      await page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });
      assert.doesNotMatch(await page.locator("main").innerText(), /\b[a-z]+_[a-z]+\b|\b[Pp]ass /, view);
    }
  });

  await t.step("nor does the report's", async () => {
    using output = new Scratch();
    const file = output.path("report.html");
    assert.equal((await runCommand(["report", repo.root, "--output", file])).code, 0);
    await using report = await visit(pathToFileURL(file).href);
    for (const [view, last] of [["Overview", "Layout"], ["Risks", "TODO debt"]]) {
      await report.go(view);
      await report.card(last).waitFor();
      assert.doesNotMatch(
        await report.page.locator("main").innerText(),
        /\b[a-z]+_[a-z]+\b|\b[Pp]ass |the \w+ view/,
        view,
      );
    }
  });

  await t.step("a file that was moved since the last commit keeps its history", async () => {
    repo.git("mv", HELD[0], "modules/web/moved.py");
    await open("files/modules%2Fweb%2Fmoved.py");
    await sees(`Moved from ${HELD[0]}`);
    await card("Owners").getByText("Mira Oakes").waitFor();
    await sees("5 commits by 1 author");
    await assertSound();
  });
});
