import { type Changes, WORK_TREE } from "../model/change.ts";
import { below, comparePaths } from "../base/paths.ts";
import { problemsBelow } from "../model/problem.ts";
import type { WorkTree } from "../model/work_tree.ts";

/** The changes of the repository in `folder`, by the tree's paths. */
export function changesBelow(folder: string, changes: Changes): Changes {
  if (folder === "") return changes;
  return {
    ...changes,
    repository: folder,
    nestedBases: new Map([[folder, changes.base]]),
    files: changes.files.map((file) => ({
      ...file,
      path: below(folder, file.path),
      ...file.oldPath !== undefined && { oldPath: below(folder, file.oldPath) },
    })),
    unknown: changes.unknown?.map((path) => below(folder, path)),
    problems: problemsBelow(folder, changes.problems),
  };
}

/** The uncommitted changes of a tree: its own repository's, and those of the repositories in it, by folder. */
export function joinChanges(own: Changes, nested: ReadonlyMap<string, Changes>, workTree: WorkTree): Changes {
  const parts = [own, ...nested.entries().map(([folder, changes]) => changesBelow(folder, changes))];
  const unmerged = new Set(workTree.unmerged);
  const files = parts.flatMap(({ files }) => files)
    .map((file) => unmerged.has(file.path) ? { ...file, unmerged: true } : file);
  const overlooked = own.target === WORK_TREE ? workTree.overlooked : [];
  return {
    ...own,
    files: files.sort((a, b) => comparePaths(a.path, b.path)),
    nestedBases: new Map(nested.entries().map(([folder, { base }]) => [folder, base])),
    unknown: [...parts.flatMap(({ unknown = [] }) => unknown), ...overlooked],
    problems: [
      ...parts.flatMap(({ problems }) => problems),
      ...overlooked.map((path) => ({
        path,
        message: "Whether it changed is unknown: git has it marked assume-unchanged or skip-worktree.",
      })),
    ],
  };
}
