import type { Route } from "../../application/entities.ts";
import { LastResults, memoize, topIndexes } from "../../base/collections.ts";
import type { Graph } from "../../graph/graph.ts";
import { indexOfPath } from "../../index/indexed_file.ts";
import type { History } from "../../model/history.ts";
import type { MapFile } from "../../model/map.ts";
import type { CheckedFact } from "../../model/memory.ts";
import { fileChancesOf, type Located, modelOf, type Ranking } from "../locate/locate.ts";
import { ParsedQuery } from "../rank/query.ts";
import { definitionImportance } from "../rank/definition_importance.ts";
import { definitionChances } from "../rank/definition_ranker.ts";
import { importanceContributions, importanceOf, plannerImportanceOf } from "../rank/importance.ts";
import { tourOrder } from "../rank/tour_order.ts";
import {
  beliefNote,
  cautionNotes,
  type Cautions,
  factNotes,
  purposeNotes,
  routeNotes,
  workNotes,
} from "./notes.ts";
import { tourScores } from "./tour_scores.ts";
import { contributionsOf, workOrder } from "./work_order.ts";

export const ROLES = ["planner", "implementer", "reviewer"] as const;
export type Role = (typeof ROLES)[number];

export interface MapRequest extends Cautions {
  readonly role: Role;
  readonly task?: string;
  readonly focus: readonly number[];
  readonly changed: readonly number[];
  /** Facts that still hold, to note under their files. */
  readonly facts?: readonly CheckedFact[];
  readonly routes?: readonly Route[];
  /** For a task with no files of its own: its parsed query, and the units that it may be about. */
  readonly ranking?: Ranking;
}

export interface MapPlan {
  /** In rank order. */
  readonly files: readonly PlannedFile[];
  /** True when there is a task, and none of its telling words is in any file or path. */
  readonly isTaskUnmatched: boolean;
  /** True when one file stands out, so that the map need not fill its budget. */
  readonly isSure: boolean;
}

export interface PlannedFile extends MapFile {
  /** What each signal added to its score, the largest first. */
  signals(): [name: string, amount: number][];
}

interface Shape {
  /** In a tour: how fast a file's share falls with its rank, and the place in a file at which a definition's halves. */
  readonly byRank: number;
  readonly halfAtPlace: number;
  /** For a piece of work: 1 spends in proportion to each file's chance, and less spreads wider. */
  readonly byChance: number;
}

const SHAPES: Record<Role, Shape> = {
  planner: { byRank: 0.5, halfAtPlace: 20, byChance: 0.7 },
  implementer: { byRank: 0.7, halfAtPlace: 50, byChance: 1 },
  reviewer: { byRank: 0.6, halfAtPlace: 20, byChance: 0.7 },
};

/** In a tour, tests, examples and the like only fill what the source leaves. */
const ASIDE_FACTOR = 0.01;
const HEADING_FACTOR = 0.02;
/** A map for a piece of work goes deeper than a tour, and so needs fewer files. */
const WORK_FILES_SHARE = 0.5;
const SURE_FROM = 0.85;
const BELIEVED_FROM = 0.1;
const MOST_BELIEVED = 3;
/** Of a file's weight, what goes by the ranker of units. The rest also reaches fields and neighbours. */
const UNIT_SHARE = { line: 0.4, report: 0.85 };
const FILES_WITH_PURPOSE = 12;
/** A file that is named anyway should show at least its best definition. */
const BEST_DEFINITION_FACTOR = 2;
/** In a huge focus file each definition's chance is too small to be shown, so the best few count as this likely. */
const FOCUS_FLOOR = { definitions: 8, chance: 0.01 };

/** The best `count` files for a request, and what each of their lines is worth. */
export function planMap(graph: Graph, history: History, request: MapRequest, count: number): MapPlan {
  const { role, task, focus, changed } = request;
  const seeds = [...new Set(role === "reviewer" ? [...changed, ...focus] : [...focus, ...changed])];
  const parsedQuery = request.ranking?.evidence.parsedQuery ?? new ParsedQuery(graph, history, task, seeds);
  const located = request.ranking?.units,
    isSure = Math.max(...fileChancesOf(located ?? []).values()) >= SURE_FROM;
  const isTaskUnmatched = Boolean(task?.trim()) && !parsedQuery.matchesAnything();
  const files = seeds.length === 0 && (!task?.trim() || isTaskUnmatched)
    ? lastTours.of(graph, [history, role, count], () => planTour(graph, history, role, count))
    : planWork(
      isTaskUnmatched ? new ParsedQuery(graph, history, "", seeds) : parsedQuery,
      seeds,
      role,
      count,
      located,
    );
  const facts = request.facts ?? [];
  return {
    isSure,
    files: files.filter(({ isPinned }) => isPinned || !isSure).map((file, place) => ({
      ...file,
      notes: [
        ...factNotes(facts, file.path, place),
        ...cautionNotes(request, file.path, place),
        ...routeNotes(request.routes ?? [], indexOfPath(graph.files, file.path), place),
        ...file.notes,
      ],
    })),
    isTaskUnmatched,
  };
}

/** Agents ask for the same tour again and again. */
const lastTours = new LastResults<PlannedFile[]>();

const bestFirst = memoize((scores: Float64Array) => topIndexes(scores, scores.length));

function planTour(graph: Graph, history: History, role: Role, count: number): PlannedFile[] {
  const { byRank, halfAtPlace } = SHAPES[role];
  const isPlanner = role === "planner";
  const importance = (isPlanner ? plannerImportanceOf : importanceOf)(graph, history);
  return tourOrder(graph, tourScores(graph, importance), count).map(
    (file, rank) => {
      const { path, parsed: { definitions }, role: fileRole } = graph.files[file];
      const weight = (rank + 2) ** -byRank * (fileRole === "source" ? 1 : ASIDE_FACTOR);
      const scores = definitionImportance(graph, file);
      const best = bestFirst(scores);
      const values = new Float64Array(scores.length);
      for (let place = 0; place < best.length; place++) {
        values[best[place]] = weight * scores[best[place]] / (1 + place / halfAtPlace);
      }
      return {
        path,
        definitions,
        values,
        headingValue: weight * HEADING_FACTOR,
        isPinned: false,
        notes: isPlanner && rank < FILES_WITH_PURPOSE ? purposeNotes(definitions, best[0], weight) : [],
        signals: () => importanceContributions(graph, history, file, isPlanner),
      };
    },
  );
}

function planWork(
  parsedQuery: ParsedQuery,
  seeds: readonly number[],
  role: Role,
  count: number,
  located?: readonly Located[],
): PlannedFile[] {
  const order = workOrder(
    parsedQuery,
    seeds.slice(0, count),
    Math.ceil(count * WORK_FILES_SHARE),
    role === "reviewer",
    located,
  );
  const notes = workNotes(order), unitsIn = Map.groupBy(located ?? [], ({ file }) => file);
  const believed = (located ?? []).slice(0, MOST_BELIEVED).filter(({ chance, definition }) =>
    chance >= BELIEVED_FROM && definition >= 0
  );
  return order.map((each, place) => {
    const { path, parsed: { definitions } } = parsedQuery.files[each.file];
    const weight = each.chance ** SHAPES[role].byChance;
    const units = unitsIn.get(each.file) ?? [], total = units.reduce((sum, { chance }) => sum + chance, 0);
    const share = units.length > 0 ? UNIT_SHARE[modelOf(parsedQuery)] : 0;
    const values = definitionChances(each.parsedQuery, each.file).map((chance) =>
      weight * chance * (1 - share)
    );
    for (const { definition, chance } of units) {
      if (definition >= 0) values[definition] += weight * share * chance / total;
    }
    for (const best of place < seeds.length ? topIndexes(values, FOCUS_FLOOR.definitions) : []) {
      values[best] = Math.max(values[best], weight * FOCUS_FLOOR.chance);
    }
    if (each.isPinned) { for (const best of topIndexes(values, 1)) values[best] *= BEST_DEFINITION_FACTOR; }
    return {
      path,
      definitions,
      values,
      headingValue: weight * HEADING_FACTOR,
      isPinned: each.isPinned,
      notes: [...believed.filter(({ file }) => file === each.file).map(beliefNote), ...notes[place]],
      signals: () => contributionsOf(each),
    };
  });
}
