/** Keeps paths that a user names inside the root. */
import { homedir } from "node:os";
import nativePath from "node:path";
import { messageOf, RepoloreError } from "./errors.ts";

type PathRules = Pick<typeof nativePath, "isAbsolute" | "relative" | "resolve" | "sep">;

/**
 * `path`, absolute or relative to `root`, as a repository path; undefined when it lies outside.
 * It looks at the spelling only. `rules` is node:path's `win32` or `posix`.
 */
export function relativeInside(
  root: string,
  path: string,
  rules: PathRules = nativePath,
): string | undefined {
  const relative = rules.relative(root, rules.resolve(root, path));
  const segments = relative.split(rules.sep);
  return segments[0] === ".." || rules.isAbsolute(relative) ? undefined : segments.join("/");
}

/** Covers the spellings that Windows and macOS take for `.git`. */
export function entersGitFolder(path: string): boolean {
  return /(^|\/)(\.git|git~1)[. ]*(:[^/]*)?(\/|$)/i.test(path);
}

const MOST_LINKS = 40;
export const LONGEST_PATH = 4096;

/**
 * Where an absolute path leads, whether or not anything is there. It follows dangling symlinks too, so that
 * judging a path by it never tells what exists outside.
 */
export function destinationOf(path: string, links = { left: MOST_LINKS }): string {
  try {
    return Deno.realPathSync(path);
  } catch {
    const parent = nativePath.dirname(path);
    if (parent === path) return path;
    const folder = destinationOf(parent, links), here = nativePath.join(folder, nativePath.basename(path));
    const target = links.left > 0 ? linkTarget(here) : undefined;
    if (target === undefined) return here;
    links.left--;
    return destinationOf(nativePath.resolve(folder, target), links);
  }
}

function linkTarget(path: string): string | undefined {
  try {
    return Deno.readLinkSync(path);
  } catch {
    return undefined;
  }
}

/** The real location of an existing `path`, once every symlink is followed. `root` is a real path. */
export function realPathInside(root: string, path: string): string {
  if (path.includes("\0")) throw new RepoloreError("invalid_argument", "A path cannot hold a NUL character.");
  if (path.length > LONGEST_PATH) {
    throw new RepoloreError("invalid_argument", `A path has at most ${LONGEST_PATH} characters.`);
  }
  const inside = (candidate: string) => {
    const relative = relativeInside(root, candidate);
    if (relative !== undefined && !entersGitFolder(relative)) return;
    const fault = relative === undefined ? "leads outside the repository" : "leads into .git";
    throw new RepoloreError("path_traversal", `${path} ${fault}. Give the path of a file in ${root}.`);
  };
  // An absolute path may reach the root through a symlink, so only its real form is judged.
  if (!nativePath.isAbsolute(path)) inside(path);
  const wanted = nativePath.resolve(root, path);
  inside(destinationOf(wanted));
  try {
    return Deno.realPathSync(wanted);
  } catch (error) {
    throw readFailure(path, error);
  }
}

export function isAbsence(error: unknown): boolean {
  return error instanceof Deno.errors.NotFound || error instanceof Deno.errors.NotADirectory;
}

/** The operating system's reason, without the call and the absolute path that Deno appends. */
export function reasonOf(error: unknown): string {
  return messageOf(error).replace(/ \(os error \d+\)[^]*/, "");
}

export function readFailure(path: string, cause: unknown): RepoloreError {
  if (cause instanceof RepoloreError) return cause;
  return isAbsence(cause)
    ? new RepoloreError("not_found", `${path} does not exist. Paths are relative to the root.`, { cause })
    : new RepoloreError("unreadable", `${path} cannot be read: ${reasonOf(cause)}.`, { cause });
}

export function realFolder(path: string): string {
  try {
    return Deno.realPathSync(path);
  } catch (cause) {
    if (!isAbsence(cause)) throw readFailure(path, cause);
    throw new RepoloreError("not_found", `The folder ${path} does not exist. Check the path.`, { cause });
  }
}

export function exists(path: string): boolean {
  try {
    Deno.lstatSync(path);
    return true;
  } catch {
    return false;
  }
}

export function lstatIfPresent(absolute: string): Deno.FileInfo | undefined {
  return ignoringAbsence(() => Deno.lstatSync(absolute));
}

/** Undefined when the path is missing: another process may remove it at any moment. */
export function ignoringAbsence<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (isAbsence(error)) return undefined;
    throw error;
  }
}

export function removeIfPresent(path: string): void {
  ignoringAbsence(() => Deno.removeSync(path, { recursive: true }));
}

export const MOST_READ_BYTES = 128 * 2 ** 20;

/** A small file of the repository whose real path is `root`. Undefined when there is none. */
export function readBytes(root: string, path: string): Uint8Array | undefined {
  try {
    const real = realPathInside(root, path);
    const { isFile, size } = Deno.statSync(real);
    if (!isFile) throw new RepoloreError("unreadable", `${path} is not a regular file.`);
    if (size > MOST_READ_BYTES) {
      throw new RepoloreError(
        "too_large",
        `${path} is over ${MOST_READ_BYTES / 2 ** 20} MiB. Move old entries out of it.`,
      );
    }
    return Deno.readFileSync(real);
  } catch (error) {
    const failure = readFailure(path, error);
    if (failure.code === "not_found") return undefined;
    throw failure;
  }
}

export function isHomeOrRoot(folder: string): boolean {
  return nativePath.dirname(folder) === folder || folder === nativePath.resolve(homedir()) ||
    /^(\/home|\/Users|.:\\Users)$/i.test(folder);
}

/** The nearest folder with a `.git`. A home folder kept in git is nobody's project. */
export function enclosingRepository(folder: string): string | undefined {
  for (let at = folder; !isHomeOrRoot(at); at = nativePath.dirname(at)) {
    try {
      Deno.lstatSync(nativePath.join(at, ".git"));
      return at;
    } catch (error) {
      if (!isAbsence(error)) return undefined;
    }
  }
  return undefined;
}
