import {
  type Coverage,
  type ReportTotals,
  riskiestUncovered,
  type UncoveredFile,
  uncoveredIn,
} from "../analysis/coverage/coverage.ts";
import { WORK_TREE } from "../model/change.ts";
import { type LineSpan, showLineSpan } from "../model/line_span.ts";
import type { Section } from "./report.ts";
import { listSome, plural, showPath } from "../base/wording.ts";
import { readCoverage } from "../workspace/coverage_reports.ts";
import type { ToolContext } from "../tools/frame/context.ts";
import type { Subjects } from "../tools/impact/find_subjects.ts";
import type { Repository } from "../tools/frame/repository.ts";

const ROWS_SHOWN = 8;

export async function coverageOf(
  { workspace, state }: Pick<Repository, "workspace" | "state">,
  context: ToolContext,
): Promise<Coverage> {
  const coverage = await readCoverage(workspace, state);
  context.report(coverage.problems);
  return coverage;
}

function share(covered: number, lines: number): string {
  return `${covered.toLocaleString("en-US")} of ${plural(lines, "line")} (${
    (100 * covered / lines).toFixed(1)
  }%)`;
}

export async function gatherCoverageRisk(repository: Repository, context: ToolContext) {
  const coverage = await coverageOf(repository, context);
  return {
    coverageReports: coverage.reports,
    uncovered: riskiestUncovered(repository.state.graph, repository.history, coverage),
  };
}

export function coverageRiskSection(
  { coverageReports, uncovered }: {
    coverageReports: readonly ReportTotals[];
    uncovered: readonly UncoveredFile[];
  },
): Section {
  const totals = coverageReports.map(({ path, lines, covered, staleFiles, unmatchedFiles }) =>
    [
      `${showPath(path)}: ${share(covered, lines)} ran`,
      staleFiles > 0 && `the report is older than ${staleFiles} of its files`,
      unmatchedFiles > 0 && `${unmatchedFiles} of its files match none here`,
    ].filter(Boolean).join("; ")
  );
  return {
    heading: "Hot, central code that tests do not run",
    intro: totals.length > 0 ? `${listSome(totals, 3)}.` : "Not known: no coverage report was read.",
    limit: ROWS_SHOWN,
    items: uncovered.map(({ path, lines, covered, commitsInYear, dependents, isStale }) =>
      `- ${showPath(path)}: ${share(covered, lines)} ran; ${
        plural(commitsInYear, "commit")
      } in a year; used by ${plural(dependents, "file")}${isStale ? "; changed since the report" : ""}`
    ),
  };
}

export interface UncoveredChange {
  readonly path: string;
  readonly lines: readonly string[];
  /** What the lines are numbered by, or why nothing can be said. */
  readonly note?: string;
}

/** The changed lines that no test ran. Undefined without a report. */
export async function gatherUncoveredChanges(
  repository: Repository,
  { subjects, changes }: Pick<Subjects, "subjects" | "changes">,
  context: ToolContext,
): Promise<UncoveredChange[] | undefined> {
  const { state, history } = repository;
  const { reports, byPath } = await coverageOf(repository, context);
  if (reports.length === 0) return undefined;
  const span = (start: number, count: number): LineSpan => ({ start, end: start + Math.max(count, 0) - 1 });
  return subjects.filter(({ file }) => state.files[file]?.role === "source").flatMap(
    ({ path, file, isWhole, definitions }): UncoveredChange[] => {
      const measured = byPath.get(path);
      if (!measured) return [{ path, lines: [], note: "not in any report" }];
      const { facts } = state.files[file];
      const hunks = changes?.files.find((each) => each.path === path)?.hunks;
      const [latest] = history.commitsOf(path);
      const isUncommitted = changes?.target === WORK_TREE;
      const rows = (spans: LineSpan[], note?: string) => {
        const lines = uncoveredIn(measured, spans).map(showLineSpan);
        return lines.length > 0 || note ? [{ path, lines, note }] : [];
      };
      if (measured.isStale) {
        // The report may still be true of the lines that an uncommitted edit replaces.
        return hunks && isUncommitted && latest && latest.committedAt <= measured.measuredAt
          ? rows(
            hunks.map(({ oldStart, oldLines }) => span(oldStart, oldLines || 1)),
            "the report is older than the edit, so only the old lines are judged",
          )
          : [{ path, lines: [], note: "the report is older than the file" }];
      }
      const isAsChanged = isUncommitted ||
        (latest?.index ?? Infinity) >= (history.commit(changes?.target ?? "")?.index ?? Infinity);
      if (hunks && isAsChanged) return rows(hunks.map(({ newStart, newLines }) => span(newStart, newLines)));
      const bodies = definitions.flatMap(({ id }) => id ? [facts.definitions[id.definition]] : []).map((
        { line, endLine },
      ) => ({ start: line, end: endLine }));
      return rows(
        isWhole && !hunks ? [span(1, facts.lines)] : bodies,
        hunks && "edited again since, so the changed definitions are judged whole",
      );
    },
  );
}

export function uncoveredChangesSection(
  rows: readonly UncoveredChange[] | undefined,
  isDiff: boolean,
): Section {
  return {
    heading: isDiff ? "Changed lines that no test covers" : "Lines that no test covers",
    whenEmpty: rows && "None, by the coverage report.",
    limit: 2 * ROWS_SHOWN,
    items: (rows ?? []).map(({ path, lines, note }) =>
      `- ${showPath(path)}${lines.length > 0 ? `: ${listSome(lines, 12)}` : ""}${note ? ` (${note})` : ""}`
    ),
  };
}
