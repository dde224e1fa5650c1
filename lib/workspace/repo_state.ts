import { type EarlierGraph, Graph } from "../graph/graph.ts";
import { type IndexedFile, indexOfPath } from "../index/indexed_file.ts";
import type { Problem } from "../model/problem.ts";

/** The repository at one moment. It never changes, so whatever is derived from it may be kept with it. */
export class RepoState {
  #graph?: Graph;
  #earlierGraph?: () => EarlierGraph | undefined;

  constructor(
    /** Sorted by path. Analyses name a file by its position here. */
    readonly files: readonly IndexedFile[],
    readonly problems: readonly Problem[],
    /** The number of files that are listed but still wait to be indexed. */
    readonly pending: number,
    /** Where a graph to start from can be had. */
    previous?: RepoState | (() => EarlierGraph | undefined),
    private readonly onGraph?: (graph: Graph) => void,
  ) {
    const built = previous instanceof RepoState ? previous.#graph : undefined;
    this.#earlierGraph = built
      ? holding(built)
      : previous instanceof RepoState
      ? previous.#earlierGraph
      : previous;
  }

  get graph(): Graph {
    if (this.#graph) return this.#graph;
    this.#graph = new Graph(this.files, this.#earlierGraph?.());
    this.#earlierGraph = undefined;
    this.onGraph?.(this.#graph);
    return this.#graph;
  }

  /** -1 when there is no such file. */
  indexOf(path: string): number {
    return indexOfPath(this.files, path);
  }
}

/** Keeps only what linking needs, so that the rest of an old graph can be freed. */
function holding({ files, links, problems }: EarlierGraph): () => EarlierGraph {
  return () => ({ files, links, problems });
}
