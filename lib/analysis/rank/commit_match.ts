import { append, memoize, topIndexes } from "../../base/collections.ts";
import type { Commit, History } from "../../model/history.ts";
import { hashName, termsOfText } from "../../base/words.ts";
import { BULK_FILES } from "../history/recency.ts";
import { inverseFrequency, saturate } from "./bm25.ts";
import type { Term } from "./task.ts";

const MOST_COMMITS = 20_000;
const TYPICAL_SUBJECT_TERMS = 7;

interface SubjectIndex {
  readonly commits: readonly Commit[];
  readonly lengths: readonly number[];
  /** Term to positions in `commits`. */
  readonly postings: ReadonlyMap<number, readonly number[]>;
}

/** The newest focused commits whose files still exist, by the words of their subjects. */
export const subjectIndexOf = memoize((history: History): SubjectIndex => {
  const commits = history.commits.values()
    .filter((commit) => history.sizeOf(commit) <= BULK_FILES && history.pathsOf(commit).length > 0)
    .take(MOST_COMMITS).toArray();
  const postings = new Map<number, number[]>();
  const lengths = commits.map(({ subject }, position) => {
    const terms = new Set(termsOfText(subject.slice(0, 200).replace(/#\d+/g, "")));
    for (const term of terms) append(postings, hashName(term), position);
    return terms.size;
  });
  return { commits, lengths, postings };
});

export interface SimilarCommit {
  readonly commit: Commit;
  /** 1 when its subject has every word of the task that any subject has. */
  readonly similarity: number;
}

/** The commits whose subjects are most like the task, best first. */
export function similarCommits(history: History, terms: readonly Term[], count: number): SimilarCommit[] {
  const { commits, lengths, postings } = subjectIndexOf(history);
  const scores = new Float64Array(commits.length);
  let most = 0;
  for (const { hash, weight } of terms) {
    const holders = postings.get(hash);
    if (!holders) continue;
    const rarity = weight * inverseFrequency(commits.length, holders.length);
    most += rarity;
    for (const position of holders) {
      scores[position] += rarity * saturate(1, lengths[position] / TYPICAL_SUBJECT_TERMS, 0.4);
    }
  }
  return topIndexes(scores, count).map((at) => ({ commit: commits[at], similarity: scores[at] / most }));
}
