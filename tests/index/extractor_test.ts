import assert from "node:assert/strict";
import { packResults, unpackResults } from "../../lib/index/threads/batch.ts";
import { Extractor } from "../../lib/index/extractor.ts";
import { ParsedFile } from "../../lib/index/parsed_file.ts";
import { WorkerPool } from "../../lib/index/threads/pool.ts";

const PADDING = `# ${"x ".repeat(40)}\n`.repeat(300);

/** The name of each file's definition, or its problem. There is enough to start workers. */
async function extractAll(count: number) {
  using extractor = new Extractor(count * PADDING.length, new AbortController().signal);
  const found = [];
  for (let i = 0; i < count; i++) {
    const [languageId, code] = i % 10 === 9
      ? ["ruby", `def f${i}\nend\n`]
      : ["python", `def f${i}(): pass\n`];
    // A view into a larger buffer, as an archive gives.
    const bytes = new TextEncoder().encode(`!${code}${PADDING}`).subarray(1);
    await extractor.add(
      { bytes, languageId, isManifest: false },
      ({ words }) => {
        const parsed = new ParsedFile(words);
        found[i] = parsed.problem ?? parsed.definitions[0].name;
      },
    );
  }
  await extractor.finish();
  return found;
}

async function withRun(replacement, work) {
  const { run } = WorkerPool.prototype;
  WorkerPool.prototype.run = function (...args) {
    return replacement(run.apply(this, args));
  };
  try {
    return await work();
  } finally {
    WorkerPool.prototype.run = run;
  }
}

Deno.test("every file gets its own facts, also when workers answer only a part of each batch", async () => {
  const expected = Array.from({ length: 50 }, (_, i) => `f${i}`);
  assert.deepEqual(await extractAll(50), expected);
  let cuts = 0;
  const firstOnly = async (reply) => {
    const results = unpackResults(await reply);
    cuts += +(results.length > 1);
    return packResults(results.slice(0, 1));
  };
  assert.deepEqual(await withRun(firstOnly, () => extractAll(50)), expected);
  assert.ok(cuts > 0);
});

Deno.test("when the workers fail, each file says so", async () => {
  const failing = (reply) => reply.then(() => Promise.reject(new Error("out of memory")));
  const found = await withRun(failing, () => extractAll(50));
  assert.deepEqual(found, Array(50).fill("could not be indexed: out of memory"));
});
