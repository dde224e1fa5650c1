import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import type { Locator, Page } from "playwright-core";
import { Scratch } from "../../support/scratch.ts";
import { listen, runCommand } from "../../support/server.ts";
import { NEEDS_BROWSER, visit } from "./browser.ts";

const importing = (...paths: string[]) => paths.map((path) => `import "${path}.ts";\n`).join("");
const numbered = (count: number, entry: (i: number) => [string, string]) =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => entry(i)));

const LONG_NAME = "base/a_name_that_is_far_too_long_for_most_labels<img src=x>.ts";
/** `app` and `core` depend on each other with no import cycle, and each of the five cycles lies within `loops`. */
const FILES: Record<string, string> = {
  "app/main.ts": importing(
    "./view",
    "./theme",
    "../core/cart",
    "../core/price",
    "../loops/a0",
    "../widgets/w0",
  ),
  "app/view.ts": importing("../core/price"),
  "app/theme.ts": "export const theme = 1;\n",
  "core/cart.ts": importing("./price", "../app/theme"),
  "core/price.ts": importing("../base/index"),
  "base/index.ts": "export const base = 1;\n",
  [LONG_NAME]: "export const long = 1;\n",
  ...numbered(5, (i) => [`loops/a${i}.ts`, importing(`./b${i}`)]),
  ...numbered(5, (i) => [`loops/b${i}.ts`, importing("../base/index", `./a${i}`)]),
  ...numbered(70, (i) => [`widgets/w${i}.ts`, importing("../base/index", ...i < 30 ? [`./w${i + 1}`] : [])]),
};

const nodeAt = (page: Page, path: string) => page.locator(`.node[data-path=${JSON.stringify(path)}]`);
const boxOf = async (locator: Locator) => (await locator.boundingBox())!;
const viewpointOf = (page: Page) => page.locator(".canvas > svg > g").getAttribute("transform");
const pathsOf = (nodes: Locator) =>
  nodes.evaluateAll((all) => all.map((node) => node.getAttribute("data-path")!).sort());

/** Its middle is in the window, and nothing covers it. */
const isInView = (locator: Locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(element.ownerDocument.elementFromPoint(x + width / 2, y + height / 2));
  });

Deno.test("the graph, in a browser", NEEDS_BROWSER, async (t) => {
  using repo = Scratch.repo(FILES);
  for (const round of [1, 2, 3]) {
    const edited = ["app/view.ts", "core/price.ts"];
    repo.commit(
      `Tune ${round}`,
      Object.fromEntries(edited.map((path) => [path, `${FILES[path]}// ${round}\n`])),
    );
  }
  await using server = await listen([repo.root], {}, ["ui"]);
  await using browser = await visit(server.url);
  const openGraph = async (query: string) => {
    const tab = await browser.newTab(`${server.url.split("#")[0]}#/dependencies?${query}`);
    await tab.page.locator(".node").first().waitFor();
    return { ...tab, node: (path: string) => nodeAt(tab.page, path) };
  };

  await t.step("the base is at the bottom, and folders that depend on each other make no cycle", async () => {
    const { page, node, card, assertSound } = await openGraph("open=");
    const [app, core, base] = await Promise.all(["app", "core", "base"].map((path) => boxOf(node(path))));
    assert.ok(app.y < core.y && core.y < base.y);
    assert.deepEqual(await page.locator(".edge.against").allTextContents(), ["core/ uses app/: 1 use"]);
    assert.deepEqual(await pathsOf(page.locator(".node:has(circle)")), ["loops"]);
    assert.deepEqual(
      await card("Folders that depend on each other (1)").getByRole("button").allTextContents(),
      ["core/", "app/"],
    );
    await assertSound();
  });

  await t.step("the cycles are those of Risks, and each is drawn when chosen", async () => {
    const { page, go, card, button, sees, assertSound } = await openGraph("open=app//core//loops");
    const linksOf = (title: string) =>
      card(title).getByRole("link").evaluateAll((all) => all.map((link) => link.getAttribute("href")));
    await button("Show 1 more").click();
    await button("Show cycle 5").waitFor();
    const loops = await linksOf("Import cycles (5)");
    assert.equal(loops.length, 10);
    assert.deepEqual(
      await pathsOf(page.locator(".node:has(circle)")),
      Object.keys(FILES).filter((path) => path.startsWith("loops/")),
    );
    await button("Show cycle 5").press("Enter");
    await sees("Only the loop of import cycle 5.");
    assert.deepEqual(await pathsOf(page.locator(".node.file")), ["loops/a4.ts", "loops/b4.ts"]);
    assert.equal(await page.locator(".edge.cycle").count(), 2);
    await assertSound();
    await go("Risks");
    await sees("loops/b4.ts:2");
    assert.deepEqual(await linksOf("Import cycles"), loops);
  });

  await t.step("opening a folder keeps the rest in order, and Back closes it", async () => {
    const { page, node, assertSound } = await openGraph("open=");
    const order = async () => {
      const boxes = await Promise.all(["app", "core", "loops", "base"].map((path) => boxOf(node(path))));
      return boxes.flatMap((a) =>
        boxes.map((b) => a.y === b.y ? Math.sign(a.x - b.x) : a.y < b.y ? "above" : "below")
      );
    };
    const before = await order(), viewpoint = await viewpointOf(page);
    await node("widgets").dblclick();
    await node("widgets/w69.ts").waitFor();
    assert.deepEqual(await order(), before);
    await assertSound();
    await page.goBack();
    await node("widgets/w69.ts").waitFor({ state: "detached" });
    await page.getByRole("button", { name: "Fit" }).click();
    assert.equal(await viewpointOf(page), viewpoint);
  });

  await t.step("a node low in a large graph is in view with its card and its whole name", async () => {
    for (const width of [1280, 390]) {
      const { page, node, card, assertSound } = await openGraph("open=widgets");
      await page.setViewportSize({ width, height: 720 });
      for (const [query, path] of [["index", "base/index.ts"], ["too long", LONG_NAME]]) {
        await page.getByLabel("Find in the graph").fill(query);
        await page.keyboard.press("Enter");
        const name = path.slice("base/".length), link = card(name).getByRole("link", { name: path });
        await link.waitFor();
        assert.equal(await node(path).locator("text").textContent(), name);
        assert.ok(await isInView(node(path)), `${path} at ${width}`);
        assert.ok(await isInView(link.locator("..")), `The card of ${path} at ${width}`);
      }
      assert.equal(await page.evaluate("document.documentElement.scrollWidth"), width);
      await assertSound();
    }
  });

  await t.step("the keys select, open, pan and zoom", async () => {
    const { page, node, card, assertSound } = await openGraph("open=&node=app");
    const press = (key: string) => page.keyboard.press(key);
    await page.getByLabel("Show what changes together").press("Tab");
    await press("Enter");
    await node("app/view.ts").waitFor();
    await press("ArrowDown");
    await card("main.ts").waitFor();
    await press("0");
    const fitted = await boxOf(node("base"));
    await press("Shift+ArrowRight");
    assert.ok((await boxOf(node("base"))).x < fitted.x);
    await press("+");
    assert.ok((await boxOf(node("base"))).width > fitted.width);
    await press("0");
    assert.deepEqual(await boxOf(node("base")), fitted);
    await press("Escape");
    await card("main.ts").waitFor({ state: "detached" });
    await assertSound();
    await press("Enter");
    await page.getByRole("heading", { name: "main.ts", level: 1 }).waitFor();
  });

  await t.step("a focus draws only the neighbours, and what changes together is a choice", async () => {
    const { page, card, button, sees, assertSound } = await openGraph("open=&node=core");
    await button("Only its neighbours").press("Enter");
    await sees("Only core/ and its neighbours.");
    assert.deepEqual(await pathsOf(page.locator(".node")), ["app", "base", "core"]);
    await card("core/").getByText("4 commits").waitFor();
    assert.equal(await page.locator(".edge.co-change").count(), 0);
    await page.getByLabel("Show what changes together").check();
    await page.locator(".edge.co-change").waitFor({ state: "attached" });
    await assertSound();
  });

  await t.step("a list opens to its end, and Back finds it so", async () => {
    const { page, go, card, button } = await openGraph("open=&node=base");
    await card("base/").getByText("70 uses").click();
    await button("Show all 70").click();
    await go("widgets/w69.ts");
    await page.getByRole("heading", { name: "w69.ts", level: 1 }).waitFor();
    await page.goBack();
    await card("base/").getByRole("link", { name: "widgets/w69.ts" }).waitFor();
  });

  await t.step("the zoom outlives another view, a reload and a change to the repository", async () => {
    const { page, node, go, card, button, sees, assertSound } = await openGraph("open=&node=core");
    for (const _ of [1, 2, 3]) await button("Zoom out").click();
    const { x, y } = await boxOf(page.locator(".canvas"));
    await page.mouse.move(x + 10, y + 10);
    await page.mouse.down();
    await page.mouse.move(x + 90, y + 60);
    await page.mouse.up();
    const viewpoint = await viewpointOf(page);
    const awayAnd = (comeBack: () => Promise<unknown>) => async () => {
      await go("Risks");
      await node("core").waitFor({ state: "detached" });
      await comeBack();
    };
    const edit = async () => {
      repo.write({ "extra.ts": importing("./app/main") });
      await sees("88 parsed source files");
    };
    const reload = () => page.reload();
    for (
      const act of [
        awayAnd(() => page.goBack()),
        awayAnd(() => go("Dependencies")),
        reload,
        edit,
        reload,
      ]
    ) {
      await act();
      await card("core/").waitFor();
      await page.locator("[aria-busy=true]").waitFor({ state: "detached" });
      assert.equal(await viewpointOf(page), viewpoint);
    }
    await assertSound();
  });
});

Deno.test("a report's graph opens folders and draws cycles", NEEDS_BROWSER, async () => {
  using repo = Scratch.repo(FILES);
  const report = `${repo.root}/report.html`;
  assert.equal((await runCommand(["report", repo.root, "--output", report])).code, 0);
  await using browser = await visit(`${pathToFileURL(report)}#/dependencies?open=`);
  const { page, go, button, sees, assertSound } = browser;
  await nodeAt(page, "core").press("Enter");
  await nodeAt(page, "core/cart.ts").waitFor();
  await button("Show cycle 1").click();
  await sees("Only the loop of import cycle 1.");
  assert.equal(await page.locator(".edge.cycle").count(), 2);
  await assertSound();
  await go("loops/a0.ts:1");
  await page.getByRole("heading", { name: "a0.ts", level: 1 }).waitFor();
});

Deno.test(
  "a crowded folder says what it leaves out, and the search reaches that",
  NEEDS_BROWSER,
  async () => {
    using folder = new Scratch({
      ...numbered(76, (i) => [`a${i}.ts`, importing(`./b${i}`)]),
      ...numbered(76, (i) => [`b${i}.ts`, "export const b = 1;\n"]),
      "lonely.ts": "export const lonely = 1;\n",
    });
    await using server = await listen([folder.root], {}, ["ui"]);
    await using browser = await visit(server.url);
    const { page, go, sees } = browser;
    await go("Dependencies");
    await sees("Not drawn: 3 less linked nodes.");
    await page.getByLabel("Find in the graph").fill("lonely");
    await page.keyboard.press("Enter");
    await sees("Not drawn: 2 less linked nodes.");
    assert.ok(await isInView(nodeAt(page, "lonely.ts")));
  },
);

Deno.test(
  "a tall graph can be read, counts files, and draws the chosen file's loop",
  NEEDS_BROWSER,
  async () => {
    using folder = new Scratch({
      "hub.ts": importing("./near", "./far"),
      "near.ts": importing("./hub"),
      "far.ts": importing("./farther"),
      "farther.ts": importing("./hub"),
      ...numbered(24, (i) => [`steps/s${i}.ts`, importing("../hub", ...i > 0 ? [`./s${i - 1}`] : [])]),
    });
    await using server = await listen([folder.root], {}, ["ui"]);
    await using browser = await visit(server.url);
    const open = (query: string) => browser.newTab(`${server.url.split("#")[0]}#/dependencies?${query}`);

    const { page: tall } = await open("open=steps"), top = nodeAt(tall, "steps/s23.ts");
    assert.ok((await boxOf(top.locator("text"))).height >= 11);
    assert.ok(await isInView(top));

    await (await open("open=&node=hub.ts")).sees("Used by 26 files");

    const { page, button, sees } = await open("open=&node=far.ts");
    await button("Show the cycle").click();
    await sees("that runs through far.ts");
    assert.deepEqual(await pathsOf(page.locator(".node.file")), ["far.ts", "farther.ts", "hub.ts"]);
  },
);
