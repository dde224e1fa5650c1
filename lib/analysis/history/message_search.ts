/** Matches words against commit messages. */
import { stemmer } from "stemmer";
import { STOP_WORDS } from "../../base/words.ts";
import type { Commit } from "../../model/history.ts";

export interface SearchWord {
  readonly word: string;
  /** What every form of the word starts with. */
  readonly root: string;
  readonly pattern: RegExp;
}

/** A shorter root starts too many other words. */
const SHORTEST_ROOT = 4;
const MOST_WORDS = 20;

export function searchWordsOf(query: string): SearchWord[] {
  const words = query.toLowerCase().match(/#\d+|[\p{L}\p{N}_]+(?:[./-][\p{L}\p{N}_]+)*/gu) ?? [];
  const telling = words.filter((word) => !STOP_WORDS.has(word));
  return [...new Set(telling.length > 0 ? telling : words)].slice(0, MOST_WORDS).map((word) => {
    let root = /^[a-z]+$/.test(word) ? stemmer(word) : word;
    while (!word.startsWith(root)) root = root.slice(0, -1);
    if (root.length < SHORTEST_ROOT - 1) root = word;
    const isShort = root.length < SHORTEST_ROOT && /^[a-z]+$/.test(root);
    const start = /^[a-z\d]/.test(root) ? "(?<![a-z\\d])" : "";
    const end = /\d$/.test(root) ? "(?!\\d)" : isShort ? `(?:${root.at(-1)}?(?:e?s|ed|ing))?(?![a-z])` : "";
    return {
      word,
      root,
      pattern: new RegExp(
        `(?:${start}${root.replaceAll(".", "\\.")}${end})|\\b${word.replaceAll(".", "\\.")}\\b`,
      ),
    };
  });
}

export interface MessageMatch {
  readonly commit: Commit;
  readonly message: string;
  /** The words that it lacks. */
  readonly lacks: readonly string[];
}

/**
 * The messages that have every word, and those that lack some but still match better than any of these. A word
 * weighs by how rare it is among `total` commits, and double in the subject. Ties go to the newest.
 * `withPartial` keeps every message that has any of the words.
 */
export function rankMessages(
  messages: ReadonlyMap<Commit, string>,
  words: readonly SearchWord[],
  total: number,
  withPartial = false,
): MessageMatch[] {
  const wordsIn = (text: string) => {
    const searched = `${text} ${text.replace(/([a-z])([A-Z])/g, "$1 $2")}`.toLowerCase();
    return words.filter(({ pattern }) => pattern.test(searched));
  };
  const found = Array.from(messages, ([commit, message]) => ({ commit, message, has: wordsIn(message) }))
    .filter(({ has }) => has.length > 0);
  const rarity = new Map(
    words.map((
      word,
    ) => [word, Math.log(1 + total / (found.filter(({ has }) => has.includes(word)).length || 1))]),
  );
  const weigh = (some: readonly SearchWord[]) => some.reduce((sum, word) => sum + rarity.get(word)!, 0);
  const scored = found.map((each) => ({
    ...each,
    score: weigh(each.has) + weigh(wordsIn(each.commit.subject)),
  }));
  const isWhole = ({ has }: typeof scored[number]) => has.length === words.length;
  const bestWhole = scored.filter(isWhole).reduce((best, { score }) => Math.max(best, score), 0);
  return scored.filter((each) => withPartial || isWhole(each) || each.score > bestWhole)
    .sort((a, b) =>
      +a.commit.isMerge - +b.commit.isMerge || b.score - a.score || a.commit.index - b.commit.index
    )
    .map(({ commit, message, has }) => ({
      commit,
      message,
      lacks: words.filter((word) => !has.includes(word)).map(({ word }) => word),
    }));
}
