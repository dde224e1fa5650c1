import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { ParsedQuery } from "../../lib/analysis/rank/query.ts";
import { isCode, type Scenario } from "../../lib/analysis/rank/file_ranker.ts";
import type { History } from "../../lib/model/history.ts";
import type { RepoState } from "../../lib/workspace/repo_state.ts";
import { checkOut } from "../support/checkout.ts";
import { type InProcess, openTools } from "../support/in_process.ts";
import { type Case, findCases } from "./cases.ts";

export interface Replay extends AsyncDisposable {
  readonly tools: InProcess;
  readonly state: RepoState;
  readonly history: History;
  readonly cases: readonly Case[];
}

const MOST_CASES = 120;

/** The ranker sees a checkout whose only ref is `base`. The checkout and its cases are kept in `workFolder`. */
export async function openReplay(
  clone: string,
  base: string,
  tip: string,
  workFolder: string,
): Promise<Replay> {
  const root = join(workFolder, `${basename(clone)}-${base.replace(/\W/g, "_")}`);
  if (!existsSync(root)) checkOut(clone, base, root);
  const tools = openTools(root, join(workFolder, "cache"));
  const workspace = await tools.session.open();
  const [{ state }, history] = await Promise.all([workspace.refresh(), workspace.history()]);
  const casesFile = `${root}-${tip.replace(/\W/g, "_")}.json`;
  if (!existsSync(casesFile)) {
    Deno.writeTextFileSync(casesFile, JSON.stringify(await findCases(clone, base, tip, state, MOST_CASES)));
  }
  const cases: Case[] = JSON.parse(Deno.readTextFileSync(casesFile));
  return {
    tools,
    state,
    history,
    cases,
    [Symbol.asyncDispose]: () => tools[Symbol.asyncDispose]() as Promise<void>,
  };
}

export interface Question {
  readonly parsedQuery: ParsedQuery;
  /** The files that compete for a place, and those among them that the commit edited. */
  readonly candidates: readonly number[];
  readonly wanted: readonly number[];
}

/** With a task alone, tests are neither wanted nor ranked: the map lists them apart. */
export function questionOf({ state, history }: Replay, { task, edited }: Case, scenario: Scenario): Question {
  const focus = scenario === "task" ? [] : [state.indexOf(edited[0].path)];
  const competes = (file: number) =>
    isCode(state.files[file]) && file !== focus[0] &&
    (scenario !== "task" || state.files[file].role !== "test");
  return {
    parsedQuery: new ParsedQuery(state.graph, history, scenario === "focus" ? "" : task, focus),
    candidates: [...state.files.keys()].filter(competes),
    wanted: edited.map(({ path }) => state.indexOf(path)).filter(competes),
  };
}

/** The share of the wanted that are among the ten best. A tie goes to the earlier candidate. */
export function recallAtTen(
  scores: ArrayLike<number>,
  candidates: readonly number[],
  wanted: readonly number[],
): number {
  const isAhead = (rival: number, file: number) =>
    scores[rival] > scores[file] || (scores[rival] === scores[file] && rival < file);
  return wanted.filter((file) => candidates.filter((rival) => isAhead(rival, file)).length < 10).length /
    wanted.length;
}
