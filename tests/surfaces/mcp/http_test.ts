import assert from "node:assert/strict";
import { loadTokenizer } from "../../../lib/render/tokens.ts";
import { request } from "node:http";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Scratch } from "../../support/scratch.ts";
import { connect, listen, runCommand } from "../../support/server.ts";
import { SHOP } from "../../support/shop.ts";

const NEWEST = { versionNegotiation: { mode: { pin: "2026-07-28" } } };
const OLDEST = { supportedProtocolVersions: ["2024-11-05"] };

async function clientOf(url: string, options = {}, headers = {}) {
  const client = new Client({ name: "test", version: "1" }, options);
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  const call = async (name: string, args = {}) =>
    (await client.callTool({ name, arguments: args })).content[0].text;
  return { client, call, [Symbol.asyncDispose]: () => client.close() };
}

/** fetch would not send a Host header of our choosing. */
function post(url: string, headers: Record<string, string>, body = "{}") {
  return new Promise((resolve, reject) =>
    request(url, {
      method: "POST",
      agent: false,
      headers: { "content-type": "application/json", ...headers },
    }, (reply) => {
      reply.resume().on("end", () => resolve(reply.statusCode));
    }).on("error", reject).end(body)
  );
}

Deno.test("over HTTP", async (t) => {
  using shop = Scratch.repo(SHOP),
    other = Scratch.repo({ "other.py": "def other(): pass\n" }),
    outside = new Scratch();
  await using server = await listen(["--repo", shop.root, "--allow", other.root]);

  await t.step("the oldest and the newest revision both work", async () => {
    for (const [options, version] of [[OLDEST, "2024-11-05"], [NEWEST, "2026-07-28"]]) {
      await using user = await clientOf(server.url, options);
      assert.equal(user.client.getNegotiatedProtocolVersion(), version);
      assert.match(await user.call("get_repo_map"), /class Cart/);
    }
  });

  await t.step("clients share the index, but not the last analysis", async () => {
    await using first = await clientOf(server.url), second = await clientOf(server.url);
    await first.call("analyze_repo", { path: other.root });
    assert.match(await first.call("get_snapshot", { section: "files" }), /other\.py/);
    assert.match(await second.call("get_snapshot", { section: "files" }), /cart\.py/);
    assert.equal(JSON.parse(await second.call("refresh_cache", { repo_path: other.root })).reparsed, 0);
    assert.match(await second.call("get_repo_map", { repo_path: outside.root }), /path_traversal/);
  });

  await t.step("resources give the map, the summary and the memory", async () => {
    await using user = await clientOf(server.url);
    const { resources } = await user.client.listResources();
    const texts = await Promise.all(
      resources.map(async ({ uri }) => (await user.client.readResource({ uri })).contents[0].text),
    );
    [/^shop\/cart\.py:/, /Shop sells things/, /No memory/].forEach((pattern, i) =>
      assert.match(texts[i], pattern)
    );
  });

  await t.step("foreign, oversized and malformed requests are refused", async () => {
    assert.equal(await post(server.url, { origin: "https://example.com" }), 403);
    assert.equal(await post(server.url, { host: "example.com" }), 403);
    assert.equal(await post(server.url, { "content-length": "5000000" }), 413);
    assert.equal(await post(server.url, {}, "{"), 400);
    assert.equal(
      await post(server.url, { "mcp-session-id": "none" }, '{"jsonrpc":"2.0","id":1,"method":"ping"}'),
      404,
    );
  });
});

Deno.test("an address beyond loopback demands a token, and a token that is set is checked", async () => {
  using repo = new Scratch(SHOP);
  const refused = await runCommand(["serve", "--http", "--host", "0.0.0.0", "--repo", repo.root], {
    env: { REPOLORE_TOKEN: "" },
  });
  assert.equal(refused.code, 2);
  assert.match(refused.stderr, /needs a bearer token/);

  const token = crypto.randomUUID();
  await using server = await listen([], { cwd: repo.root, env: { REPOLORE_TOKEN: token } });
  assert.equal(await post(server.url, { authorization: "Bearer wrong" }), 401);
  await using user = await clientOf(server.url, {}, { authorization: `Bearer ${token}` });
  assert.match(await user.call("hello"), /is running/);
});

Deno.test("--tools and --read-only narrow the list, in the newest revision over stdio", async () => {
  using repo = new Scratch(SHOP);
  const client = new Client({ name: "test", version: "1" }, NEWEST);
  await using server = await connect(
    { cwd: repo.root },
    ["serve", "--tools", "memory,hello", "--read-only"],
    client,
  );
  assert.deepEqual((await client.listTools()).tools.map(({ name }) => name).sort(), [
    "get_repo_memory",
    "hello",
    "list_facts",
  ]);
  await assert.rejects(server.call("add_fact", { claim: "x" }), { code: -32602 });
  assert.doesNotMatch(client.getInstructions()!, /get_repo_map/);
  assert.equal((await runCommand(["serve", "--tools", "maps"])).code, 2);
});

Deno.test("--tools core serves nine tools in under 1,800 tokens, and marks them to load at once", async () => {
  using repo = new Scratch(SHOP);
  const client = new Client({ name: "test", version: "1" });
  await using _server = await connect({ cwd: repo.root }, ["serve", "--tools", "core"], client);
  const { tools } = await client.listTools(), tokens = (await loadTokenizer()).count(JSON.stringify(tools));
  assert.equal(tools.length, 9);
  assert.ok(tokens < 1800, `${tokens} tokens`);
  assert.ok(tools.every(({ _meta }) => _meta?.["anthropic/alwaysLoad"]));
});

Deno.test("a file that is not parsed is warned of once for each connection, and by refresh_cache", async () => {
  using repo = new Scratch({ "a.py": "def run(): pass\n", "vendor.js": "var a=1;".repeat(500) });
  await using server = await connect({ cwd: repo.root });
  const warns = async (tool, args) => JSON.stringify(await server.call(tool, args)).includes("minified");
  assert.deepEqual(
    [
      await warns("get_impact", { files: ["a.py"] }),
      await warns("get_impact", { files: ["a.py"] }),
      await warns("refresh_cache", {}),
    ],
    [true, false, true],
  );
});
