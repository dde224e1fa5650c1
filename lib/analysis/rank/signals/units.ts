/** What speaks for one unit of a file against the others. */

import { addTo, largest, memoizeByKey } from "../../../base/collections.ts";
import { hashName, termsOfName } from "../../../base/words.ts";
import { type Definition, isCallableKind, isTypeKind } from "../../../model/tags.ts";
import { isInTestModule } from "../definition_importance.ts";
import type { Evidence, WordMatch } from "../evidence.ts";
import type { Candidate, FileUnits, UnitSignal } from "../file_units.ts";
import { pathTraitsOf } from "../path_traits.ts";
import type { Shares } from "../spread.ts";
import { sizesOfUnits, unitsByLine } from "../units.ts";
import type { Wording } from "../wording.ts";

type Value = number | boolean | undefined;

const each = (valueOf: (unit: Candidate, all: FileUnits) => Value): UnitSignal => (all) =>
  all.units.map((unit) => Number(valueOf(unit, all) ?? 0));

const ofDefinition = (valueOf: (own: Definition, all: FileUnits, unit: Candidate) => Value) =>
  each((unit, all) => unit.own && valueOf(unit.own, all, unit));

/** As a share of the best in its file. */
const withinFile = (signal: UnitSignal): UnitSignal => (all) => {
  const values = all.of(signal), most = largest(values) || 1;
  return values.map((value) => value / most);
};

/** The best among the members of its type. */
const ofType = (signal: UnitSignal): UnitSignal => (all) => {
  const values = all.of(signal), most = new Map<string, number>();
  all.units.forEach(({ typeName }, i) => most.set(typeName, Math.max(most.get(typeName) ?? 0, values[i])));
  return all.units.map(({ typeName }) => most.get(typeName)!);
};

/** As a share of the best match among the likeliest files, or of `bar` when that is higher. */
const matching = (key: keyof WordMatch, bar = 0) =>
  each(({ words }, { evidence }) =>
    words[key] && Math.min(1.2, words[key] / Math.max(bar, evidence.bestMatch()[key]))
  );
const share = (sharesOf: (evidence: Evidence) => Shares) =>
  each(({ key }, { evidence }) => Math.sqrt(Math.min(2, sharesOf(evidence).get(key)?.share ?? 0)));
const wording = (part: Exclude<keyof Wording, "quote">, scale: number) =>
  each(({ key }, { evidence }) => Math.log1p(evidence.wordings.get(key)?.[part] ?? 0) / scale);

/** How much of a name's words the task has, each by its weight there. */
export const wordsCovered = memoizeByKey(({ termWeights }: Evidence, name: string): number => {
  const terms = termsOfName(name), parts = terms.length > 1 ? terms.slice(0, -1) : terms;
  return parts.reduce((sum, term) => sum + (termWeights().get(hashName(term)) ?? 0), 0) /
    (parts.length + 0.5);
});

/** By the names that it uses, each with a weight. */
const using = (weightsOf: (all: FileUnits) => Iterable<readonly [number, number]>): UnitSignal => (all) => {
  const sums = new Map<number, number>(), units = unitsByLine(all.parsed);
  for (const [nameHash, weight] of weightsOf(all)) {
    for (const unit of new Set(all.parsed.uses.linesOf(nameHash).map((line) => units[line]))) {
      addTo(sums, unit, weight);
    }
  }
  return all.units.map(({ definition }) => Math.log1p(sums.get(definition) ?? 0));
};

const mentionOf = ({ evidence }: FileUnits, name: string) => evidence.mentions().get(hashName(name));
const words = matching("all"), proseWords = matching("prose");

/** The file's best hits, by a plain sum of signals. */
const lead: UnitSignal = withinFile((all) => {
  const { nameCovered, namedWithOwner, frame, usesNamedInProse } = UNIT_TASK_SIGNALS;
  const parts = [words, proseWords, nameCovered, namedWithOwner, frame, usesNamedInProse].map((part) =>
    all.of(part)
  );
  return all.units.map((_, i) => parts.reduce((sum, part) => sum + part[i], 0) ** 2);
});

export const UNIT_TASK_SIGNALS: Readonly<Record<string, UnitSignal>> = {
  words,
  wordsInFile: withinFile(words),
  proseWords,
  typeWords: ofType(words),
  nameTitleWords: matching("nameInTitle", 6),
  nameCovered: each(({ own, words }, { evidence }) =>
    own && words.all > 0 && wordsCovered(evidence, own.name)
  ),
  typeCovered: each(({ typeName }, { evidence }) => wordsCovered(evidence, typeName)),
  pairs: wording("pairs", 2.5),
  titlePairs: wording("titlePairs", 1),
  triples: wording("triples", 2.5),
  lines: wording("lines", 1.5),
  literals: wording("literals", 1),

  named: share((evidence) => evidence.named()),
  namedInTitle: ofDefinition(({ name }, all) => {
    const mention = mentionOf(all, name);
    return mention?.isInTitle && Math.sqrt(mention.strength);
  }),
  usesNamedInProse: using(({ evidence }) =>
    Array.from(evidence.mentions(), ([hash, { strength, isInProse }]) => [hash, +isInProse * strength])
  ),
  namedWithOwner: ofDefinition(({ name }, all, { typeName }) =>
    mentionOf(all, name) && [typeName, pathTraitsOf(all.evidence.parsedQuery.files[all.file]).moduleName]
      .some((owner) => all.evidence.qualified().has(`${owner}.${name}`.toLowerCase()))
  ),
  typeNamed: each(({ typeName }, all) => {
    const mention = mentionOf(all, typeName);
    return mention && mention.strength * (1 + Math.log(mention.count)) / 2;
  }),
  typeNamedInTitle: each(({ typeName }, all) => {
    const mention = mentionOf(all, typeName);
    return mention?.isInTitle && mention.strength;
  }),
  frame: share((evidence) => evidence.frames()),
  lastFrame: each(({ key }, { evidence }) => evidence.frames().get(key)?.share === 1),

  calledByNamed: share((evidence) => evidence.calledByNamed()),
  calledByLead: (all) => {
    const { parsed, units } = all, leads = all.of(lead), byLine = unitsByLine(parsed);
    const strengths = new Map(units.map(({ definition }, i) => [definition, leads[i]]));
    return units.map(({ own, definition }) => {
      const callers = own
        ? parsed.uses.linesOf(parsed.nameHashOf(definition)).map((line) => byLine[line])
        : [];
      return largest(callers.map((caller) => caller === definition ? 0 : strengths.get(caller) ?? 0));
    });
  },
  besideLead: (all) => all.of(lead).map((_, i, leads) => Math.max(leads[i - 1] ?? 0, leads[i + 1] ?? 0)),
};

export const UNIT_FOCUS_SIGNALS: Readonly<Record<string, UnitSignal>> = {
  usedByFocus: ({ evidence: { parsedQuery: { graph, focus } }, file, parsed, units }) => {
    const usage = graph.usageOf(file, focus.filter((seed) => seed !== file));
    return units.map(({ own, definition }) =>
      Math.min(1, Math.log1p(own && usage.get(parsed.keyOf(definition)) || 0))
    );
  },
  usesFocus: withinFile(using(({ evidence: { parsedQuery: { graph, focus, files } }, file }) => {
    const { symbolKeys, symbolFiles } = graph.links[file];
    return focus.filter((seed) => seed !== file && symbolFiles.includes(seed)).flatMap((seed) => {
      const keys = new Set(symbolKeys.filter((_, row) => symbolFiles[row] === seed)),
        { parsed } = files[seed];
      return Array.from({ length: parsed.definitionCount }, (_, i) => i).filter((i) =>
        keys.delete(parsed.keyOf(i))
      )
        .map((i) => [parsed.nameHashOf(i), 1] as const);
    });
  })),
};

/** These hold whatever is asked. */
export const UNIT_PRIORS: Readonly<Record<string, UnitSignal>> = {
  codeSize: each(({ definition }, { parsed }) => Math.log1p(sizesOfUnits(parsed).get(definition)!) / 5),
  isFunction: ofDefinition(({ kind }) => isCallableKind(kind) || kind === "test"),
  isType: ofDefinition(({ kind }) => isTypeKind(kind)),
  isTopLevel: each(({ own }) => !own),
  isDocumented: ofDefinition(({ doc }) => doc !== ""),
  isNested: ofDefinition(({ parent }, { parsed }) => parent >= 0 && isCallableKind(parsed.kindOf(parent))),
  isDeclaration: ofDefinition(({ declarationOnly }) => declarationOnly),
  isConstructor: ofDefinition(({ name, kind }, _, { typeName }) =>
    /^(__init__|__new__|constructor|new|New.*)$/.test(name) || (isCallableKind(kind) && name === typeName)
  ),
  isInlineTest: ofDefinition((own, { parsed }) => isInTestModule(parsed.definitions, own)),
};
