import { RepoloreError } from "../../base/errors.ts";
import { LIMITS } from "../../model/limits.ts";
import { fileNameOf, folderOf, joinPath } from "../../base/paths.ts";
import { loadTimeLimit } from "./time_limit.ts";

export interface Globs {
  /** Nothing means everything. One that starts with `!` excludes. */
  readonly include?: readonly string[];
  readonly exclude?: readonly string[];
}

/**
 * The files that the globs choose. A pattern that is the very path of a file or folder means just that one,
 * so `app/[id].ts` needs no escaping. Any other without a slash matches names at any depth.
 */
export async function chooseFiles<T extends { readonly path: string }>(
  files: readonly T[],
  { include = [], exclude = [] }: Globs,
): Promise<readonly T[]> {
  if (include.length + exclude.length === 0) return files;
  const [{ default: picomatch }, limited] = await Promise.all([import("picomatch"), loadTimeLimit()]);
  const existing = new Set<string>([""]);
  for (const { path } of files) for (let at = path; !existing.has(at); at = folderOf(at)) existing.add(at);

  const matcherOf = (patterns: readonly string[]) => {
    const exact = new Set<string>(), tests: ((path: string) => boolean)[] = [];
    for (const written of patterns) {
      const pattern = existing.has(written) ? written : cleaned(written);
      if (existing.has(pattern)) exact.add(pattern);
      else {
        const matches = picomatch(pattern, { dot: true, windows: false });
        const isAnywhere = !/[\\/]./.test(written);
        tests.push(isAnywhere ? (path) => matches(fileNameOf(path)) : (path) => matches(path));
      }
    }
    const known = new Map([["", exact.has("")]]);
    const isMatch = (path: string): boolean => {
      if (!known.has(path)) {
        known.set(path, isMatch(folderOf(path)) || exact.has(path) || tests.some((test) => test(path)));
      }
      return known.get(path)!;
    };
    return isMatch;
  };
  const isNegated = (pattern: string) => /^![^(]/.test(pattern) && !existing.has(pattern);
  const wanted = include.filter((pattern) => !isNegated(pattern));
  return limited(() => {
    const isIncluded = matcherOf(wanted.length > 0 ? wanted : [""]);
    const isExcluded = matcherOf([
      ...exclude,
      ...include.filter(isNegated).map((pattern) => pattern.slice(1)),
    ]);
    return files.filter(({ path }) => isIncluded(path) && !isExcluded(path));
  }, "Use a glob with fewer wildcards.");
}

function cleaned(written: string): string {
  if (written.length > LIMITS.queryCharacters) {
    throw new RepoloreError("too_large", `A glob is over ${LIMITS.queryCharacters} characters. Shorten it.`);
  }
  // A backslash before a bracket escapes it; any other is a Windows separator.
  const pattern = joinPath(written.trim().replace(/\\(?![[\]{}()!])/g, "/"));
  if (pattern !== undefined) return pattern;
  throw new RepoloreError(
    "path_traversal",
    `${written} is outside the repository. Give a glob from its root.`,
  );
}
