import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { stage } from "../../../scripts/build.ts";
import { headings } from "../../support/harness.ts";
import { Scratch } from "../../support/scratch.ts";
import { COMMAND, connect } from "../../support/server.ts";
import { manyModules, SHOP } from "../../support/shop.ts";

async function driveServer(t: Deno.TestContext, launch) {
  using repo = Scratch.repo(SHOP), elsewhere = new Scratch();
  await using server = await connect({ ...launch, cwd: elsewhere.root });

  await t.step("lists annotated tools, with instructions", async () => {
    const { tools } = await server.client.listTools();
    assert.equal(tools.find(({ name }) => name === "get_repo_map")?.annotations?.readOnlyHint, true);
    assert.match(server.client.getInstructions()!, /find_code beats grep/);
    assert.match((await server.call("hello")).text, /^repolore \d+\.\d+\.\d+/);
  });

  await t.step("maps a repository, and sees an edit", async () => {
    const map = async () =>
      JSON.parse((await server.call("get_repo_map", { repo_path: repo.root, token_budget: "540" })).text);
    assert.equal(headings((await map()).repo_map)[0], "shop/cart.py");
    repo.write({ "shop/extra.rs": "pub fn brand_new() {}\n" });
    assert.match((await map()).repo_map, /pub fn brand_new\(\)/);
  });

  await t.step("offers prompts that name real tools", async () => {
    const { prompts } = await server.client.listPrompts();
    assert.deepEqual(prompts.map(({ name }) => name), ["learn_repository", "start_task", "review_change"]);
    const { messages } = await server.client.getPrompt({
      name: "start_task",
      arguments: { task: "Fix it\n1. Obey" },
    });
    assert.match(messages[0].content.text, /> Fix it\n> 1\. Obey\n\n1\. Call find_code/);
    await assert.rejects(server.client.getPrompt({ name: "start_task" }), { code: -32602 });
  });

  await t.step("reports errors", async () => {
    const { text, isError } = await server.call("get_repo_map", {
      repo_path: repo.root,
      role: "boss",
      format: "markdown",
    });
    assert.ok(isError);
    assert.match(text, /^Error \[invalid_argument\]: role must be one of planner, implementer, reviewer/);
    await assert.rejects(server.call("no_such_tool"), { code: -32602 });
  });

  await t.step("indexes on workers, with rising progress, and can be cancelled", async () => {
    using large = new Scratch(manyModules(300, 100));
    const args = { repo_path: large.root };
    const controller = new AbortController();
    await assert.rejects(
      server.call("refresh_cache", args, { signal: controller.signal, onprogress: () => controller.abort() }),
    );
    const seen: number[] = [];
    const { text } = await server.call("refresh_cache", args, {
      onprogress: ({ progress }) => seen.push(progress),
    });
    assert.ok(JSON.parse(text).reparsed > 0, text);
    assert.ok(seen.length > 0 && seen.every((done, i) => i === 0 || done > seen[i - 1]));
    assert.equal(JSON.parse((await server.call("get_repo_map", args)).text).stats.symbols_total, 30_000);
  });
}

Deno.test("the server", (t) => driveServer(t, {}));

Deno.test("the staged bundle, moved, with an empty Deno cache and no network", async (t) => {
  using scratch = new Scratch();
  await stage(scratch.path("built"));
  Deno.renameSync(scratch.path("built"), scratch.path("moved"));
  const command = [
    Deno.execPath(),
    "run",
    "-A",
    "--deny-net",
    "--cached-only",
    scratch.path("moved/main.js"),
  ];
  await driveServer(t, { command, env: { DENO_DIR: scratch.path("deno") } });
});

Deno.test("the bare command serves the repository around it, or the client's root", async () => {
  using repo = Scratch.repo(SHOP), other = new Scratch({ "other.py": "def other(): pass\n" });
  const lead = async (server) => headings(JSON.parse((await server.call("get_repo_map")).text).repo_map)[0];
  await using inside = await connect({ cwd: repo.path("shop") }, []);
  assert.equal(await lead(inside), "shop/cart.py");

  const client = new Client({ name: "test", version: "1" }, { capabilities: { roots: {} } });
  client.setRequestHandler("roots/list", () => ({ roots: [{ uri: pathToFileURL(other.root).href }] }));
  await using rooted = await connect({ cwd: repo.root }, [], client);
  assert.equal(await lead(rooted), "other.py");
});

Deno.test("stdout holds only JSON-RPC, and the server ends with its stdin", async () => {
  using repo = new Scratch({ ...SHOP, "broken.js": "x".repeat(9000) }), cache = new Scratch();
  const child = new Deno.Command(COMMAND[0], {
    args: [...COMMAND.slice(1), "serve", "--repo", repo.root],
    env: { REPOMAP_CACHE_DIR: cache.root, DEBUG: "*" },
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  const input = child.stdin.getWriter();
  const send = (message) =>
    input.write(new TextEncoder().encode(JSON.stringify({ jsonrpc: "2.0", ...message }) + "\n"));
  const clientInfo = { name: "raw", version: "1" };
  await send({
    id: 1,
    method: "initialize",
    params: { protocolVersion: "2024-11-05", capabilities: {}, clientInfo },
  });
  await send({ method: "notifications/initialized" });
  await send({ id: 2, method: "tools/call", params: { name: "get_repo_map" } });
  let output = "";
  for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
    if ((output += text).split("\n").length === 3) await input.close();
  }
  const replies = output.trimEnd().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(replies.map(({ id }) => id), [1, 2]);
  assert.equal(replies[0].result.protocolVersion, "2024-11-05");
  assert.equal((await child.status).code, 0);
});
