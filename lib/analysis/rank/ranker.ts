/** One model for every request: the chance of each file, and within a file the chance of each unit. */

import { lazy, memoizeByKey, memoizePair, topIndexes } from "../../base/collections.ts";
import { Evidence, type TextReader } from "./evidence.ts";
import { FileUnits, type Weighed } from "./file_units.ts";
import type { ParsedQuery } from "./query.ts";
import { CLOSE_SIGNALS, FILE_SIGNALS, UNIT_SIGNALS } from "./signals/mod.ts";
import type { Unit } from "./units.ts";
import { type Kind, KINDS, WEIGHTS } from "./weights.ts";

export type Weights = Readonly<Record<string, number>>;
/** What each signal adds to a score, the largest first. */
export type Contributions = [signal: string, amount: number][];

export interface RankedUnit extends Unit {
  readonly chance: number;
}

/** Too few cases have a copy to fit these, and a reader starts at what is named, though the fix is often elsewhere. */
export const SET_WEIGHTS: Weights = {
  named: 1,
  namedOutright: 6,
  definesOutright: 1.5,
  "best.lastFrame": 2,
  isForeign: -1,
  isCopy: -4,
};
const FILES_WITH_UNITS = 30;

/** The kind of a request for some work. Only a search asks a `question`. */
export function kindOf({ task, focus }: ParsedQuery): Exclude<Kind, "question"> {
  if (focus.length > 0) return task.terms.length > 0 ? "both" : "focus";
  return task.body === "" ? "line" : "report";
}

const COLUMNS = KINDS.map((_, column): Weights => ({
  ...Object.fromEntries(Object.entries(WEIGHTS).map(([name, row]) => [name, row[column]])),
  ...SET_WEIGHTS,
}));

export const weightsFor = (kind: Kind): Weights => COLUMNS[KINDS.indexOf(kind)];

/** For each file, the log of its odds before a closer look, up to a constant. */
export const scoreFiles = memoizePair((parsedQuery: ParsedQuery, weights: Weights): Float64Array => {
  const scores = parsedQuery.zeros();
  for (const [, weight, signal] of weighed(FILE_SIGNALS, weights)) {
    const values = parsedQuery.of(signal);
    for (let i = 0; i < scores.length; i++) scores[i] += weight * values[i];
  }
  return scores;
});

function weighed<S>(signals: Readonly<Record<string, S>>, weights: Weights): Weighed<S> {
  const names = Object.keys(signals).filter((name) => weights[name]);
  return names.map((name) => [name, weights[name], signals[name]]);
}

function chancesOf(scores: Float64Array): Float64Array {
  const best = scores.reduce((a, b) => Math.max(a, b), -Infinity);
  const odds = scores.map((score) => Math.exp(score - best) || 0), total = odds.reduce((a, b) => a + b, 0);
  return odds.map((value) => value && value / total);
}

const largestFirst = (amounts: Contributions) => amounts.sort((a, b) => b[1] - a[1]);

export class Ranking {
  readonly evidence: Evidence;

  /** `competes` says which files may hold the answer. Until it has `read`, it ranks by the index alone. */
  constructor(
    readonly parsedQuery: ParsedQuery,
    readonly weights: Weights,
    competes: (file: number) => boolean,
  ) {
    const scores = scoreFiles(parsedQuery, weights).map((score, file) => competes(file) ? score : -Infinity);
    this.evidence = new Evidence(parsedQuery, scores);
  }

  /** Takes a closer look at the few dozen likeliest files. Focus files say enough without one. */
  async read(reader: TextReader): Promise<this> {
    if (this.parsedQuery.focus.length === 0) await this.evidence.read(reader);
    return this;
  }

  /** For each file, its share of the belief that the work is there. */
  readonly chances = lazy(() => {
    const scores = this.evidence.fileScores.slice();
    for (const [file, amounts] of this.#closeAmounts()) {
      for (const [, amount] of amounts) scores[file] += amount;
    }
    return chancesOf(scores);
  });

  /** The units of the likeliest files, the likeliest first. */
  readonly units = lazy((): RankedUnit[] =>
    topIndexes(this.chances(), FILES_WITH_UNITS).flatMap((file) =>
      this.unitsIn(file).map((unit) => ({ ...unit, chance: unit.chance * this.chances()[file] }))
    ).sort((a, b) => b.chance - a.chance)
  );

  /** Each with its chance, given that the work is in this file. */
  unitsIn(file: number): RankedUnit[] {
    const { units, scores } = fileUnitsOf(this, file), chances = chancesOf(scores());
    return units.map(({ definition }, i) => ({ file, definition, chance: chances[i] }));
  }

  contributionsOf(file: number): Contributions {
    return largestFirst([
      ...this.#amounts(FILE_SIGNALS, (signal) => this.parsedQuery.of(signal)[file]),
      ...this.#closeAmounts().get(file) ?? [],
    ]);
  }

  contributionsOfUnit({ file, definition }: Unit): Contributions {
    const all = fileUnitsOf(this, file);
    const row = all.units.findIndex((each) => each.definition === definition);
    return largestFirst(this.#amounts(UNIT_SIGNALS, (signal) => all.of(signal)[row]));
  }

  readonly #closeAmounts = lazy(() =>
    new Map(this.evidence.gatheredFiles.map((file) => [
      file,
      this.#amounts(CLOSE_SIGNALS, (signal) => signal(fileUnitsOf(this, file))),
    ]))
  );

  #amounts<S>(signals: Readonly<Record<string, S>>, valueOf: (signal: S) => number): Contributions {
    return weighed(signals, this.weights).map(([name, weight, signal]) => [name, weight * valueOf(signal)]);
  }
}

export const fileUnitsOf = memoizeByKey(({ evidence, weights }: Ranking, file: number) =>
  new FileUnits(evidence, file, weighed(UNIT_SIGNALS, weights))
);
