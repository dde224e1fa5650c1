/** Who last changed some lines, and every commit that shaped them. */
import { append } from "../base/collections.ts";
import { RepoloreError } from "../base/errors.ts";
import type { LineSpan } from "../model/line_span.ts";
import { MAX_PATHSPECS, PLAIN_DIFF, PLAIN_LOG } from "./flags.ts";
import { unquoted } from "./quoting.ts";
import type { GitRepository } from "./repository.ts";
import { checkedHash, checkedPath, resolveCommit } from "./revisions.ts";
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

export interface LineHistory {
  /** Newest first. */
  readonly hashes: readonly string[];
  /** The lines as the oldest of those commits wrote them. */
  readonly firstText: readonly string[];
}

/** `git log -L`, through renames. Without `revision`, the lines are those of HEAD. */
export async function readLineHistory(
  git: GitRepository,
  path: string,
  lines: LineSpan,
  { revision = "HEAD", maxCommits = 100, signal }: {
    revision?: string;
    maxCommits?: number;
    signal?: AbortSignal;
  } = {},
): Promise<LineHistory> {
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
  const records = `\n${output}`.split("\n\0").slice(1).map((record) => record.split("\n"));
  const patch = records.at(-1) ?? [], firstHunk = patch.findIndex((line) => line.startsWith("@@"));
  return {
    hashes: records.map(([hash]) => hash).filter((hash) => !cut.has(hash)),
    firstText: patch.slice(firstHunk).filter((line) => line[0] === "+").map((line) => line.slice(1)),
  };
}

export interface NumberedLine {
  readonly line: number;
  readonly text: string;
}

/** The lines that a commit removed from each file, by their path and number in `parent`. */
export async function readRemovedLines(
  git: GitRepository,
  parent: string,
  hash: string,
  signal?: AbortSignal,
): Promise<Map<string, NumberedLine[]>> {
  const flags = ["-r", "-p", "-U0", "-M", "--relative", "--diff-filter=DMR", ...PLAIN_DIFF];
  const patch = await git.text(["diff-tree", ...flags, checkedHash(parent), checkedHash(hash)], { signal });
  const removed = new Map<string, NumberedLine[]>();
  let path: string | undefined, line = 0, isInHunk = false;
  for (const row of patch.split("\n")) {
    if (row.startsWith("diff --git ")) isInHunk = false;
    else if (row.startsWith("@@ -")) [isInHunk, line] = [true, parseInt(row.slice(4))];
    else if (row[0] !== "-") continue;
    else if (!isInHunk) path = /^a\/(.*)/s.exec(unquoted(row.slice(4).replace(/\t$/, "")))?.[1];
    else if (path !== undefined) append(removed, path, { line: line++, text: row.slice(1) });
  }
  return removed;
}

/** The newest commits before `hash` that added `text` to one of the files, or removed it. */
export async function findCommitsChanging(
  git: GitRepository,
  text: string,
  paths: readonly string[],
  hash: string,
  signal?: AbortSignal,
): Promise<string[]> {
  const flags = [`-S${text}`, "--format=%H", "--no-patch", "--max-count=3", ...PLAIN_LOG, ...PLAIN_DIFF];
  const files = paths.slice(0, MAX_PATHSPECS).map(checkedPath);
  const output = await git.text(["log", ...flags, `${checkedHash(hash)}^`, "--", ...files], { signal });
  return output.split("\n").filter(Boolean);
}

/** The commit that first brought a word into a file. Undefined where that is not committed, or lies before a shallow clone. */
export async function findCommitAdding(git: GitRepository, word: string, path: string, signal?: AbortSignal) {
  const flags = [
    `-S${word}`,
    "--follow",
    "--format=%H%x00%at%x00%aN%x00%s",
    "--no-patch",
    ...PLAIN_LOG,
    ...PLAIN_DIFF,
  ];
  const output = await git.text(["log", ...flags, "HEAD", "--", checkedPath(path)], { signal });
  const [hash, time, author, subject] = output.trimEnd().split("\n").at(-1)!.split("\0");
  return hash && !shallowBoundaries(git).includes(hash)
    ? { hash, time: Number(time) * 1000, author, subject }
    : undefined;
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
