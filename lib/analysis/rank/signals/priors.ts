/** Signals that hold whatever is asked. */
import { memoize, memoizePair } from "../../../base/collections.ts";
import type { Graph } from "../../../graph/graph.ts";
import { type Layout, layoutOf } from "../../../graph/layout.ts";
import type { IndexedFile } from "../../../index/indexed_file.ts";
import { BULK_FILES, type History } from "../../../model/history.ts";
import { isCodeLanguage } from "../../../model/tags.ts";
import { ageInDays, churnByPosition, recencyOf } from "../../history/recency.ts";
import { pathTraitsOf } from "../path_traits.ts";
import type { Signal } from "../query.ts";
import { logScaled } from "../scale.ts";
import { structureOf } from "../structure.ts";

type Files = readonly IndexedFile[];
const HOT_HALF_LIFE_DAYS = 45;
const LONGEST_FILE = 20_000;

const heatByPosition = memoizePair(({ paths, positions }: Layout, history: History) => {
  const heat = new Float64Array(paths.length);
  for (const commit of history.commits) {
    if (ageInDays(history, commit) > 8 * HOT_HALF_LIFE_DAYS || history.sizeOf(commit) > BULK_FILES) continue;
    for (const path of history.pathsOf(commit)) {
      const file = positions().get(path);
      if (file !== undefined) heat[file] += recencyOf(history, commit, HOT_HALF_LIFE_DAYS);
    }
  }
  return heat;
});

function ofCode(valuesOf: (layout: Layout, history: History) => Float64Array) {
  return memoizePair((files: Files, history: History) =>
    logScaled(
      valuesOf(layoutOf(files), history).map((value, i) =>
        isCodeLanguage(files[i].languageId) ? 4 * value : 0
      ),
    )
  );
}

const churnOf = ofCode(churnByPosition);
const heatOf = ofCode(heatByPosition);

function perFile(valueOf: (file: IndexedFile) => number): Signal {
  const values = memoize((files: Files) => new Float64Array(files.map(valueOf)));
  return ({ files }) => values(files);
}

function perGraph(valuesOf: (graph: Graph) => ArrayLike<number>): Signal {
  const values = memoize((graph: Graph) => logScaled(valuesOf(graph)));
  return ({ graph }) => values(graph);
}

export const churn: Signal = ({ files, history }) => churnOf(files, history);
export const isTest = perFile(({ role }) => +(role === "test"));

export const PRIORS: Readonly<Record<string, Signal>> = {
  heat: ({ files, history }) => heatOf(files, history),
  size: perFile(({ parsed }) => Math.min(1, Math.log1p(parsed.lines / 10) / Math.log(LONGEST_FILE / 10))),
  units: perFile(({ parsed }) => Math.log1p(parsed.definitionCount) / 6),
  depth: perFile(({ path }) => Math.log(path.split("/").length)),
  centrality: perGraph((graph) => structureOf(graph).pageRank),
  fanOut: perGraph((graph) => structureOf(graph).dependencies),
  fanIn: perGraph((graph) => structureOf(graph).dependents),
  isAside: perFile(({ role }) => +(role !== "source" && role !== "test")),
  isForeign: perFile(({ role }) => +(role === "vendored" || role === "generated")),
  isTypings: perFile(({ path }) => +/\.(d\.[cm]?ts|pyi)$/.test(path)),
  isIndex: perFile((file) => +pathTraitsOf(file).isIndexFile),
};
