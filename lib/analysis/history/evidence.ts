import { isoDay, listSome, plural, showPath } from "../../base/wording.ts";
import type { Commit, History } from "../../model/history.ts";
import { shortHash } from "./commit_kind.ts";
import type { FragileFile } from "./fragility.ts";
import type { Contributor } from "./ownership.ts";
import { presentOf } from "./recency.ts";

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

export function citeHashes(commits: readonly Commit[]): string {
  return commits.slice(0, 3).map(shortHash).join(", ");
}

/** What an answer was computed from, or why there is nothing. */
export function citeHistory(history: History): string {
  if (history.head === undefined) return `No history: ${history.unavailable}`;
  const upTo = history.commits.length > 0 ? ` (${isoDay(presentOf(history))})` : "";
  const cut = history.shallow ? "; history is cut (shallow clone)" : "";
  const heads = (history.members ?? [{ folder: "", history }]).flatMap(({ folder, history: { head } }) =>
    head ? [`${shortHash({ hash: head })}${folder && ` in ${showPath(folder)}`}`] : []
  );
  return `${plural(history.commits.length, "commit")} up to ${listSome(heads, 4)}${upTo}${cut}`;
}

/** `7 fixes in 2 years (a1, b2, c3); 40 commits in 2 years` */
export function citeFragility({ evidence }: FragileFile): string {
  return evidence.map(({ type, detail, commits }, i) =>
    i === 0 || type === "yo-yo-changes" ? `${detail} (${citeHashes(commits)})` : detail
  ).join("; ");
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

export function describeFragile(file: FragileFile): { path: string; fragileScore: number; evidence: string } {
  return { path: file.path, fragileScore: file.score, evidence: citeFragility(file) };
}
