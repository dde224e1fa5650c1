import { parentPort } from "node:worker_threads";
import { messageOf } from "../model/errors.ts";
import { packFacts } from "../model/facts.ts";
import { limitGarbage } from "../model/garbage.ts";
import { extractFacts, isThreadSpent } from "./extract.ts";
import type { PostedJob } from "./extractor.ts";
import { SPENT } from "./pool.ts";

const pool = parentPort!;
// The pool pairs replies with jobs by order, so each job waits for the one before.
let queue = Promise.resolve();

pool.on("message", (job: PostedJob) => {
  queue = queue.then(async () => {
    const words = await extractFacts({ ...job, bytes: new Uint8Array(job.bytes) })
      .catch((error) =>
        packFacts({ content: "unread", problem: `could not be indexed: ${messageOf(error)}` })
      );
    pool.postMessage(words.buffer, [words.buffer]);
    if (isThreadSpent()) pool.postMessage(SPENT);
    limitGarbage();
  });
});
