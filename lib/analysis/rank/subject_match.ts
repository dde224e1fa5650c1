/** How far a file, by its path and as a whole, is about what a few words ask for. */

import { memoize } from "../../base/collections.ts";
import { fileNameOf } from "../../base/paths.ts";
import { namesIn, splitName, STOP_WORDS, wholeTermOf } from "../../base/words.ts";
import { pathTraitsOf } from "./path_traits.ts";
import type { ParsedQuery } from "./query.ts";

const MOST_WORDS = 24;
const SHORTEST_PREFIX = 3;
const LONGEST_RUN = 4;

const wordsOf = memoize(({ task }: ParsedQuery) => {
  const all = splitName(task.title).slice(0, MOST_WORDS);
  const runs = all.flatMap((_, i) =>
    Array.from({ length: LONGEST_RUN }, (_, length) => all.slice(i, i + length + 1).join(""))
  );
  return {
    telling: [...new Set(all)].filter((word) => !STOP_WORDS.has(word)),
    /** Each word and each few in a row, run together. */
    runs: new Set(runs.map(wholeTermOf)),
    /** The names that are written as code is, run together. */
    written: new Set(
      namesIn(task.title).filter((name) => /[A-Z_]/.test(name) || name === task.title)
        .map((name) => splitName(name).join("")),
    ),
  };
});

/** 1 for the same word, and less where one is short for the other, as `auth` is. */
function likeness(a: string, b: string): number {
  if (wholeTermOf(a) === wholeTermOf(b)) return 1;
  const [short, long] = a.length < b.length ? [a, b] : [b, a];
  return short.length >= SHORTEST_PREFIX && (long.startsWith(short) || long.startsWith(wholeTermOf(short)))
    ? 0.5 + 0.5 * short.length / long.length
    : short.length > SHORTEST_PREFIX && long.includes(short)
    ? 0.5
    : 0;
}

const bestLikeness = (word: string, others: readonly string[]) =>
  others.reduce((best, other) => Math.max(best, likeness(word, other)), 0);

function nameWordsOf({ files }: ParsedQuery, file: number): string[] {
  const { path } = files[file], { isIndexFile, folder } = pathTraitsOf(files[file]);
  return splitName(fileNameOf(isIndexFile && folder ? folder : path).replace(/(?<=.)\..*/, ""));
}

/** The share of the question's words that are among some others. With `fading`, its first words count most. */
function shareAmong(parsedQuery: ParsedQuery, others: readonly string[], fading = 1): number {
  const { telling } = wordsOf(parsedQuery);
  const weights = telling.map((_, i) => fading ** i), total = weights.reduce((a, b) => a + b, 0);
  return telling.reduce((sum, word, i) => sum + weights[i] * bestLikeness(word, others), 0) / (total || 1);
}

export function nameCovered(parsedQuery: ParsedQuery, file: number): number {
  const { telling, runs } = wordsOf(parsedQuery), own = nameWordsOf(parsedQuery, file);
  return runs.has(wholeTermOf(own.join("")))
    ? 1
    : own.reduce((sum, word) => sum + bestLikeness(word, telling), 0) / (own.length || 1);
}

export const wordsInPath = (parsedQuery: ParsedQuery, file: number) =>
  shareAmong(parsedQuery, splitName(parsedQuery.files[file].path));

export const nameWritten = (parsedQuery: ParsedQuery, file: number) =>
  +wordsOf(parsedQuery).written.has(nameWordsOf(parsedQuery, file).join(""));
export const firstWordsInName = (parsedQuery: ParsedQuery, file: number) =>
  shareAmong(parsedQuery, nameWordsOf(parsedQuery, file), 0.6);

/** For each file, how like the question its path is. Most are ruled out by a glance at the name. */
export function filesNamedLike(parsedQuery: ParsedQuery): Float64Array {
  const { telling } = wordsOf(parsedQuery), starts = telling.map((word) => word.slice(0, SHORTEST_PREFIX));
  return Float64Array.from(parsedQuery.files, (each, file) => {
    const { twinKey } = pathTraitsOf(each);
    return starts.some((start) => twinKey.includes(start))
      ? nameCovered(parsedQuery, file) + wordsInPath(parsedQuery, file)
      : 0;
  });
}
