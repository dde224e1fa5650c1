import { parentPort } from "node:worker_threads";
import { limitGarbage } from "../../base/garbage.ts";
import { discard, type JobBatch, packResults, unpackJobs } from "./batch.ts";
import { hasThreadCrashed, type Parse, runJob } from "../extract.ts";
import { CRASHED } from "./pool.ts";

const pool = parentPort!;
// The pool pairs replies with batches by order, so each batch waits for the one before.
let queue = Promise.resolve();

pool.on("message", (batch: JobBatch) => {
  queue = queue.then(async () => {
    const results: Parse[] = [];
    for (const job of unpackJobs(batch)) {
      if (hasThreadCrashed()) break;
      results.push(await runJob(job));
    }
    discard(batch);
    const packed = packResults(results);
    pool.postMessage(packed, [packed.buffer]);
    if (hasThreadCrashed()) pool.postMessage(CRASHED);
    limitGarbage();
  });
});
