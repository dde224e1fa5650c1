import { topIndexes } from "../../base/collections.ts";
import { isoDay } from "../../base/wording.ts";
import { type Coverage, riskiestUncovered } from "../coverage/coverage.ts";
import { lastSeenAt } from "../history/authors.ts";
import { shortHash } from "../history/commit_kind.ts";
import { citeFragility, citeHistory } from "../history/evidence.ts";
import { fragilityOf, isProductCode } from "../history/fragility.ts";
import { hotPathsOf } from "../history/hot_paths.ts";
import { hasTests } from "../impact/tests_of.ts";
import { isSourceCode } from "../rank/structure.ts";
import type { RepositoryView } from "../repository_view.ts";
import { importCyclesOf } from "./cycles.ts";
import { dependentCountsOf, oversizedOf, todoDebtOf } from "./debt.ts";
import { type Holding, knowledgeRisksOf } from "./knowledge.ts";

const MOST_CENTRAL = 50;
export const LEAST_DEPENDENTS = 3;

export type Risks = Awaited<ReturnType<typeof risksOf>>;

export async function risksOf(name: string, { state, history }: RepositoryView, coverage: Coverage) {
  const { files, graph } = state;
  const { fragile, byPath } = fragilityOf(history, files);
  const dependents = dependentCountsOf(graph);
  const knowledge = knowledgeRisksOf(graph, history);
  const holding = ({ author, files }: Holding) => ({
    author,
    lastSeen: isoDay(lastSeenAt(history, author)),
    fileCount: files.length,
    files,
  });
  const centrality = files.map((file, i) =>
    isProductCode(file) && dependents[i] >= LEAST_DEPENDENTS ? dependents[i] : 0
  );
  return {
    name,
    sourceFiles: files.filter(isProductCode).length,
    hasHistory: history.commits.some(({ isBoundary }) => !isBoundary),
    fragile: fragile.map((file) => ({
      path: file.path,
      score: file.score,
      dependents: dependents[state.indexOf(file.path)],
      reasons: file.reasons,
      detail: citeFragility(file),
    })),
    central: topIndexes(centrality, MOST_CENTRAL).map((file) => {
      const { path } = files[file], { reasons = [], score } = byPath.get(path) ?? {};
      const fragileScore = reasons.length > 0 ? score : undefined;
      return { path, dependents: dependents[file], fragileScore, hasTests: hasTests(graph, history, file) };
    }),
    heldByOne: knowledge.sole.map(holding),
    heldByDeparted: knowledge.departed.map(holding),
    hotWithoutTests: hotPathsOf(history, files).filter(({ path }) =>
      isSourceCode(files[state.indexOf(path)]) && !hasTests(graph, history, state.indexOf(path))
    )
      .map(({ path, lastYear, latest }) => ({ path, commitsInYear: lastYear, latest: shortHash(latest!) })),
    importCycles: (await importCyclesOf(graph)).map(({ files, loop }) => ({ fileCount: files.length, loop })),
    oversized: oversizedOf(files),
    todoDebt: todoDebtOf(files),
    coverageReports: coverage.reports,
    uncovered: riskiestUncovered(graph, history, coverage),
    _citation: citeHistory(history),
  };
}
