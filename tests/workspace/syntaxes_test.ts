import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { packSyntax, unpackSyntax } from "../../lib/index/names/packed_syntax.ts";
import { readSyntax } from "../../lib/index/names/read_syntax.ts";
import { languageOf } from "../../lib/languages/mod.ts";
import { csharp } from "../graph/contract/csharp.ts";
import { go } from "../graph/contract/go.ts";
import { python } from "../graph/contract/python.ts";
import { rust } from "../graph/contract/rust.ts";
import { typescript } from "../graph/contract/typescript.ts";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";
import { connect } from "../support/server.ts";

/** Every key of `built` is read from `unpacked`, and one object there is one object here. */
function assertSameGraph(built, unpacked, twins = new Map()) {
  if (typeof built !== "object") return assert.equal(unpacked ?? false, built ?? false);
  if (built instanceof Map) return assertSameGraph([...built], [...unpacked], twins);
  if (Array.isArray(built)) assert.equal(unpacked.length, built.length);
  else if (twins.has(built)) return assert.ok(twins.get(built) === unpacked);
  twins.set(built, unpacked);
  for (const [key, value] of Object.entries(built)) assertSameGraph(value, unpacked[key], twins);
}

Deno.test("packed syntax unpacks to the same graph of objects", async () => {
  const files = [csharp, go, python, rust, typescript].flatMap(Object.values).flatMap(Object.entries)
    .filter(([path]) => languageOf(path)?.names);
  assert.ok(files.length > 50);
  for (const [path, text] of files) {
    const built = await readSyntax(languageOf(path), text);
    assertSameGraph(built, unpackSyntax(packSyntax(built), path));
  }
});

const SHOP = {
  "urls.py": 'PREFIX = "/v1"\nAPI_TOKEN = "Zq07xK9vLm2Pw"\n',
  "cart.py": "class Cart:\n    def total(self): pass\n",
  "app.py": `from fastapi import FastAPI
from cart import Cart
from urls import PREFIX
app = FastAPI()
@app.get(PREFIX + "/total")
def total(cart: Cart):
    return cart.total()
`,
};

const answersOf = async (tools) => [
  await tools.json("find_symbol", { name: "Cart.total" }),
  await tools.json("get_snapshot", { section: "routes" }),
];

/** Lists the files that are read from now on. */
async function watchReads(tools) {
  const { source } = await tools.workspace(), readListed = source.readListed.bind(source), paths = [];
  source.readListed = (file, signal) => (paths.push(file.path), readListed(file, signal));
  return paths;
}

Deno.test("a new process takes syntax from the cache, and that holds no secret", async () => {
  using repo = Scratch.repo(SHOP);
  await using tools = new Harness(repo);
  await tools.state();
  await tools.workspaces.fillSyntax();
  await tools.restart();
  const { files } = await tools.state(), reads = await watchReads(tools);
  const syntaxes = await (await tools.workspace()).syntaxes.read(files);
  assert.deepEqual(reads, []);
  const valueOf = (name) => syntaxes.at(-1).byName.get(name).declarations[0].value.parts;
  assert.deepEqual([valueOf("PREFIX"), valueOf("API_TOKEN")], [["/v1"], ["[masked]"]]);
});

Deno.test("after each edit and restart, stored names and routes equal a rebuild's", async () => {
  using repo = Scratch.repo(SHOP);
  await using tools = new Harness(repo);
  const seen = new Set();
  const edits = [
    {},
    { "urls.py": 'PREFIX = "/v2"\n' },
    { "app.py": `\n\n${SHOP["app.py"].replace("cart: Cart", "cart")}` },
    { "copy.py": SHOP["app.py"] },
    SHOP,
  ];
  for (const edit of edits) {
    repo.write(edit);
    await using rebuilt = new Harness(repo);
    const expected = await answersOf(rebuilt);
    seen.add(JSON.stringify(expected));
    assert.deepEqual(await answersOf(tools), expected);
    await tools.restart();
    assert.deepEqual(await answersOf(tools), expected);
  }
  assert.equal(seen.size, edits.length);
});

Deno.test("syntax is filled in after an answer, and never during one", async () => {
  using repo = Scratch.repo(SHOP);
  await using tools = new Harness(repo);
  await tools.state();
  const reads = await watchReads(tools);
  await tools.workspaces.answering(async () => {
    await Promise.race([tools.workspaces.fillSyntax(), setTimeout(300)]);
    assert.deepEqual(reads, []);
  });
  await tools.workspaces.fillSyntax();
  assert.deepEqual(reads, ["app.py", "cart.py", "urls.py"]);
});

Deno.test("a run that is cancelled leaves the shared threads to another", async () => {
  const textOf = (i) =>
    `def f${i}(): pass\n"""${"A line that makes the file worth a thread.\n".repeat(300)}"""`;
  using repo = new Scratch(
    Object.fromEntries(Array.from({ length: 60 }, (_, i) => [`m${100 + i}.py`, textOf(i)])),
  );
  await using tools = new Harness(repo);
  const { files } = await tools.state(),
    { syntaxes, source } = await tools.workspace(),
    cancel = new AbortController();
  const readListed = source.readListed.bind(source);
  source.readListed = (file, signal) => (file === files[29] && cancel.abort(), readListed(file, signal));
  const [, kept] = await Promise.all([
    assert.rejects(syntaxes.read(files.slice(0, 30), cancel.signal), { name: "AbortError" }),
    syntaxes.read(files.slice(30)),
  ]);
  const all = [...await syntaxes.read(files.slice(0, 30)), ...kept];
  assert.deepEqual(all.map(({ declarations }) => declarations[0].name), files.map((_, i) => `f${i}`));
  assert.deepEqual(syntaxes.problems, []);
});

const DAMAGES = {
  "lacks its contents": (store, name) => store.delete(`${name}.keys`),
  "lacks its values": (store, name) => store.delete(name),
  "is cut short": async (store, name) => store.put(name, (await store.get(name)).slice(0, 40)),
};
for (const [damage, apply] of Object.entries(DAMAGES)) {
  Deno.test(`stored syntax that ${damage} is built again`, async () => {
    using repo = Scratch.repo(SHOP);
    await using tools = new Harness(repo);
    const expected = await answersOf(tools);
    await tools.restart();
    const store = await (await tools.workspace()).store();
    await apply(store, (await store.list("syntax/"))[0]);
    await tools.restart();
    assert.deepEqual(await answersOf(tools), expected);
  });
}

Deno.test("during long work on a name, a ping and another call are answered, and a cancel ends it", async () => {
  const classes = Array.from({ length: 20_000 }, (_, i) => `class Kind${i}(Base):\n    pass\n`);
  using repo = new Scratch({ "all.py": `class Base:\n    pass\n${classes.join("")}`, "small.py": "x = 1\n" });
  await using server = await connect({ cwd: repo.root });
  await server.call("refresh_cache");
  const cancel = new AbortController();
  let isAnswered = false;
  const long = server.call("find_symbol", { name: "Base" }, { signal: cancel.signal }).then(() =>
    isAnswered = true
  );
  for (let i = 0; i < 3; i++) {
    await server.client.ping();
    assert.match((await server.call("project_get_file", { file_path: "small.py" })).text, /x = 1/);
  }
  assert.ok(!isAnswered);
  cancel.abort();
  await assert.rejects(long);
  assert.match((await server.call("find_symbol", { name: "x" })).text, /small\.py:1/);
});
