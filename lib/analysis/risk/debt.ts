/** The risks that show in the files themselves. */
import { memoize } from "../../base/collections.ts";
import { forEachEdge } from "../../graph/edges.ts";
import type { Graph } from "../../graph/graph.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import type { Remark } from "../../index/parsed_file.ts";
import { isCallableKind, qualifiedName } from "../../model/tags.ts";
import { isProductCode } from "../history/fragility.ts";
import { isSolidEdge } from "../impact/solid_edge.ts";

export const OVERSIZED_LINES = 1000;
/** The most alarming first. */
export const DEBT_TAGS: readonly string[] = ["FIXME", "BUG", "HACK", "XXX", "TODO"];

export const remarksOf = memoize(({ parsed }: IndexedFile): readonly Remark[] => parsed.remarks);

export const oversizedOf = memoize((files: readonly IndexedFile[]) =>
  files.filter((file) => isProductCode(file) && file.parsed.lines >= OVERSIZED_LINES)
    .sort((a, b) => b.parsed.lines - a.parsed.lines)
    .map(({ path, parsed: { lines, definitions } }) => {
      const functions = definitions.flatMap(({ kind, line, endLine }, i) =>
        isCallableKind(kind) ? [{ name: qualifiedName(definitions, i), line, lines: endLine - line + 1 }] : []
      );
      return { path, lines, longestFunction: functions.sort((a, b) => b.lines - a.lines).at(0) };
    })
);

/** The source files with debt comments, those with most first, each with its most alarming one. */
export const todoDebtOf = memoize((files: readonly IndexedFile[]) =>
  files.filter(isProductCode).flatMap((file) => {
    const debts = remarksOf(file).filter(({ tag }) => DEBT_TAGS.includes(tag))
      .sort((a, b) => DEBT_TAGS.indexOf(a.tag) - DEBT_TAGS.indexOf(b.tag));
    return debts.length > 0 ? [{ path: file.path, count: debts.length, example: debts[0] }] : [];
  }).sort((a, b) => b.count - a.count)
);

/** For each file, how many source files import it or clearly use it. */
export const dependentCountsOf = memoize((graph: Graph): Int32Array => {
  const { files, dependencies } = graph;
  const counts = new Int32Array(files.length);
  files.forEach((file, i) => {
    if (isProductCode(file)) {
      forEachEdge(dependencies, i, (used, weight) => counts[used] += +isSolidEdge(graph, i, used, weight));
    }
  });
  return counts;
});
