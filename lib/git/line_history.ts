import type { LineSpan } from "../model/line_span.ts";
/** Who last changed some lines, and every commit that shaped them. */
import { RepoloreError } from "../base/errors.ts";
import { PLAIN_DIFF, PLAIN_LOG } from "./flags.ts";
import type { GitRepository } from "./repository.ts";
import { checkedPath, resolveCommit } from "./revisions.ts";
import { complaintOf, GitError } from "./run.ts";
import { shallowBoundaries } from "./shallow.ts";

export interface BlamedLines extends LineSpan {
  /** Undefined for lines that are not committed yet. */
  readonly hash: string | undefined;
  /** True when the lines are at least as old as a shallow clone's first commit, which gets no credit. */
  readonly isBoundary: boolean;
}

/** Ignores changes of whitespace. Without `revision`, the lines are those of the work tree. */
export async function blame(
  git: GitRepository,
  path: string,
  lines?: LineSpan,
  signal?: AbortSignal,
): Promise<BlamedLines[]> {
  const args = [
    "blame",
    "--incremental",
    "-w",
    "--no-textconv",
    "--no-ignore-revs-file",
    ...lines ? ["-L", spanOf(lines)] : [],
    "--",
    checkedPath(path),
  ];
  const output = await git.text(args, { config: await git.withoutFilters(signal), signal })
    .catch((error) => explain(error, path));
  const cut = new Set(shallowBoundaries(git));
  return [...output.matchAll(/(?<![^\n])([0-9a-f]{40,64}) \d+ (\d+) (\d+)\n/g)]
    .map(([, hash, start, count]) => ({
      start: Number(start),
      end: Number(start) + Number(count) - 1,
      hash: /^0+$/.test(hash) ? undefined : hash,
      isBoundary: cut.has(hash),
    }))
    .sort((a, b) => a.start - b.start);
}

/** The hashes from `git log -L`, newest first and through renames. Without `revision`, the lines are those of HEAD. */
export async function readLineHistory(
  git: GitRepository,
  path: string,
  lines: LineSpan,
  { revision = "HEAD", maxCommits = 100, signal }: {
    revision?: string;
    maxCommits?: number;
    signal?: AbortSignal;
  } = {},
): Promise<string[]> {
  const args = [
    "log",
    `-L${spanOf(lines)}:${checkedPath(path)}`,
    "--format=%x00%H",
    "-M",
    "--no-relative",
    `--max-count=${maxCommits}`,
    ...PLAIN_LOG,
    ...PLAIN_DIFF,
    await resolveCommit(git, revision, signal),
  ];
  const output = await git.text(args, { signal }).catch((error) => explain(error, path));
  const cut = new Set(shallowBoundaries(git));
  return `\n${output}`.split("\n\0").slice(1).map((record) => record.split("\n", 1)[0])
    .filter((hash) => !cut.has(hash));
}

function spanOf({ start, end }: LineSpan): string {
  if (Number.isInteger(start) && Number.isInteger(end) && start >= 1 && end >= start) {
    return `${start},${end}`;
  }
  throw new RepoloreError("invalid_argument", `${start}-${end} is not a range of lines. Lines count from 1.`);
}

function explain(error: unknown, path: string): never {
  if (!(error instanceof GitError)) throw error;
  if (/has only \d+ line/.test(error.stderr)) {
    throw new RepoloreError("invalid_argument", `The range is past the end: ${complaintOf(error.stderr)}.`);
  }
  if (/no such (path|ref)|There is no path|Cannot lstat/.test(error.stderr)) {
    throw new RepoloreError(
      "not_found",
      `${path} has no history: it does not exist, or is not committed yet.`,
    );
  }
  throw error;
}
