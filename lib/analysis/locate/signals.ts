/** What speaks for one unit. Each signal is about 0 to 1; docs/ranking.md says what they are. */

import { largest, lazy, memoize, memoizeByKey } from "../../base/collections.ts";
import { fileNameOf, folderOf, withoutExtension } from "../../base/paths.ts";
import { hashName, termsOfName } from "../../base/words.ts";
import { type Definition, isCallableKind, isTypeKind } from "../../model/tags.ts";
import { isFix } from "../history/commit_kind.ts";
import { BULK_FILES, recencyOf } from "../history/recency.ts";
import { subjectIndexOf } from "../rank/commit_match.ts";
import { isInTestModule } from "../rank/definition_importance.ts";
import { signalsOf } from "../rank/file_ranker.ts";
import { pathTraitsOf } from "../rank/path_traits.ts";
import { FILE_SIGNALS } from "../rank/signals/mod.ts";
import { message } from "../rank/signals/words.ts";
import { holdersOfMessage } from "../rank/text_match.ts";
import type { History } from "../../model/history.ts";
import { isCopy } from "./copies.ts";
import type { Candidate, Evidence, WordMatch } from "./evidence.ts";
import type { Shares } from "./spread.ts";
import { keyOfUnit, linesOfUnits, namesOfUnits } from "./units.ts";
import { type Wording, wordingsOf } from "./wording.ts";

/** The candidates of one task with their texts, and what several signals need of them. */
export class Field {
  readonly candidates: readonly Candidate[];
  readonly wordings = lazy(() => wordingsOf(this.evidence.clues.task, this.texts));
  readonly termWeights = lazy(() =>
    new Map(this.evidence.clues.task.terms.map(({ hash, weight }) => [hash, weight]))
  );

  constructor(readonly evidence: Evidence, private readonly texts: readonly string[]) {
    this.candidates = evidence.candidates();
  }

  parsedOf({ file }: Candidate) {
    return this.evidence.clues.files[file].parsed;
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
      (namesOfUnits(field.parsedOf(candidate)).get(candidate.definition) ?? new Map<number, boolean>()).keys()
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
    [...new Set(candidates.map(({ file }) => file))].filter((file) => isCopy(evidence.clues.graph, file)),
  )
);

const FIX_HALF_LIFE_DAYS = 365;
const fixesOf = memoizeByKey((history: History, path: string) =>
  history.ownCommitsOf(path).filter((commit) => isFix(commit) && history.sizeOf(commit) <= BULK_FILES)
    .reduce((sum, commit) => sum + recencyOf(history, commit, FIX_HALF_LIFE_DAYS), 0)
);

const titleWords = relative(words("title"));
const nameCovered = ofDefinition(({ name }, field) => wordsCovered(name, field));
const typeCovered = each((candidate, field) => wordsCovered(field.typeNameOf(candidate), field));
const pairs = wording("pairs", 2.5);
const titlePairs = wording("titlePairs", 1);
const calledByTests = share((evidence) => evidence.calledByTests());
const allWords = relative(words("all"));
const named = share((evidence) => evidence.named());
const lines = wording("lines", 1.5);
const triples = wording("triples", 2.5);
const frame = share((evidence) => evidence.frames());
const calledByNamed = share((evidence) => evidence.calledByNamed());

export const UNIT_SIGNALS: Readonly<Record<string, UnitSignal>> = {
  // What is known of its file
  ...Object.fromEntries(
    signalsOf("task").filter((name) => name !== "isTest").map((name) => [
      `file.${name}`,
      each(({ file }, { evidence: { clues } }) => clues.of(FILE_SIGNALS[name].signal)[file]),
    ]),
  ),
  "file.score": each(({ file }, { evidence }) => 1 + Math.max(-12, evidence.fileScores[file]) / 6),
  "file.units": each((candidate, field) => Math.log1p(field.parsedOf(candidate).definitionCount) / 6),
  "file.isModuleNamed": each(({ file }, { evidence }) => {
    const { path } = evidence.clues.files[file], name = moduleNameOf(path);
    return evidence.qualified().has(
      `${fileNameOf(folderOf(name === withoutExtension(fileNameOf(path)) ? path : folderOf(path)))}.${name}`
        .toLowerCase(),
    );
  }),
  "file.isTypings": each(({ file }, { evidence }) =>
    /\.(d\.[cm]?ts|pyi)$/.test(evidence.clues.files[file].path)
  ),
  "file.isIndex": each(({ file }, { evidence }) => pathTraitsOf(evidence.clues.files[file]).isIndexFile),
  "file.fixes": each(({ file }, { evidence: { clues } }) =>
    Math.log1p(fixesOf(clues.history, clues.files[file].path)) / 2
  ),
  "file.nameCovered": each(({ file }, field) =>
    wordsCovered(moduleNameOf(field.evidence.clues.files[file].path), field)
  ),
  "file.folderCovered": each(({ file }, field) =>
    wordsCovered(fileNameOf(folderOf(field.evidence.clues.files[file].path)), field)
  ),
  "file.bestTitleWords": ofFile(titleWords),
  "file.bestPairs": ofFile(pairs),
  "file.bestTitlePairs": ofFile(titlePairs),
  "file.bestNameCovered": ofFile(nameCovered),
  "file.bestTypeCovered": ofFile(typeCovered),
  "file.bestTested": ofFile(calledByTests),
  "file.bestWords": ofFile(allWords),
  "file.bestNamed": ofFile(named),
  "file.bestFrame": ofFile(frame),
  "file.bestLines": ofFile(lines),
  "file.bestPhrase": ofFile(triples),
  "file.bestCalled": ofFile(calledByNamed),
  isCopy: each(({ file }, field) => copiesIn(field).has(file)),

  // Its words
  words: allWords,
  wordsInFile: withinFile(allWords),
  titleWords,
  titleWordsInFile: withinFile(words("title")),
  coverage: relative(words("coverage")),
  nameWords: relative(words("name"), 4),
  nameTitleWords: relative(words("nameInTitle"), 6),
  nameCovered,
  typeCovered,
  signatureCovered: ofDefinition(({ signature, name }, field) =>
    Math.log1p(
      (signature.match(/\w+/g) ?? []).filter((word) =>
        word !== name && field.evidence.clues.task.names.includes(word)
      ).length,
    )
  ),
  pairs,
  titlePairs,
  triples,
  run: (field) => field.wordings().map(({ run }) => Math.max(0, run - 3) / 9),
  lines,
  literals: wording("literals", 1),

  // What the task names
  named,
  namedInTitle: ofDefinition(({ name }, { evidence }) => {
    const mention = evidence.mentions().get(hashName(name));
    return mention?.isInTitle && Math.sqrt(mention.strength);
  }),
  namedWithOwner: ofDefinition(({ name }, field, candidate) =>
    [field.typeNameOf(candidate), moduleNameOf(field.evidence.clues.files[candidate.file].path)]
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
  typeIsBase: each((candidate, field) => field.evidence.bases().get(hashName(field.typeNameOf(candidate)))),
  usesNamed: usedNames((nameHash, { evidence }) => evidence.mentions().get(nameHash)?.strength ?? 0),
  frame,
  holdsMessage: each(({ file, definition }, { evidence: { clues } }) =>
    clues.of(message)[file] > 0 &&
    clues.task.messages.some((terms) =>
      holdersOfMessage(clues.files[file].parsed, terms).includes(definition)
    )
  ),
  lastFrame: each((candidate, { evidence }) => evidence.frames().get(keyOfUnit(candidate))?.share === 1),

  // Calls
  calledByNamed,
  calledTwiceRemoved: share((evidence) => evidence.calledTwiceRemoved()),
  calledByFrames: share((evidence) => evidence.calledByFrames()),
  calledByTests,
  calledByLeads: share((evidence) => evidence.calledByLeads()),
  namedLikeLead: ofDefinition(({ name }, { evidence }) =>
    Math.min(1.5, evidence.leadNames().get(hashName(name)) ?? 0)
  ),
  callsLeads: usedNames((nameHash, { evidence }) => evidence.leadNames().get(nameHash) ?? 0),

  // What holds whatever is asked
  size: each((candidate, field) =>
    Math.log(linesOfUnits(field.parsedOf(candidate)).get(candidate.definition)!.length) / 5
  ),
  namesUsed: usedNames(() => 0.1),
  inSubjects: ofDefinition((_, field, candidate) => {
    const parsed = field.parsedOf(candidate), { postings } = subjectIndexOf(field.evidence.clues.history);
    return parsed.hasCompoundName(candidate.definition) &&
      Math.log1p(postings.get(parsed.nameTermOf(candidate.definition))?.length ?? 0) / 3;
  }),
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
