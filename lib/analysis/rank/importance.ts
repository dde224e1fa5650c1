/** What matters in a repository when nothing is asked: the order of a maintainer's tour. */
import { largest, memoize } from "../../model/collections.ts";
import type { FileRole } from "../../model/file_role.ts";
import type { IndexedFile } from "../../model/indexed_file.ts";
import { fileNameOf, withoutExtension } from "../../model/paths.ts";
import { isCallableKind } from "../../model/tags.ts";
import { hashName } from "../../model/words.ts";
import type { Edges } from "../graph/edges.ts";
import type { Graph } from "../graph/graph.ts";
import { pageRank } from "../graph/page_rank.ts";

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
const WEIGHTS = { pageRank: 1, dependents: 0.7, dependencies: 0.7, size: 0.9, churn: 1.2, entry: 0.35 };
/** Helpers are used by everything, which lifts their rank but tells a newcomer little. */
const HELPER_FACTOR = 0.8;
const HELPER_PATH =
  /(^|[/_.-])(utils?|utilities|helpers?|compat|misc|asserts?|logg?(ing|er)?|testutils?)([/_.-]|$)|[a-z](Utils?|Helpers?)\./;
const MAIN_HASHES = ["main", "Main"].map(hashName);
const ENTRY_STEMS: ReadonlySet<string> = new Set([
  "main",
  "__main__",
  "cli",
  "app",
  "server",
  "lib",
  "program",
]);

export interface Structure {
  /** PageRank along what source files depend on, scaled so that the mean source file has 1. */
  readonly pageRank: Float64Array;
  /** The weight of use by source files, and of other files by this one. */
  readonly dependents: Float64Array;
  readonly dependencies: Float64Array;
  /** 1 for a file that defines `main`, less for one that is only named like an entry point. */
  readonly entry: Float64Array;
}

export const structureOf = memoize((graph: Graph): Structure => {
  const { files, dependencies: edges } = graph;
  const seeds = Float64Array.from(files, (file) => +isSourceCode(file));
  const sources = seeds.reduce((sum, seed) => sum + seed, 0);
  const dependents = new Float64Array(files.length);
  const dependencies = new Float64Array(files.length);
  for (let file = 0; file < files.length; file++) {
    addDegrees(edges, file, seeds[file], dependents, dependencies);
  }
  return {
    pageRank: pageRank(edges, seeds).map((rank) => rank * sources),
    dependents,
    dependencies,
    entry: Float64Array.from(files, entryStrength),
  };
});

function addDegrees(
  edges: Edges,
  file: number,
  counts: number,
  into: Float64Array,
  outOf: Float64Array,
): void {
  for (let edge = edges.starts[file]; edge < edges.starts[file + 1]; edge++) {
    into[edges.targets[edge]] += counts * edges.weights[edge];
    outOf[file] += edges.weights[edge];
  }
}

export function isSourceCode({ role, languageId }: IndexedFile): boolean {
  return role === "source" && languageId !== undefined;
}

export const definesMain = memoize(({ facts }: IndexedFile): boolean => {
  for (let i = 0; i < facts.definitionCount; i++) {
    if (MAIN_HASHES.includes(facts.nameHashOf(i)) && isCallableKind(facts.kindOf(i))) return true;
  }
  return false;
});

const entryStrength = memoize((file: IndexedFile): number => {
  if (!isSourceCode(file)) return 0;
  const isNamedSo = ENTRY_STEMS.has(withoutExtension(fileNameOf(file.path)).toLowerCase());
  return (definesMain(file) ? 0.6 : 0) + (isNamedSo ? 0.4 : 0);
});

const kindFactor = memoize((file: IndexedFile): number =>
  ROLE_WEIGHTS[file.role] * (file.languageId === undefined ? 0.2 : 1) *
  (HELPER_PATH.test(file.path) ? HELPER_FACTOR : 1)
);

export function logScaled(values: ArrayLike<number>): Float64Array {
  const scaled = new Float64Array(values.length);
  const most = Math.log1p(largest(values));
  if (most > 0) { for (let i = 0; i < values.length; i++) scaled[i] = Math.log1p(values[i]) / most; }
  return scaled;
}

export interface TourOptions {
  /** Commits per file, with recent ones counting more. */
  readonly churn?: ArrayLike<number>;
  /** Favours entry points and what the rest depends on, over the files where the work is done. */
  readonly forPlanning?: boolean;
}

/** A score from 0 to 1 for each file. */
export function importanceOf(graph: Graph, { churn, forPlanning = false }: TourOptions = {}): Float64Array {
  const { files } = graph;
  const structure = structureOf(graph);
  const weights = forPlanning
    ? { ...WEIGHTS, entry: WEIGHTS.entry * 2, dependents: WEIGHTS.dependents * 1.5 }
    : WEIGHTS;
  const ofSources = (values: ArrayLike<number>) => {
    // Scaled among source files, so that one huge vendored or test file does not flatten the rest.
    const ceiling = largest(files.map((file, i) => isSourceCode(file) ? values[i] : 0)) || Infinity;
    return logScaled(files.map((_, i) => Math.min(values[i], ceiling)));
  };
  const rank = ofSources(structure.pageRank);
  const dependents = ofSources(structure.dependents);
  const dependencies = ofSources(structure.dependencies);
  const size = ofSources(files.map(({ facts }) => facts.lines / 50));
  const changes = churn && ofSources(churn);
  const scores = Float64Array.from(files, (file, i) =>
    kindFactor(file) * (
      0.05 + weights.pageRank * rank[i] + weights.dependents * dependents[i] +
      weights.dependencies * dependencies[i] +
      weights.size * size[i] + weights.churn * (changes?.[i] ?? 0) + weights.entry * structure.entry[i]
    ));
  const most = largest(scores) || 1;
  return scores.map((score) => score / most);
}
