import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { WorkerPool } from "../../lib/parse/pool.ts";
import { Scratch } from "../support/scratch.ts";

Deno.test("a spent worker is replaced, and its waiting jobs go to the new one", async () => {
  using scratch = new Scratch({
    "worker.js": `let isBroken = false;
      self.onmessage = ({ data }) => {
        self.postMessage(isBroken ? "wrong" : data);
        if (isBroken ||= data === "poison") self.postMessage(null);
      };`,
  });
  const pool = new WorkerPool(pathToFileURL(scratch.path("worker.js")), 1);
  const jobs = ["a", "poison", "b", "poison", "c"];
  assert.deepEqual(await Promise.all(jobs.map((job) => pool.run(job, 1))), jobs);
  pool.close();
  await assert.rejects(pool.run("late", 1), /stopped/);
});
