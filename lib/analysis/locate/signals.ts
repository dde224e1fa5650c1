/** What speaks for one unit. Each signal is about 0 to 1; docs/ranking.md says what they are. */

import { largest, lazy, memoize } from "../../base/collections.ts";
import { fileNameOf, folderOf, withoutExtension } from "../../base/paths.ts";
import { hashName, termsOfName } from "../../base/words.ts";
import { type Definition, isCallableKind, isTypeKind } from "../../model/tags.ts";
import { isInTestModule } from "../rank/definition_importance.ts";
import { pathTraitsOf } from "../rank/path_traits.ts";
import { FILE_SIGNALS } from "../rank/signals/mod.ts";
import { isCopy } from "./copies.ts";
import type { Candidate, Evidence, WordMatch } from "./evidence.ts";
import type { Shares } from "./spread.ts";
import { SUBJECT_SIGNALS } from "./subject_match.ts";
import { keyOfUnit, linesOfUnits, namesOfUnits } from "./units.ts";
import { type Wording, wordingsOf } from "./wording.ts";

/** The candidates of one task with their texts, and what several signals need of them. */
export class Field {
  readonly candidates: readonly Candidate[];
  readonly wordings = lazy(() => wordingsOf(this.evidence.parsedQuery.task, this.texts));
  readonly termWeights = lazy(() =>
    new Map(this.evidence.parsedQuery.task.terms.map(({ hash, weight }) => [hash, weight]))
  );

  constructor(readonly evidence: Evidence, readonly texts: readonly string[]) {
    this.candidates = evidence.candidates();
  }

  parsedOf({ file }: Candidate) {
    return this.evidence.parsedQuery.files[file].parsed;
  }

  definitionOf(candidate: Candidate): Definition | undefined {
    return this.parsedOf(candidate).definitions[candidate.definition];
  }

  /** The name of the type that it is, or is a member of. */
  typeNameOf(candidate: Candidate): string {
    const { definitions } = this.parsedOf(candidate), own = definitions[candidate.definition];
    return !own
      ? ""
      : isTypeKind(own.kind)
      ? own.name
      : own.receiver || (definitions[own.parent]?.name ?? "");
  }
}

/** A number for each candidate. */
export type UnitSignal = (field: Field) => ArrayLike<number>;

const each =
  (valueOf: (candidate: Candidate, field: Field) => number | boolean | undefined): UnitSignal => (field) =>
    field.candidates.map((candidate) => Number(valueOf(candidate, field) ?? 0));

const ofDefinition = (
  valueOf: (definition: Definition, field: Field, candidate: Candidate) => number | boolean | undefined,
) =>
  each((candidate, field) =>
    candidate.definition >= 0 && valueOf(field.definitionOf(candidate)!, field, candidate)
  );

/** As a share of the best, or of `bar` when that is higher. */
const relative = (signal: UnitSignal, bar = 0): UnitSignal => (field) => {
  const values = Array.from(signal(field)), most = Math.max(bar, largest(values)) || 1;
  return values.map((value) => value / most);
};

/** As a share of the best in its file. */
const withinFile = (signal: UnitSignal): UnitSignal => (field) => {
  const values = signal(field), most = new Map<number, number>();
  field.candidates.forEach(({ file }, i) => most.set(file, Math.max(most.get(file) ?? 0, values[i])));
  return field.candidates.map(({ file }, i) => values[i] / (most.get(file) || 1));
};

/** The best in its file. */
const ofFile = (signal: UnitSignal): UnitSignal => (field) => {
  const values = signal(field), most = new Map<number, number>();
  field.candidates.forEach(({ file }, i) => most.set(file, Math.max(most.get(file) ?? 0, values[i])));
  return field.candidates.map(({ file }) => most.get(file)!);
};

const words = (key: keyof WordMatch) => each(({ words }) => words[key]);
const share = (sharesOf: (evidence: Evidence) => Shares) =>
  each((candidate, { evidence }) =>
    Math.sqrt(Math.min(2, sharesOf(evidence).get(keyOfUnit(candidate))?.share ?? 0))
  );
const wording = (key: Exclude<keyof Wording, "quote">, scale: number): UnitSignal => (field) =>
  field.wordings().map((found) => Math.log1p(found[key]) / scale);

/** How much of a name's words the task has, each by its weight there. */
function wordsCovered(name: string, field: Field): number {
  const terms = termsOfName(name), parts = terms.length > 1 ? terms.slice(0, -1) : terms;
  const weights = parts.map((term) => field.termWeights().get(hashName(term)) ?? 0);
  return weights.reduce((a, b) => a + b, 0) / (parts.length + 0.5);
}

function usedNames(weightOf: (nameHash: number, field: Field) => number): UnitSignal {
  return each((candidate, field) =>
    Math.log1p(
      (namesOfUnits(field.parsedOf(candidate)).get(candidate.definition) ?? new Map<number, unknown>()).keys()
        .reduce((sum, nameHash) => sum + weightOf(nameHash, field), 0),
    )
  );
}

const moduleNameOf = (path: string) => {
  const stem = withoutExtension(fileNameOf(path));
  return /^(__init__|index|mod)$/.test(stem) ? fileNameOf(folderOf(path)) : stem;
};
const copiesIn = memoize(({ evidence, candidates }: Field) =>
  new Set(
    [...new Set(candidates.map(({ file }) => file))].filter((file) =>
      isCopy(evidence.parsedQuery.graph, file)
    ),
  )
);

/** The best among the members of its type. */
const ofType = (signal: UnitSignal): UnitSignal => (field) => {
  const values = signal(field), most = new Map<string, number>();
  const keys = field.candidates.map((candidate) => `${candidate.file} ${field.typeNameOf(candidate)}`);
  keys.forEach((key, i) => most.set(key, Math.max(most.get(key) ?? 0, values[i])));
  return keys.map((key) => most.get(key)!);
};

const proseWords = relative(words("prose"));
const nameCovered = ofDefinition(({ name }, field) => wordsCovered(name, field));
const typeCovered = each((candidate, field) => wordsCovered(field.typeNameOf(candidate), field));
const pairs = wording("pairs", 2.5);
const titlePairs = wording("titlePairs", 1);
const allWords = relative(words("all"));
const named = share((evidence) => evidence.named());
const triples = wording("triples", 2.5);
const calledByNamed = share((evidence) => evidence.calledByNamed());

/** The signals of the ranker of files that still tell something beside those below. */
const OF_FILES = [
  "isAlive",
  "size",
  "centrality",
  "fanOut",
  "isAside",
  "text",
  "topText",
  "definedWords",
  "partOfName",
  "folderName",
  "scope",
  "definesName",
  "usesName",
  "named",
  "nearestCommits",
  "pastSubjects",
  "usedByLead",
  "besideLead",
  "changesWithTestLead",
  "usesLead",
  "twinOfTestLead",
] as const;

export const UNIT_SIGNALS: Readonly<Record<string, UnitSignal>> = {
  // What is known of its file
  ...Object.fromEntries(
    OF_FILES.map((name) => [
      `file.${name}`,
      each(({ file }, { evidence: { parsedQuery } }) => parsedQuery.of(FILE_SIGNALS[name].signal)[file]),
    ]),
  ),
  ...Object.fromEntries(
    Object.entries(SUBJECT_SIGNALS).map(([name, valueOf]): [string, UnitSignal] => [
      `file.${name}`,
      ({ candidates, evidence }) => {
        const byFile = new Map<number, number>();
        for (const { file } of candidates) {
          if (!byFile.has(file)) byFile.set(file, valueOf(evidence.parsedQuery, file));
        }
        return candidates.map(({ file }) => byFile.get(file)!);
      },
    ]),
  ),
  "file.units": each((candidate, field) => Math.log1p(field.parsedOf(candidate).definitionCount) / 6),
  "file.isModuleNamed": each(({ file }, { evidence }) => {
    const { path } = evidence.parsedQuery.files[file], name = moduleNameOf(path);
    return evidence.qualified().has(
      `${fileNameOf(folderOf(name === withoutExtension(fileNameOf(path)) ? path : folderOf(path)))}.${name}`
        .toLowerCase(),
    );
  }),
  "file.isTypings": each(({ file }, { evidence }) =>
    /\.(d\.[cm]?ts|pyi)$/.test(evidence.parsedQuery.files[file].path)
  ),
  "file.isIndex": each(({ file }, { evidence }) =>
    pathTraitsOf(evidence.parsedQuery.files[file]).isIndexFile
  ),
  "file.folderCovered": each(({ file }, field) =>
    wordsCovered(fileNameOf(folderOf(field.evidence.parsedQuery.files[file].path)), field)
  ),
  "file.bestPairs": ofFile(pairs),
  "file.bestTitlePairs": ofFile(titlePairs),
  "file.bestNameCovered": ofFile(nameCovered),
  "file.bestTypeCovered": ofFile(typeCovered),
  "file.bestNamed": ofFile(named),
  "file.bestPhrase": ofFile(triples),
  "file.bestCalled": ofFile(calledByNamed),
  "file.bestProse": ofFile(proseWords),
  "file.titleCovered": relative(
    each(({ file }, { evidence: { parsedQuery } }) =>
      parsedQuery.text().terms.reduce(
        (sum, { hash, rarity, weight }) =>
          sum + (weight === 1 && parsedQuery.files[file].parsed.terms.of(hash).length > 0 ? rarity : 0),
        0,
      )
    ),
  ),
  isCopy: each(({ file }, field) => copiesIn(field).has(file)),

  // Its words
  words: allWords,
  wordsInFile: withinFile(allWords),
  titleWordsInFile: withinFile(words("title")),
  proseWords,
  proseInFile: withinFile(proseWords),
  typeWords: ofType(allWords),
  coverage: relative(words("coverage")),
  nameWords: relative(words("name"), 4),
  nameTitleWords: relative(words("nameInTitle"), 6),
  nameCovered,
  typeCovered,
  pairs,
  titlePairs,
  triples,
  lines: wording("lines", 1.5),
  literals: wording("literals", 1),

  // What the task names
  named,
  namedInTitle: ofDefinition(({ name }, { evidence }) => {
    const mention = evidence.mentions().get(hashName(name));
    return mention?.isInTitle && Math.sqrt(mention.strength);
  }),
  namedInProse: ofDefinition(({ name }, { evidence }) => {
    const mention = evidence.mentions().get(hashName(name));
    return mention && evidence.prose().includes(name) && mention.strength;
  }),
  usesNamedInProse: usedNames((nameHash, { evidence }) => {
    const mention = evidence.mentions().get(nameHash);
    return mention && evidence.prose().includes(mention.name) ? mention.strength : 0;
  }),
  namedWithOwner: ofDefinition(({ name }, field, candidate) =>
    [field.typeNameOf(candidate), moduleNameOf(field.evidence.parsedQuery.files[candidate.file].path)]
      .some((owner) => field.evidence.qualified().has(`${owner}.${name}`.toLowerCase()))
  ),
  typeNamed: each((candidate, field) => {
    const mention = field.evidence.mentions().get(hashName(field.typeNameOf(candidate)));
    return mention && mention.strength * (1 + Math.log(mention.count)) / 2;
  }),
  typeNamedInTitle: each((candidate, field) => {
    const mention = field.evidence.mentions().get(hashName(field.typeNameOf(candidate)));
    return mention?.isInTitle && mention.strength;
  }),
  frame: share((evidence) => evidence.frames()),
  lastFrame: each((candidate, { evidence }) => evidence.frames().get(keyOfUnit(candidate))?.share === 1),

  // Calls
  calledByNamed,
  calledTwiceRemoved: share((evidence) => evidence.calledTwiceRemoved()),
  calledByLeads: share((evidence) => evidence.calledByLeads()),
  namedLikeLead: ofDefinition(({ name }, { evidence }) =>
    Math.min(1.5, evidence.leadNames().get(hashName(name)) ?? 0)
  ),
  // What holds whatever is asked
  size: each((candidate, field) =>
    Math.log(linesOfUnits(field.parsedOf(candidate)).get(candidate.definition)!.length) / 5
  ),
  namesUsed: usedNames(() => 0.1),
  isDocumented: (field) =>
    field.texts.map((text) => Math.log1p(text.match(/>>> |@example|@param/g)?.length ?? 0) / 3),
  isFunction: ofDefinition(({ kind }) => isCallableKind(kind)),
  isType: ofDefinition(({ kind }) => isTypeKind(kind)),
  isTopLevel: each(({ definition }) => definition < 0),
  isPrivate: ofDefinition(({ exported }) => !exported),
  isDeclaration: ofDefinition(({ declarationOnly }) => declarationOnly),
  isConstructor: ofDefinition(({ name, kind }, field, candidate) =>
    /^(__init__|__new__|constructor|new|New.*)$/.test(name) ||
    (isCallableKind(kind) && name === field.typeNameOf(candidate))
  ),
  isInlineTest: ofDefinition((definition, field, candidate) =>
    isInTestModule(field.parsedOf(candidate).definitions, definition)
  ),
};
