import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { WorkerPool } from "../../lib/index/threads/pool.ts";
import { Scratch } from "../support/scratch.ts";

Deno.test("a spent worker is replaced, and its waiting jobs go to the new one", async () => {
  using scratch = new Scratch({
    "worker.js": `import { parentPort } from "node:worker_threads";
      let isBroken = false;
      parentPort.on("message", (data) => {
        parentPort.postMessage(isBroken ? "wrong" : data);
        if (isBroken ||= data === "poison") parentPort.postMessage(null);
      });`,
  });
  const pool = new WorkerPool(pathToFileURL(scratch.path("worker.js")), 1);
  const jobs = ["a", "poison", "b", "poison", "c"];
  assert.deepEqual(await Promise.all(jobs.map((job) => pool.run(job, 1))), jobs);
  pool.close();
  await assert.rejects(pool.run("late", 1), /stopped/);
});

for (
  const [how, source, message] of [
    ["throws", `parentPort.on("message", () => { throw new Error("boom"); });`, /thread failed: .*boom/],
    ["ends itself", `parentPort.on("message", () => process.exit(3));`, /thread failed: it ended/],
  ]
) {
  Deno.test(`a worker that ${how} fails its jobs, and leaves none waiting`, async () => {
    using scratch = new Scratch({
      "worker.js": `import { parentPort } from "node:worker_threads"; ${source}`,
    });
    const pool = new WorkerPool(pathToFileURL(scratch.path("worker.js")), 1);
    await Promise.all(["a", "b"].map((job) => assert.rejects(pool.run(job, 1), message)));
    pool.close();
  });
}

Deno.test("jobs that need a set-up stay with one worker until another is worth setting up", async () => {
  using scratch = new Scratch({
    "worker.js": `import { parentPort, threadId } from "node:worker_threads";
      parentPort.on("message", () => parentPort.postMessage(threadId));`,
  });
  const pool = new WorkerPool(pathToFileURL(scratch.path("worker.js")), 2);
  const threadsFor = async (name, jobs) => {
    await pool.run("", 1, { name, cost: 10 });
    return new Set(await Promise.all(Array.from({ length: jobs }, () => pool.run("", 1, { name, cost: 10 }))))
      .size;
  };
  assert.deepEqual([await threadsFor("rare", 5), await threadsFor("common", 50)], [1, 2]);
  pool.close();
});
