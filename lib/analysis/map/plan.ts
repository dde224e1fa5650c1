import type { Route } from "../../application/entities.ts";
import { largest, LastResults, memoize, topIndexes } from "../../base/collections.ts";
import type { Graph } from "../../graph/graph.ts";
import { indexOfPath } from "../../index/indexed_file.ts";
import type { History } from "../../model/history.ts";
import type { MapFile } from "../../model/map.ts";
import { isCallableKind } from "../../model/tags.ts";
import type { CheckedFact } from "../../model/memory.ts";
import { withReasons } from "../locate/why.ts";
import type { TextReader } from "../rank/evidence.ts";
import { unitOfDefinition } from "../rank/units.ts";
import { ParsedQuery } from "../rank/query.ts";
import { definitionImportance } from "../rank/definition_importance.ts";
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
import { rankWork, type WorkFile, workOrder } from "./work_order.ts";

export const ROLES = ["planner", "implementer", "reviewer"] as const;
export type Role = (typeof ROLES)[number];

export interface MapRequest extends Cautions {
  readonly role: Role;
  readonly task?: string;
  readonly focus: readonly number[];
  readonly changed: readonly number[];
  /** Facts that still hold, to note under their files. */
  readonly facts?: readonly CheckedFact[];
}

export interface MapPlan {
  /** The best `count` files in rank order, and what each of their lines is worth. */
  files(count: number): PlannedFile[];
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
/** A field has this share of its type's chance. */
const FIELD_SHARE = { matching: 0.5, other: 0.05 };
const FILES_WITH_PURPOSE = 12;
/** A file that is named anyway should show at least its best definition. */
const BEST_DEFINITION_FACTOR = 2;
/** In a huge focus file each definition's chance is too small to be shown, so the best few count as this likely. */
const FOCUS_FLOOR = { definitions: 8, chance: 0.01 };

export async function planMap(
  graph: Graph,
  history: History,
  request: MapRequest,
  read: TextReader,
): Promise<MapPlan> {
  const { role, task, focus, changed, facts = [] } = request;
  const seeds = [...new Set(role === "reviewer" ? [...changed, ...focus] : [...focus, ...changed])];
  const asked = new ParsedQuery(graph, history, task, seeds), hasTask = Boolean(task?.trim());
  const isTaskUnmatched = hasTask && !asked.matchesAnything();
  const ranking = seeds.length > 0 || (hasTask && !isTaskUnmatched)
    ? await rankWork(
      isTaskUnmatched ? new ParsedQuery(graph, history, "", seeds) : asked,
      seeds,
      role === "reviewer",
    ).read(read)
    : undefined;
  const isSure = ranking !== undefined && seeds.length === 0 && largest(ranking.chances()) >= SURE_FROM;
  const plan = (count: number) =>
    ranking
      ? planWork(
        workOrder(ranking, seeds.slice(0, count), Math.ceil(count * WORK_FILES_SHARE)),
        seeds.length,
        role,
      )
      : lastTours.of(graph, [history, role, count], () => planTour(graph, history, role, count));
  return {
    isSure,
    isTaskUnmatched,
    files: (count) =>
      plan(count).filter(({ isPinned }) => isPinned || !isSure).map((file, place) => ({
        ...file,
        notes: [
          ...factNotes(facts, file.path, place),
          ...cautionNotes(request, file.path, place),
          ...file.notes,
        ],
      })),
  };
}

export function withRouteNotes(
  graph: Graph,
  files: readonly PlannedFile[],
  routes: readonly Route[],
): PlannedFile[] {
  return files.map((file, place) => ({
    ...file,
    notes: [...routeNotes(routes, indexOfPath(graph.files, file.path), place), ...file.notes],
  }));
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

function planWork(order: readonly WorkFile[], seeds: number, role: Role): PlannedFile[] {
  const notes = workNotes(order), lead = seeds === 0 ? order[0]?.ranking : undefined;
  const believed = (lead?.units() ?? []).slice(0, MOST_BELIEVED)
    .filter(({ chance, definition }) => chance >= BELIEVED_FROM && definition >= 0).map((unit) =>
      withReasons(lead!, unit)
    );
  return order.map((each, place) => {
    const { file, ranking, isPinned } = each,
      { path, parsed: { definitions } } = ranking.parsedQuery.files[file];
    const weight = each.chance ** SHAPES[role].byChance;
    const values = definitionChances(each).map((chance) => weight * chance);
    for (const best of place < seeds ? topIndexes(values, FOCUS_FLOOR.definitions) : []) {
      values[best] = Math.max(values[best], weight * FOCUS_FLOOR.chance);
    }
    if (isPinned) { for (const best of topIndexes(values, 1)) values[best] *= BEST_DEFINITION_FACTOR; }
    return {
      path,
      definitions,
      values,
      headingValue: weight * HEADING_FACTOR,
      isPinned,
      notes: [...believed.filter((unit) => unit.file === file).map(beliefNote), ...notes[place]],
      signals: () => ranking.contributionsOf(file).filter(([, amount]) => Math.abs(amount) >= 0.05),
    };
  });
}

function definitionChances({ file, ranking }: WorkFile): Float64Array {
  const { parsed, role } = ranking.parsedQuery.files[file];
  const chances = new Map(ranking.unitsIn(file).map(({ definition, chance }) => [definition, chance]));
  const matching = ranking.parsedQuery.definitionsOf(file).name;
  return Float64Array.from(parsed.definitions, ({ kind, parent }, i) => {
    // A test is shown by its name, not by the helpers inside it.
    const isHelper = role === "test" && kind !== "test" && parent >= 0 &&
      (isCallableKind(parsed.kindOf(parent)) || parsed.kindOf(parent) === "test");
    if (kind === "extension" || isHelper) return 0;
    const unit = unitOfDefinition(parsed, i), chance = chances.get(unit) ?? FIELD_SHARE.other / chances.size;
    return unit === i || unit < 0 ? chance : chance * FIELD_SHARE[matching[i] > 0 ? "matching" : "other"];
  });
}
