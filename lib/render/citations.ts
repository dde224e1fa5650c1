/** How the history tools word their evidence. */
import { shortHash } from "../analysis/history/commit_kind.ts";
import type { FragileFile } from "../analysis/history/fragility.ts";
import type { Contributor } from "../analysis/history/ownership.ts";
import { presentOf } from "../analysis/history/recency.ts";
import type { CompanionRow } from "../analysis/impact/companion_row.ts";
import type { Commit, History } from "../model/history.ts";
import { Paged, renderJson } from "./json.ts";
import { isoDay, oneLine, plural, showPath } from "../base/wording.ts";
import type { AnswerView } from "../tools/frame/tool.ts";

const LONGEST_SUBJECT = 120;
const LONGEST_NAME = 60;

export function showAuthor(name: string): string {
  return oneLine(name, LONGEST_NAME);
}

/** `212c64f2 2024-05-01 Ada: Revert "…"` */
export function citeCommit(commit: Commit): string {
  return citeRow(commitRow(commit));
}

/** A commit as answers carry one. */
export interface CommitRow {
  readonly hash: string;
  readonly date: string;
  readonly author: string;
  readonly subject: string;
}

export function commitRow(commit: Commit): CommitRow {
  return {
    hash: shortHash(commit),
    date: isoDay(commit.time),
    author: commit.author,
    subject: commit.subject,
  };
}

export function citeRow({ hash, date, author, subject }: CommitRow): string {
  return `${hash} ${date} ${showAuthor(author)}: ${oneLine(subject, LONGEST_SUBJECT)}`;
}

export function citeHashes(commits: readonly Commit[], most = 3): string {
  return commits.slice(0, most).map(shortHash).join(", ");
}

/** What an answer was computed from, or why there is nothing. */
export function citeHistory(history: History): string {
  if (history.head === undefined) return `No history: ${history.unavailable}`;
  const upTo = history.commits.length > 0 ? ` (${isoDay(presentOf(history))})` : "";
  const cut = history.shallow ? "; history is cut (shallow clone)" : "";
  return `${plural(history.commits.length, "commit")} up to ${
    shortHash({ hash: history.head })
  }${upTo}${cut}`;
}

/** `7 fixes in 2 years (a1, b2, c3); 40 commits in 2 years` */
export function citeFragility({ evidence }: FragileFile): string {
  return evidence.map(({ type, detail, commits }, i) =>
    i === 0 || type === "yo-yo-changes" ? `${detail} (${citeHashes(commits)})` : detail
  ).join("; ");
}

export function citeCompanion(
  { path, changesWith, sharedCommits, ofCommits, commits, confidence }: CompanionRow,
) {
  return `${showPath(path)}: in ${sharedCommits} of ${ofCommits} commits of ${showPath(changesWith)} (${
    commits.join(", ")
  }) [${confidence}]`;
}

/** A contributor as answers carry one. */
export interface PersonRow {
  readonly author: string;
  readonly commits: number;
  readonly percent: number;
  readonly lastCommit: string;
  readonly lastHash: string;
  readonly hasLeft: boolean;
}

export function personRow({ author, commits, percent, latest, hasLeft }: Contributor): PersonRow {
  return { author, commits, percent, lastCommit: isoDay(latest.time), lastHash: shortHash(latest), hasLeft };
}

export function citePerson({ author, commits, percent, lastCommit, lastHash, hasLeft }: PersonRow): string {
  const gone = hasLeft ? "; no commit anywhere in the last year" : "";
  return `${showAuthor(author)}: ${
    plural(commits, "commit")
  } (${percent}%), last ${lastHash} on ${lastCommit}${gone}`;
}

export function citeContributor(contributor: Contributor): string {
  return citePerson(personRow(contributor));
}

export function bullets<T>(items: readonly T[], show: (item: T) => string): string[] {
  return items.map((item) => `- ${show(item)}`);
}

/** The JSON form of a report whose every top-level list is paged. */
export function pagedJson(result: object, view: AnswerView): string {
  const entries = Object.entries(result).map((
    [key, value],
  ) => [key, Array.isArray(value) ? Paged.list(value) : value]);
  const { warnings } = view;
  return renderJson({ ...Object.fromEntries(entries), ...warnings.length > 0 && { warnings } }, view);
}
