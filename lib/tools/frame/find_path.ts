import { advise } from "../../base/advice.ts";
import { relativeInside } from "../../base/confine.ts";
import { RepoloreError } from "../../base/errors.ts";
import { nearest } from "../../base/nearest.ts";
import { fileNameOf, folderOf, joinPath, withoutExtension } from "../../base/paths.ts";
import { listSome, showPath } from "../../base/wording.ts";
import { indexesWithin, indexOfPath } from "../../index/indexed_file.ts";
import { splitCitation } from "../../model/line_span.ts";
import type { WorkTree } from "../../model/work_tree.ts";

type Files = readonly { readonly path: string }[];

export interface FoundPath {
  readonly path: string;
  readonly isFolder: boolean;
  /** The file, or the files below the folder, as positions in the list. */
  readonly files: readonly number[];
}

/** `./a/b`, `a\b` or an absolute path inside the root, as a repository path. It need not exist. */
export function toRepositoryPath(written: string, localRoot?: string): string {
  const isAbsolute = /^([a-z]:)?[\\/]/i.test(written);
  const path = !isAbsolute
    ? joinPath(written.replaceAll("\\", "/"))
    : localRoot === undefined
    ? undefined
    : relativeInside(localRoot, written) ?? relativeInside(localRoot, realOrSame(written));
  if (path !== undefined) return path;
  throw new RepoloreError("path_traversal", `${written} is outside the repository. Give a path inside it.`);
}

/** An absolute path may reach the root through a symlink. One that does not exist is judged as written. */
function realOrSame(path: string): string {
  try {
    return Deno.realPathSync(path);
  } catch {
    return path;
  }
}

/** The file or folder that a user means, by any spelling of its path or a unique ending. Throws on a miss. */
export function findPath(files: Files, written: string, localRoot?: string, workTree?: WorkTree): FoundPath {
  const path = indexOfPath(files, written) >= 0 ? written : toRepositoryPath(written.trim(), localRoot);
  const exact = exactly(files, path);
  if (exact) return exact;
  for (const fold of [(text: string) => text, (text: string) => text.normalize().toLowerCase()]) {
    const ending = fold(`/${path}/`);
    const matches = new Set<string>();
    for (const file of files) {
      const at = fold(`/${file.path}/`).indexOf(ending);
      if (at < 0) continue;
      const depth = fold(`/${file.path}`).slice(0, at).split("/").length + path.split("/").length - 1;
      matches.add(file.path.split("/").slice(0, depth).join("/"));
    }
    if (matches.size === 1) return exactly(files, [...matches][0])!;
    if (matches.size > 1) {
      const choices = listSome([...matches].map(showPath), 5);
      throw new RepoloreError(
        "invalid_argument",
        `${showPath(written)} could be ${choices}. Give more of the path.`,
      );
    }
  }
  const cited = splitCitation(path);
  if (cited) return findPath(files, cited.path, localRoot, workTree);
  throw noSuchPath(files, path, workTree);
}

/** Moves the lines of `a.py:42`, in the argument `name`, to `lines`. A name is taken whole when `lines` is given. */
export function withCitedLines(
  given: Readonly<Record<string, unknown>>,
  name: string,
): Record<string, unknown> {
  const written = given[name];
  const cited = typeof written === "string" && !given.lines && !given.symbol && splitCitation(written.trim());
  return cited ? { ...given, [name]: cited.path, lines: cited.lines } : given;
}

function exactly(files: Files, path: string): FoundPath | undefined {
  const file = indexOfPath(files, path);
  if (file >= 0) return { path, isFolder: false, files: [file] };
  const within = indexesWithin(files, path);
  return within.length > 0 || path === "" ? { path, isFolder: true, files: within } : undefined;
}

/** The error for a miss, naming its cause or the nearest paths. */
export function noSuchPath(files: Files, path: string, workTree?: WorkTree): RepoloreError {
  const absence = workTree?.whyAbsent(path);
  if (absence) return new RepoloreError("not_found", `${showPath(path)} is not on disk: ${absence}.`);
  const near = nearestPaths(files, path);
  const advice = near.length > 0
    ? `Nearest: ${near.map(showPath).join(", ")}.`
    : advise("Paths are relative to its root; project_map shows them.");
  return new RepoloreError("not_found", `${showPath(path)} is not among the repository's files. ${advice}`);
}

/** Files and folders with a like name, those with a like path first. `cors.ts` may be the folder `cors/`. */
export function nearestPaths(files: Files, path: string): string[] {
  const folders = new Set([""]);
  for (const file of files) {
    for (let at = folderOf(file.path); !folders.has(at); at = folderOf(at)) folders.add(at);
  }
  const stem = withoutExtension(fileNameOf(path));
  const alike = [
    ...nearest(fileNameOf(path), files.map((file) => file.path), fileNameOf, Infinity),
    ...nearest(stem, folders, fileNameOf, Infinity).flatMap((folder) => folder ? `${folder}/` : []),
  ];
  return [...new Set([...nearest(path, alike, (each) => each), ...alike])].slice(0, 3);
}
