import { addTo, largest, lazy, topIndexes } from "../../base/collections.ts";
import { hashName, termsOfText } from "../../base/words.ts";
import { isTypeKind } from "../../model/tags.ts";
import { saturate } from "../rank/bm25.ts";
import type { ParsedQuery } from "../rank/query.ts";
import { isCode, scoreFiles, weightsFor } from "../rank/file_ranker.ts";
import { text } from "../rank/signals/words.ts";
import { isCopy } from "./copies.ts";
import { basesOf, mentionsIn, proseOf, qualifiedIn } from "./mentions.ts";
import { isQuestion } from "./question.ts";
import { filesNamedLike } from "./subject_match.ts";
import { addShare, bestOf, type Shares, spreadToCallees } from "./spread.ts";
import { keyOfUnit, linesOfUnits, type Unit, unitOfDefinition, unitsByLine } from "./units.ts";

/** How well one unit's words match the task's. */
export interface WordMatch {
  /** BM25 by all terms, and by the title's alone. */
  all: number;
  title: number;
  /** The rarity of the terms that it has at all. */
  coverage: number;
  /** The same for the terms of its sentences, without those of its pasted code and logs. */
  prose: number;
  /** The rarity of those in its own name, and of the title's there. */
  name: number;
  nameInTitle: number;
}

export interface Candidate extends Unit {
  readonly words: WordMatch;
  /** A quick score, which only chooses the candidates. */
  readonly firstScore: number;
}

const FILES = 40;
const FILES_BY_CALLS = 8;
const FILES_BY_NAME = 8;
const CANDIDATES = 300;
const TEST_FILES = 6;
const TESTS = 8;
const SEEDS = 12;
const TYPICAL_UNIT_TERMS = 80;
const NO_MATCH: WordMatch = { all: 0, title: 0, coverage: 0, prose: 0, name: 0, nameInTitle: 0 };

/** All that a task says about the units of a repository, and the few hundred that are worth reading. */
export class Evidence {
  /** The log of each file's odds, by the ranker of files; 0 for the best. */
  readonly fileScores: Float64Array;
  readonly mentions = lazy(() => mentionsIn(this.parsedQuery.task, this.parsedQuery.graph));
  readonly prose = lazy(() => proseOf(this.parsedQuery.task));
  readonly proseTerms = lazy(() => new Set(termsOfText(this.prose()).map(hashName)));
  readonly qualified = lazy(() => qualifiedIn(this.parsedQuery.task));
  readonly bases = lazy(() => basesOf(this.mentions(), this.parsedQuery.graph));
  readonly #words = new Map<number, Map<number, WordMatch>>();

  /** `competes` says which files may hold the answer. By default, it is code that is no test. */
  constructor(
    readonly parsedQuery: ParsedQuery,
    private readonly competes = (file: number) => isProduct(parsedQuery, file),
  ) {
    const scores = scoreFiles(parsedQuery, weightsFor("task")).map((score, file) =>
      competes(file) ? score : -Infinity
    );
    const best = scores.reduce((a, b) => Math.max(a, b), -Infinity);
    this.fileScores = scores.map((score) => score - best);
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
        match.coverage += rarity;
        if (this.proseTerms().has(hash)) match.prose += credit;
        if (weight === 1) match.title += credit;
        if (named.has(unit)) match[weight === 1 ? "nameInTitle" : "name"] += rarity;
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
  readonly calledTwiceRemoved = lazy(() =>
    spreadToCallees(this.parsedQuery.graph, this.calledByNamed(), 2 * SEEDS)
  );

  /** Tests often say in the task's words what the code says in its own. */
  readonly calledByTests = lazy((): Shares => {
    const { files, graph } = this.parsedQuery, matches = this.parsedQuery.of(text), tests: Shares = new Map();
    for (const file of topIndexes(files.map(({ role }, i) => role === "test" ? matches[i] : 0), TEST_FILES)) {
      for (const [definition, { all }] of this.wordsOf(file)) {
        if (definition >= 0) addShare(tests, { file, definition }, all ** 2);
      }
    }
    const [best] = bestOf(tests, 1), most = best?.share;
    for (const test of tests.values()) test.share /= most;
    return spreadToCallees(graph, tests, TESTS);
  });

  readonly candidates = lazy((): Candidate[] => {
    const { fileScores, parsedQuery: { files, graph } } = this;
    const reached = [this.frames(), this.named(), this.calledByNamed(), this.calledByTests()];
    const isAsked = isQuestion(this.parsedQuery);
    const byName = isAsked
      ? topIndexes(
        filesNamedLike(this.parsedQuery).map((fit, file) => +this.competes(file) * fit),
        FILES_BY_NAME,
      )
      : [];
    const chosen = new Set([
      ...topIndexes(fileScores.map(Math.exp), FILES),
      ...reached.flatMap((shares) => bestOf(shares, FILES_BY_CALLS).map(({ unit }) => unit.file)),
      ...byName,
    ].filter(this.competes));
    const bar = largest([...chosen].flatMap((file) =>
      Array.from(this.wordsOf(file).values(), ({ all }) => all)
    )) || 1;
    const units = [...chosen].flatMap((file) => {
      const sinking = isCopy(graph, file) ? 4 : 0;
      return Array.from(linesOfUnits(files[file].parsed), ([definition, lines]): Candidate => {
        const words = this.wordsOf(file).get(definition) ?? NO_MATCH, key = keyOfUnit({ file, definition });
        const links = reached.reduce(
          (sum, shares) => sum + Math.sqrt(Math.min(1, shares.get(key)?.share ?? 0)),
          0,
        );
        const firstScore = 0.45 * fileScores[file] + 3.5 * words.all / bar + 2 * links +
          0.4 * Math.log(lines.length) - sinking;
        return { file, definition, words, firstScore };
      });
    });
    // A question is often answered by a whole file, so each keeps its best unit.
    const seen = new Set<number>();
    return units.sort((a, b) => b.firstScore - a.firstScore).filter(({ file }, place) =>
      seen.size < seen.add(file).size && isAsked || place < CANDIDATES
    );
  });

  readonly #leads = lazy((): Shares => {
    const leads: Shares = new Map(), best = this.candidates().slice(0, SEEDS);
    for (const each of best) addShare(leads, each, Math.exp((each.firstScore - best[0].firstScore) / 2));
    return leads;
  });
  readonly calledByLeads = lazy(() => spreadToCallees(this.parsedQuery.graph, this.#leads(), SEEDS));

  /** The names of the most promising units, with their shares. */
  readonly leadNames = lazy(() => {
    const names = new Map<number, number>();
    for (const { unit: { file, definition }, share } of this.#leads().values()) {
      if (definition >= 0) addTo(names, this.parsedQuery.files[file].parsed.nameHashOf(definition), share);
    }
    return names;
  });
}

const CONSTRUCTORS = new Set(["__init__", "__new__", "constructor"].map(hashName));

export function isProduct({ files }: ParsedQuery, file: number): boolean {
  return isCode(files[file]) && files[file].role !== "test";
}
