import { append, memoizeByKey, memoizePair } from "../../base/collections.ts";
import { comparePaths } from "../../base/paths.ts";
import { type IndexedFile, indexOfPath } from "../../index/indexed_file.ts";
import { BULK_FILES, type Commit, type History } from "../../model/history.ts";
import { churnOf } from "./churn.ts";
import { isFormatting } from "./commit_kind.ts";

/** Fewer shared commits than this may be chance. */
export const MIN_SUPPORT = 3;
const MIN_SHARE = 0.1;
const MOST_SEEDS = 500;

/** A file that tends to change when `seed` does. The reverse need not hold. */
export interface Companion {
  readonly seed: string;
  readonly path: string;
  /** Newest first. */
  readonly shared: readonly Commit[];
  readonly seedCommits: number;
  /** The seed's commits without sweeps and formatting, and the share of those that changed both. */
  readonly sample: number;
  readonly share: number;
}

function withoutSweeps(history: History, commits: readonly Commit[]): Commit[] {
  return commits.filter((commit) => history.sizeOf(commit) <= BULK_FILES && !isFormatting(commit));
}

/** Those that are judged to change with a seed, by its commits without sweeps and formatting. */
function habitsAmong(history: History, seed: string, commits: readonly Commit[]): Companion[] {
  const counted = withoutSweeps(history, commits);
  const sharedWith = new Map<string, Commit[]>();
  for (const commit of counted) {
    for (const path of history.pathsOf(commit)) if (path !== seed) append(sharedWith, path, commit);
  }
  const seedCommits = counted.length;
  return Array.from(
    sharedWith,
    ([path, shared]) => ({
      seed,
      path,
      shared,
      seedCommits,
      sample: seedCommits,
      share: shared.length / seedCommits,
    }),
  )
    .filter(({ shared, share }) => shared.length >= MIN_SUPPORT && share >= MIN_SHARE)
    .sort((a, b) => b.share - a.share || comparePaths(a.path, b.path));
}

/** The same companion, with every one of `commits` in its counts. */
function countedOver(history: History, commits: readonly Commit[], companion: Companion): Companion {
  const own = new Set(history.ownCommitsOf(companion.path));
  return { ...companion, shared: commits.filter((commit) => own.has(commit)), seedCommits: commits.length };
}

/** The companions of a seed over some of its commits, strongest first. */
export function companionsAmong(history: History, seed: string, commits: readonly Commit[]): Companion[] {
  return habitsAmong(history, seed, commits).map((each) => countedOver(history, commits, each));
}

/** How two files have changed together, however seldom. */
export function companionOf(history: History, seed: string, path: string): Companion {
  const commits = history.ownCommitsOf(seed),
    counted = withoutSweeps(history, commits),
    own = new Set(history.ownCommitsOf(path));
  const share = counted.filter((commit) => own.has(commit)).length / Math.max(1, counted.length);
  return {
    seed,
    path,
    shared: commits.filter((commit) => own.has(commit)),
    seedCommits: commits.length,
    sample: counted.length,
    share,
  };
}

/** The files in the newest commit that usually change with `path`, strongest first. */
export const couplingOf = memoizeByKey((history: History, path: string): readonly Companion[] =>
  companionsAmong(history, path, history.ownCommitsOf(path))
);

/** Habits change, so a seed's whole past predicts its next commit badly. docs/review.md has the measurement. */
const STEADY = { commits: 10, share: 0.9, inARow: 3, reverseShare: 0.7, withinMs: 180 * 24 * 60 * 60 * 1000 };

/** The companions that the seed's next commit will very likely have: of late, each rarely changed without the other. */
export function steadyCompanions(history: History, seed: string): Companion[] {
  const latestOf = (path: string) =>
    withoutSweeps(history, history.ownCommitsOf(path)).slice(0, STEADY.commits);
  const latest = latestOf(seed);
  if (latest.length === 0 || history.commits[0].time - latest[0].time > STEADY.withinMs) return [];
  const since = history.ownCommitsOf(seed).filter(({ index }) => index <= latest.at(-1)!.index);
  // Fewer commits must agree better.
  const reverseShare = latest.length < STEADY.commits ? STEADY.share : STEADY.reverseShare;
  return habitsAmong(history, seed, latest).filter(({ path, shared, share }) =>
    share >= STEADY.share && shared[STEADY.inARow - 1] === latest[STEADY.inARow - 1] &&
    habitsAmong(history, path, latestOf(path))
      .some((back) => back.path === seed && back.share >= reverseShare)
  ).map((each) => countedOver(history, since, each));
}

/** The share that the evidence supports: 3 of 3 says less than 30 of 40. The lower end of Wilson's interval. */
export function supportedShare({ share, sample: n }: Companion): number {
  const z = 1.96;
  return (share + z * z / (2 * n) - z * Math.sqrt((share * (1 - share) + z * z / (4 * n)) / n)) /
    (1 + z * z / n);
}

/** The best-supported companions of the repository's most changed source files; each pair once. */
export const strongestPairsOf = memoizePair((history: History, files: readonly IndexedFile[]) => {
  const seen = new Set<string>();
  return churnOf(history, files).filter(({ role }) => role === "source").slice(0, MOST_SEEDS)
    .flatMap(({ path }) => couplingOf(history, path))
    .filter(({ path }) => indexOfPath(files, path) >= 0)
    .sort((a, b) => supportedShare(b) - supportedShare(a))
    .filter(({ seed, path }) => !seen.has(`${path}\0${seed}`) && seen.add(`${seed}\0${path}`));
});
