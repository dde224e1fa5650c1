import { memoize } from "../base/collections.ts";
import type { Graph } from "../graph/graph.ts";
import { References } from "../graph/references.ts";
import type { Workspace } from "./workspace.ts";

/** Conclusions hold on to syntax, so they go when what is kept of that does. */
const byGraph = memoize((_kept: object) => new WeakMap<Graph, References>());

export async function referencesOf({ syntaxes, source }: Workspace, graph: Graph): Promise<References> {
  await syntaxes.trim();
  const known = byGraph(syntaxes.kept);
  if (!known.has(graph)) {
    known.set(
      graph,
      new References(
        graph,
        (files, signal) => syntaxes.read(files.map((i) => graph.files[i]), signal, source),
      ),
    );
  }
  return known.get(graph)!;
}
