/**
 * Git stores some files through a filter, such as LFS or git-crypt. No filter is ever run here, so git compares
 * their stored form with their plain text, and that difference is no edit.
 */
import { Buffer } from "node:buffer";
import { join } from "node:path";
import { readBytes } from "../base/confine.ts";
import { decode, decodeText } from "../base/encoding.ts";
import { createHash } from "../base/hashing.ts";
import { type ChangedFile, INDEX } from "../model/change.ts";
import { isNotebookPath } from "../model/notebook.ts";
import type { Problem } from "../model/problem.ts";
import { lfsObjectOf } from "../model/work_tree.ts";
import { readStoredAt } from "./objects.ts";
import { changedFile } from "./patch.ts";
import type { GitRepository } from "./repository.ts";
import { nulFields } from "./run.ts";

const OPENING_BRACE = 0x7b;

/** The filter of each path that has one. Git ignores one that is not configured, but LFS pointers speak for themselves. */
async function filtersOf(
  git: GitRepository,
  paths: readonly string[],
  signal?: AbortSignal,
): Promise<Map<string, string>> {
  const filters = new Map<string, string>();
  if (paths.length === 0) return filters;
  const [output, config] = await Promise.all([
    git.text(["check-attr", "-z", "--stdin", "filter"], { input: `${paths.join("\0")}\0`, signal }),
    git.withoutFilters(signal),
  ]);
  const fields = nulFields(output);
  for (let at = 0; at < fields.length; at += 3) {
    const name = fields[at + 2];
    if (name === "lfs" || `filter.${name}.clean` in config) filters.set(fields[at], name);
  }
  return filters;
}

/** The filter that makes a file's stored lines differ from those on disk, if one does. */
export async function filterOf(
  git: GitRepository,
  path: string,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const filter = (await filtersOf(git, [path], signal)).get(path);
  const stored = filter && (await readStoredAt(git, INDEX, [path], signal)).files.get(path);
  return stored && isPlainText(stored, await stagedSizeOf(git, path, signal), git, path) ? undefined : filter;
}

/** Sorts the work tree's differences from `base` into those that are edits, and those that cannot be judged. */
export async function settleFiltered(
  git: GitRepository,
  base: string,
  differing: readonly ChangedFile[],
  signal?: AbortSignal,
): Promise<{ files: ChangedFile[]; unknown: Problem[] }> {
  const modified = differing.filter(({ status }) => status === "modified").map(({ path }) => path);
  const filters = await filtersOf(git, modified, signal);
  const paths = [...filters.keys()];
  const [stored, staged] = await Promise.all([base, INDEX].map((at) => readStoredAt(git, at, paths, signal)));
  const files: ChangedFile[] = [], unknown: Problem[] = [];
  for (const file of differing) {
    const { path } = file,
      filter = filters.get(path),
      before = stored.files.get(path),
      now = staged.files.get(path);
    if (filter === undefined) {
      files.push(file);
      continue;
    }
    // A filter that leaves a notebook readable only strips outputs, and its cells have been compared.
    if (isNotebookPath(path) && before?.[0] === OPENING_BRACE) {
      if (file.patch !== "") files.push(file);
      continue;
    }
    const object = before && lfsObjectOf(decode(before));
    const size = await stagedSizeOf(git, path, signal);
    const isEdited = object
      ? object !== await sha256Of(join(git.dir, path), signal)
      : before && now && Buffer.compare(before, now) !== 0 ||
        (size > 0 && size !== Deno.lstatSync(join(git.dir, path)).size % 2 ** 32);
    if (isEdited) {
      files.push(now && isPlainText(now, size, git, path) ? file : { ...changedFile(file, ""), filter });
    } else if (!object) {
      const message =
        `Whether it changed is unknown: it was touched, and git stores it through the filter ${filter}, which repolore does not run. \`git status\` tells.`;
      unknown.push({ path, message });
    }
  }
  return { files, unknown };
}

/** How large the file on disk was when it was staged; 0 when git is not sure. */
async function stagedSizeOf(git: GitRepository, path: string, signal?: AbortSignal): Promise<number> {
  const entry = await git.text(["ls-files", "--debug", "--", path], { signal });
  return Number(/\n {2}size: (\d+)/.exec(entry)?.[1] ?? 0);
}

/** Many filters leave most files as they are: the stored form then has the size, and still some lines, of the file on disk. */
function isPlainText(stored: Uint8Array, stagedSize: number, git: GitRepository, path: string): boolean {
  if (stagedSize > 0 && stored.length !== stagedSize) return false;
  const linesOf = (bytes: Uint8Array) =>
    new Set(decodeText(bytes)?.split("\n").filter((line) => /\p{L}/u.test(line)));
  return !linesOf(stored).isDisjointFrom(linesOf(readBytes(git.dir, path) ?? stored));
}

async function sha256Of(path: string, signal?: AbortSignal): Promise<string | undefined> {
  if (!Deno.lstatSync(path).isFile) return undefined;
  const hash = createHash("sha256");
  for await (const chunk of (await Deno.open(path)).readable) {
    signal?.throwIfAborted();
    hash.update(chunk);
  }
  return hash.digest("hex");
}
