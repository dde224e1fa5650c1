import { commitsOfAll, historySince } from "../../analysis/history/commits_of.ts";
import { citeHistory } from "../../analysis/history/evidence.ts";
import type { HistoryPart } from "../../analysis/history/insights.ts";
import { DAY_MS } from "../../analysis/history/recency.ts";
import { RepoloreError } from "../../base/errors.ts";
import { isWithin } from "../../base/paths.ts";
import { clip } from "../../base/text.ts";
import { isoDay, plural, showPath } from "../../base/wording.ts";
import type { Section } from "../../render/report.ts";
import type { RepoState } from "../../workspace/repo_state.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { ToolContext } from "../frame/context.ts";
import { findTarget } from "../frame/targets.ts";

export interface HistoryScope extends HistoryPart {
  readonly workspace: Workspace;
  readonly citation: string;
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

const DAYS_IN: Readonly<Record<string, number>> = { d: 1, w: 7, m: 30, y: 365 };

/** `2024-05-01`, a timestamp (UTC unless it says otherwise), or `90 days`, counted back from today. */
export function parseSince(written: string, now = Date.now()): number {
  const text = written.trim();
  const [, count, unit] = /^(\d{1,4}) ?(d|w|m|y|days?|weeks?|months?|years?)(?: ago)?$/i.exec(text) ?? [];
  if (unit) return (Math.floor(now / DAY_MS) - Number(count) * DAYS_IN[unit[0].toLowerCase()]) * DAY_MS;
  const [, day, clock = "00:00", zone = "Z"] =
    /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+)(Z|[+-]\d\d:?\d\d)?)?$/.exec(text) ?? [];
  const time = Date.parse(`${day}T${clock}${zone}`);
  if (!Number.isNaN(time) && isoDay(Date.parse(day)) === day) return time;
  throw new RepoloreError(
    "invalid_argument",
    `since must be a date (2024-05-01), a timestamp or a span (90 days); got ${
      JSON.stringify(clip(text, 60))
    }.`,
  );
}

export async function openScope(
  workspace: Workspace,
  { filePath, since, needsIndex }: { filePath?: string; since?: string; needsIndex?: boolean },
  context: ToolContext,
): Promise<HistoryScope> {
  const from = since === undefined ? undefined : parseSince(since);
  let refresh: Promise<RepoState> | undefined;
  const state = () => refresh ??= context.refresh(workspace).then(({ state }) => state);
  const [whole] = await Promise.all([context.history(workspace), needsIndex && state()]);
  const history = from === undefined ? whole : historySince(whole, from);
  let path = "", commits = history.commits;
  if (filePath !== undefined) {
    const now = await state();
    const target = findTarget({ workspace, state: now, history: whole }, filePath, context);
    path = target.path;
    if (path !== "") commits = commitsOfAll(history, target.files.map((file) => now.files[file].path));
  }
  const narrowed = [path && `to ${showPath(path)}`, from !== undefined && `since ${isoDay(from)}`].filter(
    Boolean,
  );
  const part = narrowed.length > 0 ? `${plural(commits.length, "commit")} ${narrowed.join(" ")}, of ` : "";
  return {
    workspace,
    history,
    commits,
    path,
    citation: whole.head === undefined ? citeHistory(whole) : part + citeHistory(whole),
    signal: context.signal,
    state,
    has: (file) => isWithin(file, path),
  };
}
