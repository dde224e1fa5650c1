/** What a user's file or symbol means to the history tools. */
import { RepoloreError } from "../../base/errors.ts";
import { showPath } from "../../base/wording.ts";
import { historyAround } from "../../model/history.ts";
import { citeCommit } from "../../render/citations.ts";
import type { ToolContext } from "./context.ts";
import { findPath, type FoundPath, toRepositoryPath } from "./find_path.ts";
import type { Repository } from "./repository.ts";

/** Like `findPath`, but a former name leads to today's, and a deleted file's error cites its last commit. */
export function findTarget(
  { workspace, state, history }: Repository,
  written: string,
  context: ToolContext,
): FoundPath {
  const { localRoot } = workspace.source, workTree = context.workTreeOf(workspace);
  try {
    return findPath(state.files, written, localRoot, workTree);
  } catch (error) {
    if (!(error instanceof RepoloreError) || error.code !== "not_found") throw error;
    const path = toRepositoryPath(written.trim(), localRoot), today = history.currentNameOf(path);
    if (today !== undefined && state.indexOf(today) >= 0) {
      context.warn(`${showPath(path)} is now ${showPath(today)}.`);
      return findPath(state.files, today);
    }
    const [last] = history.commitsOf(path);
    if (!last || workTree?.whyAbsent(path)) throw error;
    throw new RepoloreError("not_found", `${error.message} Its last commit was ${citeCommit(last)}`);
  }
}

/** The name under which history knows a file: another after a move that is not committed yet. */
export async function committedName(
  { workspace, history }: Repository,
  path: string,
  signal?: AbortSignal,
): Promise<string> {
  if (history.currentNameOf(path) === path || historyAround(history, path).head === undefined) return path;
  if (!workspace.memberOf(path)) return path;
  const { files } = await workspace.source.changes({ signal });
  return files.find((file) => file.path === path)?.oldPath ?? path;
}
