import { languageById } from "../../lib/languages/mod.ts";
import { bareParse } from "../../lib/parse/tagger.ts";

declare const self: {
  onmessage: (event: MessageEvent<{ path: string; languageId: string }>) => void;
  postMessage(done: true): void;
};

let queue = Promise.resolve();

self.onmessage = ({ data: { path, languageId } }) => {
  queue = queue.then(async () => {
    await bareParse(languageById(languageId)!, Deno.readTextFileSync(path));
    self.postMessage(true);
  });
};
