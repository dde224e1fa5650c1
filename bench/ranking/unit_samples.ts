/** A report as a sample for the fit, and the scores of a model on such samples. */

import type { Evidence } from "../../lib/analysis/locate/evidence.ts";
import { SET_UNIT_WEIGHTS } from "../../lib/analysis/locate/locate.ts";
import { type Field, UNIT_SIGNALS } from "../../lib/analysis/locate/signals.ts";
import { keyOfUnit, unitsByLine } from "../../lib/analysis/locate/units.ts";
import { addTo } from "../../lib/base/collections.ts";
import { indexOfPath } from "../../lib/index/indexed_file.ts";
import { isCallableKind } from "../../lib/model/tags.ts";
import { fit, likelihood, type Loss, type Sample, scoreRows } from "./fit.ts";
import type { Report } from "./reports.ts";

export interface UnitSample extends Sample {
  readonly repo: string;
  /** Of each row. */
  readonly files: Int32Array;
  /** What the fix edited: each file, or -1 for a new one; and for each function, the rows that are it. */
  readonly editedFiles: readonly number[];
  readonly editedFunctions: readonly (readonly number[])[];
}

export function sampleOf(
  report: Pick<Report, "repo" | "files">,
  evidence: Evidence,
  field: Field,
): UnitSample {
  const { files } = evidence.parsedQuery, { candidates } = field;
  const edits = Object.entries(report.files).map(([path, lines]) => ({
    file: indexOfPath(files, path),
    lines,
  }));
  const units = edits.filter(({ file }) => file >= 0).flatMap(({ file, lines }) =>
    [...new Set(lines.map((line) => unitsByLine(files[file].parsed)[line] ?? -1))].map((definition) => ({
      file,
      definition,
    }))
  );
  const functions = units.filter(({ file, definition }) =>
    definition >= 0 && isCallableKind(files[file].parsed.kindOf(definition))
  );
  // Beside an edited function, an edit at the top of a file is mostly an import.
  const wanted = new Set(
    units.filter(({ definition }) => definition >= 0 || functions.length === 0).map(keyOfUnit),
  );
  const columns = FITTED.map((name) => UNIT_SIGNALS[name](field));
  const set = Object.entries(SET_UNIT_WEIGHTS).map(([name, weight]) =>
    Array.from(UNIT_SIGNALS[name](field), (value) => weight * value)
  );
  return {
    repo: report.repo,
    rows: Float32Array.from(candidates.flatMap((_, row) => columns.map((values) => values[row]))),
    offsets: Float32Array.from(candidates, (_, row) => set.reduce((sum, values) => sum + values[row], 0)),
    counts: new Float32Array(candidates.length).fill(1),
    weight: 1,
    wanted: [...candidates.keys()].filter((row) => wanted.has(keyOfUnit(candidates[row]))),
    files: Int32Array.from(candidates, ({ file }) => file),
    editedFiles: edits.map(({ file }) => file),
    editedFunctions: functions.map(({ file, definition }) => {
      const { definitions } = files[file].parsed, { line, endLine } = definitions[definition];
      const isInside = (other: number) =>
        definitions[other]?.line >= line && definitions[other].line <= endLine;
      return [...candidates.keys()].filter((row) =>
        candidates[row].file === file && isInside(candidates[row].definition)
      );
    }),
  };
}

/** The likelihood of the edited units, plus that of the edited files, each the sum of its units. */
export const unitsAndFiles: Loss = (sample, scores) => {
  const { files, editedFiles, wanted } = sample as UnitSample,
    chances = likelihood({ ...sample, wanted: [] }, scores);
  const totals = new Map<number, number>();
  chances.forEach((chance, row) => editedFiles.includes(files[row]) && addTo(totals, files[row], chance));
  const slopes = chances.map((chance, row) =>
    chance * (+(wanted.length > 0) + +(totals.size > 0)) -
    (totals.has(files[row]) ? chance / totals.get(files[row])! / totals.size : 0)
  );
  for (const row of wanted) slopes[row] -= 1 / wanted.length;
  return slopes;
};

/** Whether all edited files, and all edited functions, are among the first few. */
export function hitsOf(
  { files, editedFiles, editedFunctions }: UnitSample,
  scores: Float64Array,
): Record<string, boolean> {
  const totals = new Map<number, number>();
  scores.forEach((score, row) => addTo(totals, files[row], Math.exp(score)));
  const byFile = [...totals].sort((a, b) => b[1] - a[1]).map(([file]) => file);
  const byRow = [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
  return Object.fromEntries([
    ...[1, 3, 5].map((
      count,
    ) => [`file@${count}`, editedFiles.every((file) => byFile.slice(0, count).includes(file))]),
    ...(editedFunctions.length > 0 ? [5, 10] : []).map((count) => [
      `function@${count}`,
      editedFunctions.every((rows) => byRow.slice(0, count).some((row) => rows.includes(row))),
    ]),
  ]);
}

const FITTED = Object.keys(UNIT_SIGNALS).filter((name) => !(name in SET_UNIT_WEIGHTS));
/** These describe a unit rather than speak for it. */
const EITHER_WAY = /^(file\.)?(is[A-Z]|size|units|fanOut|centrality|namesUsed|depth)/;

export function fitUnits(samples: readonly UnitSample[]): Float64Array {
  return fit(samples, unitsAndFiles, FITTED.map((name) => EITHER_WAY.test(name)));
}

export function weightsOf(table: Readonly<Record<string, number>>): Float64Array {
  return Float64Array.from(FITTED, (name) => table[name] ?? 0);
}

/** Questions are labelled by file, so they move only the weights of files. Within a file, a `line` ranks alike. */
export function fitQuestions(samples: readonly UnitSample[], line: Float64Array): Float64Array {
  const prior = { weights: line, mayMove: FITTED.map((name) => name.startsWith("file.")) };
  return fit(samples, unitsAndFiles, FITTED.map((name) => EITHER_WAY.test(name)), prior);
}

/** By repository, with weights that were fitted on the others. */
export function heldOutScores(
  samples: readonly UnitSample[],
  fitOn: (samples: readonly UnitSample[]) => Float64Array,
): Record<string, Record<string, number>> {
  return Object.fromEntries(Array.from(Map.groupBy(samples, ({ repo }) => repo), ([repo, own]) => {
    const weights = fitOn(samples.filter((each) => each.repo !== repo));
    const hits = Map.groupBy(
      own.flatMap((each) => Object.entries(hitsOf(each, scoreRows(each, weights)))),
      ([name]) => name,
    );
    const shares = Array.from(
      hits,
      ([name, all]) => [name, Number((all.filter(([, isHit]) => isHit).length / all.length).toFixed(3))],
    );
    return [repo, { cases: own.length, ...Object.fromEntries(shares) }];
  }));
}

export function weightsModule(models: Record<string, Float64Array>): string {
  const tables = Object.entries(models).map(([model, weights]) =>
    `${model}: {\n${
      FITTED.flatMap((name, i) =>
        Math.abs(weights[i]) < 0.005 ? [] : `"${name}": ${Number(weights[i].toFixed(2))},`
      ).join("\n")
    }\n},`
  );
  return `/** Written by scripts/fit_unit_weights.ts. Each weight is what a signal at 1 adds to the log of the odds. */

export const UNIT_WEIGHTS: Readonly<Record<"question" | "line" | "report", Readonly<Record<string, number>>>> = {
${tables.join("\n")}
};
`;
}
