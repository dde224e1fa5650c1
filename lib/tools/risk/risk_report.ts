import { lastSeenAt } from "../../analysis/history/authors.ts";
import { fragilityOf, isProductCode } from "../../analysis/history/fragility.ts";
import { hotPathsOf } from "../../analysis/history/hot_paths.ts";
import { shortHash } from "../../analysis/history/commit_kind.ts";
import { hasTests } from "../../analysis/impact/tests_of.ts";
import { isSourceCode } from "../../analysis/rank/structure.ts";
import { importCyclesOf } from "../../analysis/risk/cycles.ts";
import {
  DEBT_TAGS,
  dependentCountsOf,
  OVERSIZED_LINES,
  oversizedOf,
  todoDebtOf,
} from "../../analysis/risk/debt.ts";
import {
  HELD_PERCENT,
  type Holding,
  knowledgeRisksOf,
  LEAST_HELD_COMMITS,
} from "../../analysis/risk/knowledge.ts";
import type { Audit } from "../../audit/audit.ts";
import { topIndexes } from "../../base/collections.ts";
import { RepoloreError } from "../../base/errors.ts";
import { renderReport, type Report, type Section } from "../../render/report.ts";
import { isoDay, oneLine, plural, showPath } from "../../base/wording.ts";
import type { ToolContext } from "../frame/context.ts";
import { defineTool } from "../frame/tool.ts";
import { bullets, citeFragility, citeHistory, pagedJson, showAuthor } from "../../render/citations.ts";
import { coverageRiskSection, gatherCoverageRisk } from "../../render/coverage.ts";
import { openRepository, PATH_PARAM, type Repository } from "../frame/repository.ts";
import { auditSections, gatherAudit } from "./vulnerabilities.ts";

const FRAGILE_SHOWN = 10;
const ROWS_SHOWN = 5;
const FILES_NAMED = 3;
const MOST_CENTRAL = 50;
const LEAST_DEPENDENTS = 3;

export type Risks = Awaited<ReturnType<typeof gatherRisks>>;

export async function gatherRisks(
  repository: Repository,
  context: ToolContext,
  vulnerabilities?: Audit | string,
) {
  const { workspace, state, history } = repository;
  const { files, graph } = state;
  const { fragile, byPath } = fragilityOf(history, files);
  const dependents = dependentCountsOf(graph);
  const knowledge = knowledgeRisksOf(graph, history);
  const holding = ({ author, files }: Holding) => ({
    author,
    lastSeen: isoDay(lastSeenAt(history, author)),
    fileCount: files.length,
    files: files.slice(0, FILES_NAMED),
  });
  const centrality = files.map((file, i) =>
    isProductCode(file) && dependents[i] >= LEAST_DEPENDENTS ? dependents[i] : 0
  );
  return {
    name: workspace.source.name,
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
    ...await gatherCoverageRisk(repository, context),
    vulnerabilities,
    _citation: citeHistory(history),
  };
}

export function riskSections(risks: Risks): Section[] {
  const fromHistory = (section: Section) => risks.hasHistory ? [section] : [];
  const holdings = (heading: string, list: Risks["heldByOne"], intro: string, hasLeft = false) =>
    fromHistory({
      heading,
      intro: list.length > 0 ? intro : undefined,
      whenEmpty: "None.",
      limit: ROWS_SHOWN,
      items: bullets(
        list,
        ({ author, lastSeen, fileCount, files }) =>
          `${showAuthor(author)}${hasLeft ? ` (last seen ${lastSeen})` : ""}: ${plural(fileCount, "file")}${
            fileCount > files.length ? ", above all" : ":"
          } ${
            files.map(({ path, held, commits }) => `${showPath(path)} (${held} of ${commits})`).join(", ")
          }`,
      ),
    });
  const debts = risks.todoDebt.reduce((sum, { count }) => sum + count, 0);
  return [
    ...fromHistory({
      heading: "Fragile files",
      whenEmpty: "No source file stands out.",
      limit: FRAGILE_SHOWN,
      items: bullets(
        risks.fragile,
        ({ path, score, dependents, detail }) =>
          `${showPath(path)}: score ${score}${
            dependents > 0 ? `, used by ${plural(dependents, "file")}` : ""
          }; ${detail}`,
      ),
    }),
    {
      heading: "Central files",
      whenEmpty: `No file is used by ${LEAST_DEPENDENTS} or more source files.`,
      limit: ROWS_SHOWN,
      items: bullets(
        risks.central,
        ({ path, dependents, fragileScore, hasTests }) =>
          `${showPath(path)}: used by ${plural(dependents, "source file")}${
            fragileScore === undefined ? "" : `; fragile, score ${fragileScore}`
          }${hasTests ? "" : "; no direct test found"}`,
      ),
    },
    ...holdings(
      "Known by one person",
      risks.heldByOne,
      `One person made ${HELD_PERCENT}% or more of the file's commits, sweeps aside.`,
    ),
    ...holdings(
      "Known by people who have left",
      risks.heldByDeparted,
      `People with no commit for a year made ${HELD_PERCENT}% or more of the file's commits, and nobody still active made ${LEAST_HELD_COMMITS}.`,
      true,
    ),
    ...fromHistory({
      heading: "Hot code without tests",
      intro: risks.hotWithoutTests.length > 0
        ? "No test uses these or is named after them, and their changes seldom come with tests. Tests may still reach them indirectly."
        : undefined,
      whenEmpty: "None.",
      limit: ROWS_SHOWN,
      items: bullets(
        risks.hotWithoutTests,
        ({ path, commitsInYear, latest }) =>
          `${showPath(path)}: ${plural(commitsInYear, "commit")} in a year, last ${latest}`,
      ),
    }),
    coverageRiskSection(risks),
    ...auditSections(risks.vulnerabilities),
    {
      heading: "Import cycles",
      whenEmpty: "None.",
      limit: ROWS_SHOWN,
      items: bullets(
        risks.importCycles,
        ({ fileCount, loop }) =>
          `${fileCount} files${fileCount > loop.length ? ", such as" : ":"} ${
            loop.map(({ path, line }) => `${showPath(path)}:${line}`).join(" → ")
          } → back`,
      ),
    },
    {
      heading: "Oversized files",
      whenEmpty: `None has ${plural(OVERSIZED_LINES, "line")}.`,
      limit: ROWS_SHOWN,
      items: bullets(
        risks.oversized,
        ({ path, lines, longestFunction: longest }) =>
          `${showPath(path)}: ${plural(lines, "line")}${
            longest
              ? `; longest function ${oneLine(longest.name)} at ${longest.line} (${
                plural(longest.lines, "line")
              })`
              : ""
          }`,
      ),
    },
    {
      heading: "TODO debt",
      intro: debts === 0
        ? "None."
        : `${plural(debts, "comment")} marked ${DEBT_TAGS.join("/")} in ${
          plural(risks.todoDebt.length, "file")
        }.`,
      limit: ROWS_SHOWN,
      items: bullets(
        risks.todoDebt,
        ({ path, count, example }) =>
          `${showPath(path)}: ${count}; line ${example.line}: ${oneLine(example.text, 100)}`,
      ),
    },
  ];
}

export function riskReportOf(risks: Risks): Report {
  return {
    title: `Risks in ${showPath(risks.name)}`,
    intro: `${plural(risks.sourceFiles, "source file")}. ${risks._citation.replace(/\.?$/, ".")} ${
      risks.hasHistory
        ? "Scores run from 0 to 100 within this repository; time counts back from that commit."
        : "Fragility, knowledge and hot code cannot be judged without history."
    }`,
    sections: riskSections(risks),
  };
}

export const riskReport = defineTool({
  name: "risk_report",
  group: "history",
  description:
    "List what to be careful with: fragile and central files, one-person knowledge, untested hot code, import cycles and debt.",
  command: { name: "risk", positionals: ["path"] },
  params: {
    path: PATH_PARAM,
    vulnerabilities: { type: "boolean", description: "Also check dependencies with OSV, over the network" },
    osv_archive: { type: "list", description: "Or against these downloads" },
  },
  usesNetwork: true,
  defaultFormat: "markdown",
  paged: true,
  async run({ path, vulnerabilities, osv_archive: archives }, context) {
    const repository = await openRepository(path, context);
    const audit = !vulnerabilities && archives.length === 0
      ? undefined
      : await gatherAudit(repository.workspace, repository.state, archives, context)
        .catch((error) => {
          // The rest of the report is still worth having.
          if (error instanceof RepoloreError && error.code === "network") return error.message;
          throw error;
        });
    return await gatherRisks(repository, context, audit);
  },
  markdown: (risks, view) => renderReport(riskReportOf(risks), view),
  json: ({ vulnerabilities, ...risks }, view) =>
    pagedJson({
      ...risks,
      vulnerabilities: typeof vulnerabilities === "object"
        ? { checked: vulnerabilities.packagesChecked > 0, ...vulnerabilities }
        : { checked: false, reason: vulnerabilities ?? "not asked for" },
    }, view),
});
