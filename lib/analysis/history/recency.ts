import { addTo, memoize, memoizePair } from "../../base/collections.ts";
import { BULK_FILES, type Commit, type History } from "../../model/history.ts";
import type { Layout } from "../../graph/layout.ts";

export const DAY_MS = 86_400_000;
const HALF_LIFE_DAYS = 365;

/** The moment that ages are measured from: the newest commit, so that a ranking does not drift with the clock. */
export function presentOf({ commits }: History): number {
  return commits[0]?.committedAt ?? 0;
}

export function ageInDays(history: History, commit: Commit): number {
  return Math.max(0, presentOf(history) - commit.committedAt) / DAY_MS;
}

/** 1 for the newest commit, halving with each half-life. */
export function recencyOf(history: History, commit: Commit, halfLifeDays = HALF_LIFE_DAYS): number {
  return 0.5 ** (ageInDays(history, commit) / halfLifeDays);
}

/** Older commits weigh less than a hundredth of a new one. */
const HORIZON_DAYS = 7 * HALF_LIFE_DAYS;

/** Commits per existing file, each counted by its recency; sweeps are left out. */
const recentChurn = memoize((history: History): ReadonlyMap<string, number> => {
  const churn = new Map<string, number>();
  for (const commit of history.commits) {
    if (history.sizeOf(commit) > BULK_FILES || ageInDays(history, commit) > HORIZON_DAYS) continue;
    const weight = recencyOf(history, commit);
    for (const path of history.pathsOf(commit)) addTo(churn, path, weight);
  }
  return churn;
});

export const churnByPosition = memoizePair(({ paths }: Layout, history: History): Float64Array => {
  const churn = recentChurn(history);
  return new Float64Array(paths.map((path) => churn.get(path) ?? 0));
});
