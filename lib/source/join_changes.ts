import { type ChangedFile, type Changes, WORK_TREE } from "../model/change.ts";
import { comparePaths } from "../base/paths.ts";
import type { WorkTree } from "../model/work_tree.ts";

/** The uncommitted changes of a tree: its own repository's, and those of the repositories in it, by folder. */
export function joinChanges(own: Changes, nested: ReadonlyMap<string, Changes>, workTree: WorkTree): Changes {
  const parts = [
    ["", own] as const,
    ...nested.entries().map(([folder, changes]) => [`${folder}/`, changes] as const),
  ];
  const unmerged = new Set(workTree.unmerged);
  const files = parts.flatMap(([prefix, { files }]) =>
    files.map((file): ChangedFile => ({
      ...file,
      path: prefix + file.path,
      ...file.oldPath !== undefined && { oldPath: prefix + file.oldPath },
      ...unmerged.has(prefix + file.path) && { unmerged: true },
    }))
  );
  const overlooked = own.target === WORK_TREE ? workTree.overlooked : [];
  return {
    ...own,
    files: files.sort((a, b) => comparePaths(a.path, b.path)),
    nestedBases: new Map(nested.entries().map(([folder, { base }]) => [folder, base])),
    unknown: [
      ...parts.flatMap(([prefix, { unknown = [] }]) => unknown.map((path) => prefix + path)),
      ...overlooked,
    ],
    problems: [
      ...parts.flatMap(([prefix, { problems }]) =>
        problems.map(({ path, message }) => ({ path: path && prefix + path, message }))
      ),
      ...overlooked.map((path) => ({
        path,
        message: "Whether it changed is unknown: git has it marked assume-unchanged or skip-worktree.",
      })),
    ],
  };
}
