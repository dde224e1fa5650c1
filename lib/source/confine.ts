/** Keeps paths that a user names inside the root. */
import nativePath from "node:path";
import { messageOf, RepoloreError } from "../model/errors.ts";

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

/** The real location of an existing `path`, once every symlink is followed. `root` is a real path. */
export function realPathInside(root: string, path: string): string {
  if (path.includes("\0")) throw new RepoloreError("invalid_argument", "A path cannot hold a NUL character.");
  const inside = (candidate: string) => {
    const relative = relativeInside(root, candidate);
    if (relative !== undefined && !entersGitFolder(relative)) return;
    const fault = relative === undefined ? "leads outside the repository" : "leads into .git";
    throw new RepoloreError("path_traversal", `${path} ${fault}. Give the path of a file in ${root}.`);
  };
  // An absolute path may reach the root through a symlink, so only its real form is judged.
  if (!nativePath.isAbsolute(path)) inside(path);
  const wanted = nativePath.resolve(root, path);
  // The nearest existing folder is judged too, so that an error never tells what exists outside.
  let failure: unknown;
  for (let at = wanted;; at = nativePath.dirname(at)) {
    let real: string;
    try {
      real = Deno.realPathSync(at);
    } catch (error) {
      failure ??= error;
      if (at !== nativePath.dirname(at)) continue;
      real = at;
    }
    inside(nativePath.join(real, nativePath.relative(at, wanted)));
    if (failure !== undefined) throw readFailure(path, failure);
    return real;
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
