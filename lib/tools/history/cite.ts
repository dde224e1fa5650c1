/** How the history tools word their evidence. */
import { shortHash } from "../../analysis/history/commit_kind.ts";
import type { FragileFile } from "../../analysis/history/fragility.ts";
import type { Contributor } from "../../analysis/history/ownership.ts";
import { presentOf } from "../../analysis/history/recency.ts";
import type { Commit, History } from "../../model/history.ts";
import { isoDay, oneLine, plural } from "../../render/text.ts";

const LONGEST_SUBJECT = 120;
const LONGEST_NAME = 60;

export function showAuthor(name: string): string {
  return oneLine(name, LONGEST_NAME);
}

/** `212c64f2 2024-05-01 Ada: Revert "…"` */
export function citeCommit(commit: Commit): string {
  const subject = oneLine(commit.subject, LONGEST_SUBJECT);
  return `${shortHash(commit)} ${isoDay(commit.time)} ${showAuthor(commit.author)}: ${subject}`;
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

export function citeContributor({ author, commits, percent, latest, hasLeft }: Contributor): string {
  const gone = hasLeft ? "; no commit anywhere in the last year" : "";
  return `${showAuthor(author)}: ${plural(commits, "commit")} (${percent}%), last ${shortHash(latest)} on ${
    isoDay(latest.time)
  }${gone}`;
}
