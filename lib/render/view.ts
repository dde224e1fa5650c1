import type { Tokenizer } from "./tokens.ts";

/** How much of a result to show. */
export interface View {
  readonly budget: number;
  /** How many items of each paged list to skip. */
  readonly offset: number;
  readonly tokenizer: Tokenizer;
}

/** The largest whole number in `low..high` that passes, given that all below it do; else `low - 1`. */
export function largestPassing(low: number, high: number, passes: (value: number) => boolean): number {
  // Gallop first: the answer is usually far below `high`, and large trials are the slow ones.
  let good = low - 1;
  let bad = high + 1;
  for (let step = 16; good < high && bad > high; step *= 4) {
    const trial = Math.min(good + step, high);
    if (passes(trial)) good = trial;
    else bad = trial;
  }
  while (bad - good > 1) {
    const middle = Math.floor((good + bad) / 2);
    if (passes(middle)) good = middle;
    else bad = middle;
  }
  return good;
}

/** The last resort for text that is over its budget. */
export function clipToBudget(text: string, { budget, tokenizer }: View): string {
  if (tokenizer.fits(text, budget)) return text;
  const note = ["\n… cut: raise token_budget", "…"].find((each) => tokenizer.fits(each, budget / 2)) ?? "";
  const cut = (length: number) => text.slice(0, length).toWellFormed() + note;
  return cut(Math.max(0, largestPassing(0, text.length, (length) => tokenizer.fits(cut(length), budget))));
}

/** What a renderer gets besides the result. */
export interface AnswerView extends View {
  /** A JSON renderer must carry these. In Markdown they are added for it, and `budget` allows for them. */
  readonly warnings: readonly string[];
}
