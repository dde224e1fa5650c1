import { lazy } from "../../base/collections.ts";
import type { ParsedFile } from "../../index/parsed_file.ts";
import { type Definition, isTypeKind } from "../../model/tags.ts";
import { type Evidence, NO_MATCH, type WordMatch } from "./evidence.ts";
import { keyOfUnit, sizesOfUnits, type Unit } from "./units.ts";

export interface Candidate extends Unit {
  readonly key: number;
  /** Undefined for the top level. */
  readonly own?: Definition;
  /** The name of the type that it is, or is a member of. */
  readonly typeName: string;
  readonly words: WordMatch;
}

/** A number for each unit of a file, from 0 to about 1. */
export type UnitSignal = (fileUnits: FileUnits) => readonly number[];
/** A number for a file that has been given a closer look. */
export type CloseSignal = (fileUnits: FileUnits) => number;

export function typeNameOf({ definitions }: ParsedFile, definition: number): string {
  const own = definitions[definition];
  return !own ? "" : isTypeKind(own.kind) ? own.name : own.receiver || (definitions[own.parent]?.name ?? "");
}

export type Weighed<Signal> = readonly (readonly [name: string, weight: number, signal: Signal])[];

/** The units of one file, as one request sees them. */
export class FileUnits {
  readonly parsed: ParsedFile;
  readonly units: readonly Candidate[];
  readonly #values = new Map<UnitSignal, readonly number[]>();

  constructor(
    readonly evidence: Evidence,
    readonly file: number,
    private readonly model: Weighed<UnitSignal>,
  ) {
    const parsed = this.parsed = evidence.parsedQuery.files[file].parsed, words = evidence.wordsOf(file);
    this.units = Array.from(sizesOfUnits(parsed).keys(), (definition) => ({
      file,
      definition,
      key: keyOfUnit({ file, definition }),
      own: parsed.definitions[definition],
      typeName: typeNameOf(parsed, definition),
      words: words.get(definition) ?? NO_MATCH,
    }));
  }

  /** For each unit, the log of its odds. */
  readonly scores = lazy(() => {
    const scores = new Float64Array(this.units.length);
    for (const [, weight, signal] of this.model) {
      this.of(signal).forEach((value, i) => scores[i] += weight * value);
    }
    return scores;
  });

  of(signal: UnitSignal): readonly number[] {
    if (!this.#values.has(signal)) this.#values.set(signal, signal(this));
    return this.#values.get(signal)!;
  }
}
