import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { foldersIn } from "../../../lib/surfaces/mcp/caller.ts";
import { Scratch } from "../../support/scratch.ts";
import { connect, DENO_CACHE } from "../../support/server.ts";
import { SHOP } from "../../support/shop.ts";

const NEWEST = { versionNegotiation: { mode: { pin: "2026-07-28" } } };
const FACT = { claim: "Tax is a fifth", file: "shop/cart.py", lines: 13 };

/** A server that was started in the home folder, for a client whose nth list of roots is `rootOf(n)`. */
async function startedAtHome(
  home: Scratch,
  rootOf: (asked: number) => string | Promise<string>,
  options = {},
) {
  const client = new Client({ name: "editor", version: "1" }, { capabilities: { roots: {} }, ...options });
  let asked = 0;
  client.setRequestHandler("roots/list", async () => ({ roots: [{ uri: await rootOf(++asked) }] }));
  const env = { HOME: home.root, USERPROFILE: home.root, DENO_DIR: DENO_CACHE };
  return { ...await connect({ cwd: home.root, env }, [], client), asked: () => asked };
}

Deno.test("a root may be a bare path, and each call asks for it once", async () => {
  using repo = Scratch.repo(SHOP), home = new Scratch();
  await using server = await startedAtHome(home, () => repo.root);
  for (const _ of [1, 2]) assert.match((await server.call("get_repo_map")).text, /class Cart/);
  assert.equal(server.asked(), 2);
});

Deno.test("roots are read as Windows spells them, and what is no folder is passed over", () => {
  const uris = ["/c:/code/shop", "C:\\code", "\\\\wsl.localhost\\Ubuntu\\shop", "file:///c%3A/code"];
  const roots = [...uris, "https://example.com/shop", "shop", 7].map((uri) => ({ uri }));
  assert.deepEqual(foldersIn({ roots: [null, ...roots] }, "windows"), ["c:/code/shop", ...uris.slice(1)]);
  assert.deepEqual(foldersIn({ roots: "none" }), []);
});

Deno.test("after a reply that does not come in time, the roots are asked for again", async () => {
  using repo = Scratch.repo(SHOP), home = new Scratch();
  const uri = pathToFileURL(repo.root).href;
  await using server = await startedAtHome(home, (asked) => asked === 1 ? new Promise(() => {}) : uri);
  assert.match((await server.call("get_repo_map")).text, /No repository was named/);
  assert.match((await server.call("get_repo_map")).text, /class Cart/);
});

Deno.test("revision 2026-07-28 gives roots by input_required, and the client's name in _meta", async () => {
  using repo = Scratch.repo(SHOP), other = Scratch.repo({ "other.py": "def other(): pass\n" });
  using home = new Scratch();
  let open = repo;
  await using server = await startedAtHome(home, () => pathToFileURL(open.root).href, NEWEST);
  assert.match((await server.call("get_repo_map", { repo_path: other.root })).text, /def other/);
  assert.equal(server.asked(), 0);

  assert.match((await server.call("add_fact", FACT)).text, /^fact_id=/);
  const records = repo.read(".ai-memory/facts.jsonl").trim().split("\n");
  assert.equal(records.length, 1);
  assert.match(records[0], /"editor"/);

  open = other;
  const { contents } = await server.client.readResource({ uri: "repolore://map" });
  assert.match(contents[0].text, /def other/);
});

Deno.test("on that revision a client without roots gets the working directory", async () => {
  using repo = Scratch.repo(SHOP);
  await using server = await connect({ cwd: repo.root }, [], new Client({ name: "t", version: "1" }, NEWEST));
  assert.match((await server.call("get_repo_map")).text, /class Cart/);
});

Deno.test("the server follows a client into a worktree unannounced, whatever CLAUDE_PROJECT_DIR says", async () => {
  for (const options of [{}, NEWEST]) {
    using repo = Scratch.repo(SHOP), tree = new Scratch();
    repo.git("worktree", "add", "-q", "-b", "side", tree.root);
    tree.commit("Add a side", { "side.py": "def aside(): pass\n" });
    const capabilities = { roots: { listChanged: true } };
    const client = new Client({ name: "editor", version: "1" }, { capabilities, ...options });
    let open = repo;
    client.setRequestHandler("roots/list", () => ({ roots: [{ uri: pathToFileURL(open.root).href }] }));
    await using server = await connect(
      { cwd: repo.root, env: { CLAUDE_PROJECT_DIR: repo.root } },
      [],
      client,
    );
    await server.call("analyze_repo", { path: repo.root });
    assert.doesNotMatch((await server.call("get_repo_map")).text, /aside/);

    open = tree;
    assert.match((await server.call("get_repo_map")).text, /def aside/);
    assert.match((await server.call("get_history", { section: "timeline" })).text, /Add a side/);
    await server.call("add_gotcha", { note: "Mind the side" });
    assert.match(tree.read(".ai-memory/gotchas.md"), /Mind the side/);
    assert.throws(() => repo.read(".ai-memory/gotchas.md"), Deno.errors.NotFound);
  }
});
