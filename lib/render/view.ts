import { advise } from "../base/advice.ts";
import type { Tokenizer } from "./tokens.ts";

/** How much of a result to show. */
export interface View {
  readonly budget: number;
  /** How many items of each paged list to skip. */
  readonly offset: number;
  readonly tokenizer: Tokenizer;
}

interface Search {
  /** Where the answer is likely to be. */
  readonly guess?: number;
  /** The share by which the answer may fall short, to save slow trials. */
  readonly slack?: number;
}

/** The largest whole number in `low..high` that passes, given that all below it do; else `low - 1`. */
export function largestPassing(
  low: number,
  high: number,
  passes: (value: number) => boolean,
  { guess = low + 15, slack = 0 }: Search = {},
): number {
  let good = low - 1, bad = high + 1;
  let trial = Math.max(low, Math.min(high, Math.floor(guess) || 0));
  // Gallop from the guess: the answer is usually far below `high`, and large trials are the slow ones.
  for (
    let step = Math.floor(trial * slack) || 16;
    bad - good > Math.max(1, bad > high ? 0 : bad * slack);
    step *= 4
  ) {
    if (passes(trial)) good = trial;
    else bad = trial;
    const middle = Math.floor((good + bad) / 2);
    trial = bad > high ? Math.min(high, good + step) : good < low ? Math.max(middle, bad - step) : middle;
  }
  return good;
}

/** The last resort for text that is over its budget. */
export function clipToBudget(text: string, { budget, tokenizer }: View): string {
  if (tokenizer.fits(text, budget)) return text;
  const note =
    [advise("\n… cut: raise token_budget"), "…"].find((each) => tokenizer.fits(each, budget / 2)) ?? "";
  const cut = (length: number) => text.slice(0, length).toWellFormed() + note;
  return cut(Math.max(0, largestPassing(0, text.length, (length) => tokenizer.fits(cut(length), budget))));
}

/** What a renderer gets besides the result. */
export interface AnswerView extends View {
  /** A JSON renderer must carry these. In Markdown they are added for it, and `budget` allows for them. */
  readonly warnings: readonly string[];
}
