import { countLeading, memoize, topIndexes } from "../../base/collections.ts";
import { type Commit, type History, INDEXED_SUBJECTS, indexSubjects } from "../../model/history.ts";
import { inverseFrequency, saturate } from "./bm25.ts";
import type { Term } from "./task.ts";

const TYPICAL_SUBJECT_TERMS = 7;

/** `postings` leads from a term's hash to positions in `commits`. */
export const subjectIndexOf = memoize((history: History) => {
  const { commits, lengths, postings } = history.subjects ?? indexSubjects(history);
  const startOf = (hash: number) =>
    countLeading(postings.length, (i) => postings[i] < hash * INDEXED_SUBJECTS);
  const get = (hash: number) => {
    const [start, end] = [startOf(hash), startOf(hash + 1)];
    return start < end ? postings.subarray(start, end).map((each) => each % INDEXED_SUBJECTS) : undefined;
  };
  return { commits: Array.from(commits, (index) => history.commits[index]), lengths, postings: { get } };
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
