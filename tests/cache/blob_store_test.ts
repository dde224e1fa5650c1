import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { ChunkedBlobs } from "../../lib/cache/chunked_blobs.ts";
import { cacheFolder, cacheRoot, openBlobStore } from "../../lib/cache/mod.ts";
import { DATABASE_NAME } from "../../lib/cache/open_store.ts";
import { Scratch } from "../support/scratch.ts";
import { inChild, withoutPrivilege } from "../support/unprivileged.ts";

const KEY = "/projects/my app";
const open = (dir: Scratch, options = {}) => openBlobStore(KEY, { root: dir.root, ...options });
const databaseIn = (dir: Scratch) => join(cacheFolder(KEY, dir.root), DATABASE_NAME);
const random = (size: number) => new Uint8Array(randomBytes(size));
const openInChild = (dir: Scratch) =>
  `const store = await lib.openBlobStore("${KEY}", { root: "${dir.root}" });`;

async function fill(dir: Scratch, blobs: Record<string, Uint8Array>) {
  const store = await open(dir);
  for (const [name, bytes] of Object.entries(blobs)) store.put(name, bytes);
  await store.close();
  assert.deepEqual(store.problems(), []);
}

async function chunkCount(dir: Scratch) {
  using kv = await Deno.openKv(databaseIn(dir));
  return (await Array.fromAsync(kv.list({ prefix: ["chunk"] }))).length;
}

Deno.test("blobs of any size outlive the store, each in a buffer of its own", async () => {
  using dir = new Scratch();
  const blobs = { "a/0": random(0), "a/1": random(60_000), "a/2": random(60_001), b: random(2_000_000) };
  await fill(dir, blobs);
  const store = await open(dir);
  for (const [name, bytes] of Object.entries(blobs)) {
    const read = await store.get(name);
    assert.deepEqual(read, bytes);
    assert.equal(read?.buffer.byteLength, bytes.length);
  }
  assert.deepEqual(await store.list("a/"), ["a/0", "a/1", "a/2"]);
  assert.equal(await store.get("c"), undefined);
  await store.close();
});

Deno.test("queued changes are seen at once, and replaced chunks are removed", async () => {
  using dir = new Scratch();
  await fill(dir, { a: random(200_000), b: random(200_000) });
  const store = await open(dir);
  store.put("a", Uint8Array.of(9, 1).subarray(1));
  store.delete("b");
  for (let round = 0; round < 2; round++) {
    assert.deepEqual([await store.list(""), await store.get("b")], [["a"], undefined]);
    assert.deepEqual(new Uint8Array((await store.get("a"))!.buffer), Uint8Array.of(1));
    await store.flush();
  }
  await store.close();
  assert.equal(await chunkCount(dir), 1);
});

Deno.test("the chunks of an interrupted write are never read, and are swept later", async () => {
  using dir = new Scratch();
  await fill(dir, { a: Uint8Array.of(1) });
  const doomed = await Deno.openKv(databaseIn(dir));
  const interrupted = assert.rejects(new ChunkedBlobs(doomed).write("a", random(8_000_000)));
  while (!(await doomed.list({ prefix: ["chunk"] }, { reverse: true }).next()).value?.key[2]);
  doomed.close();
  await interrupted;
  const blobs = new ChunkedBlobs(await Deno.openKv(databaseIn(dir)));
  assert.deepEqual(await blobs.read("a"), Uint8Array.of(1));
  await blobs.sweep();
  assert.ok(await chunkCount(dir) > 1);
  await blobs.sweep(Date.now() + 3_600_000);
  blobs.close();
  assert.equal(await chunkCount(dir), 1);
});

const DAMAGE: Record<string, (file: string) => void> = {
  "a garbage file": (file) => Deno.writeFileSync(file, random(50_000)),
  "a truncated file": (file) => Deno.truncateSync(file, 30_000),
  "a corrupt page": (file) => Deno.writeFileSync(file, Deno.readFileSync(file).fill(0xaa, 8192, 40_960)),
  "a flipped byte in a value": (file) => {
    const bytes = Buffer.from(Deno.readFileSync(file));
    bytes[bytes.lastIndexOf(Buffer.alloc(1000, 7)) + 500] = 8;
    Deno.writeFileSync(file, bytes);
  },
  "a database with other tables": (file) => {
    const database = new DatabaseSync(file);
    database.exec("DROP TABLE kv");
    database.close();
  },
};

for (const [damage, inflict] of Object.entries(DAMAGE)) {
  Deno.test(`${damage} is named and rebuilt`, async () => {
    using dir = new Scratch();
    await inChild(
      "lib/cache/mod.ts",
      `${openInChild(dir)} store.put("a", new Uint8Array(200_000).fill(7)); await store.close();`,
    );
    // Everything moves from the write-ahead log into the file that is about to be damaged.
    const database = new DatabaseSync(databaseIn(dir));
    database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    database.close();
    inflict(databaseIn(dir));
    const store = await open(dir);
    assert.equal(await store.get("a"), undefined);
    assert.match(store.problems()[0].message, /damaged.*rebuilt/);
    store.put("a", Uint8Array.of(1));
    await store.close();
    const next = await open(dir);
    assert.deepEqual([await next.get("a"), next.problems()], [Uint8Array.of(1), []]);
    await next.close();
  });
}

Deno.test("a cache in an old layout is removed", async () => {
  using dir = new Scratch();
  const old = join(cacheFolder(KEY, dir.root), "cache-v0.sqlite3");
  await fill(dir, {});
  Deno.writeTextFileSync(old, "old");
  await fill(dir, { a: random(1) });
  assert.throws(() => Deno.statSync(old), Deno.errors.NotFound);
});

Deno.test("a lock, before or after opening, moves the store to memory and harms nothing", async () => {
  using dir = new Scratch();
  await fill(dir, { a: Uint8Array.of(1) });
  const early = await open(dir, { lockTimeoutMs: 100 });
  const holder = new DatabaseSync(databaseIn(dir));
  holder.exec("PRAGMA busy_timeout = 5000; BEGIN EXCLUSIVE");
  for (const store of [early, await open(dir, { lockTimeoutMs: 100 })]) {
    store.put("b", Uint8Array.of(2));
    await store.flush();
    assert.deepEqual(await store.get("b"), Uint8Array.of(2));
    assert.match(store.problems()[0].message, /not being kept.*lock/);
    await store.close();
  }
  holder.close();
  const later = await open(dir);
  assert.deepEqual(await later.list(""), ["a"]);
  await later.close();
});

Deno.test("a read-only cache folder moves the store to memory", async () => {
  using dir = new Scratch();
  Deno.chmodSync(dir.root, 0o500);
  const [bytes, problems] = await withoutPrivilege(
    dir.root,
    "lib/cache/mod.ts",
    `${openInChild(dir)} store.put("a", Uint8Array.of(1)); await store.close();
    return [[...await store.get("a")], store.problems()];`,
  );
  assert.deepEqual(bytes, [1]);
  assert.match(problems[0].message, /Permission denied.*REPOMAP_CACHE_DIR/);
});

Deno.test("processes that start together never see a mixture", async () => {
  using dir = new Scratch();
  const results = await Promise.all([1, 2, 3].map((id) =>
    inChild(
      "lib/cache/mod.ts",
      `const store = await lib.openBlobStore("${KEY}", { root: "${dir.root}", lockTimeoutMs: 30_000 });
      let mixtures = 0;
      for (let round = 0; round < 6; round++) {
        store.put("shared", new Uint8Array(1_000_000).fill(${id} * 10 + round));
        await store.flush();
        if ((await store.get("shared"))?.some((byte, _, all) => byte !== all[0])) mixtures++;
      }
      await store.close();
      return { mixtures, problems: store.problems() };`,
    )
  ));
  assert.deepEqual(results, Array(3).fill({ mixtures: 0, problems: [] }));
  assert.equal(await chunkCount(dir), 17);
});

Deno.test("each repository has a readable folder of its own, never inside it", async () => {
  using dir = new Scratch();
  await fill(dir, {});
  const folder = cacheFolder(KEY, dir.root);
  assert.match(folder, /my_app-[0-9a-f]{12}$/);
  assert.notEqual(folder, cacheFolder("/other/my app", dir.root));
  assert.equal(Deno.readTextFileSync(join(folder, "repository.txt")), `${KEY}\n`);
  const inside = await openBlobStore(dir.root, { root: dir.path("cache") });
  assert.match(inside.problems()[0].message, /inside the repository/);
  assert.throws(() => Deno.statSync(dir.path("cache")), Deno.errors.NotFound);
});

Deno.test("the cache root follows the environment and the platform", () => {
  const rootWith = (env: Record<string, string>, os = Deno.build.os) => cacheRoot((name) => env[name], os);
  assert.equal(rootWith({ REPOMAP_CACHE_DIR: "/c", XDG_CACHE_HOME: "/x" }), "/c");
  assert.equal(rootWith({ XDG_CACHE_HOME: "/x" }, "linux"), "/x/repolore");
  assert.equal(rootWith({ HOME: "/h" }, "linux"), "/h/.cache/repolore");
  assert.equal(rootWith({ HOME: "/h" }, "darwin"), "/h/Library/Caches/repolore");
  assert.equal(rootWith({ LOCALAPPDATA: "/l" }, "windows"), "/l/repolore");
});
