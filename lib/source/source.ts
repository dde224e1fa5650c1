import { type RepoloreError, WrongKind } from "../base/errors.ts";
import type { ChangesOptions } from "../git/changes.ts";
import type { FilesAtRevision } from "../git/objects.ts";
import type { Changes } from "../model/change.ts";
import type { Problem } from "../model/problem.ts";
import type { WorkTree } from "../model/work_tree.ts";

export interface FileEntry {
  /** Relative to the root, with forward slashes. */
  readonly path: string;
  readonly size: number;
  /** Differs whenever the content does, except for edits close in time to `changedAt`. */
  readonly stamp: string;
  /** When the file last changed, in epoch milliseconds; 0 when `stamp` can be trusted outright. */
  readonly changedAt: number;
  /** The language that a config gives it, in place of its extension's. */
  readonly languageId?: string;
}

export interface Listing {
  /** Regular files only, each once, sorted by path. */
  readonly files: readonly FileEntry[];
  /** With those of `workTree`. */
  readonly problems: readonly Problem[];
  readonly workTree: WorkTree;
}

export interface ChangeRequest extends ChangesOptions {
  /** A pull request, for when no commit is given. */
  readonly pull?: number;
}

/** A tree of files: a local folder, or a commit on GitHub. A notebook is read as its cells. */
export interface Source {
  /** The absolute path, or `github.com/owner/name@ref`. */
  readonly label: string;
  /** The folder's or repository's own name. */
  readonly name: string;
  /** The folder on this machine, when there is one. */
  readonly localRoot?: string;
  /** A listing that began at `since` or later, by `performance.now()`, may be given again. */
  list(signal?: AbortSignal, since?: number): Promise<Listing>;
  /** Reads a file named by a user: confined to the tree, and needing no listing. Throws `RepoloreError`. */
  read(path: string, signal?: AbortSignal): Promise<Uint8Array>;
  /** Reads a file that `list` gave. The cheap route for reading many. */
  readListed(file: Pick<FileEntry, "path">, signal?: AbortSignal): Promise<Uint8Array>;
  /** As `FileEntry.languageId`, for files that need not be listed, nor exist any more. */
  configuredLanguages(paths: readonly string[], signal?: AbortSignal): Promise<(string | undefined)[]>;
  changes(request: ChangeRequest): Promise<Changes>;
  /** The whole files on one side of `changes`. */
  readSide?(
    changes: Changes,
    side: "before" | "after",
    paths: readonly string[],
    signal?: AbortSignal,
  ): Promise<FilesAtRevision>;
}

export function notAFile(folder: string): RepoloreError {
  return new WrongKind("file", "unreadable", `${folder || "."} is a folder. Name a file in it.`);
}
