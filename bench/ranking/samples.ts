/** A labelled request as samples for the fit: one of its files, and one of the units in each wanted file. */

import type { TextReader } from "../../lib/analysis/rank/evidence.ts";
import { ParsedQuery } from "../../lib/analysis/rank/query.ts";
import { fileUnitsOf, Ranking, SET_WEIGHTS, type Weights } from "../../lib/analysis/rank/ranker.ts";
import { CLOSE_SIGNALS, FILE_SIGNALS, UNIT_SIGNALS } from "../../lib/analysis/rank/signals/mod.ts";
import { BOTH_SIGNALS, FOCUS_SIGNALS } from "../../lib/analysis/rank/signals/neighbours.ts";
import { PRIORS } from "../../lib/analysis/rank/signals/priors.ts";
import { UNIT_FOCUS_SIGNALS, UNIT_PRIORS } from "../../lib/analysis/rank/signals/units.ts";
import { unitOfDefinition, unitsByLine } from "../../lib/analysis/rank/units.ts";
import { type Kind, KINDS } from "../../lib/analysis/rank/weights.ts";
import { topIndexes } from "../../lib/base/collections.ts";
import type { Graph } from "../../lib/graph/graph.ts";
import { indexOfPath, isCode } from "../../lib/index/indexed_file.ts";
import type { ParsedFile } from "../../lib/index/parsed_file.ts";
import type { History } from "../../lib/model/history.ts";
import { isCallableKind, isTypeKind } from "../../lib/model/tags.ts";
import { fit, likelihood, missedTopTen, type Sample } from "./fit.ts";

/** A file that answers, and where in it if that is known. */
export interface Label {
  readonly path: string;
  readonly lines?: readonly number[];
  readonly names?: readonly string[];
}

export interface Request {
  readonly kind: Kind;
  readonly task: string;
  readonly focus?: string;
  readonly labels: readonly Label[];
}

/** A repository at one commit, with what is asked of it. */
export interface Scene {
  readonly graph: Graph;
  readonly history: History;
  readonly read: TextReader;
  readonly requests: readonly Request[];
}

export type Samples = Record<keyof typeof COLUMNS, Sample[]>;

const fitted = (signals: object) => Object.keys(signals).filter((name) => !(name in SET_WEIGHTS));
export const COLUMNS = { file: fitted({ ...FILE_SIGNALS, ...CLOSE_SIGNALS }), unit: fitted(UNIT_SIGNALS) };

/** Whether a signal has anything to work from in a kind of request. */
export function appliesTo(kind: Kind, name: string): boolean {
  const isAmong = (ofFiles: object, ofUnits: object) =>
    name.startsWith("unit.") ? name.slice(5) in ofUnits : name in ofFiles;
  const needsFocus = isAmong(FOCUS_SIGNALS, UNIT_FOCUS_SIGNALS);
  if (kind === "focus") return needsFocus || isAmong(PRIORS, UNIT_PRIORS);
  return kind === "both" ? !(name in CLOSE_SIGNALS) : !needsFocus && !(name in BOTH_SIGNALS);
}

/** The likeliest files are kept one by one, and an even sample stands for the rest. */
const RIVALS = 80;
const BACKGROUND = 20;

/** With a task alone, tests are neither wanted nor ranked: the map lists them apart. */
export function rankingOf(
  { graph, history, read }: Scene,
  { task, focus }: Request,
  weights: Weights,
): Promise<Ranking> {
  const seeds = focus ? [indexOfPath(graph.files, focus)] : [];
  const competes = (file: number) =>
    isCode(graph.files[file]) && (focus ? file !== seeds[0] : graph.files[file].role !== "test");
  return new Ranking(new ParsedQuery(graph, history, task, seeds), weights, competes).read(read);
}

export function samplesOf(ranking: Ranking, { kind, labels }: Request): Samples {
  const { evidence, parsedQuery } = ranking, { files } = parsedQuery, column = KINDS.indexOf(kind);
  const labelled = labels.map((label) => ({ ...label, file: indexOfPath(files, label.path) }))
    .filter(({ file }) => file >= 0 && evidence.competes(file));
  if (labelled.length === 0) return { file: [], unit: [] };

  const kept = new Set([
    ...topIndexes(evidence.fileScores.map(Math.exp), RIVALS),
    ...evidence.gatheredFiles,
    ...labelled.map(({ file }) => file),
  ]);
  const rest = [...files.keys()].filter((file) => evidence.competes(file) && !kept.has(file));
  const step = Math.ceil(rest.length / BACKGROUND),
    rows = [...kept, ...rest.filter((_, i) => i % step === 0)];
  const valueOf = (file: number, name: string) =>
    !appliesTo(kind, name)
      ? 0
      : name in FILE_SIGNALS
      ? parsedQuery.of(FILE_SIGNALS[name])[file]
      : evidence.gatheredFiles.includes(file)
      ? CLOSE_SIGNALS[name](fileUnitsOf(ranking, file))
      : 0;
  const file: Sample = {
    rows: Float32Array.from(rows.flatMap((file) => COLUMNS.file.map((name) => valueOf(file, name)))),
    offsets: Float32Array.from(
      rows,
      (file) =>
        Object.entries(SET_WEIGHTS).reduce((sum, [name, weight]) => sum + weight * valueOf(file, name), 0),
    ),
    counts: Float32Array.from(rows, (file) => kept.has(file) ? 1 : step),
    wanted: labelled.map(({ file }) => rows.indexOf(file)),
    column,
    weight: 1,
  };

  const unit = labelled.flatMap((label): Sample[] => {
    const own = fileUnitsOf(ranking, label.file), edited = unitsOf(own.parsed, label);
    // Names are known only of functions and types, so nothing else can be said to lose.
    const rivals = [...own.units.keys()].filter((row) => {
      const kind = own.units[row].own?.kind;
      return !label.names || (kind && (isCallableKind(kind) || isTypeKind(kind)));
    });
    const wanted = [...rivals.keys()].filter((i) => edited.includes(own.units[rivals[i]].definition));
    if (wanted.length === 0 || files[label.file].role === "test") return [];
    const columns = COLUMNS.unit.map((name) => appliesTo(kind, name) ? own.of(UNIT_SIGNALS[name]) : []);
    const rows = Float32Array.from(rivals.flatMap((row) => columns.map((values) => values[row] ?? 0)));
    return [{
      rows,
      offsets: new Float32Array(rivals.length),
      counts: new Float32Array(rivals.length).fill(1),
      wanted,
      column,
      weight: 1 / labelled.length,
    }];
  });
  return { file: [file], unit };
}

function unitsOf(parsed: ParsedFile, { lines = [], names = [] }: Label): number[] {
  const units = [
    ...lines.map((line) => unitsByLine(parsed)[line] ?? -1),
    ...parsed.definitions.flatMap(({ name, kind }, i) =>
      names.includes(name) && kind !== "extension" ? [unitOfDefinition(parsed, i)] : []
    ),
  ];
  // Beside an edited definition, an edit at the top of a file is mostly an import.
  return [...new Set(units.some((unit) => unit >= 0) ? units.filter((unit) => unit >= 0) : units)];
}

const SURPRISE = 0.01;
/** These describe a candidate rather than speak for it. */
const EITHER_WAY = /^(unit\.)?(is[A-Z]|size|codeSize|units|fanOut|fanIn|centrality|depth)/;

/** For each signal, its weight in each kind of request. */
export function fitWeights(samples: readonly Samples[]): Record<string, number[]> {
  return Object.fromEntries((["file", "unit"] as const).flatMap((level) => {
    const names = COLUMNS[level];
    const table = fit(samples.flatMap((each) => each[level]), {
      // The files around focus files are many, and no one of them is likely.
      losses: KINDS.map((kind) =>
        level === "file" && (kind === "focus" || kind === "both") ? missedTopTen : likelihood(SURPRISE)
      ),
      applies: KINDS.map((kind) => names.map((name) => appliesTo(kind, name))),
      mayBeNegative: names.map((name) => EITHER_WAY.test(name)),
    });
    return names.map((name, i) => [name, table.map((weights) => Number(weights[i].toFixed(2)))]);
  }));
}
