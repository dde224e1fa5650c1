import type { IndexedFile } from "../../index/indexed_file.ts";
import type { ParsedFile } from "../../index/parsed_file.ts";
import { inverseFrequency, saturate } from "./bm25.ts";
import type { Term } from "./task.ts";

const TYPICAL_DEFINITION_TERMS = 80;

export interface RareTerm extends Term {
  /** Its weight in the task times its inverse frequency among the files. */
  readonly rarity: number;
}

export interface TextMatch {
  /** The task's terms that some file holds, the most telling first. */
  readonly terms: readonly RareTerm[];
  /** BM25 over each whole file. */
  readonly bm25: Float64Array;
  /** The same without regard to length: how much of the task the file speaks of at all. */
  readonly coverage: Float64Array;
  /** BM25 over the names that the file defines. */
  readonly names: Float64Array;
}

/** Each file carries its own sorted terms, so there is no shared index to keep in step with edits. */
export function matchFiles(files: readonly IndexedFile[], terms: readonly Term[]): TextMatch {
  const hits: number[] = [];
  const holders = new Int32Array(terms.length);
  const namers = new Int32Array(terms.length);
  const byHash = [...terms.keys()].sort((a, b) => terms[a].hash - terms[b].hash);
  const hashes = Uint32Array.from(byHash, (term) => terms[term].hash);
  const counts = new Int32Array(terms.length), inNames = new Int32Array(terms.length);
  let totalLength = 0;
  let totalDefinitions = 0;
  files.forEach(({ parsed }, file) => {
    totalLength += parsed.termCount;
    totalDefinitions += parsed.definitionCount;
    parsed.terms.tally(hashes, counts.fill(0), inNames.fill(0));
    for (let i = 0; i < hashes.length; i++) {
      if (counts[i] === 0) continue;
      const term = byHash[i];
      holders[term]++;
      if (inNames[i] > 0) namers[term]++;
      hits.push(file, term, counts[i], inNames[i]);
    }
  });

  const rarityAmong = (having: Int32Array) =>
    terms.map(({ weight }, i) => weight * inverseFrequency(files.length, having[i]));
  const [rarity, nameRarity] = [rarityAmong(holders), rarityAmong(namers)];
  const [bm25, coverage, names] = [0, 0, 0].map(() => new Float64Array(files.length));
  for (let at = 0; at < hits.length; at += 4) {
    const file = hits[at], term = hits[at + 1], { parsed } = files[file];
    bm25[file] += rarity[term] * saturate(hits[at + 2], parsed.termCount * files.length / totalLength);
    coverage[file] += rarity[term] * saturate(hits[at + 2] / 3, 1);
    if (hits[at + 3] > 0) {
      names[file] += nameRarity[term] *
        saturate(hits[at + 3], parsed.definitionCount * files.length / totalDefinitions, 0.3);
    }
  }
  const held = terms.flatMap((term, i) => holders[i] > 0 ? [{ ...term, rarity: rarity[i] }] : []);
  return { terms: held.sort((a, b) => b.rarity - a.rarity), bm25, coverage, names };
}

export interface DefinitionScores {
  /** BM25 over each definition, without the definitions nested in it. */
  readonly body: Float64Array;
  /** The rarity of the task's terms in each definition's name. */
  readonly name: Float64Array;
}

export function matchDefinitions(parsed: ParsedFile, terms: readonly RareTerm[]): DefinitionScores {
  const body = new Float64Array(parsed.definitionCount);
  const name = new Float64Array(parsed.definitionCount);
  for (const { hash, rarity } of terms) {
    for (const { definition, count, isInName } of parsed.terms.of(hash)) {
      if (definition < 0) continue;
      body[definition] += rarity *
        saturate(count, parsed.termCountOf(definition) / TYPICAL_DEFINITION_TERMS, 0.4);
      if (isInName) name[definition] += rarity;
    }
  }
  return { body, name };
}

/** Whether one definition, or the top level, holds nearly all of a message's words. */
export function holdsMessage({ terms }: ParsedFile, message: readonly number[]): boolean {
  const needed = Math.max(3, Math.ceil(message.length * 0.8));
  if (message.filter((term) => terms.has(term)).length < needed) return false;
  const owners = message.flatMap((term) => [...new Set(terms.of(term).map(({ definition }) => definition))]);
  return Map.groupBy(owners, (owner) => owner).values().some(({ length }) => length >= needed);
}
