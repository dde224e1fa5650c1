import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/client";
import { openBlobStore } from "../../../lib/cache/mod.ts";
import { Scratch } from "../../support/scratch.ts";
import { connect } from "../../support/server.ts";
import { manyModules } from "../../support/shop.ts";

const FILES = 600;

Deno.test("a first index lets other calls through, and a process killed halfway resumes from what it stored", async () => {
  using repo = new Scratch(manyModules(FILES, 100)), cache = new Scratch();
  const launch = { cwd: repo.root, env: { REPOMAP_CACHE_DIR: cache.root } };
  const client = new Client({ name: "test", version: "1" });
  await using first = await connect(launch, ["serve"], client);
  const started = Promise.withResolvers<void>();
  let isDone = false;
  const indexing = first.call("refresh_cache", {}, { timeout: 600_000, onprogress: () => started.resolve() })
    .then(() => isDone = true, () => {});
  await started.promise;
  assert.match((await first.call("hello")).text, /is running/);
  assert.match(
    (await first.call("project_get_file", { file_path: "app/part1.py", lines: "1" })).text,
    /from app\.part0/,
  );
  assert.equal(isDone, false);

  const store = await openBlobStore(repo.root, { root: cache.root, lockTimeoutMs: 60_000 });
  while (!isDone && (await store.list("facts/")).length < 2) {
    await new Promise((resume) => setTimeout(resume, 20));
  }
  Deno.kill(client.transport.pid, "SIGKILL");
  await Promise.all([indexing, store.close()]);

  await using second = await connect(launch);
  const { reparsed } = JSON.parse((await second.call("refresh_cache", {}, { timeout: 600_000 })).text);
  assert.ok(reparsed > 0 && reparsed < FILES, `${reparsed}`);
});
