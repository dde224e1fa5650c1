import { IS_STAGED, readTokenTable } from "../base/assets.ts";
import { lazy, remembered } from "../base/collections.ts";
import { packTokenTable, TokenTable } from "./token_table.ts";

export interface Tokenizer {
  count(text: string): number;
  /** Stops reading as soon as the answer is no. */
  fits(text: string, budget: number): boolean;
}

/** Merging is quadratic in the length of a piece, so an absurd one is counted in parts, generously. */
const LONGEST_PIECE = 400;
/** No piece runs across such a point, so the lines can be counted apart. */
const BETWEEN_LINES = /(?<=\n)(?= *[^\s/])/;
const LONGEST_REMEMBERED_LINE = 500;
/** No character takes more tokens than it has bytes. */
const MOST_TOKENS_PER_CHARACTER = 3;

/** o200k_base. Text such as `<|endoftext|>` is ordinary text here. */
export const loadTokenizer: () => Promise<Tokenizer> = lazy(async (): Promise<Tokenizer> => {
  const { O200K_TOKEN_SPLIT_REGEX } = await import("gpt-tokenizer/encodingParams/constants");
  const table = new TokenTable(IS_STAGED ? readTokenTable() : packTokenTable(readTokenTable()));
  const encoder = new TextEncoder();
  const countShortPiece = remembered((piece) => table.count(encoder.encode(piece)));

  function countPiece(piece: string): number {
    if (piece.length <= LONGEST_PIECE) return countShortPiece(piece);
    let count = 0;
    for (let at = 0; at < piece.length; at += LONGEST_PIECE) {
      count += countShortPiece(piece.slice(at, at + LONGEST_PIECE)) + 2;
    }
    return count;
  }

  const countText = (text: string) =>
    (text.match(O200K_TOKEN_SPLIT_REGEX) ?? []).reduce((sum: number, piece) => sum + countPiece(piece), 0);
  // One map has mostly the lines of the last.
  const countLine = remembered(countText);

  return {
    count: (text) =>
      (text.indexOf("\n") >= text.length - 1 ? [text] : text.split(BETWEEN_LINES)).reduce(
        (sum, line) => sum + (line.length > LONGEST_REMEMBERED_LINE ? countText : countLine)(line),
        0,
      ),
    fits(text, budget) {
      if (text.length * MOST_TOKENS_PER_CHARACTER <= budget) return true;
      let left = budget;
      for (const [piece] of text.matchAll(O200K_TOKEN_SPLIT_REGEX)) {
        if ((left -= countPiece(piece)) < 0) return false;
      }
      return true;
    },
  };
});
