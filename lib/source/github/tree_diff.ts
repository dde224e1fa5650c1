/** GitHub compares only from the fork point, stops at 300 files and drops large patches. This does the rest. */
import { decodeText } from "../../base/encoding.ts";
import { RepoloreError } from "../../base/errors.ts";
import { Pacer } from "../../base/pacer.ts";
import { comparePaths } from "../../base/paths.ts";
import { changedFile, patchBetween } from "../../git/patch.ts";
import type { ChangedFile } from "../../model/change.ts";
import { hasBinaryExtension } from "../../model/file_role.ts";
import { readableBytes } from "../../model/notebook.ts";
import type { Problem } from "../../model/problem.ts";
import { SUBMODULE_MODE, type TreeEntry } from "./remote_repository.ts";
import type { Snapshot } from "./snapshot.ts";

interface Pair {
  readonly old?: TreeEntry;
  readonly current?: TreeEntry;
}

interface Hints {
  /** GitHub's list, which knows renames that come with edits. */
  readonly listed: readonly ChangedFile[];
  /** The files that need no further work. */
  readonly settled: readonly ChangedFile[];
  /** Up to this many versions are fetched one by one, and more through the archives. */
  readonly singleFiles: number;
}

export async function diffTrees(
  { before, after }: { before?: Snapshot; after: Snapshot },
  { listed, settled, singleFiles }: Hints,
  signal?: AbortSignal,
): Promise<{ files: ChangedFile[]; problems: Problem[] }> {
  const done = new Set(settled.flatMap(({ path, oldPath }) => [path, oldPath]));
  const pairs = pairUp(before, after, listed).filter(({ old, current }) => !done.has((current ?? old)!.path));
  const needsText = ({ old, current }: Pair) =>
    old?.sha !== current?.sha && !hasBinaryExtension((current ?? old)!.path);
  const isFew =
    pairs.filter(needsText).flatMap(({ old, current }) => [old, current]).filter(Boolean).length <=
      singleFiles;
  const textOf = async (snapshot: Snapshot | undefined, entry: TreeEntry | undefined) => {
    if (!snapshot || !entry) return "";
    if (entry.mode === SUBMODULE_MODE) return `Subproject commit ${entry.sha}\n`;
    const stored = await (isFew ? snapshot.readOne(entry, signal) : snapshot.readInBulk(entry, signal));
    return decodeText(readableBytes(entry.path, stored));
  };

  const files = [...settled], problems: Problem[] = [], pacer = new Pacer();
  for (const pair of pairs) {
    await pacer.pace(signal);
    const { old, current } = pair, { path } = (current ?? old)!;
    let binary = old?.sha !== current?.sha && !needsText(pair), patch = "";
    try {
      const [from, to] = needsText(pair)
        ? [await textOf(before, old), await textOf(after, current)]
        : ["", ""];
      if (from === undefined || to === undefined) binary = true;
      else if (from !== to) patch = await patchBetween(from, to);
    } catch (error) {
      if (!(error instanceof RepoloreError && ["unreadable", "too_large"].includes(error.code))) throw error;
      problems.push({ path, message: `Its lines are not shown: ${error.message}` });
    }
    const status = !old ? "added" : !current ? "deleted" : old.path === path ? "modified" : "renamed";
    files.push(
      changedFile({ path, ...status === "renamed" && { oldPath: old!.path }, status, binary }, patch),
    );
  }
  return { files: files.sort((a, b) => comparePaths(a.path, b.path)), problems };
}

function pairUp(before: Snapshot | undefined, after: Snapshot, listed: readonly ChangedFile[]): Pair[] {
  const gone = new Map(
    before?.entries.filter(({ path }) => !after.byPath.has(path)).map((each) => [each.path, each]),
  );
  const renamedFrom = new Map(listed.map(({ path, oldPath }) => [path, oldPath]));
  const claimed = new Set(renamedFrom.values());
  const goneByContent = Map.groupBy(
    gone.values().filter(({ path, size }) => size > 0 && !claimed.has(path)),
    ({ sha }) => sha,
  );
  const pairs: Pair[] = [];
  for (const current of after.entries) {
    const same = before?.byPath.get(current.path);
    if (same?.sha === current.sha && same.mode === current.mode) continue;
    const old = same ?? gone.get(renamedFrom.get(current.path) ?? "") ??
      goneByContent.get(current.sha)?.pop();
    if (old) gone.delete(old.path);
    pairs.push({ old, current });
  }
  return [...pairs, ...gone.values().map((old) => ({ old }))];
}
