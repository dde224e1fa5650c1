import { isoDay, oneLine } from "../../base/wording.ts";
import { termsOfText } from "../../base/words.ts";
import { BULK_FILES, type Commit, type History, historyAround } from "../../model/history.ts";
import { type LineSpan, showLineSpan } from "../../model/line_span.ts";
import { isBot } from "../../model/person.ts";
import { companionRow } from "../impact/companion_row.ts";
import type { RepositoryView } from "../repository_view.ts";
import { remarksOf } from "../risk/debt.ts";
import { declaredOwnersOf } from "./code_owners.ts";
import { commentsOn } from "./comments.ts";
import { isFix, isFormatting, isRefactor, isRevert, issuesIn, shortHash } from "./commit_kind.ts";
import { explanationIn, linkOf, revertedIn } from "./commit_message.ts";
import { companionsAmong, couplingOf } from "./coupling.ts";
import { citeFragility, type CommitRow, commitRow, personRow } from "./evidence.ts";
import { fragilityOf } from "./fragility.ts";
import { ownershipAmong, whoToAsk } from "./ownership.ts";

const LONGEST_QUOTE = 320;
/** A shorter body only restates its subject. */
const SHORTEST_EXPLANATION = 60;
const PEOPLE_NAMED = 3;
const ISSUES_LINKED = 3;

export interface ToldCommit extends CommitRow {
  /** From the commit's body, in its author's words. */
  readonly quote?: string;
  /** Those that the subject does not name already. */
  readonly issues?: readonly string[];
  readonly reverts?: string;
  /** The address of each issue or pull request that it names, where the remote is known. */
  readonly links?: Readonly<Record<string, string>>;
}

/** What was read for a story. */
export interface StoryRecord {
  /** Newest first. */
  readonly commits: readonly Commit[];
  /** By hash. */
  readonly messages: ReadonlyMap<string, string>;
  /** By a repository's folder. */
  readonly projectUrls: ReadonlyMap<string, string | undefined>;
  readonly moves?: readonly { readonly commit: Commit; readonly from: string }[];
  /** Why the code may be older than its oldest commit. */
  readonly gap?: string;
  /** The file, when the story is about some of its lines. */
  readonly text?: string;
}

/** The lines or files that a story is about. */
export interface StorySubject {
  readonly path: string;
  readonly isFolder: boolean;
  readonly files: readonly number[];
  readonly range?: LineSpan;
  readonly symbol?: string;
}

/** The commits worth telling, by kind. `commits` are newest first. */
export function sortCommits(history: History, commits: readonly Commit[], { range }: StorySubject) {
  const later = commits.slice(0, -1).filter(({ isIgnored }) => !isIgnored);
  const isFocused = (commit: Commit) => history.sizeOf(commit) <= BULK_FILES;
  const kindOf = (commit: Commit) =>
    isRevert(commit) ? "reverts" : isFix(commit) ? "fixes" : isRefactor(commit) ? "rewrites" : "others";
  const { reverts = [], fixes = [], rewrites = [], others = [] } = Object.groupBy(
    later.toSorted((a, b) => +isFocused(b) - +isFocused(a)),
    kindOf,
  );
  const telling = others.filter((commit) =>
    range || (isFocused(commit) && !isBot(commit) && !isFormatting(commit))
  );
  return {
    origin: commits.slice(-1).filter(({ isIgnored }) => !isIgnored),
    reverts,
    fixes,
    rewrites,
    telling,
  };
}

/** Most commits that touch some lines are about something else. Those that speak in the lines' words explain them. */
function mostOnTopicFirst(commits: readonly ToldCommit[], code: string): ToldCommit[] {
  const terms = new Set(termsOfText(code));
  const shared = new Map(
    commits.map((
      each,
    ) => [each, terms.intersection(new Set(termsOfText(`${each.subject} ${each.quote ?? ""}`))).size]),
  );
  return commits.toSorted((a, b) => shared.get(b)! - shared.get(a)!);
}

export type Story = ReturnType<typeof storyOf>;

/** What the record says about a subject. It quotes `messages`, and infers no motive. */
export function storyOf(
  { state, history }: RepositoryView,
  subject: StorySubject,
  { commits, messages, projectUrls, moves = [], gap, text }: StoryRecord,
) {
  const { path, isFolder, range, symbol } = subject;
  const files = subject.files.map((file) => state.files[file]), later = commits.slice(0, -1);
  const { origin: [first], reverts, fixes, rewrites, telling } = sortCommits(history, commits, subject);
  const tell = (commit: Commit): ToldCommit => {
    const message = messages.get(commit.hash) ?? "";
    const issues = issuesIn(message).filter((issue) => !commit.subject.includes(issue));
    const links = issuesIn(message || commit.subject).slice(0, ISSUES_LINKED).flatMap((issue) => {
      const link = linkOf(issue, projectUrls.get(commit.repository ?? ""));
      return link ? [[issue, link] as const] : [];
    });
    return {
      ...commitRow(commit),
      quote: oneLine(explanationIn(message), LONGEST_QUOTE) || undefined,
      issues: issues.length > 0 ? issues : undefined,
      reverts: revertedIn(message)?.slice(0, 8),
      links: links.length > 0 ? Object.fromEntries(links) : undefined,
    };
  };

  const lines = range && showLineSpan(range), { shallow } = historyAround(history, path);
  const { ranked, byPath } = fragilityOf(history, state.files);
  const ownership = ownershipAmong(history, commits);
  const people = new Set([
    ...whoToAsk(ownership).slice(0, PEOPLE_NAMED),
    ...ownership.contributors.slice(0, 1),
  ]);
  const companions = isFolder
    ? []
    : range
    ? companionsAmong(history, path, commits)
    : couplingOf(history, path);
  return {
    path,
    isFolder,
    symbol,
    lines,
    files: files.length,
    commits: commits.length,
    authors: new Set(commits.map(({ author }) => author)).size,
    formerNames: isFolder ? [] : history.formerNamesOf(path),
    explainedBy: range && text ? commentsOn(text, files[0].parsed.definitions, range) : [],
    origin: first ? tell(first) : undefined,
    /** False where the oldest commit known need not be the first: in a shallow clone, or when it is a revert. */
    isOriginCertain: !shallow && !gap && !(first && isRevert(first)),
    isShallow: shallow,
    movedFrom: moves.map(({ commit, from }) => ({
      path: from,
      hash: shortHash(commit),
      date: isoDay(commit.time),
    })),
    latest: later.length > 0 ? commitRow(later.reduce((a, b) => b.time > a.time ? b : a)) : undefined,
    fragile: files.flatMap((file) => byPath.get(file.path) ?? []).filter(({ reasons }) => reasons.length > 0)
      .sort((a, b) => a.rank - b.rank)
      .map((file) => ({
        path: file.path,
        score: file.score,
        rank: file.rank,
        of: ranked.length,
        detail: citeFragility(file),
      })),
    comments: files.filter(({ role }) => !isFolder || (role !== "vendored" && role !== "generated")).flatMap((
      file,
    ) =>
      remarksOf(file).filter(({ line }) => !range || (line >= range.start && line <= range.end))
        .map((remark) => ({ path: file.path, ...remark }))
    ).sort((a, b) => +(a.tag === "TODO") - +(b.tag === "TODO")),
    reverts: reverts.map(tell),
    fixes: fixes.map(tell),
    rewrites: rewrites.map(tell),
    otherChanges: range
      ? mostOnTopicFirst(
        telling.map(tell),
        text?.split("\n").slice(range.start - 1, range.end).join("\n") ?? "",
      )
      : telling.map(tell).filter(({ quote = "" }) => quote.length >= SHORTEST_EXPLANATION),
    companions: companions.filter((each) => state.indexOf(each.path) >= 0).map(companionRow).map((row) =>
      lines ? { ...row, changesWith: `${path}:${lines}` } : row
    ),
    people: [...people].map(personRow),
    codeOwners: declaredOwnersOf(history, files.map((file) => file.path)),
  };
}
