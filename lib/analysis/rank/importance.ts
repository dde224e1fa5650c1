/** What matters in a repository when nothing is asked: the order of a maintainer's tour. */
import { largest, memoize, memoizePair } from "../../base/collections.ts";
import { fileNameOf, withoutExtension } from "../../base/paths.ts";
import { hashName } from "../../base/words.ts";
import type { Graph } from "../../graph/graph.ts";
import { layoutOf } from "../../graph/layout.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import type { FileRole } from "../../model/file_role.ts";
import { emptyHistory, type History } from "../../model/history.ts";
import { isCallableKind, isCodeLanguage } from "../../model/tags.ts";
import { churnByPosition } from "../history/recency.ts";
import { namesakesOf } from "./namesake.ts";
import { pageRank } from "./page_rank.ts";
import { logScaled, scaleToOne } from "./scale.ts";
import { isSourceCode, structureOf } from "./structure.ts";

const ROLE_WEIGHTS: Record<FileRole, number> = {
  source: 1,
  script: 0.4,
  example: 0.3,
  config: 0.25,
  test: 0.25,
  benchmark: 0.25,
  doc: 0.2,
  generated: 0.15,
  vendored: 0.15,
  changelog: 0.05,
  data: 0.05,
  lock: 0.01,
};

/** Each part runs from 0 to 1. */
export const WEIGHTS = {
  pageRank: 0.8,
  dependents: 0.6,
  exercised: 0.4,
  dependencies: 0.8,
  size: 0.7,
  churn: 1.1,
  shallow: 0.4,
  namesake: 0.6,
  entry: 0.4,
  behindEntry: 0.7,
  contract: 0.6,
};
const PLANNER_WEIGHTS: typeof WEIGHTS = { ...WEIGHTS, entry: 0.9, dependents: 0.8, size: 0.6 };

/** Helpers are used by everything, which lifts their rank but tells a newcomer little. */
const HELPER_FACTOR = 0.8;
const HELPER_PATH =
  /(^|[/_.-])(utils?|utilities|helpers?|compat|misc|asserts?|logg?(ing|er)?|testutils?)([/_.-]|$)|[a-z](Utils?|Helpers?)\./;
/** Source by its place, but there to try the product rather than to be it. */
const SIDE_TOOL_FACTOR = 0.6;
const SIDE_TOOL_PATH =
  /(^|\/)test(ing)?[-_]|[a-z]{3}(?<!la|con|pro)test\/|[bB]enchmark|(^|\/)(fuzz\w*|tools)\//;
/** Typings describe code that is elsewhere. */
const TYPINGS_PATH = /\.(d\.[cm]?ts|pyi)$/;
const MAIN_HASHES = ["main", "Main"].map(hashName);
const CONTRACT_KINDS: readonly string[] = ["interface", "trait"];
const ENTRY_STEMS: ReadonlySet<string> = new Set(["main", "__main__", "cli", "app", "server", "program"]);

export const definesMain = memoize(({ parsed }: IndexedFile): boolean => {
  for (let i = 0; i < parsed.definitionCount; i++) {
    if (MAIN_HASHES.includes(parsed.nameHashOf(i)) && isCallableKind(parsed.kindOf(i))) return true;
  }
  return false;
});

/** What a file's own path and content say. It is kept with the file, so an edit costs one file's worth. */
const traitsOf = memoize((file: IndexedFile) => {
  const { path, role, parsed, languageId } = file;
  const isNamedAsEntry = ENTRY_STEMS.has(withoutExtension(fileNameOf(path)).toLowerCase());
  let callables = 0;
  let isContract = false;
  for (let i = 0; i < parsed.definitionCount; i++) {
    if (!isCallableKind(parsed.kindOf(i))) continue;
    callables++;
    isContract ||= parsed.parentOf(i) >= 0 && CONTRACT_KINDS.includes(parsed.kindOf(parsed.parentOf(i)));
  }
  return {
    factor: ROLE_WEIGHTS[role] * (isCodeLanguage(languageId) ? 1 : 0.2) *
      (HELPER_PATH.test(path) ? HELPER_FACTOR : 1) *
      (SIDE_TOOL_PATH.test(path) || TYPINGS_PATH.test(path) ? SIDE_TOOL_FACTOR : 1),
    isContract,
    entry: (definesMain(file) ? 0.6 : 0) + (isNamedAsEntry ? 0.4 : 0),
    // A long file of type aliases or tables is less than its length.
    size: Math.sqrt(parsed.lines / 50 * (1 + callables) / 3),
    depth: path.split("/").length,
  };
});

type ScorePart = keyof typeof WEIGHTS;

const traitsIn = memoize(({ files }: Graph) => files.map(traitsOf));

const partsOf = memoizePair((graph: Graph, history: History): Record<ScorePart, Float64Array> => {
  const { files } = graph;
  const sources: number[] = [];
  files.forEach((file, i) => isSourceCode(file) && sources.push(i));
  // Scaled among source files, so that one huge vendored or test file does not flatten the rest.
  const scaled = (values: Float64Array) =>
    logScaled(values, sources.reduce((most, i) => Math.max(most, values[i]), 0) || largest(values));
  const structure = structureOf(graph);
  const traits = traitsIn(graph);
  const dependents = scaled(structure.dependents);
  const dependencies = scaled(structure.dependencies);
  const namesake = namesakesOf(graph);
  const usualDepth = new Int32Array(sources.map((i) => traits[i].depth)).sort()[sources.length >> 1] ?? 1;
  const [size, shallow, entry, doors, contract] = [0, 0, 0, 0, 0].map(() => new Float64Array(files.length));
  for (let i = 0; i < files.length; i++) {
    size[i] = traits[i].size;
    shallow[i] = Math.max(0, Math.min(1, (usualDepth - traits[i].depth + 1) / 3));
    // A `main` that uses little of the project is a side tool, not the way in.
    entry[i] = traits[i].factor < HELPER_FACTOR ? 0 : traits[i].entry * dependencies[i] ** 2;
    doors[i] = (entry[i] + namesake[i]) ** 2;
    contract[i] = traits[i].isContract ? dependents[i] : 0;
  }

  return {
    pageRank: scaled(structure.pageRank),
    dependents,
    exercised: scaled(structure.exercised),
    dependencies,
    size: scaled(size),
    churn: scaled(churnByPosition(layoutOf(files), history)),
    shallow,
    namesake,
    entry,
    behindEntry: scaled(pageRank(graph.dependencies, doors, { damping: 0.7 }).map((rank) => rank * 100)),
    contract,
  };
});

/** Keeps a file with no edges and no history on the map. */
const BASE_SCORE = 0.05;

function scoreFiles(graph: Graph, history: History, weights: typeof WEIGHTS): Float64Array {
  const scores = new Float64Array(graph.files.length).fill(BASE_SCORE);
  for (const [part, values] of Object.entries(partsOf(graph, history))) {
    const weight = weights[part as ScorePart];
    for (let i = 0; i < scores.length; i++) scores[i] += weight * values[i];
  }
  traitsIn(graph).forEach(({ factor }, i) => scores[i] *= factor);
  return scaleToOne(scores);
}

/** What each part adds to one file's importance, the largest first. */
export function importanceContributions(
  graph: Graph,
  history: History,
  file: number,
  isPlanner: boolean,
): [string, number][] {
  const weights = isPlanner ? PLANNER_WEIGHTS : WEIGHTS;
  const { factor } = traitsOf(graph.files[file]);
  return Object.entries(partsOf(graph, history))
    .map(([part, values]): [string, number] => [part, factor * weights[part as ScorePart] * values[file]])
    .filter(([, amount]) => amount >= 0.01).sort((a, b) => b[1] - a[1]);
}

/** A score from 0 to 1 for each file. */
export const importanceOf = memoizePair((graph: Graph, history: History) =>
  scoreFiles(graph, history, WEIGHTS)
);

/** The same, leaning towards entry points and what the rest depends on. */
export const plannerImportanceOf = memoizePair((graph: Graph, history: History) =>
  scoreFiles(graph, history, PLANNER_WEIGHTS)
);

const UNASKED = emptyHistory("History was not asked for.");

/** Importance by the code alone, for look-ups: they wait for no history, and rank alike on GitHub and on disk. */
export function importanceByCode(graph: Graph): Float64Array {
  return importanceOf(graph, UNASKED);
}
