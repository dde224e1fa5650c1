import { messageOf } from "../model/errors.ts";
import { packFacts } from "../model/facts.ts";
import { extractFacts, type ExtractJob, isThreadSpent } from "./extract.ts";
import { SPENT } from "./pool.ts";

declare const self: {
  onmessage: (event: MessageEvent<ExtractJob>) => void;
  postMessage(words: Uint32Array | typeof SPENT, transfer?: ArrayBuffer[]): void;
};

// The pool pairs replies with jobs by order, so each job waits for the one before.
let queue = Promise.resolve();

self.onmessage = ({ data }) => {
  queue = queue.then(async () => {
    const words = await extractFacts(data)
      .catch((error) =>
        packFacts({ content: "unread", problem: `could not be indexed: ${messageOf(error)}` })
      );
    self.postMessage(words, [words.buffer]);
    if (isThreadSpent()) self.postMessage(SPENT);
  });
};
