/** Finds commits by words, kind, author, path and time. */
import { advise } from "../../base/advice.ts";
import { signaturesOf } from "../../analysis/history/authors.ts";
import { isFeature, isFix, isRefactor, isRevert, shortHash } from "../../analysis/history/commit_kind.ts";
import { explanationIn } from "../../analysis/history/commit_message.ts";
import { type MessageMatch, rankMessages, searchWordsOf } from "../../analysis/history/message_search.ts";
import { RepoloreError } from "../../base/errors.ts";
import { didYouMean } from "../../base/nearest.ts";
import { isWithin } from "../../base/paths.ts";
import { isoTime, oneLine, showPath } from "../../base/wording.ts";
import { grepMessages, readMessages } from "../../git/objects.ts";
import { type Commit, type History, signersOf } from "../../model/history.ts";
import { citeRow } from "../../render/citations.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { type Period, windowOf } from "./commit_window.ts";

export const COMMIT_KINDS = { fix: isFix, revert: isRevert, feature: isFeature, refactor: isRefactor };
export type CommitKind = keyof typeof COMMIT_KINDS;

export interface CommitQuery extends Period {
  /** Sought in subjects and bodies, in any case and inflection. Words such as "the" are skipped. */
  readonly words?: string;
  readonly kind?: CommitKind;
  /** Part of the name or address of an author or co-author. */
  readonly author?: string;
  /** A file or folder, from the root. */
  readonly path?: string;
}

export interface FoundCommit {
  readonly hash: string;
  readonly date: string;
  readonly author: string;
  /** The subject. */
  readonly message: string;
  /** The first few, within `path`; `filesChanged` counts all. */
  readonly files: readonly string[];
  readonly filesChanged: number;
  /** From the body, in its author's words. */
  readonly quote?: string;
  /** The words that it lacks. */
  readonly lacks?: readonly string[];
}

export interface FoundCommits {
  /** By relevance when words are given, else newest first. */
  readonly commits: readonly FoundCommit[];
  /** How many match. `commits` has at most `limit` of them. */
  readonly total: number;
  /** True when no commit has every word, so that these have only some. */
  readonly isPartial: boolean;
  /** `since v2.0 (2024-05-01)`; "" for all time. */
  readonly period: string;
}

const FILES_NAMED = 5;
const LONGEST_QUOTE = 320;

/** Throws `invalid_argument` for a time that cannot be read, or for `words` without a word. */
export async function searchCommits(
  { workspace, history }: { readonly workspace: Workspace; readonly history: History },
  query: CommitQuery,
  { limit = 200, withPartial, signal }: { limit?: number; withPartial?: boolean; signal?: AbortSignal } = {},
): Promise<FoundCommits> {
  const { kind, path = "" } = query, words = searchWordsOf(query.words ?? "");
  if (query.words?.trim() && words.length === 0) {
    throw new RepoloreError(
      "invalid_argument",
      "query has no word in it. Give words, or a number such as #42.",
    );
  }
  const window = await windowOf(workspace, query, signal);
  const filesOf = (commit: Commit) =>
    history.filesOf(commit).map((file) => file.path).filter((file) => isWithin(file, path));
  const people = query.author ? peopleLike(history, query.author) : undefined;
  const followed = new Set(history.commitsOf(path));
  const candidates = history.commits.filter((commit) =>
    // A merge adds nothing to a list of its commits, but its message may be the only one with the words.
    (!commit.isMerge || words.length > 0) && (window?.has(commit) ?? true) &&
    (!kind || COMMIT_KINDS[kind](commit)) &&
    (!people || signersOf(commit).some(({ author }) => people.has(author))) &&
    (path === "" || followed.has(commit) || filesOf(commit).length > 0)
  );

  let matches: MessageMatch[];
  if (words.length === 0) {
    const messages = await messagesOf(workspace, candidates.slice(0, limit), signal);
    matches = candidates.map((commit) => ({ commit, message: messages.get(commit.hash) ?? "", lacks: [] }));
  } else {
    const messages = new Map<Commit, string>(), roots = words.map(({ root }) => root);
    const byRepository = Map.groupBy(candidates, ({ repository = "" }) => repository);
    for (const { folder, git } of workspace.members) {
      const own = byRepository.get(folder);
      if (!own) continue;
      const { head } = history.members?.find((each) => each.folder === folder)?.history ?? history;
      const found = await grepMessages(git, head!, roots, signal);
      for (const commit of own) if (found.has(commit.hash)) messages.set(commit, found.get(commit.hash)!);
    }
    matches = rankMessages(messages, words, candidates.length, withPartial);
  }
  const isExcluded = workspace.excluder();
  return {
    commits: matches.slice(0, limit).map(({ commit, message, lacks }) => ({
      hash: shortHash(commit),
      date: isoTime(commit.time),
      author: commit.author,
      message: commit.subject,
      files: filesOf(commit).filter((file) => !isExcluded(file)).slice(0, FILES_NAMED),
      filesChanged: history.sizeOf(commit),
      quote: oneLine(explanationIn(message), LONGEST_QUOTE) || undefined,
      lacks: lacks.length > 0 ? lacks : undefined,
    })),
    total: matches.length,
    isPartial: matches.length > 0 && matches.every(({ lacks }) => lacks.length > 0),
    period: window?.label ?? "",
  };
}

/** Whoever has the text in one of their names or addresses. */
function peopleLike(history: History, written: string): Set<string> {
  const wanted = written.trim().replace(/^@/, "").toLowerCase();
  return new Set(
    signaturesOf(history).map(({ person }) => person).filter(({ author, signedAs = "", email }) =>
      `${signedAs}\n${author} <${email}>`.toLowerCase().includes(wanted)
    ).map(({ author }) => author),
  );
}

/** The way forward from a search that found no commit. */
export function missAdvice(history: History, author?: string): string {
  if (!author || peopleLike(history, author).size > 0) {
    return advise(
      "No commit fits. Use fewer words or filters; why_is_this_weird gives a file's or a symbol's commits.",
    );
  }
  const names = new Set(signaturesOf(history).map(({ person }) => person.author));
  return `No author has that name.${didYouMean(author, names) || " Section authors lists them."}`;
}

/** Subject and body by hash, from whichever repository has each commit. */
export async function messagesOf(workspace: Workspace, commits: readonly Commit[], signal?: AbortSignal) {
  const byRepository = Map.groupBy(commits, ({ repository = "" }) => repository);
  const messages = new Map<string, string>();
  for (const { folder, git } of workspace.members) {
    const hashes = byRepository.get(folder)?.map(({ hash }) => hash) ?? [];
    for (const [hash, message] of await readMessages(git, hashes, signal)) messages.set(hash, message);
  }
  return messages;
}

/** A found commit as an item of a Markdown list. */
export function showFoundCommit(
  { hash, date, author, message, files, filesChanged, quote, lacks }: FoundCommit,
) {
  const others = filesChanged > files.length ? [`${filesChanged - files.length} more`] : [];
  return [
    `- ${citeRow({ hash, date: date.slice(0, 10), author, subject: message })}${
      lacks ? ` [lacks: ${lacks.join(", ")}]` : ""
    }`,
    quote && `  > ${quote}`,
    files.length > 0 && `  Files: ${[...files.map(showPath), ...others].join(", ")}`,
  ].filter(Boolean).join("\n");
}
