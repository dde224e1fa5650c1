import type { FileFacts } from "../../model/facts.ts";
import type { IndexedFile } from "../../model/indexed_file.ts";
import { countOfTerm, definitionOfTerm } from "../../model/use.ts";

const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.6;
const TYPICAL_DEFINITION_TERMS = 80;

export function inverseFrequency(documents: number, holders: number): number {
  return Math.log(1 + (documents - holders + 0.5) / (holders + 0.5));
}

/** BM25's credit for `count` occurrences in a document that is `relativeLength` times the usual length. */
export function saturate(count: number, relativeLength: number, lengthWeight = LENGTH_WEIGHT): number {
  return count * (SATURATION + 1) / (count + SATURATION * (1 - lengthWeight + lengthWeight * relativeLength));
}

export interface TextMatch {
  readonly scores: Float64Array;
  /** How telling each term is, by its hash; terms that no file holds are absent. */
  readonly rarity: ReadonlyMap<number, number>;
}

/** BM25 over whole files. Each file carries its own sorted terms, so there is no shared index to keep fresh. */
export function matchFiles(files: readonly IndexedFile[], terms: ReadonlyMap<number, number>): TextMatch {
  const scores = new Float64Array(files.length);
  const rarity = new Map<number, number>();
  const meanLength = files.reduce((sum, { facts }) => sum + facts.termCount, 0) / files.length;
  for (const [term, weight] of terms) {
    const holders: [file: number, count: number][] = [];
    files.forEach(({ facts }, file) => {
      const values = facts.terms.valuesOf(term);
      if (values.length > 0) holders.push([file, values.reduce((sum, value) => sum + countOfTerm(value), 0)]);
    });
    if (holders.length === 0) continue;
    rarity.set(term, weight * inverseFrequency(files.length, holders.length));
    for (const [file, count] of holders) {
      scores[file] += rarity.get(term)! * saturate(count, files[file].facts.termCount / meanLength);
    }
  }
  return { scores, rarity };
}

/** BM25 over the definitions of one file, each without the definitions nested in it. */
export function matchDefinitions(facts: FileFacts, rarity: ReadonlyMap<number, number>): Float64Array {
  const scores = new Float64Array(facts.definitionCount);
  for (const [term, weight] of rarity) {
    for (const value of facts.terms.valuesOf(term)) {
      const definition = definitionOfTerm(value);
      if (definition < 0) continue;
      scores[definition] += weight *
        saturate(countOfTerm(value), facts.termCountOf(definition) / TYPICAL_DEFINITION_TERMS);
    }
  }
  return scores;
}
