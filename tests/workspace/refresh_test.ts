import assert from "node:assert/strict";
import { openLocalSource } from "../../lib/source/local_source.ts";
import { Indexer } from "../../lib/workspace/indexer.ts";
import { Workspace } from "../../lib/workspace/workspace.ts";
import { Harness } from "../support/harness.ts";
import { Scratch } from "../support/scratch.ts";
import { manyModules, SHOP } from "../support/shop.ts";

const stats = async (tools: Harness) => (await tools.json("get_repo_map")).stats;

Deno.test("only changed content is parsed again, in this process and the next", async () => {
  using repo = Scratch.repo({
    "a.py": "def a(): pass\n",
    "b.py": "def b(): pass\n",
    "c.py": "def c(): pass\n",
  });
  await using tools = new Harness(repo);
  assert.partialDeepStrictEqual(await stats(tools), { files: 3, files_parsed_now: 3, cache_hit_ratio: 0 });
  assert.partialDeepStrictEqual(await stats(tools), {
    files_parsed_now: 0,
    files_from_cache: 3,
    cache_hit_ratio: 1,
  });

  await tools.restart();
  repo.write({ "a.py": "def z(): pass\n" });
  Deno.renameSync(repo.path("b.py"), repo.path("moved.py"));
  Deno.removeSync(repo.path("c.py"));
  assert.partialDeepStrictEqual(await stats(tools), {
    files_parsed_now: 1,
    files_from_cache: 1,
    moved: 1,
    deleted: 1,
  });
  assert.partialDeepStrictEqual(await tools.json("refresh_cache"), { reparsed: 0, invalidated: 0 });
  assert.partialDeepStrictEqual(await tools.json("refresh_cache", { full: true }), {
    reparsed: 2,
    invalidated: 2,
  });
  assert.equal(repo.git("status", "--porcelain", "--ignored").includes("!!"), false);
});

Deno.test("an edit with the same size and timestamp is seen", async () => {
  using repo = new Scratch();
  await using tools = new Harness(repo);
  for (let i = 10; i < 30; i++) {
    repo.write({ "a.py": `def name${i}(): pass\n` });
    Deno.utimeSync(repo.path("a.py"), 1e9, 1e9);
    assert.match(await tools.map(), new RegExp(`name${i}`));
  }
});

Deno.test("a damaged cache is rebuilt, and says so", async () => {
  using repo = new Scratch(SHOP);
  await using tools = new Harness(repo);
  const map = await tools.map();
  await tools.restart();
  const [folder] = Deno.readDirSync(tools.cache.root);
  for (const { name } of Deno.readDirSync(tools.cache.path(folder.name))) {
    tools.cache.write({ [`${folder.name}/${name}`]: "garbage".repeat(2000) });
  }
  const answer = await tools.json("get_repo_map");
  assert.equal(answer.repo_map, map);
  assert.match(answer.warnings.join(), /cache was damaged/);
});

Deno.test("workers give the same facts as the main thread", async () => {
  const files = manyModules(100, 100);
  using large = new Scratch(files);
  using small = new Scratch({ "app/part7.py": files["app/part7.py"] });
  await using pooled = new Harness(large);
  await using inline = new Harness(small);
  const state = await pooled.state();
  assert.deepEqual(state.problems, []);
  assert.deepEqual(
    state.files[state.indexOf("app/part7.py")].parsed.words,
    (await inline.state()).files[0].parsed.words,
  );
});

/** A workspace whose reads can be held back and counted. */
async function watched(repo: Scratch, cache: Scratch) {
  const source = await openLocalSource(repo.root);
  const seen = {
    lists: 0,
    reads: 0,
    reached: Promise.withResolvers<void>(),
    gate: Promise.withResolvers<void>(),
  };
  const [list, read] = [source.list.bind(source), source.readListed.bind(source)];
  source.list = (signal) => (seen.lists++, list(signal));
  source.readListed = async (file, signal) => {
    if (++seen.reads === 2) await (seen.reached.resolve(), seen.gate.promise);
    return read(file, signal);
  };
  const workspace = new Workspace(source, cache.root);
  return { workspace, seen, [Symbol.asyncDispose]: () => (seen.gate.resolve(), workspace.close()) };
}

Deno.test("concurrent calls share a refresh, but not one that began before them", async () => {
  using repo = new Scratch(SHOP), cache = new Scratch();
  await using opened = await watched(repo, cache);
  const { workspace, seen } = opened;
  const early = [workspace.refresh(), workspace.refresh()];
  await seen.reached.promise;
  repo.write({ "late.py": "def late(): pass\n" });
  const late = [workspace.refresh(), workspace.refresh(), workspace.refresh()];
  seen.gate.resolve();
  const hasLate = async (refresh) => (await refresh).state.indexOf("late.py") >= 0;
  assert.deepEqual(await Promise.all([...early, ...late].map(hasLate)), [false, false, true, true, true]);
  assert.equal(seen.lists, 2);
});

Deno.test("cancelling stops the work, unless another call still wants it", async () => {
  for (const isShared of [false, true]) {
    using repo = new Scratch(SHOP), cache = new Scratch();
    await using opened = await watched(repo, cache);
    const { workspace, seen } = opened;
    const controller = new AbortController();
    const cancelled = workspace.refresh({ signal: controller.signal });
    const other = isShared ? workspace.refresh() : undefined;
    await seen.reached.promise;
    controller.abort();
    await assert.rejects(cancelled, { name: "AbortError" });
    seen.gate.resolve();
    await (other ?? new Promise((resume) => setTimeout(resume, 50)));
    assert.equal(seen.reads, isShared ? Object.keys(SHOP).length : 2);
  }
});

Deno.test("a call that cannot wait gets what is ready, and indexing goes on", async () => {
  using repo = new Scratch(SHOP), cache = new Scratch();
  await using opened = await watched(repo, cache);
  const { workspace, seen } = opened;
  const controller = new AbortController();
  const { state } = await workspace.refresh({ waitMs: 1, signal: controller.signal });
  assert.ok(state.pending > 0);
  controller.abort();
  const finished = Promise.withResolvers<void>();
  const next = workspace.refresh({ onProgress: (done, total) => done === total && finished.resolve() });
  seen.gate.resolve();
  await finished.promise;
  assert.equal((await next).parsed.size, 0);
});

Deno.test("a partial map says that it is partial", async () => {
  using repo = Scratch.repo(manyModules(100, 100));
  await using tools = new Harness(repo, { indexWaitMs: 0 });
  assert.match(
    (await tools.json("get_repo_map")).warnings.join(),
    /History is still being read.*Indexing is still running/,
  );
  await tools.json("refresh_cache");
  assert.equal((await tools.state()).graph.symbols.file.length, 10_000);
});

Deno.test("an index that is about to end is waited for, but not for ever", async () => {
  const { remainingMs } = Indexer.prototype;
  try {
    for (const isStuck of [false, true]) {
      using repo = new Scratch(SHOP), cache = new Scratch();
      await using opened = await watched(repo, cache);
      // Asked once the wait is over. One estimate holds however slow the machine is; the other is wrong.
      Indexer.prototype.remainingMs = () => isStuck ? 0 : (opened.seen.gate.resolve(), -Infinity);
      const { state } = await opened.workspace.refresh({ waitMs: 40 });
      assert.equal(state.pending > 0, isStuck);
    }
  } finally {
    Indexer.prototype.remainingMs = remainingMs;
  }
});
