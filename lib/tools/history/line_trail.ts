/** Follows lines back to the commit that first brought them, past the points where `git log -L` stops. */
import { isRestoring } from "../../analysis/history/commit_kind.ts";
import { findFormerPlace, type FormerPlace } from "../../analysis/history/moved_lines.ts";
import { findCommitsChanging, readLineHistory, readRemovedLines } from "../../git/line_history.ts";
import type { MemberRepository } from "../../git/member_repository.ts";
import { GitError } from "../../git/run.ts";
import type { Commit, History } from "../../model/history.ts";

export interface LineTrail {
  /** Newest first, without merges. */
  readonly commits: readonly Commit[];
  /** The other files that the lines were moved in from, newest first. */
  readonly moves: readonly { readonly commit: Commit; readonly from: string }[];
  /** Why the lines may be older than the last of `commits`, as a sentence. */
  readonly gap?: string;
}

const MOST_STEPS = 12;
const LONGEST_NEEDLE = 200;

/** `path` and `range` are those at `head`. */
export async function followLines(
  history: History,
  member: MemberRepository,
  head: string,
  start: FormerPlace,
  signal?: AbortSignal,
): Promise<LineTrail> {
  const { git, folder } = member, commits = new Set<Commit>(), moves: LineTrail["moves"][number][] = [];
  const commitOf = (hash: string) => history.commit(hash, folder) ?? [];
  const trail = (gap?: string) => ({ commits: [...commits].filter(({ isMerge }) => !isMerge), moves, gap });

  /** Where the lines were before `arrival` wrote them: it moved them, or restored what another had removed. */
  const stepBack = async (arrival: Commit, path: string, text: readonly string[]) => {
    const today = history.currentNameOf(path) ?? path;
    const home = [...new Set([path, today, ...history.formerNamesOf(today)])]
      .filter((name) => !name.includes("../")).map((name) => member.inner(name));
    const longest = text.map((line) => line.trim()).reduce((a, b) => b.length > a.length ? b : a, "");
    const removals = isRestoring(arrival) && longest !== "" && !longest.includes("\0")
      ? await findCommitsChanging(git, longest.slice(0, LONGEST_NEEDLE), home, arrival.hash, signal)
      : [];
    for (const commit of [arrival, ...removals.flatMap(commitOf)]) {
      const [parent] = history.parentsOf(commit);
      if (!parent) continue;
      const removed = await readRemovedLines(git, parent.hash, commit.hash, signal);
      const place = findFormerPlace(text, removed, { home, isRestored: commit !== arrival });
      if (place) return { commit, parent, place, isElsewhere: !home.includes(place.path) };
    }
  };

  let revision = head, { path, range } = start;
  for (let step = 0; step < MOST_STEPS; step++) {
    try {
      const { hashes, firstText } = await readLineHistory(git, member.inner(path), range, {
        revision,
        maxCommits: history.commits.length,
        signal,
      });
      const found = hashes.flatMap(commitOf), arrival = found.at(-1);
      for (const commit of found) commits.add(commit);
      if (!arrival || history.parentsOf(arrival).length === 0) return trail();
      const before = await stepBack(arrival, path, firstText);
      if (!before) return trail();
      commits.add(before.commit);
      [revision, path, range] = [before.parent.hash, member.outer(before.place.path), before.place.range];
      if (before.isElsewhere) moves.push({ commit: arrival, from: path });
    } catch (error) {
      if (commits.size === 0 || !(error instanceof GitError && error.lacksObject)) throw error;
      return trail("This clone lacks old contents, so the lines may be older than the oldest commit here.");
    }
  }
  return trail(`The lines were followed through ${MOST_STEPS} moves and reverts, and are older still.`);
}
