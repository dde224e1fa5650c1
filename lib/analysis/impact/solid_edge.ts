import { memoize } from "../../base/collections.ts";
import type { Graph } from "../../graph/graph.ts";

const LEAST_WEIGHT = 0.5;

const reexportedIn = memoize((_: Graph) => new Map<number, ReadonlySet<number>>());

/** The file, and those whose names it re-exports, at any remove. */
function reexportedBy(graph: Graph, file: number): ReadonlySet<number> {
  const known = reexportedIn(graph);
  if (!known.has(file)) {
    const reached = new Set([file]);
    for (const at of reached) {
      for (const origins of graph.modules.reexportsOf(at).values()) {
        for (const [origin] of origins) reached.add(origin);
      }
    }
    known.set(file, reached);
  }
  return known.get(file)!;
}

/** Whether a dependency rests on more than equal names: an import, a re-export, a package, or C's linker. */
export function isSolidEdge(graph: Graph, user: number, used: number, weight: number): boolean {
  const { imports } = graph.links[user];
  if (imports.some(({ file }) => file === used)) return true;
  return weight >= LEAST_WEIGHT && (
    graph.files[used].family === "c" || graph.modules.siblingsOf(user).has(used) ||
    imports.some(({ file }) => reexportedBy(graph, file).has(used))
  );
}
