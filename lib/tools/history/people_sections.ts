/** The sections of `get_history` that are about people and time. */
import { churnOf } from "../../analysis/history/churn.ts";
import { declaredOwnersOf } from "../../analysis/history/code_owners.ts";
import { isFeature, isFix, isRefactor, shortHash } from "../../analysis/history/commit_kind.ts";
import { authorsIn, multiAuthorFilesIn, paceIn } from "../../analysis/history/insights.ts";
import { ownershipOf } from "../../analysis/history/ownership.ts";
import { timelineOf } from "../../analysis/history/timeline.ts";
import { memoize } from "../../base/collections.ts";
import { isoDay, isoTime, oneLine, plural, showPath } from "../../base/wording.ts";
import type { Commit, History } from "../../model/history.ts";
import { citeDeclaredOwners, citeRow, showAuthor } from "../../render/citations.ts";
import { Paged } from "../../render/json.ts";
import { bullets } from "../../render/report.ts";
import { lineTotalsOf } from "../../workspace/line_totals.ts";
import { defineSection, ROWS_SHOWN } from "./history_scope.ts";

const CONTRIBUTORS_NAMED = 5;
const FILES_NAMED = 3;

export function describePace({ commitPattern: pattern, dateRange }: ReturnType<typeof paceIn>): string {
  if (!dateRange) return pattern.description;
  return `From ${dateRange.start.slice(0, 10)} to ${
    dateRange.end.slice(0, 10)
  }: ${pattern.averageCommitsPerWeek} commits a week, the longest pause ${
    plural(pattern.longestGapDays, "day")
  }. Pace: ${pattern.type}. ${pattern.description}`;
}

export const authorsSection = defineSection({
  needsIndex: false,
  async gather(scope) {
    const { workspace, history, commits, has, signal } = scope;
    const { byAuthor, note } = await lineTotalsOf(workspace, history, commits, has, signal);
    const rows = authorsIn(scope).map(({ name, commits, files, first, last, activeDays, isBot }) =>
      [name, {
        totalCommits: commits.length,
        totalInsertions: byAuthor.added.get(name) ?? 0,
        totalDeletions: byAuthor.removed.get(name) ?? 0,
        filesContributedCount: files,
        firstCommit: isoTime(first),
        lastCommit: isoTime(last),
        activeDays,
        averageCommitsPerDay: Math.round(100 * commits.length / activeDays) / 100,
        ...isBot && { isBot },
      }] as const
    );
    return {
      totalAuthors: rows.length,
      authors: Paged.table(rows),
      _note:
        `One row for each person, by .mailmap, address and handle; co-authored commits are not counted here. Without file_path, commits include merges. Files are those that still exist. ${note}`,
    };
  },
  sections: ({ totalAuthors, authors: { keys = [], items } }) => [{
    heading: plural(totalAuthors, "author"),
    whenEmpty: "None.",
    items: items.map((row, i) =>
      `- ${showAuthor(keys[i])}${row.isBot ? " (bot)" : ""}: ${plural(row.totalCommits, "commit")}, ${
        plural(row.filesContributedCount, "file")
      }, ${row.firstCommit.slice(0, 10)} to ${row.lastCommit.slice(0, 10)}`
    ),
  }],
});

export const ownershipSection = defineSection({
  needsIndex: true,
  async gather(scope) {
    const { history, has } = scope, state = await scope.state();
    const paths = churnOf(history, state.files).filter(({ path }) => has(path))
      .sort((a, b) => +(b.role === "source") - +(a.role === "source")).map(({ path }) => path);
    const named = paths.length === 1 ? Infinity : CONTRIBUTORS_NAMED;
    const rowOf = (files: readonly string[]) => {
      const { contributors, people, clarity } = ownershipOf(history, files);
      return {
        primaryAuthor: contributors.at(0)?.author ?? null,
        primaryAuthorPercent: contributors.at(0)?.percent ?? 0,
        ownershipClarity: clarity,
        contributorCount: people.size,
        contributors: contributors.slice(0, named)
          .map(({ author, commits, percent, latest }) => ({
            author,
            commits,
            percent,
            lastCommit: isoDay(latest.time),
          })),
        codeOwners: declaredOwnersOf(scope.whole, files),
      };
    };
    const folder = scope.path !== "" && paths.length > 1 ? [[`${scope.path}/`, rowOf(paths)] as const] : [];
    return {
      multiAuthorFiles: multiAuthorFilesIn(scope, state),
      ownership: Paged.table([...folder, ...paths.map((path) => [path, rowOf([path])] as const)]),
      _note:
        `Counts are of all commits; shares leave out bots and formatting, and co-authors count, so they can add up to over 100%. Clear is over 60%; disputed is nobody over 30%. The most changed source files come first, each with its top ${CONTRIBUTORS_NAMED} people; one file as file_path gives all.`,
    };
  },
  sections: ({ ownership: { keys = [], items } }) => [{
    heading: "Ownership",
    whenEmpty: "None.",
    items: items.map(({ ownershipClarity, contributors, contributorCount, codeOwners }, i) => {
      const people = contributors.slice(0, items.length === 1 ? ROWS_SHOWN : 3)
        .map(({ author, percent, commits }) => `${showAuthor(author)} ${percent}% (${commits})`);
      return `- ${showPath(keys[i])}: ${
        people.length === 0
          ? "only bots and formatting"
          : `${ownershipClarity}, ${plural(contributorCount, "person", "people")}; ${people.join(", ")}`
      }${codeOwners ? `. ${citeDeclaredOwners(codeOwners)}` : ""}`;
    }),
  }],
});

const commitRowsOf = memoize((history: History) =>
  memoize((commits: readonly Commit[]) =>
    commits.map((commit) => ({
      hash: shortHash(commit),
      date: isoTime(commit.time),
      author: commit.author,
      message: commit.subject,
      filesChanged: history.sizeOf(commit),
      isFix: isFix(commit),
      isRefactor: isRefactor(commit),
      isFeature: isFeature(commit),
    }))
  )
);

export const timelineSection = defineSection({
  needsIndex: false,
  gather(scope) {
    const { history, commits } = scope;
    const events = timelineOf(history, commits).map(({ type, commit, quietDays }) => ({
      date: isoTime(commit.time),
      type,
      description: `${quietDays ? `No commit for ${quietDays} days before ` : ""}${
        shortHash(commit)
      }: ${commit.subject}`,
      files: history.pathsOf(commit).filter(scope.has).slice(0, FILES_NAMED),
      author: commit.author,
    }));
    return Promise.resolve({
      ...paceIn(scope),
      recentCommits: Paged.list(commitRowsOf(history)(commits)),
      timeline: Paged.list(events),
      _note:
        `Newest first. Kinds are read from subjects. The timeline has wide refactorings, long pauses and the oldest commit, each with at most ${FILES_NAMED} of its files.`,
    });
  },
  sections: (data) => [{
    heading: "Recent commits",
    intro: describePace(data),
    items: bullets(
      data.recentCommits.items,
      ({ hash, date, author, message }) =>
        citeRow({ hash, date: date.slice(0, 10), author, subject: message }),
    ),
  }, {
    heading: "Landmarks",
    items: bullets(
      data.timeline.items,
      ({ date, description }) => `${date.slice(0, 10)} ${oneLine(description, 160)}`,
    ),
  }],
});
