import { holderOf } from "../base/paths.ts";
import { hashName, termsOfText } from "../base/words.ts";
import type { ChangeStatus } from "./change.ts";
import type { Person } from "./person.ts";
import type { Problem } from "./problem.ts";

/** As a `Person`, it is its author. */
export interface Commit extends Person {
  /** Its place in `History.commits`. */
  readonly index: number;
  readonly hash: string;
  /** The folder of the clone or submodule that it belongs to; absent for the tree's own repository. */
  readonly repository?: string;
  /** The others that its `Co-authored-by` trailers name. */
  readonly coAuthors?: readonly Person[];
  /** When it was written, in epoch milliseconds. */
  readonly time: number;
  /** When it was committed, which a rebase moves. */
  readonly committedAt: number;
  readonly subject: string;
  readonly isMerge: boolean;
  /** True where a shallow clone is cut. What such a commit changed is unknown, so it has no files. */
  readonly isBoundary: boolean;
  /** Whether `.git-blame-ignore-revs` lists it. */
  readonly isIgnored?: boolean;
}

/** Its author, then its co-authors. */
export function signersOf(commit: Commit): readonly Person[] {
  return commit.coAuthors ? [commit, ...commit.coAuthors] : [commit];
}

/** The rule of a CODEOWNERS file that holds for a path. */
export interface CodeOwners {
  /** As written: `@handle`, `@org/team` or an address. */
  readonly owners: readonly string[];
  readonly file: string;
  readonly line: number;
}

export interface CommitFile {
  /** Today's name; for a file since deleted, its last name. */
  readonly path: string;
  /** Whether the file is in `History.head`. */
  readonly exists: boolean;
  readonly status: ChangeStatus;
  /** Its name in that commit. It starts with `../` when the file was outside the root then. */
  readonly pathThen: string;
  /** Its name before that commit, for a rename. */
  readonly renamedFrom?: string;
}

/** A commit with more files than this is a sweep: it says little about any one of them. */
export const BULK_FILES = 30;
export const INDEXED_SUBJECTS = 20_000;

/** The newest focused commits whose files still exist, by the words of their subjects. */
export interface SubjectIndex {
  /** Places in `History.commits`. */
  readonly commits: Int32Array;
  /** How many terms the subject of each has. */
  readonly lengths: Int32Array;
  /** Sorted. Each is a term's hash times `INDEXED_SUBJECTS`, plus a position in `commits`. */
  readonly postings: Float64Array;
}

/** Everything that leads up to one commit. Paths are relative to the root, and files outside it are left out. */
export interface History {
  readonly head: string | undefined;
  /** The whole repository's commits, merges included: newest first, and never a parent before its child. */
  readonly commits: readonly Commit[];
  /** Whether the clone lacks older commits. */
  readonly shallow: boolean;
  /** Why there are no commits, as a sentence. */
  readonly unavailable?: string;
  readonly problems: readonly Problem[];
  /** Where the histories of several repositories are joined, each of them, outer ones first. */
  readonly members?: readonly MemberHistory[];
  /** The files in `head`, sorted. */
  paths(): readonly string[];
  /** By full hash, in the repository that has this folder: by default the tree's own. */
  commit(hash: string, repository?: string): Commit | undefined;
  parentsOf(commit: Commit): readonly Commit[];
  /** Empty for a merge. */
  filesOf(commit: Commit): readonly CommitFile[];
  /** Today's names of the commit's files that still exist. Cheaper than `filesOf`. */
  pathsOf(commit: Commit): readonly string[];
  /** How many files it changed, counting those since deleted and those outside the root. */
  sizeOf(commit: Commit): number;
  /**
   * The non-merge commits of a file, through renames, newest first. As with `git log --follow`, a file made
   * under a name that another was moved away from inherits that one's commits up to the move.
   */
  commitsOf(path: string): readonly Commit[];
  /** Without inherited commits: exactly those whose `filesOf` has this file. */
  ownCommitsOf(path: string): readonly Commit[];
  /** Newest first. */
  formerNamesOf(path: string): readonly string[];
  /** The name in `head` of the file that last had this one; undefined when it is deleted or unknown. */
  currentNameOf(path: string): string | undefined;
  codeOwnersOf(path: string): CodeOwners | undefined;
  /** What `indexSubjects` gives, where that is stored. */
  readonly subjects?: SubjectIndex;
}

export function indexSubjects(history: History): SubjectIndex {
  const all = history.commits, postings: number[] = [];
  const commits = Int32Array.from(
    all.keys().filter((at) => history.sizeOf(all[at]) <= BULK_FILES && history.pathsOf(all[at]).length > 0)
      .take(INDEXED_SUBJECTS),
  );
  const lengths = commits.map((at, position) => {
    const terms = new Set(termsOfText(all[at].subject.slice(0, 200).replace(/#\d+/g, "")));
    for (const term of terms) postings.push(hashName(term) * INDEXED_SUBJECTS + position);
    return terms.size;
  });
  return { commits, lengths, postings: new Float64Array(postings).sort() };
}

export interface MemberHistory {
  /** "" for the tree's own repository. */
  readonly folder: string;
  /** With that repository's own paths. */
  readonly history: History;
}

/** What is true of the one repository that holds a file, or is a folder. */
export function historyAround(
  history: History,
  path: string,
): Pick<History, "head" | "shallow" | "unavailable"> {
  return path !== "" && holderOf(history.members ?? [], `${path}/`)?.history || history;
}

export function emptyHistory(unavailable: string): History {
  const none = () => [];
  return {
    head: undefined,
    commits: [],
    shallow: false,
    unavailable,
    problems: [],
    paths: none,
    commit: () => undefined,
    parentsOf: none,
    filesOf: none,
    pathsOf: none,
    sizeOf: () => 0,
    commitsOf: none,
    ownCommitsOf: none,
    formerNamesOf: none,
    currentNameOf: () => undefined,
    codeOwnersOf: () => undefined,
  };
}
