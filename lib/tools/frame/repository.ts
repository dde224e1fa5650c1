import type { Coverage } from "../../analysis/coverage/coverage.ts";
import type { History } from "../../model/history.ts";
import { readCoverage } from "../../workspace/coverage_reports.ts";
import type { RepoState } from "../../workspace/repo_state.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { ToolContext } from "./context.ts";

/** The `path` argument of every history tool. */
export const PATH_PARAM = { type: "string", description: "Repository folder" } as const;

/** A repository as it is now, with its past. */
export interface Repository {
  readonly workspace: Workspace;
  readonly state: RepoState;
  readonly history: History;
}

/** The folder named, else that of the last `analyze_repo`, else the default. */
export function openWorkspace(path: string | undefined, { session }: ToolContext): Promise<Workspace> {
  return session.open(path ?? session.lastAnalysed);
}

export async function openRepository(path: string | undefined, context: ToolContext): Promise<Repository> {
  const workspace = await openWorkspace(path, context);
  const [{ state }, history] = await Promise.all([context.refresh(workspace), context.history(workspace)]);
  return { workspace, state, history };
}

export async function coverageOf({ workspace, state }: Repository, context: ToolContext): Promise<Coverage> {
  const coverage = await readCoverage(workspace, state);
  context.report(coverage.problems);
  return coverage;
}
