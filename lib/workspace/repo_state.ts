import { Graph } from "../analysis/graph/graph.ts";
import { type IndexedFile, indexOfPath } from "../model/indexed_file.ts";
import type { Problem } from "../model/problem.ts";

/** The repository at one moment. It never changes, so whatever is derived from it may be kept with it. */
export class RepoState {
  #graph?: Graph;
  #earlierGraph?: Graph;

  constructor(
    /** Sorted by path. Analyses name a file by its position here. */
    readonly files: readonly IndexedFile[],
    readonly problems: readonly Problem[],
    /** The number of files that are listed but still wait to be indexed. */
    readonly pending: number,
    previous?: RepoState,
  ) {
    this.#earlierGraph = previous && (previous.#graph ?? previous.#earlierGraph);
  }

  get graph(): Graph {
    this.#graph ??= new Graph(this.files, this.#earlierGraph);
    this.#earlierGraph = undefined;
    return this.#graph;
  }

  /** -1 when there is no such file. */
  indexOf(path: string): number {
    return indexOfPath(this.files, path);
  }
}
