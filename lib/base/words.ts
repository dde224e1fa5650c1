/** Turns names and prose into the numbers that the index stores. */
import { stemmer } from "stemmer";
import { remembered } from "./collections.ts";

export const HASH_SEED = 0x811c9dc5;

export function hashStep(hash: number, code: number): number {
  return Math.imul(hash ^ code, 0x01000193);
}

export function hashEnd(hash: number): number {
  return (hash ^ (hash >>> 15)) & 0x7fffffff;
}

/**
 * A 31-bit hash. Names are indexed by it, so a cached file needs no decoding and no shared string table.
 * Two names may collide: whoever cites a line checks its text.
 */
export function hashName(name: string): number {
  let hash = HASH_SEED;
  for (let i = 0; i < name.length; i++) hash = hashStep(hash, name.charCodeAt(i));
  return hashEnd(hash);
}

export const STOP_WORDS: ReadonlySet<string> = new Set(
  ("a an and are as at be been but by can could did do does for from had has have how i if in into is it its " +
    "may my no not of on or our should so than that the their them then there these they this those to us " +
    "was we were what when where which while who why will with would you your " +
    "const def else elif final fn func let private protected pub public return self static var void")
    .split(" "),
);

const WORD = /\p{Lu}+s?(?!\p{Ll})\d*|\p{Lu}?\p{Ll}+\d*|\p{Lo}+|\d+/gu;
/** The same rule, several times as fast. */
const ASCII_WORD = /[A-Z]+s?(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+/g;
const NON_ASCII = /[^ -~]/;
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const LONGEST_NAME = 80;

/** `parseHTTPHeader_v2` gives `parse`, `http`, `header`, `v2`. */
export function splitName(name: string): string[] {
  const isAscii = !NON_ASCII.test(name);
  const words: string[] = [];
  for (const word of name.match(isAscii ? ASCII_WORD : WORD) ?? []) {
    if (isAscii || word.length <= 2 || !UNSPACED_SCRIPT.test(word)) words.push(word.toLowerCase());
    else for (let i = 0; i < word.length - 1; i++) words.push(word.slice(i, i + 2));
  }
  return words;
}

export function pascalCase(text: string): string {
  return (text.match(/[\p{L}\p{N}]+/gu) ?? []).map(([first, ...rest]) => first.toUpperCase() + rest.join(""))
    .join("");
}

const stemOf = remembered(stemmer);

/** The search terms of one name: its stemmed words and, for a compound, the whole as one more word. */
export function workOutTerms(name: string): readonly string[] {
  const words = splitName(name.slice(0, LONGEST_NAME));
  const terms: string[] = [];
  for (const word of words) if (word.length > 1 && !STOP_WORDS.has(word)) terms.push(stemOf(word));
  if (words.length > 1) terms.push(stemmer(words.join("")));
  return terms;
}

export const termsOfName = remembered(workOutTerms);

/** The one term that stands for a whole name, however it is spelt. */
export function wholeTermOf(name: string): string {
  return termsOfName(name).at(-1) ?? name;
}

export function namesIn(text: string): string[] {
  return text.match(NON_ASCII.test(text) ? /[\p{L}\p{N}_]+/gu : /\w+/g) ?? [];
}

export function termsOfText(text: string): string[] {
  const terms: string[] = [];
  for (const name of namesIn(text)) for (const term of termsOfName(name)) terms.push(term);
  return terms;
}
