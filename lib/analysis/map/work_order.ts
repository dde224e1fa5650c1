/** The order of files for a piece of work: a task, some focus files, or both. */
import { memoize, topIndexes } from "../../base/collections.ts";
import { isCode } from "../../index/indexed_file.ts";
import { evidenceFor } from "../rank/other_files.ts";
import type { ParsedQuery } from "../rank/query.ts";
import { kindOf, Ranking, type Weights, weightsFor } from "../rank/ranker.ts";
import { definesName, named } from "../rank/signals/words.ts";

export interface WorkFile {
  readonly file: number;
  /** Its share of the belief that the work touches it. */
  readonly chance: number;
  readonly isPinned: boolean;
  readonly ranking: Ranking;
}

const LEADING_FILES = 10;
const TESTS_SHOWN = 3;
const TESTS_SHARE = 0.07;
const OTHER_FILES_SHOWN = 2;
const OTHER_FILES_SHARE = 0.02;
/** A reviewer asks who depends on a change, more than what else it would edit. */
const REVIEW_WEIGHTS: Weights = { usesFocus: 3, usedByFocus: -1 };

const isNamed = (parsedQuery: ParsedQuery, file: number) => parsedQuery.of(named)[file] > 0;

/** With a task alone, tests get places of their own, unless the task is about one. */
function standsApart(parsedQuery: ParsedQuery, file: number): boolean {
  const { files, focus, task } = parsedQuery;
  return focus.length === 0 && files[file].role === "test" && !isNamed(parsedQuery, file) &&
    !(parsedQuery.of(definesName)[file] >= 1 && task.names.some((name) => /test|spec/i.test(name)));
}

export function rankWork(parsedQuery: ParsedQuery, seeds: readonly number[], isReview: boolean): Ranking {
  const weights = { ...weightsFor(kindOf(parsedQuery)) }, isSeed = new Set(seeds);
  if (isReview && seeds.length > 0) {
    for (const [name, more] of Object.entries(REVIEW_WEIGHTS)) weights[name] += more;
  }
  return new Ranking(
    parsedQuery,
    weights,
    (file) =>
      !isSeed.has(file) &&
      (isCode(parsedQuery.files[file]) ? !standsApart(parsedQuery, file) : isNamed(parsedQuery, file)),
  );
}

function likeliest(ranking: Ranking, count: number, share = 1): WorkFile[] {
  const chances = ranking.chances();
  return topIndexes(chances, count).map((file) => ({
    file,
    chance: share * chances[file],
    isPinned: false,
    ranking,
  }));
}

/** Tests, by how they go with the task and with its likeliest file. */
const testsOf = memoize(({ parsedQuery, chances }: Ranking) =>
  new Ranking(
    parsedQuery.withFocus(topIndexes(chances(), 1)),
    weightsFor("both"),
    (file) => isCode(parsedQuery.files[file]) && standsApart(parsedQuery, file),
  )
);

/** The seeds, the likeliest code, its tests and any other file that the evidence points to, then the rest. */
export function workOrder(ranking: Ranking, seeds: readonly number[], count: number): WorkFile[] {
  const { parsedQuery, weights } = ranking, { files } = parsedQuery, code = likeliest(ranking, count);
  const tests = code.length > 0 && seeds.length === 0
    ? likeliest(testsOf(ranking), count / 8, TESTS_SHARE)
    : [];
  const isPointedTo = (file: number) =>
    !isCode(files[file]) && !isNamed(parsedQuery, file) &&
    !["lock", "changelog", "generated", "vendored"].includes(files[file].role) &&
    evidenceFor(parsedQuery, file) >= 1 && !seeds.includes(file);
  const others = likeliest(
    new Ranking(parsedQuery, weights, isPointedTo),
    code.length > 0 ? OTHER_FILES_SHOWN : count,
    OTHER_FILES_SHARE,
  );

  const pinned = [
    ...seeds.map((file) => ({ file, chance: 1 / Math.sqrt(seeds.length), ranking })),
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
