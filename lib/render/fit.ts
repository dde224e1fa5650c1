import type { View } from "./view.ts";

export interface Trial {
  readonly text: string;
  /** How much of some other limit it uses, where 1 is all of it. */
  readonly load?: number;
}

const FULL_ENOUGH = 0.96;
const MOST_TRIALS = 14;
/** Hardly any text has more characters to a token, so a longer one need not be counted to be refused. */
const CHARACTERS_PER_TOKEN = 24;

/**
 * The drawing of nearly the largest amount in `0..most` that fits; undefined when none does. Counting tokens
 * is the slow part, so it aims by proportion from `guess`, and needs about three counts.
 */
export function fitAmount<T extends Trial>(
  { most, guess }: { readonly most: number; readonly guess: number },
  draw: (amount: number) => T,
  { budget, tokenizer }: View,
): T | undefined {
  const loadOf = ({ text, load = 0 }: Trial) => {
    const least = text.length / CHARACTERS_PER_TOKEN;
    const isCertain = text.length * 3 <= budget || least > budget;
    return Math.max(load, (isCertain ? Math.max(least, text.length / 4) : tokenizer.count(text)) / budget);
  };
  let best: T | undefined;
  let low = -1, high = most + 1;
  let amount = Math.max(0, Math.min(most, Math.floor(guess)));
  for (let trial = 1; trial <= MOST_TRIALS; trial++) {
    const drawn = draw(amount), load = loadOf(drawn);
    if (load <= 1) [best, low] = [drawn, amount];
    else high = amount;
    if (high - low <= Math.max(1, low / 100) && high <= most || low === most) return best;
    const aim = Math.min(most, Math.floor(Math.max(1, amount) * (1 + FULL_ENOUGH) / 2 / load));
    if (load <= 1 && load >= FULL_ENOUGH) {
      // The whole needs no note on what was cut, so it may fit where a little less barely does.
      if (high <= most || amount < most * 0.8) return best;
      amount = most;
    } else if (aim > low && aim < high && trial % 4 !== 0) amount = aim;
    else amount = high > most ? Math.min(most, 2 * low + 1) : Math.floor((low + high) / 2);
  }
  if (best) return best;
  const least = draw(0);
  return loadOf(least) <= 1 ? least : undefined;
}
