import { memoizeByKey } from "../../base/collections.ts";
import { isoTime, plural } from "../../base/wording.ts";
import type { Commit, History } from "../../model/history.ts";
import type { StateView } from "../repository_view.ts";
import { type Author, authorsAmong, authorsOf } from "./authors.ts";
import { authorNamesOf, churnOf } from "./churn.ts";
import { shortHash } from "./commit_kind.ts";
import { recentlyFragileOf } from "./fragility.ts";
import { hotPathsOf, stableCoreOf } from "./hot_paths.ts";
import { ownershipOf } from "./ownership.ts";
import { commitPatternOf, type Period } from "./timeline.ts";

/** The part of a history that a question is about. */
export interface HistoryPart {
  /** Without the commits before `since`. */
  readonly history: History;
  /** The commits of the file or folder; of the whole repository, merges too. */
  readonly commits: readonly Commit[];
  /** The file or folder; "" for the whole repository. */
  readonly path: string;
  has(path: string): boolean;
}

/** The length of the short lists that sum a section up. */
export const TOP = 10;

export const authorsOfFile = memoizeByKey((history: History, path: string) =>
  authorNamesOf(history.commitsOf(path))
);

export const pathsIn = (files: readonly { path: string }[]) => files.slice(0, TOP).map(({ path }) => path);

/** Source files only: a changelog or a lock file changes most, and says least. */
export function highChurnFilesIn(scope: HistoryPart, { files }: StateView): string[] {
  return pathsIn(
    churnOf(scope.history, files).filter(({ path, role }) => role === "source" && scope.has(path)),
  );
}

export function recentlyFragileIn(scope: HistoryPart, { files }: StateView): string[] {
  return pathsIn(recentlyFragileOf(scope.history, files).filter(({ path }) => scope.has(path)));
}

export function stableCoreIn(scope: HistoryPart, { graph }: StateView): string[] {
  return stableCoreOf(scope.history, graph).filter(scope.has).slice(0, TOP);
}

export function hotPathsIn(scope: HistoryPart, { files }: StateView) {
  return hotPathsOf(scope.history, files).filter(({ path }) => scope.has(path)).map((hot) => ({
    path: hot.path,
    reason: `${plural(hot.lastYear, "commit")} in a year, ${hot.last90Days} in 90 days; last ${
      shortHash(hot.latest!)
    }`,
    churnScore: hot.score,
    recentCommits: hot.last90Days,
    authorCount: authorsOfFile(scope.history, hot.path).length,
    riskLevel: hot.riskLevel,
  }));
}

const MANY_AUTHORS = 3;

const showPeriod = ({ start, end }: Period) => ({ start: isoTime(start), end: isoTime(end) });

export function authorsIn({ history, commits, path, has }: HistoryPart): readonly Author[] {
  return path === "" ? authorsOf(history) : authorsAmong(history, commits, has);
}

/** The source files with the most people. */
export function multiAuthorFilesIn({ history, has }: HistoryPart, { files }: StateView): string[] {
  return pathsIn(
    churnOf(history, files).filter(({ path, role, commits }) =>
      role === "source" && commits >= MANY_AUTHORS && has(path)
    )
      .map(({ path }) => ({ path, people: ownershipOf(history, [path]).contributors.length }))
      .filter(({ people }) => people >= MANY_AUTHORS).sort((a, b) => b.people - a.people),
  );
}

export function paceIn(scope: HistoryPart) {
  const { dateRange, busiestPeriod: busiest, ...pattern } = commitPatternOf(scope);
  return {
    commitPattern: {
      ...pattern,
      busiestPeriod: busiest ? { ...showPeriod(busiest), commits: busiest.commits } : null,
    },
    dateRange: dateRange ? showPeriod(dateRange) : null,
  };
}
