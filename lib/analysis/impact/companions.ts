/** The files that a change leaves out, though they have changed with its own before. */

import { topIndexes } from "../../base/collections.ts";
import type { Graph } from "../../graph/graph.ts";
import { indexOfPath } from "../../index/indexed_file.ts";
import { isKeptUp } from "../../model/file_role.ts";
import type { Commit, History } from "../../model/history.ts";
import { companionOf, couplingOf, supportedShare } from "../history/coupling.ts";
import { scoreFiles, weightsFor } from "../rank/ranker.ts";
import { ParsedQuery } from "../rank/query.ts";
import { type CompanionRow, companionRow } from "./companion_row.ts";
import type { SubjectFile } from "./subject.ts";

const MOST_SEEDS = 40;
const MOST_CANDIDATES = 25;
const LEAST_SHARE = 0.15;
/** Further down, a companion needs more than a few shared commits. */
const MOST_WEAK = 3;

/** The name under which history knows a file: an uncommitted move has not reached it yet. */
export function nameInHistory(history: History, { path, vacated }: SubjectFile): string {
  return history.currentNameOf(path) ?? vacated ?? path;
}

export function sharedCommitsOf(history: History, path: string, other: string): readonly Commit[] {
  return companionOf(history, path, other).shared;
}

/** In the order of the map's ranker. Code comes before tests, which have a list of their own, and before documents. */
export function companionsLeftOut(
  graph: Graph,
  history: History,
  subjects: readonly SubjectFile[],
): CompanionRow[] {
  const { files } = graph, own = subjects.map(({ file }) => file).filter((file) => file >= 0);
  const seeds = subjects.slice(0, MOST_SEEDS).map((subject) => nameInHistory(history, subject));
  const odds = scoreFiles(new ParsedQuery(graph, history, "", own), weightsFor("focus")).map(Math.exp);
  const habitual = seeds.flatMap((seed) => couplingOf(history, seed)).filter((each) =>
    supportedShare(each) >= LEAST_SHARE
  )
    .map(({ path }) => indexOfPath(files, path));
  const isCode = (file: number) => +(isKeptUp(files[file]) && files[file].role !== "test");
  return [
    ...new Set([...topIndexes(odds, own.length + MOST_CANDIDATES), ...habitual]).difference(
      new Set([...own, -1]),
    ),
  ]
    .sort((a, b) => isCode(b) - isCode(a) || odds[b] - odds[a])
    .flatMap((file) =>
      seeds.map((seed) => companionOf(history, seed, files[file].path)).filter(({ share, seedCommits }) =>
        share > 0 && seedCommits > 1
      )
        .sort((a, b) => supportedShare(b) - supportedShare(a)).slice(0, 1)
    ).map(companionRow).filter(({ confidence }, i) => i < MOST_WEAK || confidence !== "low");
}
