import assert from "node:assert/strict";
import { readConfig } from "../../lib/config/read_config.ts";
import { Harness, headings } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";
import { PROJECT } from "../support/server.ts";
import { SHOP } from "../support/shop.ts";

const FORMAT_1 = Deno.readTextFileSync(`${PROJECT}tests/fixtures/config_format_1.json`);

Deno.test("a config of format 1 opens whole, however it was saved", () => {
  const utf16 = new Uint8Array(Uint16Array.from(`\ufeff${FORMAT_1}`, (c) => c.charCodeAt(0)).buffer);
  for (const saved of [FORMAT_1, `\ufeff${FORMAT_1.replaceAll("\n", "\r\n").trimEnd()}`, utf16]) {
    using repo = new Scratch({ ".repolore.json": saved });
    assert.deepEqual(readConfig(repo.root), {
      exclude: ["examples/", "*.md"],
      budgets: new Map([["get_repo_map", 120]]),
      include: [],
      languages: new Map(),
      coverage: ["reports/lcov.info"],
      questions: [
        {
          ask: ["how do I release", "release steps"],
          answer: "Tag it, then push the tag.",
          tool: undefined,
          arguments: {},
        },
        { ask: ["is {name} safe"], answer: undefined, tool: "get_impact", arguments: { symbol: "{name}" } },
      ],
      problems: [],
    });
  }
});

Deno.test("excludes and budgets take effect at the next call, and an argument wins", async () => {
  using repo = Scratch.repo(SHOP);
  await using tools = new Harness(repo);
  assert.ok(headings(await tools.map()).includes("examples/demo.py"));
  repo.write({ ".repolore.json": FORMAT_1 });
  assert.ok((await tools.json("get_repo_map")).stats.est_tokens <= 120);
  const paths = headings(await tools.map({ token_budget: 4000 }));
  assert.ok(paths.includes("tests/test_cart.py") && !paths.includes("examples/demo.py"));
});

Deno.test("a fault names its line, and an unknown name is a warning", async () => {
  using repo = new Scratch(SHOP);
  await using tools = new Harness(repo);
  const answer = (
    text: string,
  ) => (repo.write({ ".repolore.json": text }), tools.call("get_repo_map", { format: "markdown" }));
  assert.match(
    (await answer('{\n"exclude": [1]}')).text,
    /^Error \[invalid_argument\]: \.repolore\.json:2: exclude must hold strings/,
  );
  assert.match((await answer('{"budgets": {"map": 0}}')).text, /budgets.map must be a whole number/);
  assert.match((await answer('{\n\n"a" 1}')).text, /json:3: not valid JSON/);
  assert.match((await answer('{"version": 2}')).text, /needs a newer repolore/);
  assert.match(
    (await answer('{"excludes": [], "budgets": {"mop": 5}}')).text,
    /class Cart[^]*Did you mean exclude\?[^]*"mop", which is no tool/,
  );
});
