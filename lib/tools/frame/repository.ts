import type { Coverage } from "../../analysis/coverage/coverage.ts";
import type { History } from "../../model/history.ts";
import { readCoverage } from "../../workspace/coverage_reports.ts";
import type { RepoState } from "../../workspace/repo_state.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { ToolContext } from "./context.ts";
import { REPOSITORY_PARAM } from "./place.ts";

/** The `path` argument of every history tool. */
export const PATH_PARAM = { ...REPOSITORY_PARAM, defaultsToLastAnalysed: true } as const;

/** A repository as it is now, with its past. */
export interface Repository {
  readonly workspace: Workspace;
  readonly state: RepoState;
  readonly history: History;
}

export async function openRepository(
  path: string | undefined,
  context: ToolContext,
  warning?: Parameters<ToolContext["refresh"]>[1],
): Promise<Repository> {
  const workspace = await context.session.open(path);
  const [{ state }, history] = await Promise.all([
    context.refresh(workspace, warning),
    context.history(workspace),
  ]);
  return { workspace, state, history };
}

export async function coverageOf({ workspace, state }: Repository, context: ToolContext): Promise<Coverage> {
  const coverage = await readCoverage(workspace, state);
  context.report(coverage.problems);
  return coverage;
}
