/** The plain look at a repository that the judges of imports go by. */

import type { Repository, ResolvedImport } from "./repository.ts";

/** Whether an import points inside the repository. */
export type Judge = (resolved: ResolvedImport) => boolean;
/** By language family. */
export type Judges = Readonly<Record<string, (survey: Survey) => Judge>>;

export class Survey {
  /** Every path, and every part of one that follows a slash. */
  readonly pathTails: ReadonlySet<string>;

  constructor(readonly repository: Repository) {
    this.pathTails = new Set(repository.paths.flatMap(tailsOf));
  }

  filesEnding(...suffixes: string[]): string[] {
    return this.repository.paths.filter((path) => suffixes.some((suffix) => path.endsWith(suffix)));
  }

  /** The first group of a pattern in the files with this ending: once a file, unless the pattern is global. */
  declared(suffix: string, pattern: RegExp): Set<string> {
    return new Set(
      this.filesEnding(suffix).flatMap((path) => {
        const text = this.repository.read(path);
        return pattern.global
          ? Array.from(text.matchAll(pattern), ([, name]) => name)
          : pattern.exec(text)?.[1] ?? [];
      }),
    );
  }
}

export function tailsOf(path: string): string[] {
  return path.split("/").map((_, index, parts) => parts.slice(index).join("/"));
}

export function startsWithOne(names: ReadonlySet<string>, specifier: string, separator: string): boolean {
  return specifier.split(separator).some((_, index, parts) =>
    names.has(parts.slice(0, index + 1).join(separator))
  );
}
