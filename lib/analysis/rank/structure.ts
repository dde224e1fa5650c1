import { memoize } from "../../base/collections.ts";
import type { Graph } from "../../graph/graph.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import { isCodeLanguage } from "../../model/tags.ts";
import { pageRank } from "./page_rank.ts";

/** Each file's place in the graph. */
export interface Structure {
  /** PageRank along what source files depend on, scaled so that the mean source file has 1. */
  readonly pageRank: Float64Array;
  /** The weight of its use by source files. */
  readonly dependents: Float64Array;
  /** The weight of its use by tests and examples, which show what a project offers its users. */
  readonly exercised: Float64Array;
  /** The weight of its use of other files. */
  readonly dependencies: Float64Array;
}

export function isSourceCode({ role, languageId }: IndexedFile): boolean {
  return role === "source" && isCodeLanguage(languageId);
}

export const structureOf = memoize(({ files, dependencies: edges }: Graph): Structure => {
  const seeds = new Float64Array(files.length);
  const dependents = new Float64Array(files.length);
  const exercised = new Float64Array(files.length);
  const dependencies = new Float64Array(files.length);
  let sources = 0;
  files.forEach((file, i) => {
    sources += seeds[i] = +isSourceCode(file);
    const into = seeds[i]
      ? dependents
      : file.role === "test" || file.role === "example"
      ? exercised
      : undefined;
    for (let edge = edges.starts[i]; edge < edges.starts[i + 1]; edge++) {
      if (into) into[edges.targets[edge]] += edges.weights[edge];
      dependencies[i] += edges.weights[edge];
    }
  });
  return {
    pageRank: pageRank(edges, seeds).map((rank) => rank * sources),
    dependents,
    exercised,
    dependencies,
  };
});
