/** Source files that one person knows, or that only people who have left know. */
import { append, memoizePair } from "../../base/collections.ts";
import type { Graph } from "../../graph/graph.ts";
import type { History } from "../../model/history.ts";
import { hasLeft } from "../history/authors.ts";
import { knowersOf } from "../history/commit_kind.ts";
import { isProductCode } from "../history/fragility.ts";
import { ownershipAmong } from "../history/ownership.ts";
import { BULK_FILES } from "../history/recency.ts";
import { importanceOf } from "../rank/importance.ts";

export const HELD_PERCENT = 80;
export const LEAST_HELD_COMMITS = 5;

export interface Holding {
  /** The files' primary author. */
  readonly author: string;
  /** The most important first. */
  readonly files: readonly {
    readonly path: string;
    /** This person's own share of `commits`. */
    readonly held: number;
    readonly commits: number;
    /** The commits of all who have left, where that is more. */
    readonly heldByAllDeparted?: number;
  }[];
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
    const teams = focused.map(knowersOf).filter((people) => people.length > 0);
    const byGone = teams.filter((people) => people.every((author) => hasLeft(history, author))).length;
    const alone = teams.filter((people) => people.length === 1 && people[0] === primary.author).length;
    // In an old project most commits are by people who left. That is a risk only where nobody took over.
    const hasHeir = contributors.some((each) => !each.hasLeft && each.commits >= LEAST_HELD_COMMITS);
    if (100 * byGone >= HELD_PERCENT * commits && !hasHeir) {
      const [{ author, commits: held }] = gone;
      append(departed, author, { path, held, commits, ...byGone > held && { heldByAllDeparted: byGone } });
    } else if (100 * alone >= HELD_PERCENT * commits && !primary.hasLeft) {
      append(sole, primary.author, { path, held: primary.commits, commits });
    }
  }
  const listed = (holdings: typeof sole): Holding[] =>
    Array.from(holdings, ([author, files]) => ({ author, files }));
  return { sole: listed(sole), departed: listed(departed) };
});
