import { searchWordsOf } from "../history/message_search.ts";
import { tellingWordsIn } from "./mention.ts";

/** The items that have a telling word of the question, those with the most and rarest first. */
export function bestByWords<T>(items: readonly T[], question: string, textOf: (item: T) => string): T[] {
  const texts = items.map((item) => textOf(item).toLowerCase()), scores = items.map(() => 0);
  for (const { pattern } of searchWordsOf(tellingWordsIn(question).join(" "))) {
    const holders = [...texts.keys()].filter((i) => pattern.test(texts[i]));
    for (const i of holders) scores[i] += Math.log(1 + items.length / holders.length);
  }
  return [...items.keys()].filter((i) => scores[i] > 0).sort((a, b) => scores[b] - scores[a]).map((i) =>
    items[i]
  );
}
