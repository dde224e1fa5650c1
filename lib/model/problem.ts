import { below } from "../base/paths.ts";

/** Something that made an answer less than whole. It is reported beside the answer, never thrown. */
export interface Problem {
  /** The file or folder concerned, when there is one. */
  readonly path?: string;
  readonly message: string;
  /** True when it matters only to an answer that shows the file. */
  readonly onlyIfShown?: boolean;
}

export function describeProblem({ path, message }: Problem): string {
  return path === undefined ? message : `${path}: ${message}`;
}

/** The problems of a repository, as the tree that has it in `folder` reports them. */
export function problemsBelow(folder: string, problems: readonly Problem[]): readonly Problem[] {
  if (folder === "") return problems;
  return problems.map((each) => ({ ...each, path: each.path ? below(folder, each.path) : folder }));
}
