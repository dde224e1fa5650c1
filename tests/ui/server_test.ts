import assert from "node:assert/strict";
import { request } from "node:http";
import * as fc from "fast-check";
import { articleOf } from "../../lib/ui/article.ts";
import { trailTo, treeOf } from "../../lib/ui/page/folders.ts";
import { Scratch } from "../support/scratch.ts";
import { listen, runCommand } from "../support/server.ts";
import { SHOP } from "../support/shop.ts";

Deno.test("only the page, with its token, is answered", async () => {
  using repo = Scratch.repo(SHOP);
  await using server = await listen([repo.root], {}, ["ui"]);
  const [home, token] = server.url.split("#token=");
  assert.match(home, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  const own = { authorization: `Bearer ${token}` };
  // Unlike fetch, this lets a test set Host.
  const post = (route: string, headers: Record<string, string>, body = "{}") =>
    new Promise<[number?, string?]>((resolve, reject) =>
      request(`${home}api/${route}`, { method: "POST", headers, agent: false }, async (response) => {
        resolve([response.statusCode, (await response.toArray()).join("")]);
      }).on("error", reject).end(body)
    );

  assert.equal((await post("paths", own))[0], 200);
  assert.equal((await post("paths", {}))[0], 401);
  assert.equal((await post("paths", { authorization: "Bearer wrong" }))[0], 401);
  assert.equal((await post("paths", { ...own, origin: "https://other.example" }))[0], 403);
  assert.equal((await post("paths", { ...own, origin: "http://127.0.0.1:1" }))[0], 403);
  assert.equal((await post("paths", { ...own, host: "other.example" }))[0], 403);
  assert.equal((await post("constructor", own))[0], 404);
  for (const body of ["{", "null"]) assert.equal((await post("paths", own, body))[0], 400);
  assert.match((await post("pack", own, '{"paths":[]}'))[1]!, /paths must be a list of at least one/);
  assert.match((await post("tokens", own, '{"paths":["../x"]}'))[1]!, /\.\.\/x is not in/);

  const page = await fetch(home), html = await page.text();
  assert.match(
    page.headers.get("content-security-policy")!,
    /^default-src 'none'; script-src 'sha256-[^ ]+;/,
  );
  assert.ok(!html.includes(token) && !html.includes(repo.root));

  const taken = await runCommand(["ui", repo.root, "--no-open", "--port", new URL(home).port]);
  assert.equal(taken.code, 1);
  assert.match(taken.stderr, /Choose another --port/);
});

Deno.test("an answer is taken apart without reading its text as Markdown", () => {
  const answer =
    "# T\n\nIntro.\n\n## Fixes\n> Note\n- a/__init__.py:3 *x* `y`\n  > body\n(4 more: offset=1)\n\nWarning: w";
  assert.deepEqual(articleOf(answer, (path) => path === "a/__init__.py"), {
    intro: "Intro.",
    panels: [{
      heading: "Fixes",
      notes: [["Note"]],
      entries: [{ spans: [{ path: "a/__init__.py" }, ":3 *x* ", { code: "y" }], details: ["body"] }],
      omitted: 4,
    }],
    warnings: ["w"],
  });
});

Deno.test("the tree leads to every file, and its names spell the path", () => {
  const path = fc.array(fc.constantFrom("a", "ab", "b c"), { minLength: 1, maxLength: 4 })
    .map((parts) => `${parts.join("/")}.py`);
  fc.assert(
    fc.property(fc.uniqueArray(path), (paths) => {
      const root = treeOf(paths);
      for (const each of paths) {
        assert.equal(trailTo(root, each).slice(1).map(({ name }) => name).join("/"), each);
      }
    }),
    { seed: 1 },
  );
});
