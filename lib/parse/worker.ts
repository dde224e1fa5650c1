import { parentPort } from "node:worker_threads";
import { messageOf } from "../model/errors.ts";
import { packFacts } from "../model/facts.ts";
import { limitGarbage } from "../model/garbage.ts";
import { extractFacts, type ExtractJob, isThreadSpent } from "./extract.ts";
import { SPENT } from "./pool.ts";

const pool = parentPort!;
// The pool pairs replies with jobs by order, so each job waits for the one before.
let queue = Promise.resolve();

pool.on("message", (job: ExtractJob) => {
  queue = queue.then(async () => {
    const words = await extractFacts(job)
      .catch((error) =>
        packFacts({ content: "unread", problem: `could not be indexed: ${messageOf(error)}` })
      );
    pool.postMessage(words, [words.buffer]);
    if (isThreadSpent()) pool.postMessage(SPENT);
    limitGarbage();
  });
});
