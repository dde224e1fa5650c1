import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";

const CHROMIUM = Deno.env.get("CHROMIUM") ||
  Deno.env.get("PATH")!.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);

/** Without a browser these tests are reported as ignored. CI sets CHROMIUM, so there they always run. */
export const NEEDS_BROWSER = { ignore: CHROMIUM === undefined };

/** A real browser at `url`, which notes every console error and blocks and notes every request elsewhere. */
export async function visit(url: string) {
  const browser = await chromium.launch({
    executablePath: CHROMIUM,
    chromiumSandbox: Deno.uid() !== 0,
  });
  const page = await browser.newPage({
    viewport: { width: 1280, height: 860 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  page.setDefaultTimeout(60_000);
  const faults: string[] = [], home = url.split("#")[0];
  page.on(
    "console",
    (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()),
  );
  page.on("pageerror", (error) => faults.push(error.message));
  await page.route((address) => !address.href.startsWith(home), (route) => {
    faults.push(`Request to ${route.request().url()}`);
    return route.abort();
  });
  await page.goto(url);
  await page.evaluate(axe.source);
  return {
    page,
    faults,
    go: (view: string) => page.getByRole("link", { name: view, exact: true }).press("Enter"),
    button: (name: string | RegExp) => page.getByRole("button", { name, exact: true }),
    sees: (text: string | RegExp) => page.getByText(text).first().waitFor(),
    /** Once the view has loaded: no fault so far, no injected element, and nothing serious from axe in either theme. */
    async assertSound() {
      await page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });
      for (const colorScheme of ["dark", "light"] as const) {
        await page.emulateMedia({ colorScheme });
        const { violations, passes } = await page.evaluate<axe.AxeResults>("axe.run()");
        assert.ok(passes.length > 0);
        const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
        assert.deepEqual(serious.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html}`), []);
      }
      assert.equal(await page.locator("#app script, #app img").count(), 0);
      assert.deepEqual(faults, []);
    },
    [Symbol.asyncDispose]: () => browser.close(),
  };
}
