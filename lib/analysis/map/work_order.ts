/** The order of files for a piece of work: a task, some focus files, or both. */
import { addTo, topIndexes } from "../../base/collections.ts";
import { fileChancesOf, type Located, modelOf } from "../locate/locate.ts";
import type { ParsedQuery } from "../rank/query.ts";
import { isCode, scenarioOf, scoreFiles, type Weights, weightsFor } from "../rank/file_ranker.ts";
import { evidenceFor } from "../rank/other_files.ts";
import { FILE_SIGNALS } from "../rank/signals/mod.ts";
import { definesName, named } from "../rank/signals/words.ts";

export interface WorkFile {
  readonly file: number;
  /** Its share of the belief that the work touches it. */
  readonly chance: number;
  readonly isPinned: boolean;
  /** The parsed query and weights that ranked it. */
  readonly parsedQuery: ParsedQuery;
  readonly weights: Weights;
}

const LEADING_FILES = 10;
const FILE_RANKER_SHARE = { line: 0.5, report: 0.02 };
const TESTS_SHOWN = 3;
const TESTS_SHARE = 0.07;
const OTHER_FILES_SHOWN = 2;
const OTHER_FILES_SHARE = 0.02;
/** A reviewer asks who depends on a change, more than what else it would edit. */
const REVIEW_WEIGHTS: Weights = { usesFocus: 3, usedByFocus: -1 };

function withChances(
  parsedQuery: ParsedQuery,
  weights: Weights,
  competes: (file: number) => boolean,
  count: number,
  share = 1,
): WorkFile[] {
  const scores = scoreFiles(parsedQuery, weights);
  const best = scores.reduce((most, score, file) => score > most && competes(file) ? score : most, -Infinity);
  const odds = scores.map((score, file) => competes(file) ? Math.exp(score - best) : 0);
  const total = odds.reduce((sum, value) => sum + value, 0);
  return topIndexes(odds, count).map((file) => ({
    file,
    chance: share * odds[file] / total,
    isPinned: false,
    parsedQuery,
    weights,
  }));
}

/**
 * Orders files by the chances of their units. A line of work often spans files, which the ranker of files is fitted
 * to find, so there it still chooses the leading ones.
 */
function byUnits(
  byFiles: readonly WorkFile[],
  located: readonly Located[],
  common: Omit<WorkFile, "file" | "chance">,
): WorkFile[] {
  const isLine = modelOf(common.parsedQuery) === "line",
    share = isLine ? FILE_RANKER_SHARE.line : FILE_RANKER_SHARE.report;
  const chances = new Map(
    fileChancesOf(located).entries().map(([file, chance]) => [file, (1 - share) * chance]),
  );
  for (const { file, chance } of byFiles) addTo(chances, file, share * chance);
  const leading = new Set(isLine ? byFiles.slice(0, LEADING_FILES).map(({ file }) => file) : []);
  return Array.from(chances, ([file, chance]) => ({ ...common, file, chance }))
    .sort((a, b) => +leading.has(b.file) - +leading.has(a.file) || b.chance - a.chance);
}

/** The seeds, the likeliest code, its tests and any other file that the evidence points to, then the rest. */
export function workOrder(
  parsedQuery: ParsedQuery,
  seeds: readonly number[],
  count: number,
  isReview: boolean,
  located?: readonly Located[],
): WorkFile[] {
  const { files } = parsedQuery;
  const scenario = scenarioOf(parsedQuery);
  const weights = { ...weightsFor(scenario) };
  if (isReview && scenario !== "task") {
    for (const [name, more] of Object.entries(REVIEW_WEIGHTS)) weights[name] += more;
  }
  const isSeed = new Set(seeds);
  const hasTask = scenario !== "focus";
  const isNamed = (file: number) => hasTask && parsedQuery.of(named)[file] > 0;
  const isAboutTests = parsedQuery.task.names.some((name) => /test|spec/i.test(name));
  // With a task alone, tests get places of their own, unless the task is about one.
  const standsApart = (file: number) =>
    scenario === "task" && files[file].role === "test" && !isNamed(file) &&
    !(isAboutTests && parsedQuery.of(definesName)[file] >= 1);
  const competes = (file: number) =>
    !isSeed.has(file) && (isCode(files[file]) ? !standsApart(file) : isNamed(file));
  const byFiles = withChances(parsedQuery, weights, competes, count);
  const code = located ? byUnits(byFiles, located, { parsedQuery, weights, isPinned: false }) : byFiles;

  const lead = code[0] && scenario === "task" ? parsedQuery.withFocus([code[0].file]) : undefined;
  const tests = lead
    ? withChances(
      lead,
      weightsFor("both"),
      (file) => isCode(files[file]) && standsApart(file),
      count / 8,
      TESTS_SHARE,
    )
    : [];
  const isPointedTo = (file: number) =>
    !isSeed.has(file) && !isCode(files[file]) && !isNamed(file) &&
    !["lock", "changelog", "generated", "vendored"].includes(files[file].role) &&
    evidenceFor(parsedQuery, file) >= 1;
  const others = withChances(
    parsedQuery,
    weights,
    isPointedTo,
    code.length > 0 ? OTHER_FILES_SHOWN : count,
    OTHER_FILES_SHARE,
  );

  const seedChance = 1 / Math.sqrt(seeds.length);
  const pinned = [
    ...seeds.map((file) => ({ file, chance: seedChance, parsedQuery, weights })),
    ...code.slice(0, LEADING_FILES),
    ...tests.slice(0, TESTS_SHOWN).filter(({ chance }, i) => i === 0 || chance > tests[0].chance / 10),
    ...others,
  ].map((each) => ({ ...each, isPinned: true }));
  const placed = new Set(pinned.map(({ file }) => file));
  return [
    ...pinned,
    ...[...code, ...tests].filter(({ file }) => !placed.has(file)).sort((a, b) => b.chance - a.chance),
  ];
}

/** What each signal adds to a file's score, the largest first. */
export function contributionsOf(
  { file, parsedQuery, weights }: WorkFile,
): [signal: string, amount: number][] {
  return Object.entries(weights).map((
    [name, weight],
  ): [string, number] => [name, weight && weight * parsedQuery.of(FILE_SIGNALS[name].signal)[file]])
    .filter(([, amount]) => Math.abs(amount) >= 0.05).sort((a, b) => b[1] - a[1]);
}
