/** What the index's bags of words cannot see: the task's phrases, lines and literals in a unit's text. */

import { addTo, append, remembered } from "../../base/collections.ts";
import { termsOfName } from "../../base/words.ts";
import type { Task } from "./task.ts";

export interface Wording {
  /** Each is a sum over what is shared, in which a thing that many units have counts less. */
  readonly pairs: number;
  readonly titlePairs: number;
  readonly triples: number;
  readonly lines: number;
  readonly literals: number;

  /** The rarest line, phrase or literal, as evidence. */
  readonly quote?: string;
}

const WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
const LINE_PREFIX = /^\s*(?:>>>|\.\.\.|-*> ?\d*|[-+]|\d+)?\s*/;
const LITERAL = /(["'`])([\w:./-]{4,40})\1|(?<![\w-])-{0,2}([a-z]\w*(?:-[a-z]\w*)+)/g;
const SHORTEST_LINE = 16;
const LONGEST_TEXT = 12_000;

const stemOf = (word: string) => termsOfName(word)[0] ?? word.toLowerCase();
/** Its first two letters, in either case. */
const initialsOf = (word: string) => (word.charCodeAt(0) | 32) << 8 | word.charCodeAt(1) | 32;
const isTelling = (word: string) => termsOfName(word).length > 0;

/** Finds the runs of two and three words that a text shares with the task. */
function phraseFinder(task: string, title: string) {
  const words = task.match(WORD)?.map(stemOf) ?? [],
    titleLength = title.match(WORD)?.length ?? 0;
  // Most words of a text are not the task's, and a number says so at one look.
  const numbers = new Map(words.map((word, i) => [word, i]));
  const initials = new Set(words.map(initialsOf)),
    numberOfWord = remembered((word) => numbers.get(stemOf(word)) ?? -1);
  const numberOf = (word: string) => initials.has(initialsOf(word)) ? numberOfWord(word) : -1;
  const asked = words.map((word) => numbers.get(word)!), starts = new Map<number, number[]>();
  const keyOf = (first: number, second: number) => first * words.length + second;
  for (let at = 0; at < words.length - 1; at++) append(starts, keyOf(asked[at], asked[at + 1]), at);
  const phraseAt = (at: number, length: number) => words.slice(at, at + length).join(" ");

  return (text: string) => {
    const own = text.match(WORD)?.map(numberOf) ?? [];
    const shared = { pairs: new Set<string>(), titlePairs: new Set<string>(), triples: new Set<string>() };
    for (let i = 0; i < own.length - 1; i++) {
      if (own[i] < 0 || own[i + 1] < 0) continue;
      for (const at of starts.get(keyOf(own[i], own[i + 1])) ?? []) {
        if (i + 2 < own.length && own[i + 2] === asked[at + 2]) shared.triples.add(phraseAt(at, 3));
        if (!isTelling(words[at]) || !isTelling(words[at + 1])) continue;
        shared[at < titleLength - 1 ? "titlePairs" : "pairs"].add(phraseAt(at, 2));
      }
    }
    return shared;
  };
}

/** For each text. */
export function wordingsOf({ title, body }: Task, texts: readonly string[]): Wording[] {
  const whole = `${title}\n${body}`, phrasesIn = phraseFinder(whole, title);
  const lines = new Set(
    body.split("\n").map((line) => line.replace(LINE_PREFIX, "").trim()).filter(({ length }) =>
      length >= SHORTEST_LINE
    ),
  );
  const literals = [...new Set(Array.from(whole.matchAll(LITERAL), (match) => match[2] ?? match[3]))].slice(
    0,
    30,
  );

  const found = texts.map((full) => {
    const text = full.slice(0, LONGEST_TEXT);
    return {
      ...phrasesIn(text),
      lines: new Set(
        lines.size === 0 ? [] : text.split("\n").map((line) => line.trim()).filter((line) => lines.has(line)),
      ),
      literals: new Set(
        literals.filter((literal) => ["'", '"', "-"].some((mark) => text.includes(mark + literal))),
      ),
    };
  });

  const holders = new Map<string, number>();
  for (const sets of found) {
    for (const set of Object.values(sets)) for (const each of set) addTo(holders, each);
  }
  const sumOf = (set: ReadonlySet<string>) =>
    set.values().reduce((sum, each) => sum + 1 / Math.sqrt(holders.get(each)!), 0);
  return found.map(({ pairs, titlePairs, triples, lines, literals }) => ({
    pairs: sumOf(pairs),
    titlePairs: sumOf(titlePairs),
    triples: sumOf(triples),
    lines: sumOf(lines),
    literals: sumOf(literals),
    quote: [...lines, ...literals].filter((each) => holders.get(each)! <= 3)[0],
  }));
}
