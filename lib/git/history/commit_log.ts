/** History as git tells it, in columns: what is cached. Paths are relative to the top of the work tree. */
import { decode, encode } from "@msgpack/msgpack";
import { gitText } from "../run.ts";

const FORMAT = 2;

/** A change is three numbers: its kind, its path, and for a rename its old path. */
export const CHANGE_WIDTH = 3;
export const ADDED = 0, MODIFIED = 1, DELETED = 2;
/** In a merge, the position of the parent that had the old name is added to it. */
export const RENAMED = 3;

/** What is known of a commit's files. */
export const WHOLE = 0, EXACT_RENAMES = 1, NO_RENAMES = 2, NO_FILES = 3;

/**
 * Commits are numbered in the order in which a depth-first walk from the head, first parents first, finishes
 * them. So parents come before children, and the order is the same however the commits were read.
 */
export interface CommitLog {
  /** The boundary commits of a shallow clone, when the log was read. */
  readonly boundaries: readonly string[];
  readonly hashes: readonly string[];
  readonly subjects: readonly string[];
  /** `Name <address>`, before `.mailmap`, then a line for each `Co-authored-by` trailer. */
  readonly authors: readonly string[];
  readonly paths: readonly string[];
  readonly authorIds: Int32Array;
  /** Epoch seconds. */
  readonly authorTimes: Float64Array;
  readonly commitTimes: Float64Array;
  readonly details: Int32Array;
  /** Commit `c` owns `parents` from `parentStarts[c]` to `parentStarts[c + 1]`; likewise for changes. */
  readonly parentStarts: Int32Array;
  readonly parents: Int32Array;
  readonly changeStarts: Int32Array;
  readonly changes: Int32Array;
  /** The paths in the head's tree. */
  readonly present: Int32Array;
}

export function parentsIn(log: CommitLog, commit: number): Int32Array {
  return log.parents.subarray(log.parentStarts[commit], log.parentStarts[commit + 1]);
}

export function isMergeIn(log: CommitLog, commit: number): boolean {
  return log.parentStarts[commit + 1] - log.parentStarts[commit] > 1;
}

export function encodeLog(log: CommitLog): Uint8Array {
  const encoder = new TextEncoder();
  const columns = Object.entries(log).map(([name, column]) => [
    name,
    Array.isArray(column) ? encoder.encode([...column, ""].join("\0")) : column,
  ]);
  return encode({ format: FORMAT, ...Object.fromEntries(columns) });
}

/** Undefined for another version's format. Throws on bytes that are no log. */
export function decodeLog(bytes: Uint8Array): CommitLog | undefined {
  const stored = decode(bytes) as Record<keyof CommitLog | "format", unknown>;
  if (stored.format !== FORMAT) return undefined;
  const column = (name: keyof CommitLog) => {
    const value = stored[name];
    if (value instanceof Uint8Array) return value;
    throw new Error(`it has no ${name}`);
  };
  const strings = (name: keyof CommitLog) => gitText(column(name)).split("\0").slice(0, -1);
  // Copied, because a typed array must start at a multiple of its element's size.
  const aligned = (name: keyof CommitLog) => new Uint8Array(column(name)).buffer;
  const integers = (name: keyof CommitLog) => new Int32Array(aligned(name));
  return {
    boundaries: strings("boundaries"),
    hashes: strings("hashes"),
    subjects: strings("subjects"),
    authors: strings("authors"),
    paths: strings("paths"),
    authorIds: integers("authorIds"),
    authorTimes: new Float64Array(aligned("authorTimes")),
    commitTimes: new Float64Array(aligned("commitTimes")),
    details: integers("details"),
    parentStarts: integers("parentStarts"),
    parents: integers("parents"),
    changeStarts: integers("changeStarts"),
    changes: integers("changes"),
    present: integers("present"),
  };
}
