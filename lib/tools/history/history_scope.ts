import { commitsOfAll, historyWithin } from "../../analysis/history/commits_of.ts";
import { citeHistory } from "../../analysis/history/evidence.ts";
import type { HistoryPart } from "../../analysis/history/insights.ts";
import { isWithin } from "../../base/paths.ts";
import { plural, showPath } from "../../base/wording.ts";
import type { History } from "../../model/history.ts";
import type { Section } from "../../render/report.ts";
import type { RepoState } from "../../workspace/repo_state.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { ToolContext } from "../frame/context.ts";
import { findTarget } from "../frame/targets.ts";
import type { CommitQuery } from "./commit_search.ts";
import { type Period, windowOf } from "./commit_window.ts";

export interface HistoryScope extends HistoryPart {
  readonly workspace: Workspace;
  /** `history`, whatever the period. */
  readonly whole: History;
  readonly citation: string;
  /** What the `commits` section looks for. */
  readonly search: Pick<CommitQuery, "words" | "kind" | "author">;
  readonly signal?: AbortSignal;
  /** Some sections need no index, and so do not wait for one. */
  state(): Promise<RepoState>;
}

/** One section of `get_history`: its JSON keys, and the same as Markdown. */
export interface HistorySection<D extends { _note: string } = { _note: string }> {
  readonly needsIndex: boolean;
  gather(scope: HistoryScope): Promise<D>;
  sections(data: D): Section[];
}

export function defineSection<D extends { _note: string }>(section: HistorySection<D>): HistorySection<D> {
  return section;
}

/** Rows beyond these are reached by `offset`. */
export const ROWS_SHOWN = 25;

interface ScopeQuestion extends Period, Pick<HistoryScope, "search"> {
  readonly filePath?: string;
  readonly needsIndex?: boolean;
}

export async function openScope(
  workspace: Workspace,
  { filePath, needsIndex, search, ...period }: ScopeQuestion,
  context: ToolContext,
): Promise<HistoryScope> {
  let refresh: Promise<RepoState> | undefined;
  const state = () => refresh ??= context.refresh(workspace).then(({ state }) => state);
  const [whole] = await Promise.all([context.history(workspace), needsIndex && state()]);
  const window = await windowOf(workspace, period, context.signal);
  const history = window ? historyWithin(whole, window) : whole;
  let path = "", commits = history.commits;
  if (filePath !== undefined) {
    const now = await state();
    const target = findTarget({ workspace, state: now, history: whole }, filePath, context);
    path = target.path;
    if (path !== "") commits = commitsOfAll(history, target.files.map((file) => now.files[file].path));
  }
  const narrowed = [path && `to ${showPath(path)}`, window?.label].filter(
    Boolean,
  );
  const part = narrowed.length > 0 ? `${plural(commits.length, "commit")} ${narrowed.join(" ")}, of ` : "";
  return {
    workspace,
    history,
    whole,
    commits,
    path,
    citation: whole.head === undefined ? citeHistory(whole) : part + citeHistory(whole),
    search,
    signal: context.signal,
    state,
    has: (file) => isWithin(file, path),
  };
}
