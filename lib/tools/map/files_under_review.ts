import type { History } from "../../model/history.ts";
import { MEMORY_FOLDER } from "../../model/memory.ts";
import type { RepoState } from "../../workspace/repo_state.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { ToolContext } from "../frame/context.ts";

/** The files that a reviewer means without naming any: the uncommitted ones, else the last commit's. */
export async function filesUnderReview(
  { git, members, source }: Workspace,
  state: RepoState,
  history: History,
  context: ToolContext,
): Promise<number[]> {
  if ("unavailable" in git && members.length === 0) {
    context.warn(`Pass changed_files: git cannot say what changed. ${git.unavailable}`);
    return [];
  }
  // Recording a fact is no change to review.
  const indexed = (paths: readonly string[]) =>
    paths.filter((path) => !path.split("/").includes(MEMORY_FOLDER)).map((path) => state.indexOf(path))
      .filter((file) => file >= 0);
  const { files, problems } = await source.changes({ signal: context.signal });
  context.report(problems);
  const uncommitted = indexed(files.map(({ path }) => path));
  if (uncommitted.length > 0) return uncommitted;
  const last = history.commits.find((commit) => indexed(history.pathsOf(commit)).length > 0);
  context.warn(
    last
      ? `No uncommitted file exists to review, so the map is of commit ${
        last.hash.slice(0, 8)
      }. Pass changed_files for another change.`
      : "No changed file was found, so the map is a tour. Pass changed_files.",
  );
  return last ? indexed(history.pathsOf(last)) : [];
}
