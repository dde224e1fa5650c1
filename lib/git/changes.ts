import { join } from "node:path";
import { collectBytes } from "../base/collections.ts";
import { decodeText, isLegacyEncoded, NOT_UTF8 } from "../base/encoding.ts";
import { messageOf, RepoloreError } from "../base/errors.ts";
import { comparePaths } from "../base/paths.ts";
import { countLines } from "../base/text.ts";
import { type ChangedFile, type Changes, INDEX, WORK_TREE } from "../model/change.ts";
import { mostBytesOf, readableBytes } from "../model/notebook.ts";
import type { Problem } from "../model/problem.ts";
import { compareAsText } from "./compare_as_text.ts";
import { settleFiltered } from "./filters.ts";
import { MAX_PATHSPECS, PLAIN_DIFF } from "./flags.ts";
import { sizesOf } from "./objects.ts";
import { changedFile, parseDiff, STATUS_OF_LETTER } from "./patch.ts";
import type { GitRepository } from "./repository.ts";
import { resolveRange } from "./revisions.ts";
import { GitError, gitText, nulFields } from "./run.ts";

const DIFF = ["--raw", "-z", "--patch", "--unified=3", "-M", "--relative", ...PLAIN_DIFF];
const LISTING = ["--raw", "-z", "--no-renames", "--no-abbrev", "--relative", ...PLAIN_DIFF];
const SUBMODULE_MODE = "160000";
const MAX_DIFF_BYTES = 256 * 2 ** 20;
const MAX_UNTRACKED_BYTES = 64 * 2 ** 20;

/** The command that compares the two sides, given its flags. Paths may follow it. */
type Comparison = (flags: readonly string[]) => string[];

export interface ChangesOptions {
  /** What is staged, in place of everything uncommitted. */
  readonly staged?: boolean;
  /** A commit, `a..b` or `a...b`. */
  readonly commit?: string;
  /** The commit that uncommitted work is compared with, in place of the one checked out. */
  readonly since?: string;
  readonly signal?: AbortSignal;
}

/** By default everything that is not committed, untracked files included. */
export async function readChanges(git: GitRepository, options: ChangesOptions = {}): Promise<Changes> {
  const { staged, commit, since, signal } = options;
  if (staged && commit !== undefined) {
    throw new RepoloreError("invalid_argument", "Ask for the staged changes or for a commit, not for both.");
  }
  const { base, target } = commit !== undefined
    ? await resolveRange(git, commit, signal)
    : { base: since ?? await git.head(signal), target: staged ? INDEX : WORK_TREE };
  const before = base ?? (await git.text(["hash-object", "-t", "tree", "--stdin"], { signal })).trim();
  const compare: Comparison = (flags) =>
    commit !== undefined
      ? ["diff-tree", "-r", ...flags, before, target, "--"]
      : ["diff-index", ...flags, ...staged ? ["--cached"] : [], before, "--"];

  const problems: Problem[] = [];
  let files = await boundedOutput(git, compare(DIFF), signal).then(
    (output) => parseDiff(output, problems),
    (error) => {
      if (!(error instanceof GitError && error.lacksObject)) throw error;
      return diffAroundGaps(git, compare, problems, signal);
    },
  );
  files = await compareAsText(git, { base, target }, files, problems, signal);
  let unknown: string[] = [];
  if (target === WORK_TREE) {
    const known = new Set(files.map(({ path }) => path));
    const settled = await settleFiltered(git, base ?? INDEX, files, signal);
    [files, unknown] = [settled.files, settled.unknown.map(({ path }) => path!)];
    problems.push(...settled.unknown);
    files = files.concat((await readUntracked(git, problems, signal)).filter(({ path }) => !known.has(path)));
  }
  return { base, target, files: files.sort((a, b) => comparePaths(a.path, b.path)), unknown, problems };
}

/** Git gives up on a whole diff for one blob that the clone lacks. Such files are listed without their lines. */
async function diffAroundGaps(
  git: GitRepository,
  compare: Comparison,
  problems: Problem[],
  signal?: AbortSignal,
) {
  const fields = nulFields(gitText(await boundedOutput(git, compare(LISTING), signal)));
  const entries = Array.from({ length: fields.length >> 1 }, (_, at) => {
    const [oldMode, newMode, oldId, newId, letter] = fields[2 * at].slice(1).split(" ");
    const blobs = [[oldMode, oldId], [newMode, newId]].filter(([mode, id]) =>
      mode !== SUBMODULE_MODE && /[^0]/.test(id)
    );
    return { path: fields[2 * at + 1], letter, ids: blobs.map(([, id]) => id) };
  });
  const sizes = await sizesOf(git, entries.flatMap(({ ids }) => ids), signal);
  const { readable = [], lacking = [] } = Object.groupBy(
    entries,
    ({ ids }) => ids.every((id) => sizes.has(id)) ? "readable" : "lacking",
  );
  let files = lacking.map(({ path, letter }) => {
    problems.push({ path, message: "Its lines are not shown: this clone lacks a version of it." });
    return changedFile({ path, status: STATUS_OF_LETTER[letter] ?? "modified", binary: false }, "");
  });
  for (let at = 0; at < readable.length; at += MAX_PATHSPECS) {
    const paths = readable.slice(at, at + MAX_PATHSPECS).map(({ path }) => path);
    files = files.concat(parseDiff(await boundedOutput(git, [...compare(DIFF), ...paths], signal), problems));
  }
  return files;
}

async function boundedOutput(git: GitRepository, args: string[], signal?: AbortSignal): Promise<Uint8Array> {
  const chunks = git.stream(args, { config: await git.withoutFilters(signal), signal });
  const output = await collectBytes(chunks, MAX_DIFF_BYTES);
  if (output) return output;
  throw new RepoloreError(
    "too_large",
    `The diff is over ${MAX_DIFF_BYTES / 2 ** 20} MiB. Give a shorter range.`,
  );
}

async function readUntracked(git: GitRepository, problems: Problem[], signal?: AbortSignal) {
  const listed = nulFields(await git.text(["ls-files", "-z", "--others", "--exclude-standard"], { signal }));
  const files: ChangedFile[] = [];
  let allowance = MAX_UNTRACKED_BYTES;
  for (const path of listed.filter((path) => !path.endsWith("/"))) {
    signal?.throwIfAborted();
    let text: string | undefined = "";
    try {
      const { isFile, size } = Deno.lstatSync(join(git.dir, path));
      if (size > Math.min(mostBytesOf(path), allowance)) throw new Error("the new files are too large");
      const bytes = isFile ? readableBytes(path, await Deno.readFile(join(git.dir, path))) : undefined;
      allowance -= bytes?.length ?? 0;
      if (bytes) text = decodeText(bytes);
      if (bytes && text && isLegacyEncoded(bytes)) problems.push({ path, message: NOT_UTF8 });
    } catch (error) {
      problems.push({ path, message: `Its lines are not shown: ${messageOf(error).replace(/\.$/, "")}.` });
    }
    const file = changedFile(
      { path, status: "added", binary: text === undefined },
      patchThatAdds(text ?? ""),
    );
    files.push({ ...file, untracked: true });
  }
  return files;
}

function patchThatAdds(text: string): string {
  if (text === "") return "";
  const lines = text.endsWith("\n") ? text.slice(0, -1) : text;
  return `@@ -0,0 +1,${countLines(text)} @@\n+${lines.replaceAll("\n", "\n+")}\n`;
}

/** The paths whose content in the working tree may not be that at a commit. */
export async function pathsChangedSince(
  git: GitRepository,
  commit: string,
  signal?: AbortSignal,
): Promise<string[]> {
  const flags = ["--name-only", "-z", "--no-renames", "--relative", ...PLAIN_DIFF];
  const [committed, { files }] = await Promise.all([
    git.text(["diff-tree", "-r", ...flags, commit, "HEAD", "--"], { signal }),
    readChanges(git, { signal }),
  ]);
  return [
    ...new Set([
      ...nulFields(committed),
      ...files.flatMap(({ path, oldPath }) => oldPath ? [path, oldPath] : [path]),
    ]),
  ];
}
