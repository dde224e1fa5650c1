import { WORK_TREE } from "../../model/change.ts";
import { type LineSpan, showLineSpan } from "../../model/line_span.ts";
import type { Subjects } from "../impact/subject.ts";
import type { RepositoryView } from "../repository_view.ts";
import { type Coverage, uncoveredIn } from "./coverage.ts";

export interface UncoveredChange {
  readonly path: string;
  readonly lines: readonly string[];
  /** What the lines are numbered by, or why nothing can be said. */
  readonly note?: string;
}

/** The changed lines that no test ran. Undefined without a report. */
export function uncoveredChangesOf(
  { state, history }: RepositoryView,
  { subjects, changes }: Subjects,
  { reports, byPath }: Coverage,
): UncoveredChange[] | undefined {
  if (reports.length === 0) return undefined;
  const span = (start: number, count: number): LineSpan => ({ start, end: start + Math.max(count, 0) - 1 });
  return subjects.filter(({ file }) => state.files[file]?.role === "source").flatMap(
    ({ path, file, isWhole, definitions }): UncoveredChange[] => {
      const measured = byPath.get(path);
      if (!measured) return [{ path, lines: [], note: "not in any report" }];
      const { parsed } = state.files[file];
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
        (latest?.index ?? Infinity) >=
          (history.commit(changes?.target ?? "", changes?.repository)?.index ?? Infinity);
      if (hunks && isAsChanged) return rows(hunks.map(({ newStart, newLines }) => span(newStart, newLines)));
      const bodies = definitions.flatMap(({ id }) => id ? [parsed.definitions[id.definition]] : []).map((
        { line, endLine },
      ) => ({ start: line, end: endLine }));
      return rows(
        isWhole && !hunks ? [span(1, parsed.lines)] : bodies,
        hunks && "edited again since, so the changed definitions are judged whole",
      );
    },
  );
}
