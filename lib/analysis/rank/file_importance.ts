import { emptyHistory } from "../../model/history.ts";
import type { Graph } from "../../graph/graph.ts";
import { importanceOf } from "./importance.ts";

const UNASKED = emptyHistory("History was not asked for.");

/** Importance by the code alone, for look-ups: they wait for no history, and rank alike on GitHub and on disk. */
export function importanceByCode(graph: Graph): Float64Array {
  return importanceOf(graph, UNASKED);
}
