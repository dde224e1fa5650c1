import type { Graph } from "../graph/graph.ts";
import type { IndexedFile } from "../index/indexed_file.ts";
import type { History } from "../model/history.ts";

/** What an analysis may know of a repository at one moment. */
export interface StateView {
  readonly files: readonly IndexedFile[];
  readonly graph: Graph;
  /** -1 when there is no such file. */
  indexOf(path: string): number;
}

/** A repository as it is now, with its past. */
export interface RepositoryView {
  readonly state: StateView;
  readonly history: History;
}
