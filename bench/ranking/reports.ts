/** Bug reports as questions to the repository as it was before each fix. */

import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { History } from "../../lib/model/history.ts";
import type { RepoState } from "../../lib/workspace/repo_state.ts";
import { checkOut, git, moveTo, temporaryFolder } from "../support/checkout.ts";
import { type InProcess, openTools } from "../support/in_process.ts";

/** One line of a file of cases. */
export interface Report {
  readonly id: string;
  /** `owner/name` */
  readonly repo: string;
  /** The commit before the fix. */
  readonly base: string;
  readonly task: string;
  /** Each edited file's lines at `base`. */
  readonly files: Readonly<Record<string, readonly number[]>>;
}

export interface OpenReport {
  readonly report: Report;
  readonly root: string;
  readonly tools: InProcess;
  readonly state: RepoState;
  readonly history: History;
}

/** `clones` holds a clone of each repository, under its name. A checkout is good until the next is asked for. */
export async function* replayReports(reports: readonly Report[], clones: string): AsyncGenerator<OpenReport> {
  for (const [repo, group] of Map.groupBy(reports, ({ repo }) => repo)) {
    const clone = join(clones, basename(repo));
    if (!existsSync(clone)) throw new Error(`${clones} has no clone of ${repo}.`);
    const times = new Map(
      group.map(({ base }) => [base, Number(git(clone, "log", "-1", "--format=%ct", base))]),
    );
    group.sort((a, b) => times.get(a.base)! - times.get(b.base)!);
    using scratch = temporaryFolder();
    const root = checkOut(clone, group[0].base, join(scratch.path, "repo"));
    await using tools = openTools(root, join(scratch.path, "cache"));
    const workspace = await tools.session.open();
    for (const report of group) {
      moveTo(root, report.base);
      const [{ state }, history] = await Promise.all([workspace.refresh(), workspace.history()]);
      yield { report, root, tools, state, history };
    }
  }
}
