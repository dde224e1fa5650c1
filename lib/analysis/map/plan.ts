import { topIndexes } from "../../model/collections.ts";
import type { History } from "../../model/history.ts";
import type { MapFile, MapNote } from "../../model/map.ts";
import { type Definition, isTypeKind } from "../../model/tags.ts";
import { hashName, termsOfText } from "../../model/words.ts";
import type { Edges } from "../graph/edges.ts";
import type { Graph } from "../graph/graph.ts";
import { pageRank } from "../graph/page_rank.ts";
import { matchDefinitions, matchFiles } from "../rank/bm25.ts";
import { definitionImportance } from "../rank/definition_importance.ts";
import { importanceOf, plannerImportanceOf } from "../rank/importance.ts";
import { scaleToOne } from "../rank/scale.ts";
import { tourOrder } from "../rank/tour_order.ts";

export const ROLES = ["planner", "implementer", "reviewer"] as const;
export type Role = (typeof ROLES)[number];

export interface MapRequest {
  readonly role: Role;
  readonly task?: string;
  readonly focus: readonly number[];
  readonly changed: readonly number[];
}

/** How fast a file's share falls with its rank, and a definition's with its place in its file. */
const SHAPES: Record<Role, { byRank: number; halfAtPlace: number }> = {
  planner: { byRank: 0.5, halfAtPlace: 20 },
  implementer: { byRank: 0.7, halfAtPlace: 50 },
  reviewer: { byRank: 0.6, halfAtPlace: 20 },
};

export function planMap(graph: Graph, history: History, request: MapRequest, count: number): MapFile[] {
  const { role, task, focus, changed } = request;
  const seeds = [...new Set(role === "reviewer" ? [...changed, ...focus] : [...focus, ...changed])];
  const scores = (role === "planner" ? plannerImportanceOf : importanceOf)(graph, history).slice();
  const match = task
    ? matchFiles(graph.files, new Map(termsOfText(task).map((term) => [hashName(term), 1])))
    : undefined;
  const add = (signal: Float64Array, weight: number) =>
    scaleToOne(signal).forEach((value, i) => scores[i] += weight * value);
  if (match) add(match.scores, 3);
  if (seeds.length > 0) {
    const jump = new Float64Array(graph.files.length);
    for (const seed of seeds) jump[seed] = 1;
    const near = (edges: Edges) =>
      pageRank(edges, jump, { damping: 0.5 }).map((rank, i) => jump[i] ? 0 : Math.sqrt(rank));
    add(near(graph.dependencies), role === "reviewer" ? 0.5 : 2);
    add(near(graph.dependents), role === "reviewer" ? 3 : 1.5);
  }
  const isTour = !match && seeds.length === 0;
  const order = [
    ...new Set([...seeds, ...isTour ? tourOrder(graph, scores, count) : topIndexes(scores, count)]),
  ];
  const { byRank, halfAtPlace } = SHAPES[role];
  return order.map((file, rank) => {
    const { path, facts, role: fileRole } = graph.files[file];
    const weight = (rank + 2) ** -byRank * (fileRole === "source" || !isTour ? 1 : 0.01);
    let scores = definitionImportance(graph, file);
    if (match) {
      const matches = scaleToOne(matchDefinitions(facts, match.rarity));
      scores = scores.map((score, i) => score && 0.3 * score + matches[i]);
    }
    const values = new Float64Array(scores.length);
    const best = topIndexes(scores, scores.length);
    best.forEach((i, place) => values[i] = weight * scores[i] / (1 + place / halfAtPlace));
    const notes = role === "planner" && rank < 12 ? purposeNote(facts.definitions, best[0], weight) : [];
    return {
      path,
      definitions: facts.definitions,
      values,
      headingValue: weight * 0.02,
      isPinned: rank < seeds.length,
      notes,
    };
  });
}

/** What the file's main type is for, where its doc comment says so in one line. */
function purposeNote(
  definitions: readonly Definition[],
  definition: number | undefined,
  value: number,
): MapNote[] {
  if (definition === undefined || !isTypeKind(definitions[definition].kind)) return [];
  const sentence = /^\p{L}.{15,}?[.。](?=\s|$)/u.exec(definitions[definition].doc)?.[0];
  return sentence ? [{ text: sentence, value, definition }] : [];
}
