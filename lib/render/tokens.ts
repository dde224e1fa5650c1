import { lazy } from "../model/collections.ts";

export interface Tokenizer {
  count(text: string): number;
  /** Stops reading as soon as the answer is no. */
  fits(text: string, budget: number): boolean;
}

/** The tokenizer is quadratic in the length of one word, so an absurd word is counted in pieces. */
const ABSURD_RUN = /\p{L}{400}|[^\s\p{L}\p{N}]{400}|\s{400}/gu;
/** Text such as `<|endoftext|>` is ordinary text here. */
const PLAIN = { disallowedSpecial: new Set<string>() };

function* pieces(text: string): Generator<string> {
  let start = 0;
  if (text.length > 400) {
    for (const match of text.matchAll(ABSURD_RUN)) {
      yield text.slice(start, start = match.index + match[0].length);
    }
  }
  yield text.slice(start);
}

/** o200k_base. Its tables take a while to load, so the load starts with the first call that needs them. */
export const loadTokenizer: () => Promise<Tokenizer> = lazy(async (): Promise<Tokenizer> => {
  const { countTokens, isWithinTokenLimit } = await import("gpt-tokenizer/encoding/o200k_base");
  return {
    // One more for each cut, where the whole might have split differently.
    count: (text) => pieces(text).reduce((sum, piece) => sum + countTokens(piece, PLAIN) + 1, -1),
    fits(text, budget) {
      if (text.length * 3 <= budget) return true;
      let left = budget + 1;
      for (const piece of pieces(text)) {
        const used = isWithinTokenLimit(piece, left - 1, PLAIN);
        if (used === false || (left -= used + 1) < 0) return false;
      }
      return true;
    },
  };
});
