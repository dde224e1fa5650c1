/** Which entries of the memory bear on a task, a set of files or a new claim. */
import { addTo, memoize } from "../base/collections.ts";
import type { Decision, Fact, Gotcha } from "../model/memory.ts";
import { fileNameOf, folderOf, isWithin } from "../base/paths.ts";
import { termsOfText } from "../base/words.ts";
import { inverseFrequency, saturate } from "./rank/bm25.ts";

export type MemoryEntry = Fact | Decision | Gotcha;

export interface Interest {
  readonly task?: string;
  /** Files or folders. */
  readonly paths?: readonly string[];
}

const TYPICAL_TERMS = 30;
const PATH_SCORES = { cited: 20, named: 8, sameFolder: 1.5 };

function textOf(entry: MemoryEntry): string {
  if ("note" in entry) return entry.note;
  if ("title" in entry) return `${entry.title} ${entry.title} ${entry.body}`;
  return [entry.claim, ...entry.tags, entry.evidence.file, entry.anchor?.symbol].join(" ");
}

const termsOf = memoize((entry: MemoryEntry) => {
  const terms = termsOfText(textOf(entry));
  const counts = new Map<string, number>();
  for (const term of terms) addTo(counts, term);
  return { counts, length: terms.length };
});

function pathScore(
  entry: MemoryEntry,
  paths: readonly string[],
  fileOf: (fact: Fact) => string | undefined,
): number {
  const file = "claim" in entry ? fileOf(entry) : undefined;
  if (file !== undefined && paths.some((path) => isWithin(file, path))) return PATH_SCORES.cited;
  const words = "claim" in entry ? entry.claim : textOf(entry);
  if (paths.some((path) => mentions(words, path))) return PATH_SCORES.named;
  return file !== undefined && paths.some((path) => folderOf(path) === folderOf(file))
    ? PATH_SCORES.sameFolder
    : 0;
}

/** Whether the text names the file. A bare folder name is too often an ordinary word. */
export function mentions(text: string, path: string): boolean {
  const name = fileNameOf(path).includes(".") ? fileNameOf(path) : path.includes("/") ? path : `${path}/`;
  for (let at = text.indexOf(name); at >= 0 && path !== ""; at = text.indexOf(name, at + 1)) {
    const isWhole = !/[\w-]/.test(text[at - 1] ?? "") &&
      (name.endsWith("/") || !/\w/.test(text[at + name.length] ?? ""));
    // `a/models.py` is not `b/models.py`.
    const written = /[\w./-]*$/.exec(text.slice(Math.max(0, at - 200), at))![0].replace(/^\.*\//, "") +
      name.replace(/\/$/, "");
    if (isWhole && (`/${path}`.endsWith(`/${written}`) || written.endsWith(`/${path}`))) return true;
  }
  return false;
}

/** A score for each entry: 0 when nothing connects it to the interest. */
export function scoreEntries(
  entries: readonly MemoryEntry[],
  { task = "", paths = [] }: Interest,
  fileOf: (fact: Fact) => string | undefined = (fact) => fact.evidence.file,
): number[] {
  const scores = entries.map((entry) => paths.length > 0 ? pathScore(entry, paths, fileOf) : 0);
  const documents = task ? entries.map(termsOf) : [];
  for (const term of new Set(termsOfText(task))) {
    const rarity = inverseFrequency(
      documents.length,
      documents.reduce((sum, { counts }) => sum + +counts.has(term), 0),
    );
    documents.forEach(({ counts, length }, i) =>
      scores[i] += rarity * saturate(counts.get(term) ?? 0, length / TYPICAL_TERMS)
    );
  }
  return scores;
}

/** The most relevant first, then the newest. With `onlyRelevant`, the unconnected are left out. */
export function byRelevance<T extends MemoryEntry>(
  entries: readonly T[],
  interest: Interest,
  { onlyRelevant = false, fileOf }: { onlyRelevant?: boolean; fileOf?: (fact: Fact) => string | undefined } =
    {},
): T[] {
  const scores = scoreEntries(entries, interest, fileOf);
  return [...entries.keys()].filter((i) => !onlyRelevant || scores[i] > 0).sort((a, b) =>
    scores[b] - scores[a] || b - a
  )
    .map((i) => entries[i]);
}

const NEAR_DUPLICATE = 0.7;
const claimTerms = memoize(({ claim }: Pick<Fact, "claim">): ReadonlySet<string> =>
  new Set(termsOfText(claim))
);

/** The earlier fact that says most nearly the same, by the share of words in common. */
export function nearDuplicate(facts: readonly Fact[], claim: string): Fact | undefined {
  const terms = claimTerms({ claim });
  let best: Fact | undefined;
  let bestShare = 0;
  for (const fact of facts) {
    const others = claimTerms(fact);
    let shared = 0;
    for (const term of terms) shared += +others.has(term);
    const share = fact.claim === claim ? 1 : shared / (terms.size + others.size - shared);
    if (share >= NEAR_DUPLICATE && share > bestShare) [best, bestShare] = [fact, share];
  }
  return best;
}
