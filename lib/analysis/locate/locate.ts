import { addTo } from "../../base/collections.ts";
import type { ParsedQuery } from "../rank/query.ts";
import { Evidence } from "./evidence.ts";
import { type Field, UNIT_SIGNALS } from "./signals.ts";
import { fieldOf, type FileLines, filesToRead } from "./texts.ts";
import { keyOfUnit, type Unit } from "./units.ts";
import { UNIT_WEIGHTS } from "./weights.ts";
import { reasonsFor } from "./why.ts";

export interface Located extends Unit {
  /** Its share of the belief that the work is there. */
  readonly chance: number;
  /** What the task names that likely calls it. That is a guess, so it is a reason only once it is confirmed. */
  readonly likelyCaller?: Unit;
  /** The strongest evidence, in words. `caller` is the name of that caller, if it is confirmed. */
  why(caller?: string): string;
}

export interface Ranking {
  readonly evidence: Evidence;
  /** The likeliest first. */
  readonly units: readonly Located[];
  /** The text that was ranked. */
  readonly lines: FileLines;
}

/** Undefined for a file that cannot be read. */
export type TextReader = (file: number) => Promise<string | undefined>;

/** No fix is made in a copy, so too few cases have one to fit this. */
export const SET_UNIT_WEIGHTS: Readonly<Record<string, number>> = { isCopy: -4 };

/** A question, a line about some work and a pasted report offer different evidence, so each has its own weights. */
export type Model = keyof typeof UNIT_WEIGHTS;

/** The model for a piece of work. */
export function modelOf({ task }: ParsedQuery): Exclude<Model, "question"> {
  return task.body === "" ? "line" : "report";
}

export async function readLines(files: readonly number[], read: TextReader): Promise<Map<number, string[]>> {
  const texts = await Promise.all(files.map(read));
  return new Map(files.flatMap((file, i) => texts[i] === undefined ? [] : [[file, texts[i].split("\n")]]));
}

/** Ranks the units that a task may be about. It reads the few dozen files that hold the best of them. */
export async function locate(
  parsedQuery: ParsedQuery,
  read: TextReader,
  competes?: (file: number) => boolean,
  model: Model = modelOf(parsedQuery),
): Promise<Ranking> {
  const evidence = new Evidence(parsedQuery, competes),
    lines = await readLines(filesToRead(evidence), read);
  return { evidence, lines, units: rank(fieldOf(evidence, lines), model) };
}

function rank(field: Field, model: Model): Located[] {
  const weights = Object.entries({ ...UNIT_WEIGHTS[model], ...SET_UNIT_WEIGHTS });
  const parts = weights.filter(([, weight]) => weight !== 0)
    .map(([name, weight]) => ({ name, weight, values: UNIT_SIGNALS[name](field) }));
  const scores = field.candidates.map((_, row) =>
    parts.reduce((sum, { weight, values }) => sum + weight * values[row], 0)
  );
  const best = Math.max(...scores),
    odds = scores.map((score) => Math.exp(score - best)),
    total = odds.reduce((a, b) => a + b, 0);
  return field.candidates.map(({ file, definition }, row) => ({
    file,
    definition,
    chance: odds[row] / total,
    likelyCaller: field.evidence.calledByNamed().get(keyOfUnit({ file, definition }))?.from,
    why: (caller?: string) =>
      reasonsFor(field, row, parts.map(({ name, weight, values }) => [name, weight * values[row]]), caller),
  })).sort((a, b) => b.chance - a.chance);
}

/** A file's chance is the sum of its units'. */
export function fileChancesOf(units: readonly Located[]): Map<number, number> {
  const chances = new Map<number, number>();
  for (const { file, chance } of units) addTo(chances, file, chance);
  return chances;
}
