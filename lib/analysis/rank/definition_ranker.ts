/** Which definitions of a file the work will touch. Each signal gives a number per definition, from 0 to 1. */
import { largest, memoize } from "../../base/collections.ts";
import { hashName, splitName } from "../../base/words.ts";
import type { ParsedFile } from "../../index/parsed_file.ts";
import { type Definition, isCallableKind, isTypeKind } from "../../model/tags.ts";
import type { ParsedQuery } from "./query.ts";
import { subjectIndexOf } from "./commit_match.ts";
import { definitionImportance, isInTestModule } from "./definition_importance.ts";
import type { Weights } from "./file_ranker.ts";
import { logScaled, scaleToOne } from "./scale.ts";
import { holdersOfMessage } from "./text_match.ts";
import { DEFINITION_WEIGHTS } from "./weights.ts";

type DefinitionSignal = (parsedQuery: ParsedQuery, file: number) => ArrayLike<number>;

function each(
  valueOf: (definition: Definition, all: readonly Definition[]) => number | boolean,
): DefinitionSignal {
  const valuesOf = memoize(({ definitions }: ParsedFile) =>
    new Float64Array(definitions.map((each) => +valueOf(each, definitions)))
  );
  return ({ files }, file) => valuesOf(files[file].parsed);
}

function marking(parsedQuery: ParsedQuery, file: number, definitions: Iterable<number>): Float64Array {
  const values = new Float64Array(parsedQuery.files[file].parsed.definitionCount);
  for (const definition of definitions) if (definition >= 0) values[definition] = 1;
  return values;
}

/** Against the task's own rarest terms too, so that the best of a poor lot does not get full marks. */
function againstTask(parsedQuery: ParsedQuery, values: Float64Array, share: number): Float64Array {
  const bar = Math.max(
    largest(values),
    share * parsedQuery.text().terms.slice(0, 3).reduce((sum, { rarity }) => sum + rarity, 0),
  ) || 1;
  return values.map((value) => value / bar);
}

const LEAD_DEFINITION_SHARE = 0.8;

export const DEFINITION_SIGNALS: Readonly<Record<string, DefinitionSignal>> = {
  body: (parsedQuery, file) => againstTask(parsedQuery, parsedQuery.definitionsOf(file).body, 0.5),
  nameWords: (parsedQuery, file) => {
    const { definitions } = parsedQuery.files[file].parsed;
    const { name } = parsedQuery.definitionsOf(file);
    return againstTask(
      parsedQuery,
      name.map((rarity, i) => rarity && rarity / splitName(definitions[i].name).length ** 0.3),
      0.3,
    );
  },
  exactName: (parsedQuery, file) => {
    const { symbols } = parsedQuery.graph;
    return marking(
      parsedQuery,
      file,
      parsedQuery.task.names.flatMap((name) => symbols.namedIn(hashName(name), file)).map((symbol) =>
        symbols.definition[symbol]
      ),
    );
  },
  parentMatches: (parsedQuery, file) => {
    const name = againstTask(parsedQuery, parsedQuery.definitionsOf(file).name, 0.3);
    const { parsed } = parsedQuery.files[file];
    const byName = new Map(
      parsed.definitions.flatMap(({ kind }, i) => isTypeKind(kind) ? [[parsed.nameHashOf(i), name[i]]] : []),
    );
    return parsed.definitions.map((_, i) => byName.get(parsed.ownerHashOf(i)) ?? 0);
  },
  /** It calls, or holds a use of, a definition of the same file that matches well. */
  usesMatch: (parsedQuery, file) => {
    const { parsed } = parsedQuery.files[file];
    const body = scaleToOne(parsedQuery.definitionsOf(file).body.slice());
    const leads = [...body.keys()].filter((i) => body[i] >= LEAD_DEFINITION_SHARE).slice(0, 3);
    const lines = leads.flatMap((i) => parsed.uses.linesOf(parsed.nameHashOf(i)).slice(0, 20));
    return marking(parsedQuery, file, lines.map((line) => parsed.definitionAt(line)));
  },
  /** Past commit subjects name it. */
  inSubjects: ({ files, history }, file) => {
    const { parsed } = files[file];
    const { postings } = subjectIndexOf(history);
    return logScaled(
      parsed.definitions.map((_, i) =>
        parsed.hasCompoundName(i) ? postings.get(parsed.nameTermOf(i))?.length ?? 0 : 0
      ),
      20,
    );
  },
  usedByFocus: ({ graph, focus, files }, file) => {
    const usage = graph.usageOf(file, focus.filter((seed) => seed !== file));
    return logScaled(
      files[file].parsed.definitions.map((_, i) => usage.get(files[file].parsed.keyOf(i)) ?? 0),
      3,
    );
  },
  usesFocus: (parsedQuery, file) => {
    const { parsed } = parsedQuery.files[file];
    const seeds = parsedQuery.focus.filter((seed) => seed !== file);
    const counts = new Float64Array(parsed.definitionCount);
    if (seeds.length === 0) return counts;
    const keys = new Set(
      parsedQuery.graph.links[file].symbolKeys.filter((_, row) =>
        seeds.includes(parsedQuery.graph.links[file].symbolFiles[row])
      ),
    );
    for (const seed of keys.size > 0 ? seeds : []) {
      const used = parsedQuery.files[seed].parsed;
      for (let i = 0; i < used.definitionCount; i++) {
        if (!keys.delete(used.keyOf(i))) continue;
        const users = new Set(
          parsed.uses.linesOf(used.nameHashOf(i)).slice(0, 30).map((line) => parsed.definitionAt(line)),
        );
        for (const user of users) if (user >= 0) counts[user] += 1 / Math.sqrt(users.size);
      }
    }
    return logScaled(counts, Math.max(2, largest(counts)));
  },
  size: ({ files }, file) =>
    logScaled(files[file].parsed.definitions.map((_, i) => files[file].parsed.termCountOf(i) / 10), 300),
  importance: ({ graph }, file) => definitionImportance(graph, file),
  isCallable: each(({ kind }) => isCallableKind(kind) || kind === "test"),
  isType: each(({ kind }) => isTypeKind(kind)),
  isDeclaration: each(({ declarationOnly }) => declarationOnly),
  isConstructor: each(({ name, parent }, all) =>
    /^(__init__|constructor|new|New.*|init)$/.test(name) || name === all[parent]?.name
  ),
  isInlineTest: each((definition, all) => isInTestModule(all, definition)),
  inTraceback: (parsedQuery, file) =>
    marking(
      parsedQuery,
      file,
      parsedQuery.mentions().flatMap((each) =>
        each.file === file && each.line ? [parsedQuery.files[file].parsed.definitionAt(each.line)] : []
      ),
    ),
  holdsMessage: (parsedQuery, file) =>
    marking(
      parsedQuery,
      file,
      parsedQuery.task.messages.flatMap((terms) => holdersOfMessage(parsedQuery.files[file].parsed, terms)),
    ),
};

/** As with files, commit subjects cannot fit these. */
export const SET_DEFINITION_WEIGHTS: Weights = { inTraceback: 5, holdsMessage: 3 };

/** The chance of each definition being the one touched, given that the file is. */
export function definitionChances(parsedQuery: ParsedQuery, file: number): Float64Array {
  const { definitions } = parsedQuery.files[file].parsed;
  const scores = new Float64Array(definitions.length);
  for (const [name, weight] of Object.entries({ ...DEFINITION_WEIGHTS, ...SET_DEFINITION_WEIGHTS })) {
    if (weight === 0) continue;
    const values = DEFINITION_SIGNALS[name](parsedQuery, file);
    for (let i = 0; i < scores.length; i++) scores[i] += weight * values[i];
  }
  // A test is shown by its name, not by the helpers inside it.
  const isInsideTest = ({ parent, kind }: Definition) =>
    parsedQuery.files[file].role === "test" && kind !== "test" && parent >= 0 &&
    !isTypeKind(definitions[parent].kind) && definitions[parent].kind !== "module";
  const odds = scores.map((score, i) =>
    definitions[i].kind === "extension" || isInsideTest(definitions[i]) ? 0 : Math.exp(score)
  );
  const total = odds.reduce((sum, value) => sum + value, 0) || 1;
  return odds.map((value) => value / total);
}
