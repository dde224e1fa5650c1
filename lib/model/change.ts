import type { Problem } from "./problem.ts";

export type ChangeStatus = "added" | "modified" | "deleted" | "renamed";

/**
 * One run of changed lines, without context. Lines count from 1. As in a diff's header, a side with
 * no lines starts at the line before the gap, which is 0 at the top of the file.
 */
export interface Hunk {
  readonly oldStart: number;
  readonly oldLines: number;
  readonly newStart: number;
  readonly newLines: number;
}

export interface ChangedFile {
  readonly path: string;
  /** Set for a rename. */
  readonly oldPath?: string;
  readonly status: ChangeStatus;
  readonly binary: boolean;
  /** True for an added file that git does not know yet. */
  readonly untracked?: boolean;
  /** True while a merge conflict in it is not resolved. */
  readonly unmerged?: boolean;
  /** The filter that git stores it through. Its lines are then not compared. */
  readonly filter?: string;
  readonly additions: number;
  readonly deletions: number;
  readonly hunks: readonly Hunk[];
  /** The unified diff from its first `@@` line, with three lines of context; "" when no line changed. */
  readonly patch: string;
}

export interface Changes {
  /** A commit's hash. Undefined when nothing comes before: a root commit, or no commit yet. */
  readonly base: string | undefined;
  /** A commit's hash, `INDEX` or `WORK_TREE`. */
  readonly target: string;
  /** Sorted by path. */
  readonly files: readonly ChangedFile[];
  /** Files that may have changed. `problems` says why that cannot be told. */
  readonly unknown?: readonly string[];
  /** The folder of the clone or submodule that `base` and `target` are commits of. */
  readonly repository?: string;
  /** The `base` of each repository inside the tree, by its folder. */
  readonly nestedBases?: ReadonlyMap<string, string | undefined>;
  readonly problems: readonly Problem[];
}

export const INDEX = "index";
export const WORK_TREE = "work tree";
