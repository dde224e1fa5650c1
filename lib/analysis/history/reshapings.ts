import { addTo, memoize } from "../../base/collections.ts";
import { folderOf } from "../../base/paths.ts";
import { showPath } from "../../base/wording.ts";
import type { Commit, History } from "../../model/history.ts";

const LEAST_MOVES = 5;

/** The commits that moved the most of today's files between folders. */
export const reshapingsOf = memoize((history: History) => {
  const found: { commit: Commit; moves: number; example: string }[] = [];
  for (const commit of history.commits) {
    if (history.sizeOf(commit) < LEAST_MOVES) continue;
    const routes = new Map<string, number>();
    for (const { renamedFrom, pathThen, exists } of history.filesOf(commit)) {
      if (!exists || renamedFrom === undefined || folderOf(renamedFrom) === folderOf(pathThen)) continue;
      addTo(routes, `${showPath(folderOf(renamedFrom) || ".")}/ to ${showPath(folderOf(pathThen) || ".")}/`);
    }
    const moves = routes.values().reduce((sum, count) => sum + count, 0);
    if (moves >= LEAST_MOVES) {
      found.push({
        commit,
        moves,
        example: [...routes].sort((a, b) => b[1] - a[1])[0][0],
      });
    }
  }
  return found.sort((a, b) => b.moves - a.moves);
});
