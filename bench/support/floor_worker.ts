import { parentPort } from "node:worker_threads";
import { languageById } from "../../lib/languages/mod.ts";
import { bareParse } from "../../lib/index/syntax/tagger.ts";

let queue = Promise.resolve();

parentPort!.on("message", ({ path, languageId }: { path: string; languageId: string }) => {
  queue = queue.then(async () => {
    await bareParse(languageById(languageId)!, Deno.readTextFileSync(path));
    parentPort!.postMessage(true);
  });
});
