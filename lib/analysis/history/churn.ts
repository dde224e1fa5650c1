import { addTo, largest, memoizeByKey, memoizePair } from "../../base/collections.ts";
import { comparePaths } from "../../base/paths.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import type { FileRole } from "../../model/file_role.ts";
import { BULK_FILES, type Commit, type History } from "../../model/history.ts";
import { ageInDays, recencyOf } from "./recency.ts";

/** One file's commits, in sum. Days count back from the newest commit. */
export interface Activity {
  readonly path: string;
  readonly commits: number;
  readonly last30Days: number;
  readonly last90Days: number;
  readonly lastYear: number;
  readonly latest: Commit | undefined;
  /** Commits, each counted by its recency and its focus. */
  readonly weight: number;
}

export interface Churn extends Activity {
  readonly role: FileRole;
  /** `weight`, with the repository's highest as 100. */
  readonly score: number;
}

/** 1 for an ordinary commit. A sweep's worth is spread over its files. */
export function focusOf(history: History, commit: Commit): number {
  const size = history.sizeOf(commit);
  return size > BULK_FILES ? BULK_FILES / size / 4 : 1;
}

export const activityOf = memoizeByKey((history: History, path: string): Activity => {
  const commits = history.commitsOf(path);
  let last30Days = 0, last90Days = 0, lastYear = 0, weight = 0;
  for (const commit of commits) {
    const age = ageInDays(history, commit);
    last30Days += +(age <= 30);
    last90Days += +(age <= 90);
    lastYear += +(age <= 365);
    weight += recencyOf(history, commit) * focusOf(history, commit);
  }
  return { path, commits: commits.length, last30Days, last90Days, lastYear, latest: commits[0], weight };
});

/** Every existing file that has a commit, the most changed lately first. */
export const churnOf = memoizePair((history: History, files: readonly IndexedFile[]): readonly Churn[] => {
  const changed = files.map(({ path, role }) => ({ ...activityOf(history, path), role, score: 0 }))
    .filter(({ commits }) => commits > 0);
  const most = largest(changed.map(({ weight }) => weight)) || 1;
  for (const file of changed) file.score = Math.round(100 * file.weight / most);
  return changed.sort((a, b) => b.weight - a.weight || comparePaths(a.path, b.path));
});

/** Everyone who made one of the commits, bots too, the most frequent first. */
export function authorNamesOf(commits: readonly Commit[]): string[] {
  const counts = new Map<string, number>();
  for (const { author } of commits) addTo(counts, author);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([name]) => name);
}
