/** Reads many files or messages from the object store with one process. */
import { join } from "node:path";
import { lstatIfPresent, realPathInside } from "../base/confine.ts";
import { messageOf } from "../base/errors.ts";
import { INDEX, WORK_TREE } from "../model/change.ts";
import { mostBytesOf, readableBytes } from "../model/notebook.ts";
import type { Problem } from "../model/problem.ts";
import { MAX_PATHSPECS, PLAIN_LOG } from "./flags.ts";
import type { GitRepository } from "./repository.ts";
import { checkedHash, checkedPath, resolveCommit } from "./revisions.ts";
import { GitError, type GitOptions, gitText, nulFields } from "./run.ts";

export interface FilesAtRevision {
  /** A path that is no regular file at that revision is absent. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  /** The files that are there but cannot be read. */
  readonly problems: readonly Problem[];
}

/** `revision` names a commit, or is `INDEX` or `WORK_TREE`. A notebook is read as its cells. */
export async function readFilesAt(
  git: GitRepository,
  revision: string,
  paths: readonly string[],
  signal?: AbortSignal,
): Promise<FilesAtRevision> {
  const stored = await readStoredAt(git, revision, paths, signal);
  const files = new Map<string, Uint8Array>(), problems = [...stored.problems];
  for (const [path, bytes] of stored.files) {
    try {
      files.set(path, readableBytes(path, bytes));
    } catch (error) {
      problems.push({
        path,
        message: `At ${revision.slice(0, 12)}, ${messageOf(error).replace(path, "it")}`,
      });
    }
  }
  return { files, problems };
}

/** Like `readFilesAt`, byte for byte. */
export async function readStoredAt(
  git: GitRepository,
  revision: string,
  paths: readonly string[],
  signal?: AbortSignal,
): Promise<FilesAtRevision> {
  if (revision === WORK_TREE) return readFromDisk(git, paths.map(checkedPath));
  const blobs = await findBlobs(git, revision, paths.map(checkedPath), signal);
  const sizes = await sizesOf(git, [...new Set(blobs.values())], signal);
  const problems: Problem[] = [];
  const readable = [...blobs].filter(([path, id]) => {
    const size = sizes.get(id);
    if (size === undefined) problems.push({ path, message: `This clone lacks its content at ${revision}.` });
    else if (size > mostBytesOf(path)) {
      problems.push({ path, message: `At ${revision} it is too large to read.` });
    } else return true;
    return false;
  });
  const files = new Map<string, Uint8Array>();
  if (readable.length === 0) return { files, problems };
  const input = readable.map(([, id]) => `${id}\n`).join("");
  const output = await git.bytes(["cat-file", "--batch", "--buffer"], { input, signal });
  let at = 0;
  for (const [path, id] of readable) {
    const start = output.indexOf(0x0a, at) + 1, end = start + sizes.get(id)!;
    files.set(path, output.slice(start, end));
    at = end + 1;
  }
  return { files, problems };
}

function readFromDisk(git: GitRepository, paths: readonly string[]): FilesAtRevision {
  const files = new Map<string, Uint8Array>(), problems: Problem[] = [];
  for (const path of paths) {
    try {
      const info = lstatIfPresent(join(git.dir, path));
      if (!info?.isFile) continue;
      if (info.size > mostBytesOf(path)) problems.push({ path, message: "It is too large to read." });
      else files.set(path, Deno.readFileSync(realPathInside(git.dir, path)));
    } catch (error) {
      problems.push({ path, message: `It cannot be read: ${messageOf(error)}` });
    }
  }
  return { files, problems };
}

/** Subject and body, by full hash. */
export async function readMessages(
  git: GitRepository,
  hashes: readonly string[],
  signal?: AbortSignal,
): Promise<Map<string, string>> {
  if (hashes.length === 0) return new Map();
  const input = `${hashes.map(checkedHash).join("\n")}\n`;
  return await logMessages(git, ["--stdin", "--no-walk=unsorted"], { input, signal });
}

/** The messages, up to `head`, that may hold one of `texts` in any case. */
export function grepMessages(
  git: GitRepository,
  head: string,
  texts: readonly string[],
  signal?: AbortSignal,
): Promise<Map<string, string>> {
  // Git runs in the C locale, where it folds the case of ASCII only.
  const hasOtherCase = texts.some((text) => /(?![a-z])\p{Ll}/u.test(text));
  const patterns = hasOtherCase ? [] : texts.map((text) => `--grep=${text}`);
  return logMessages(git, ["-i", "-F", ...patterns, checkedHash(head)], { signal });
}

async function logMessages(git: GitRepository, args: readonly string[], options: GitOptions) {
  const output = await git.text(["log", "-z", "--format=%H %B", ...PLAIN_LOG, ...args, "--"], options);
  return new Map(
    nulFields(output).map((record) => {
      const space = record.indexOf(" ");
      return [record.slice(0, space), record.slice(space + 1).replaceAll("\r\n", "\n").trim()];
    }),
  );
}

async function findBlobs(git: GitRepository, revision: string, paths: string[], signal?: AbortSignal) {
  const blobs = new Map<string, string>();
  if (paths.length === 0) return blobs;
  const command = revision === INDEX
    ? ["ls-files", "-z", "--stage"]
    : ["ls-tree", "-z", "-r", await resolveCommit(git, revision, signal)];
  const wanted = new Set(paths);
  const listing = await git.text([...command, "--", ...paths.length > MAX_PATHSPECS ? [] : paths], {
    signal,
  });
  for (const entry of nulFields(listing)) {
    const [, id, path] = /^100\d+ (?:blob )?([0-9a-f]+)(?: [02])?\t([^]*)/.exec(entry) ?? [];
    if (wanted.has(path)) blobs.set(path, id);
  }
  return blobs;
}

/** A blob that the clone lacks has none. In a partial clone git stops at such a blob, and is started again. */
export async function sizesOf(git: GitRepository, ids: readonly string[], signal?: AbortSignal) {
  const sizes = new Map<string, number>();
  const args = ["cat-file", "--batch-check=%(objectsize)"];
  for (let next = 0; next < ids.length; next++) {
    const { code, stdout, stderr } = await git.attempt(args, {
      input: `${ids.slice(next).join("\n")}\n`,
      signal,
    });
    if (code !== 0 && !new GitError(args, stderr).lacksObject) throw new GitError(args, stderr);
    for (const line of gitText(stdout).split("\n").slice(0, -1)) {
      if (/^\d+$/.test(line)) sizes.set(ids[next], Number(line));
      next++;
    }
  }
  return sizes;
}
