import { memoize } from "../../base/collections.ts";
import type { Commit, History } from "../../model/history.ts";
import { isRefactor } from "./commit_kind.ts";
import { DAY_MS } from "./recency.ts";

const PERIOD_DAYS = 30;
const QUIET_DAYS = 60;
const ABANDONED_DAYS = 365;
const MAJOR_FILES = 10;
const ACTIVE_PER_WEEK = 3;
const BURST_SHARE = 0.6;

/** Times are in epoch milliseconds. */
export interface Period {
  readonly start: number;
  readonly end: number;
}

export interface CommitPattern {
  readonly type: "active" | "steady" | "sporadic" | "burst" | "abandoned";
  readonly description: string;
  readonly averageCommitsPerWeek: number;
  readonly longestGapDays: number;
  /** The 30 days with the most commits. */
  readonly busiestPeriod: (Period & { readonly commits: number }) | undefined;
  /** From the first commit written to the last. */
  readonly dateRange: Period | undefined;
}

export interface TimelineEvent {
  readonly type: "commit" | "major-refactor" | "quiet-period";
  /** For a quiet period, the commit that ended it. */
  readonly commit: Commit;
  readonly quietDays?: number;
}

const rhythmOf = memoize((commits: readonly Commit[]) => {
  const times = Float64Array.from(commits, ({ time }) => time).sort();
  let longestGap = 0;
  let busiestPeriod: CommitPattern["busiestPeriod"];
  for (let first = 0, last = 0; last < times.length; last++) {
    if (last > 0) longestGap = Math.max(longestGap, times[last] - times[last - 1]);
    while (times[last] - times[first] > PERIOD_DAYS * DAY_MS) first++;
    if (last - first + 1 > (busiestPeriod?.commits ?? 0)) {
      busiestPeriod = { start: times[first], end: times[last], commits: last - first + 1 };
    }
  }
  const dateRange = times.length > 0 ? { start: times[0], end: times[times.length - 1] } : undefined;
  const within = (days: number) => times.filter((time) => dateRange!.end - time <= days * DAY_MS);
  return {
    longestGapDays: Math.floor(longestGap / DAY_MS),
    busiestPeriod,
    dateRange,
    lastQuarter: within(90).length,
    lastYear: within(365),
  };
});

/** The pace of a repository, or of some of its commits. Only "abandoned" depends on the clock. */
export function commitPatternOf({ commits }: Pick<History, "commits">): CommitPattern {
  const now = Date.now();
  const { lastQuarter, lastYear, ...rhythm } = rhythmOf(commits);
  const { start, end } = rhythm.dateRange ?? { start: now, end: now };
  const days = (end - start) / DAY_MS;
  const idleDays = Math.floor((now - end) / DAY_MS);
  const weeks = (span: number) => Math.max(1, span / 7);
  const recent = `${lastQuarter} in the 90 days up to the newest, ${lastYear.length} in the year`;
  const judge = (): [CommitPattern["type"], string] => {
    if (commits.length === 0) return ["sporadic", "No commits."];
    if (idleDays > ABANDONED_DAYS) return ["abandoned", `No commit for ${idleDays} days in this checkout.`];
    const busiest = rhythm.busiestPeriod!.commits;
    if (days > 4 * PERIOD_DAYS && busiest > BURST_SHARE * commits.length) {
      return ["burst", `${busiest} of ${commits.length} commits fall within ${PERIOD_DAYS} days.`];
    }
    if (lastQuarter / weeks(Math.min(90, days)) >= ACTIVE_PER_WEEK) {
      return ["active", `Many commits: ${recent}.`];
    }
    const pauses = lastYear.some((time, i) => i > 0 && time - lastYear[i - 1] > QUIET_DAYS * DAY_MS);
    return pauses || lastYear.length < Math.max(2, Math.min(365, days) / PERIOD_DAYS)
      ? ["sporadic", `Commits come with pauses: ${recent}.`]
      : ["steady", `Regular commits: ${recent}.`];
  };
  const [type, description] = judge();
  return {
    type,
    description,
    averageCommitsPerWeek: Math.round(10 * commits.length / weeks(days)) / 10,
    ...rhythm,
  };
}

/** The landmarks among commits, newest first: wide refactorings, the ends of long pauses, and the first commit. */
export function timelineOf(history: History, commits = history.commits): TimelineEvent[] {
  const events: TimelineEvent[] = [];
  commits.forEach((commit, i) => {
    if (commit.isBoundary) return;
    const before = commits.at(i + 1);
    if (history.sizeOf(commit) >= MAJOR_FILES && isRefactor(commit)) {
      events.push({ type: "major-refactor", commit });
    } else if (!before) events.push({ type: "commit", commit });
    const quietDays = before ? Math.floor((commit.committedAt - before.committedAt) / DAY_MS) : 0;
    if (quietDays >= QUIET_DAYS) events.push({ type: "quiet-period", commit, quietDays });
  });
  return events;
}
