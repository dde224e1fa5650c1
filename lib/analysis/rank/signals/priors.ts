/** Signals that hold whatever is asked. */
import { memoize, memoizePair } from "../../../model/collections.ts";
import type { History } from "../../../model/history.ts";
import { type IndexedFile, isCodeLanguage } from "../../../model/indexed_file.ts";
import type { Graph } from "../../graph/graph.ts";
import { ageInDays, BULK_FILES, recencyOf, recentChurn } from "../../history/recency.ts";
import { pathIndexOf, type Signal } from "../clues.ts";
import { logScaled } from "../scale.ts";
import { structureOf } from "../structure.ts";

type Files = readonly IndexedFile[];
const HOT_HALF_LIFE_DAYS = 45;
const LONGEST_FILE = 20_000;

const churnOf = memoizePair((files: Files, history: History) => {
  const churn = recentChurn(history);
  return logScaled(
    files.map(({ path, languageId }) => isCodeLanguage(languageId) ? 4 * (churn.get(path) ?? 0) : 0),
  );
});

const heatOf = memoizePair((files: Files, history: History) => {
  const heat = new Float64Array(files.length);
  for (const commit of history.commits) {
    if (ageInDays(history, commit) > 8 * HOT_HALF_LIFE_DAYS || history.sizeOf(commit) > BULK_FILES) continue;
    for (const path of history.pathsOf(commit)) {
      const file = pathIndexOf(files).byPath.get(path);
      if (file !== undefined && isCodeLanguage(files[file].languageId)) {
        heat[file] += 4 * recencyOf(history, commit, HOT_HALF_LIFE_DAYS);
      }
    }
  }
  return logScaled(heat);
});

const aliveOf = memoizePair((files: Files, history: History) => {
  const churn = recentChurn(history);
  return Float64Array.from(files, ({ path }) => 1 - Math.exp(-3 * (churn.get(path) ?? 0)));
});

function perFile(valueOf: (file: IndexedFile) => number): Signal {
  const values = memoize((files: Files) => Float64Array.from(files, valueOf));
  return ({ files }) => values(files);
}

function perGraph(valuesOf: (graph: Graph) => ArrayLike<number>): Signal {
  const values = memoize((graph: Graph) => logScaled(valuesOf(graph)));
  return ({ graph }) => values(graph);
}

export const churn: Signal = ({ files, history }) => churnOf(files, history);
/** Files that have lain untouched for years mostly stay so. */
export const isAlive: Signal = ({ files, history }) => aliveOf(files, history);
export const heat: Signal = ({ files, history }) => heatOf(files, history);
export const size = perFile(({ facts }) =>
  Math.min(1, Math.log1p(facts.lines / 10) / Math.log(LONGEST_FILE / 10))
);
export const centrality = perGraph((graph) => structureOf(graph).pageRank);
export const fanOut = perGraph((graph) => structureOf(graph).dependencies);
export const isTest = perFile(({ role }) => +(role === "test"));
export const isAside = perFile(({ role }) => +(role !== "source" && role !== "test"));
export const isForeign = perFile(({ role }) => +(role === "vendored" || role === "generated"));
