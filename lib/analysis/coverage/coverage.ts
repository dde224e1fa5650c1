import { fileNameOf, isWithin, sharedEnding } from "../../base/paths.ts";
import type { Graph } from "../../graph/graph.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import type { History } from "../../model/history.ts";
import type { LineSpan } from "../../model/line_span.ts";
import { activityOf } from "../history/churn.ts";
import { isProductCode } from "../history/fragility.ts";
import { pathIndexOf } from "../rank/path_index.ts";
import { dependentCountsOf } from "../risk/debt.ts";

export interface FileCoverage {
  /** For each line that can run, whether it did. */
  readonly lines: ReadonlyMap<number, boolean>;
  readonly covered: number;
  /** When its report was written. */
  readonly measuredAt: number;
  /** True when the file has changed since, so that the line numbers may be off. */
  readonly isStale: boolean;
}

export interface ReportTotals {
  readonly path: string;
  /** Over the whole report, as the tool that made it counts. */
  readonly lines: number;
  readonly covered: number;
  readonly files: number;
  /** How many of those match no file here, and how many have changed since. */
  readonly unmatchedFiles: number;
  readonly staleFiles: number;
}

export interface Coverage {
  readonly reports: readonly ReportTotals[];
  readonly byPath: ReadonlyMap<string, FileCoverage>;
}

/** The file whose path ends most like the report's, which may be absolute on another machine, or a module path. */
export function fileReported(
  files: readonly IndexedFile[],
  reported: string,
  near: string,
): string | undefined {
  const segments = reported.split(/[\\/]+/).filter((segment) => segment !== "" && segment !== ".");
  if (/(^|[\\/])(node_modules|site-packages)[\\/]/.test(reported)) return undefined;
  const fits = (pathIndexOf(files).byFileName().get(fileNameOf(segments.at(-1) ?? "")) ?? []).flatMap(
    (file) => {
      const { path } = files[file];
      const depth = path.split("/").length, shared = sharedEnding(path, segments.join("/"));
      const isWhole = shared === depth || shared === segments.length ||
        (isWithin(path, near) && shared >= depth - near.split("/").length);
      return isWhole
        ? [{ path, fit: 2 * shared + +isWithin(path, near) + (shared === depth ? 0.5 : 0) }]
        : [];
    },
  ).sort((a, b) => b.fit - a.fit);
  return fits[0]?.fit === fits[1]?.fit ? undefined : fits[0].path;
}

/** The lines of `spans` that did not run, joined where only lines that cannot run lie between. */
export function uncoveredIn({ lines }: FileCoverage, spans: readonly LineSpan[]): LineSpan[] {
  const uncovered: LineSpan[] = [];
  for (const { start, end } of spans) {
    let isOpen = false;
    for (let line = start; line <= end; line++) {
      if (lines.get(line) === false) {
        uncovered.push({ start: isOpen ? uncovered.pop()!.start : line, end: line });
      }
      if (lines.has(line)) isOpen = !lines.get(line);
    }
  }
  return uncovered;
}

export interface UncoveredFile {
  readonly path: string;
  readonly lines: number;
  readonly covered: number;
  readonly commitsInYear: number;
  readonly dependents: number;
  readonly isStale: boolean;
}

/** Source with lines that never ran, the hottest and most depended on first. */
export function riskiestUncovered(graph: Graph, history: History, { byPath }: Coverage): UncoveredFile[] {
  const dependents = dependentCountsOf(graph);
  return graph.files.flatMap((file, i) => {
    const { lines, covered = 0, isStale = false } = byPath.get(file.path) ?? {};
    if (!lines || covered === lines.size || !isProductCode(file)) return [];
    const { lastYear, weight } = activityOf(history, file.path);
    const risk = (lines.size - covered) / Math.sqrt(lines.size) * (1 + Math.log1p(weight)) *
      (1 + Math.log1p(dependents[i]));
    return [{
      risk,
      row: {
        path: file.path,
        lines: lines.size,
        covered,
        commitsInYear: lastYear,
        dependents: dependents[i],
        isStale,
      },
    }];
  }).sort((a, b) => b.risk - a.risk).map(({ row }) => row);
}
