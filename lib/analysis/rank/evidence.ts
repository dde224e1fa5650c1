import { addTo, lazy, topIndexes } from "../../base/collections.ts";
import { hashName, termsOfText } from "../../base/words.ts";
import { isTypeKind } from "../../model/tags.ts";
import { saturate } from "./bm25.ts";
import { basesOf, mentionsIn, proseOf, qualifiedIn } from "./mentions.ts";
import { isQuestion, type ParsedQuery } from "./query.ts";
import { filesNamedLike } from "./subject_match.ts";
import { addShare, bestOf, type Shares, spreadToCallees } from "./spread.ts";
import { keyOfUnit, linesOf, sizesOfUnits, type Unit, unitOfDefinition, unitsByLine } from "./units.ts";
import { type Wording, wordingsOf } from "./wording.ts";

/** How well one unit's words match the task's. */
export interface WordMatch {
  /** BM25. */
  all: number;
  /** By the terms of its sentences, without those of its pasted code and logs. */
  prose: number;
  /** The rarity of the title's terms in its own name. */
  nameInTitle: number;
}

const FILES = 30;
const FILES_BY_CALLS = 8;
const FILES_BY_NAME = 8;
const UNITS_READ = 150;
const SEEDS = 12;
const TYPICAL_UNIT_TERMS = 80;
export const NO_MATCH: WordMatch = { all: 0, prose: 0, nameInTitle: 0 };

/** Undefined for a file that cannot be read. */
export type TextReader = (file: number) => Promise<string | undefined>;

/** Each file's lines, the first at index 0. */
export async function readLines(files: readonly number[], read: TextReader): Promise<Map<number, string[]>> {
  const texts = await Promise.all(files.map(read));
  return new Map(files.map((file, i) => [file, texts[i]?.split("\n") ?? []]));
}

export async function linesMatching(
  pattern: RegExp,
  files: readonly number[],
  read: TextReader,
): Promise<{ file: number; line: number }[]> {
  return [...await readLines(files, read)].flatMap(([file, lines]) =>
    lines.flatMap((line, i) => pattern.test(line) ? [{ file, line: i + 1 }] : [])
  );
}

/** All that a task says about the units of a repository. It gathers the few that are worth reading. */
export class Evidence {
  readonly mentions = lazy(() => mentionsIn(this.parsedQuery.task, this.parsedQuery.graph));
  readonly qualified = lazy(() => qualifiedIn(this.parsedQuery.task));
  readonly bases = lazy(() => basesOf(this.mentions(), this.parsedQuery.graph));
  readonly termWeights = lazy(() =>
    new Map(this.parsedQuery.task.terms.map(({ hash, weight }) => [hash, weight]))
  );
  /** Empty until `read`: the gathered files, and what their best units share with the task, by `keyOfUnit`. */
  gatheredFiles: readonly number[] = [];
  wordings: ReadonlyMap<number, Wording> = new Map();
  /** 0 for the best, and minus infinity for a file that does not compete. */
  readonly fileScores: Float64Array;
  readonly #proseTerms = lazy(() => new Set(termsOfText(proseOf(this.parsedQuery.task)).map(hashName)));
  readonly #words = new Map<number, Map<number, WordMatch>>();

  constructor(readonly parsedQuery: ParsedQuery, scores: Float64Array) {
    const best = scores.reduce((a, b) => Math.max(a, b), -Number.MAX_VALUE);
    this.fileScores = scores.map((score) => score - best);
  }

  competes = (file: number): boolean => this.fileScores[file] > -Infinity;

  async read(reader: TextReader): Promise<void> {
    const units = this.#promising(), files = new Set(units.map(({ file }) => file));
    const lines = await readLines([...files], reader);
    this.gatheredFiles = this.#gathered();
    const texts = units.map(({ file, definition }) =>
      linesOf(this.parsedQuery.files[file].parsed, definition).map((line) => lines.get(file)![line - 1] ?? "")
        .join("\n")
    );
    this.wordings = new Map(
      wordingsOf(this.parsedQuery.task, texts).map((each, i) => [keyOfUnit(units[i]), each]),
    );
  }

  /** By definition. A unit that has none of the task's terms is absent. */
  wordsOf(file: number): ReadonlyMap<number, WordMatch> {
    if (this.#words.has(file)) return this.#words.get(file)!;
    const { parsed } = this.parsedQuery.files[file],
      matches = new Map<number, WordMatch>(),
      lengths = new Map<number, number>();
    let outside = parsed.termCount;
    for (let i = 0; i < parsed.definitionCount; i++) {
      addTo(lengths, unitOfDefinition(parsed, i), parsed.termCountOf(i));
      outside -= parsed.termCountOf(i);
    }
    addTo(lengths, -1, outside);
    for (const { hash, rarity, weight } of this.parsedQuery.text().terms) {
      const counts = new Map<number, number>(), named = new Set<number>();
      for (const { definition, count, isInName } of parsed.terms.of(hash)) {
        addTo(counts, unitOfDefinition(parsed, definition), count);
        if (isInName) named.add(definition);
      }
      for (const [unit, count] of counts) {
        const match = matches.get(unit) ?? { ...NO_MATCH };
        const credit = rarity * saturate(count, lengths.get(unit)! / TYPICAL_UNIT_TERMS, 0.5);
        match.all += credit;
        if (this.#proseTerms().has(hash)) match.prose += credit;
        if (weight === 1 && named.has(unit)) match.nameInTitle += rarity;
        matches.set(unit, match);
      }
    }
    this.#words.set(file, matches);
    return matches;
  }

  /** The units that a traceback passes through or a link points at, the nearest to the failure highest. */
  readonly frames = lazy((): Shares => {
    const frames: Shares = new Map();
    for (const { file, line, name } of this.parsedQuery.mentions()) {
      const { parsed } = this.parsedQuery.files[file];
      // The reporter's version may have its lines elsewhere.
      const named = [...parsed.definitions.keys()].filter((i) => parsed.definitions[i].name === name);
      const distance = (i: number) => Math.abs(parsed.definitions[i].line - (line ?? 0));
      const definition = name
        ? named.sort((a, b) => distance(a) - distance(b))[0]
        : line && unitsByLine(parsed)[line];
      if (definition === undefined || !this.competes(file) || frames.has(keyOfUnit({ file, definition }))) {
        continue;
      }
      addShare(frames, { file, definition }, 1 / (1 + frames.size));
    }
    return frames;
  });

  /** The definitions that the task names. One whose type or module it names too is likelier to be meant. */
  readonly named = lazy((): Shares => {
    const { symbols, files } = this.parsedQuery.graph, named: Shares = new Map(), mentions = this.mentions();
    for (const [nameHash, { strength, isInTitle, count }] of mentions) {
      for (const symbol of symbols.named(nameHash).filter((each) => this.competes(symbols.file[each]))) {
        const file = symbols.file[symbol], { parsed } = files[file], definition = symbols.definition[symbol];
        const owner = parsed.ownerHashOf(definition),
          fit = mentions.has(owner) || this.bases().has(owner) ? 2 : 1;
        const share = strength * fit * (isInTitle ? 2 : 1) * (1 + Math.log(count) / 3) *
          Math.exp(this.fileScores[file] / 4);
        addShare(named, { file, definition: unitOfDefinition(parsed, definition) }, share);
      }
    }
    return named;
  });

  /** A call of a class runs its constructor. */
  #withConstructors(shares: Shares): Shares {
    const all: Shares = new Map();
    for (const { unit, share } of bestOf(shares, 2 * SEEDS)) {
      addShare(all, unit, share);
      const { parsed } = this.parsedQuery.files[unit.file];
      if (unit.definition < 0 || !isTypeKind(parsed.kindOf(unit.definition))) continue;
      for (let i = unit.definition + 1; i < parsed.definitionCount; i++) {
        if (parsed.parentOf(i) === unit.definition && CONSTRUCTORS.has(parsed.nameHashOf(i))) {
          addShare(all, { file: unit.file, definition: i }, share / 2);
        }
      }
    }
    return all;
  }

  readonly calledByNamed = lazy(() =>
    spreadToCallees(this.parsedQuery.graph, this.#withConstructors(this.named()), SEEDS)
  );

  readonly #reached = lazy(() => [this.frames(), this.named(), this.calledByNamed()]);

  /** The likeliest files, and those that a frame, a name, a call or a question's words lead to. */
  readonly #gathered = lazy((): number[] => {
    const byName = isQuestion(this.parsedQuery) ? filesNamedLike(this.parsedQuery) : [];
    return [
      ...new Set([
        ...topIndexes(this.fileScores.map(Math.exp), FILES),
        ...this.#reached().flatMap((shares) => bestOf(shares, FILES_BY_CALLS).map(({ unit }) => unit.file)),
        ...topIndexes(byName.map((fit, file) => +this.competes(file) * fit), FILES_BY_NAME),
      ]),
    ].filter(this.competes);
  });

  /** The highest of each measure in those files. */
  readonly bestMatch = lazy((): WordMatch => {
    const best = { ...NO_MATCH }, keys = Object.keys(best) as (keyof WordMatch)[];
    for (const file of this.#gathered()) {
      for (const match of this.wordsOf(file).values()) {
        for (const key of keys) best[key] = Math.max(best[key], match[key]);
      }
    }
    return best;
  });

  /** By a quick score, which only chooses what is read. */
  readonly #promising = lazy((): Unit[] =>
    this.#gathered().flatMap((file) =>
      Array.from(sizesOfUnits(this.parsedQuery.files[file].parsed), ([definition, code]) => {
        const key = keyOfUnit({ file, definition }), words = this.wordsOf(file).get(definition)?.all ?? 0;
        const links = this.#reached().reduce(
          (sum, shares) => sum + Math.sqrt(Math.min(1, shares.get(key)?.share ?? 0)),
          0,
        );
        const score = 0.45 * this.fileScores[file] + 3.5 * (words && words / this.bestMatch().all) +
          2 * links + 0.4 * Math.log1p(code);
        return { file, definition, score };
      })
    ).sort((a, b) => b.score - a.score).slice(0, UNITS_READ)
  );
}

const CONSTRUCTORS = new Set(["__init__", "__new__", "constructor"].map(hashName));
