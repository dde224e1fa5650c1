import assert from "node:assert/strict";
import { Harness } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";
import { PROJECT, runCommand } from "../../support/server.ts";
import { SHOP } from "../../support/shop.ts";

Deno.test("the config file's questions come before the built-in ones", async () => {
  using repo = Scratch.repo({
    ...SHOP,
    ".repolore.json": Deno.readTextFileSync(`${PROJECT}tests/fixtures/config_format_1.json`),
  });
  await using tools = new Harness(repo);
  const ask = (question: string) => tools.text("ask_repo", { question });
  assert.equal(
    await ask("So, How do I release?"),
    ".repolore.json answers this question:\n  > Tag it, then push the tag.",
  );
  assert.match(await ask("Is `Cart.total` safe?"), /with get_impact\.\n\n# Impact of Cart\.total/);
  assert.equal((await tools.json("ask_repo", { question: "How do I run the tests?" })).kind, "commands");
});

Deno.test("a repository's question can neither write, nor look elsewhere, nor call itself", async () => {
  using repo = Scratch.repo(SHOP);
  await using tools = new Harness(repo);
  for (
    const entry of [{ tool: "add_gotcha" }, { tool: "ask" }, {
      tool: "project_map",
      arguments: { path: ".." },
    }, { tool: "risk", arguments: { vulnerabilities: true } }]
  ) {
    repo.write({ ".repolore.json": JSON.stringify({ questions: [{ ask: "go", ...entry }] }) });
    assert.match((await tools.call("ask_repo", { question: "go" })).text, /A custom question cannot/);
  }
});

Deno.test("code handlers load only from the module that the flag names", async () => {
  const module =
    'export default async ({ question, call }) => question === "ping" ? `pong ${await call("hello")}` : undefined;\n';
  using repo = Scratch.repo({
    ...SHOP,
    "handlers.js": module,
    ".repolore.json": '{"handlers": "./handlers.js"}',
  });
  const ask = async (...args: string[]) => (await runCommand(["ask", "ping", ...args], { cwd: repo.root }));
  assert.match((await ask()).stdout, /^# Search results/);
  assert.match((await ask("--handlers", "handlers.js")).stdout, /^pong repolore/);
  assert.equal((await ask("--handlers", "missing.js")).code, 2);
});
