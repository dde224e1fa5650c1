/** Source files that one person knows, or that only people who have left know. */
import { append, memoizePair } from "../../base/collections.ts";
import type { Graph } from "../../graph/graph.ts";
import { BULK_FILES, type History, signersOf } from "../../model/history.ts";
import { hasLeft } from "../history/authors.ts";
import { knowersOf } from "../history/commit_kind.ts";
import { isProductCode } from "../history/fragility.ts";
import { countsBySigner, ownershipAmong } from "../history/ownership.ts";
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
    const all = history.commitsOf(path),
      focused = all.filter((commit) => history.sizeOf(commit) <= BULK_FILES);
    const teams = focused.map(knowersOf).filter((people) => people.length > 0);
    if (teams.length < LEAST_HELD_COMMITS) continue;
    const { contributors } = ownershipAmong(history, focused), [primary] = contributors;
    const isGone = (people: readonly string[]) => people.every((author) => hasLeft(history, author));
    const alone = teams.filter((people) => people.length === 1 && people[0] === primary.author).length;
    // In an old project most commits are by people who left. That is a risk only where nobody took over.
    const hasHeir = contributors.some((each) => !each.hasLeft && each.commits >= LEAST_HELD_COMMITS);
    // Sweeps and formatting have no say in who holds a file, but are among its commits.
    const heldBy = (author: string) => ({
      path,
      held: countsBySigner(all).get(author)!,
      commits: all.length,
    });
    if (100 * teams.filter(isGone).length >= HELD_PERCENT * teams.length && !hasHeir) {
      const { author } = contributors.find(({ hasLeft }) => hasLeft)!, file = heldBy(author);
      const byGone = all.filter((commit) => isGone(signersOf(commit).map(({ author }) => author))).length;
      append(departed, author, { ...file, ...byGone > file.held && { heldByAllDeparted: byGone } });
    } else if (100 * alone >= HELD_PERCENT * teams.length && !primary.hasLeft) {
      append(sole, primary.author, heldBy(primary.author));
    }
  }
  const listed = (holdings: typeof sole): Holding[] =>
    Array.from(holdings, ([author, files]) => ({ author, files }));
  return { sole: listed(sole), departed: listed(departed) };
});
