import { memoizePair } from "../../base/collections.ts";
import type { History } from "../../model/history.ts";
import { type IndexedFile, indexOfPath } from "../../index/indexed_file.ts";
import type { Graph } from "../../graph/graph.ts";
import { isSourceCode, structureOf } from "../rank/structure.ts";
import { type Churn, churnOf } from "./churn.ts";
import { showsKnowledge } from "./commit_kind.ts";
import { fragilityOf, isProductCode } from "./fragility.ts";
import { ageInDays } from "./recency.ts";

const LEAST_COMMITS_A_YEAR = 3;
const HOT_SHARE = 0.15;
const FEWEST_HOT = 10;
const HIGH_RISK_SCORE = 50;

export interface HotPath extends Churn {
  /** "high" and "medium" are fragile files, by score; "low" only changes often. */
  readonly riskLevel: "high" | "medium" | "low";
}

/** The source files that change most, with at least a few commits in the last year. */
export const hotPathsOf = memoizePair(
  (history: History, files: readonly IndexedFile[]): readonly HotPath[] => {
    const { byPath } = fragilityOf(history, files);
    const sources = churnOf(history, files).filter(({ path }) =>
      isProductCode(files[indexOfPath(files, path)])
    );
    return sources.slice(0, Math.max(FEWEST_HOT, Math.ceil(sources.length * HOT_SHARE)))
      .filter(({ lastYear }) => lastYear >= LEAST_COMMITS_A_YEAR)
      .map((churn) => {
        const { score = 0, reasons = [], fixes = [] } = byPath.get(churn.path) ?? {};
        const isHigh = score >= HIGH_RISK_SCORE && fixes.length > 0;
        return { ...churn, riskLevel: reasons.length === 0 ? "low" : isHigh ? "high" : "medium" };
      });
  },
);

/** Source files that others depend on that are not fragile and have not changed for a year, the most used first. */
export const stableCoreOf = memoizePair((history: History, graph: Graph): readonly string[] => {
  const { dependents } = structureOf(graph), { byPath } = fragilityOf(history, graph.files);
  const isStable = (path: string) => {
    const commits = history.commitsOf(path);
    return commits.length > 0 && ageInDays(history, commits[commits.length - 1]) > 365 &&
      commits.every((commit) => ageInDays(history, commit) > 365 || !showsKnowledge(commit)) &&
      !byPath.get(path)?.reasons.length;
  };
  return graph.files.keys()
    .filter((i) => dependents[i] >= 1 && isSourceCode(graph.files[i]) && isStable(graph.files[i].path))
    .toArray().sort((a, b) => dependents[b] - dependents[a]).map((i) => graph.files[i].path);
});
