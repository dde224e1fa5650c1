/** Source files that one person knows, or that only people who have left know. */
import { append, memoizePair } from "../../base/collections.ts";
import type { History } from "../../model/history.ts";
import type { Graph } from "../../graph/graph.ts";
import { isProductCode } from "../history/fragility.ts";
import { ownershipAmong } from "../history/ownership.ts";
import { BULK_FILES } from "../history/recency.ts";
import { importanceOf } from "../rank/importance.ts";

export const HELD_PERCENT = 80;
export const LEAST_HELD_COMMITS = 5;

export interface Holding {
  /** The files' primary author. */
  readonly author: string;
  /** The most important first. `held` of its `commits` are this person's, or those of people who have left. */
  readonly files: readonly { readonly path: string; readonly held: number; readonly commits: number }[];
}

/** Each list starts with the person who holds the most important file. */
export const knowledgeRisksOf = memoizePair((graph: Graph, history: History) => {
  const importance = importanceOf(graph, history);
  const sole = new Map<string, Holding["files"][number][]>(), departed: typeof sole = new Map();
  const sources = graph.files.keys().filter((i) => isProductCode(graph.files[i])).toArray();
  for (const { path } of sources.sort((a, b) => importance[b] - importance[a]).map((i) => graph.files[i])) {
    const focused = history.commitsOf(path).filter((commit) => history.sizeOf(commit) <= BULK_FILES);
    const { commits, contributors } = ownershipAmong(history, focused);
    if (commits < LEAST_HELD_COMMITS) continue;
    const [primary] = contributors, gone = contributors.filter(({ hasLeft }) => hasLeft);
    const byGone = gone.reduce((sum, each) => sum + each.commits, 0);
    // In an old project most commits are by people who left. That is a risk only where nobody took over.
    const hasHeir = contributors.some((each) => !each.hasLeft && each.commits >= LEAST_HELD_COMMITS);
    if (100 * byGone >= HELD_PERCENT * commits && !hasHeir) {
      append(departed, gone[0].author, { path, held: byGone, commits });
    } else if (100 * primary.commits >= HELD_PERCENT * commits && !primary.hasLeft) {
      append(sole, primary.author, { path, held: primary.commits, commits });
    }
  }
  const listed = (holdings: typeof sole): Holding[] =>
    Array.from(holdings, ([author, files]) => ({ author, files }));
  return { sole: listed(sole), departed: listed(departed) };
});
