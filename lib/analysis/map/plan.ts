import { largest, topIndexes } from "../../model/collections.ts";
import { isTypeKind } from "../../model/tags.ts";
import { hashName, termsOfText } from "../../model/words.ts";
import type { MapFile, MapNote } from "../../model/map.ts";
import type { Graph } from "../graph/graph.ts";
import { pageRank } from "../graph/page_rank.ts";
import { matchDefinitions, matchFiles } from "../rank/bm25.ts";
import { definitionImportance } from "../rank/definition_importance.ts";
import { importanceOf } from "../rank/importance.ts";

export const ROLES = ["planner", "implementer", "reviewer"] as const;
export type Role = (typeof ROLES)[number];

export interface MapRequest {
  readonly role: Role;
  readonly task?: string;
  readonly focus: readonly number[];
  readonly changed: readonly number[];
}

export function planMap(graph: Graph, request: MapRequest, count: number): MapFile[] {
  const { role, task } = request;
  const seeds = [
    ...new Set(
      role === "reviewer" ? [...request.changed, ...request.focus] : [...request.focus, ...request.changed],
    ),
  ];
  const scores = importanceOf(graph, { forPlanning: role === "planner" });
  const match = task
    ? matchFiles(graph.files, new Map(termsOfText(task).map((term) => [hashName(term), 1])))
    : undefined;
  const add = (signal: Float64Array, weight: number) => {
    const most = largest(signal) || 1;
    signal.forEach((value, i) => scores[i] += weight * value / most);
  };
  if (match) add(match.scores, 3);
  if (seeds.length > 0) {
    const jump = new Float64Array(graph.files.length);
    for (const seed of seeds) jump[seed] = 1;
    const near = (edges: Graph["dependents"]) =>
      pageRank(edges, jump, { damping: 0.5 }).map((rank, i) => jump[i] ? 0 : Math.sqrt(rank));
    add(near(graph.dependencies), role === "reviewer" ? 0.5 : 2);
    add(near(graph.dependents), role === "reviewer" ? 3 : 1.5);
  }
  const order = [...new Set([...seeds, ...topIndexes(scores, count)])];
  return order.map((file, rank) => {
    const { path, facts, role: fileRole } = graph.files[file];
    const weight = (rank + 2) ** -(role === "planner" ? 0.5 : 0.65) *
      (fileRole === "source" || match || seeds.length ? 1 : 0.01);
    let values = definitionImportance(graph, file);
    if (match) {
      const matches = matchDefinitions(facts, match.rarity);
      const most = largest(matches) || 1;
      values = values.map((value, i) => value && 0.3 * value + matches[i] / most);
    }
    const spread = new Float64Array(values.length);
    topIndexes(values, values.length).forEach((i, place) =>
      spread[i] = weight * values[i] / (1 + place / 25)
    );
    const notes: MapNote[] = role !== "planner"
      ? []
      : facts.definitions.flatMap(({ kind, doc }, definition) =>
        doc && isTypeKind(kind) && values[definition] === 1 ? [{ text: doc, value: weight, definition }] : []
      );
    return {
      path,
      definitions: facts.definitions,
      values: spread,
      headingValue: weight * 0.02,
      isPinned: rank < seeds.length,
      notes,
    };
  });
}
