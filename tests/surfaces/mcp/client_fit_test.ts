import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/client";
import { ON_COMMAND_LINE, ON_PAGE, overMcp } from "../../../lib/surfaces/advice_wording.ts";
import { Scratch } from "../../support/scratch.ts";
import { connect, runCommand } from "../../support/server.ts";
import { SHOP } from "../../support/shop.ts";

Deno.test("an answer that its client would cut comes in pages that lose nothing", async () => {
  const lines = Array.from({ length: 2500 }, (_, i) => `第${i}行`);
  using repo = Scratch.repo({ "long.txt": lines.join("\n") });
  const question = { file_path: "long.txt", token_budget: 100_000, format: "json" };
  for (const [name, pages] of [["copilot-cli", 2], ["a script", 1]]) {
    await using server = await connect({ cwd: repo.root }, [], new Client({ name, version: "1" }));
    const read = [];
    let count = 0;
    for (; read.length < lines.length; count++) {
      const { text } = await server.call("project_get_file", { ...question, lines: `${read.length + 1}-` });
      assert.ok(pages === 1 || Buffer.byteLength(text) <= 19_000);
      read.push(...JSON.parse(text).data.content.trimEnd().split("\n"));
    }
    assert.deepEqual([read, count], [lines, pages]);
  }
});

Deno.test("a miss is an ordinary answer, whose advice names what its reader has", async () => {
  using repo = Scratch.repo(SHOP);
  for (const [tools, way] of [["all", "project_search"], ["core", "repolore search"]]) {
    await using server = await connect({ cwd: repo.root }, ["serve", "--tools", tools]);
    const { text, isError } = await server.call("trace_calls", { from: "check_ou" });
    assert.match(text, new RegExp(`Nearest: .*check_out.* ${way} finds any text`));
    assert.equal(isError, false);
    assert.equal((await server.call("find_symbol", { name: "absent" })).isError, false);
    assert.equal((await server.call("find_symbol", { name: "Cart", path: repo.path("gone") })).isError, true);
  }
  const { code, stderr } = await runCommand(["trace", "find_code"], { cwd: repo.root });
  assert.equal(code, 1);
  assert.match(stderr, /"find_code".* repolore search finds any text/);
});

Deno.test("each surface has its own words for tools and arguments", () => {
  const advice = 'raise token_budget, try find_code, or project_get_file with lines="3-9"';
  assert.deepEqual([ON_COMMAND_LINE, overMcp(["find_code"]), ON_PAGE].map((word) => word(advice)), [
    'raise --budget, try repolore find, or repolore read with --lines "3-9"',
    'raise token_budget, try find_code, or repolore read with --lines "3-9"',
    'raise --budget, try the Task view, or repolore read with --lines "3-9"',
  ]);
});
