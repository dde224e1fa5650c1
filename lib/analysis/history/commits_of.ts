import { LastResults } from "../../base/collections.ts";
import type { Changes } from "../../model/change.ts";
import type { Commit, History } from "../../model/history.ts";

/** The non-merge commits that touched any of the files, each once, newest first. */
export function commitsOfAll(history: History, paths: readonly string[]): readonly Commit[] {
  if (paths.length === 1) return history.commitsOf(paths[0]);
  return [...new Set(paths.flatMap((path) => history.commitsOf(path)))].sort((a, b) => a.index - b.index);
}

const lastWindows = new LastResults<History>();

/** A stretch of history. */
export interface CommitWindow {
  /** Equal for equal windows. */
  readonly key: string;
  /** `since 2024-05-01`, or `after v2.0 up to v2.1`. */
  readonly label: string;
  has(commit: Commit): boolean;
}

/** The same history without the commits outside a window. A commit keeps its `index`. */
export function historyWithin(history: History, { key, has }: CommitWindow): History {
  const recent = (commits: readonly Commit[]) => commits.filter(has);
  return lastWindows.of(history, [key], () => ({
    head: history.head,
    commits: recent(history.commits),
    shallow: history.shallow,
    unavailable: history.unavailable,
    problems: history.problems,
    members: history.members,
    paths: () => history.paths(),
    commit: (hash, repository) => history.commit(hash, repository),
    parentsOf: (commit) => history.parentsOf(commit),
    filesOf: (commit) => history.filesOf(commit),
    pathsOf: (commit) => history.pathsOf(commit),
    sizeOf: (commit) => history.sizeOf(commit),
    commitsOf: (path) => recent(history.commitsOf(path)),
    ownCommitsOf: (path) => recent(history.ownCommitsOf(path)),
    formerNamesOf: (path) => history.formerNamesOf(path),
    currentNameOf: (path) => history.currentNameOf(path),
    codeOwnersOf: (path) => history.codeOwnersOf(path),
  }));
}

/** Newest first; none when the checked-out history does not hold both ends. */
export function commitsBetween(history: History, { base, target, repository }: Changes): Commit[] {
  const last = history.commit(target, repository);
  const before = base === undefined ? undefined : history.commit(base, repository);
  if (!last || (base !== undefined && !before)) return [];
  const ancestry = (tip: Commit, known: ReadonlySet<Commit>) => {
    const found = new Set(known.has(tip) ? [] : [tip]);
    for (const commit of found) {
      for (const parent of history.parentsOf(commit)) if (!known.has(parent)) found.add(parent);
    }
    return found;
  };
  return [...ancestry(last, before ? ancestry(before, new Set()) : new Set())];
}
