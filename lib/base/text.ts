import { countLeading } from "./collections.ts";

/** A last line counts whether or not it ends with a newline. */
export function countLines(text: string): number {
  return countOf("\n", text) + (text === "" || text.endsWith("\n") ? 0 : 1);
}

/** The line, counted from 1, that holds the character at `offset`. */
export function lineAt(text: string, offset: number): number {
  return 1 + countOf("\n", text.slice(0, offset));
}

/** Like `lineAt`, for many offsets of one text. */
export function lineFinder(text: string): (offset: number) => number {
  const ends: number[] = [];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) ends.push(at);
  return (offset) => 1 + countLeading(ends.length, (i) => ends[i] < offset);
}

export function countOf(character: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}

/** At most `length` characters, the last an ellipsis. A pair of surrogates is never split. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "") + "…";
}

/** A name in source of any language. It captures, so that a split keeps the names. */
export const SOURCE_NAME = /([\p{L}\p{N}_$]+)/gu;
