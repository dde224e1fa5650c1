/** The code that a newcomer should know first. */
import { addTo, memoizePair, topIndexes } from "../../base/collections.ts";
import { fileNameOf, withoutExtension } from "../../base/paths.ts";
import { splitName } from "../../base/words.ts";
import { neighboursOf } from "../../graph/edges.ts";
import { sidelinedIn } from "../map/tour_scores.ts";
import type { Graph } from "../../graph/graph.ts";
import { indexesWithin } from "../../index/indexed_file.ts";
import type { History } from "../../model/history.ts";
import { isTypeKind, qualifiedName } from "../../model/tags.ts";
import { definitionImportance } from "../rank/definition_importance.ts";
import { importanceOf } from "../rank/importance.ts";
import { isSourceCode } from "../rank/structure.ts";
import { dependentCountsOf } from "../risk/debt.ts";

export interface CoreType {
  readonly name: string;
  readonly kind: string;
  readonly path: string;
  readonly line: number;
  readonly doc: string;
  /** The source files that use its file. */
  readonly usedBy: number;
}

const MOST_TYPES = 12;
const FILES_WEIGHED = 40;
const NAMESAKE_FACTOR = 1.5;
const ALIAS_FACTOR = 0.3;
const MODEL_FACTOR = 1.5;
const MODELS_A_FILE = 3;
const HELPERS = /(^|\/)([uU]til(s|ities)?|[hH]elpers?|constants)[/.]|(^|\/)base\/|[a-z](Utils?|Helpers?)\./;
const MODELS = /(^|[/.])(models?|entit(y|ies)|domain)[/.]/i;
/** Types that serve one component or one call, and tables of constants. */
const INCIDENTAL = /(Props|Params|Args|Test)$|^[A-Z_]{5,}$/;

/** The scores of the project's own source files; 0 for the rest. */
const ownScoresOf = memoizePair((graph: Graph, history: History) =>
  importanceOf(graph, history).map((score, i) =>
    isSourceCode(graph.files[i]) && !sidelinedIn(graph).has(i) ? score : 0
  )
);

/** The leading types of the important files, the widely used first. A project without types gets its functions. */
export const coreTypesOf = memoizePair((graph: Graph, history: History): readonly CoreType[] => {
  const scores = ownScoresOf(graph, history).map((score, i) => HELPERS.test(graph.files[i].path) ? 0 : score);
  const leaders = (isWanted: typeof isTypeKind, mustBeUsed: boolean) =>
    topIndexes(scores, FILES_WEIGHED).flatMap((file) => {
      const { path } = graph.files[file];
      const usedBy = dependentCountsOf(graph)[file];
      const weight = scores[file] ** 3 * Math.log(10 + usedBy) * (MODELS.test(path) ? MODEL_FACTOR : 1);
      return leadersOf(graph, file, isWanted, mustBeUsed).map(({ index, value }) => {
        const { definitions } = graph.files[file].parsed;
        const { kind, line, doc } = definitions[index];
        const type = { name: qualifiedName(definitions, index), kind, path, line, doc, usedBy };
        return { type, weight: weight * Math.min(1, value) };
      });
    }).sort((a, b) => b.weight - a.weight).map(({ type }) => type)
      .filter(({ name }, i, all) => all.findIndex((each) => each.name === name) === i);
  const found = [
    leaders(isTypeKind, true),
    leaders(isTypeKind, false),
    leaders((kind) => kind === "function", false),
  ];
  return (found.find((each) => each.length > 0) ?? []).slice(0, MOST_TYPES);
});

/** A file's best definition, or the best few where it is one file for many models. */
function leadersOf(graph: Graph, file: number, isWanted: typeof isTypeKind, mustBeUsed: boolean) {
  const { path, parsed } = graph.files[file];
  const stem = splitName(withoutExtension(fileNameOf(path))).join("");
  const usage = graph.usageOf(file, neighboursOf(graph.dependents, file));
  const holdsModels = MODELS.test(fileNameOf(path));
  const typeNames = parsed.definitions.filter(({ kind }) => isTypeKind(kind)).map(({ name }) => name);
  const values = definitionImportance(graph, file).map((value, i) => {
    const { name, kind, line, endLine, signature } = parsed.definitions[i];
    const isNamesake = splitName(name).join("") === stem;
    if (!isWanted(kind) || INCIDENTAL.test(name)) return 0;
    // Other files may know a class only by its one instance.
    const isUsed = usage.has(parsed.keyOf(i)) || (kind === "class" && dependentCountsOf(graph)[file] > 1);
    if (mustBeUsed && !isNamesake && !isUsed) return 0;
    // `UserCreate` beside `User` is a view of it.
    const isView = holdsModels && typeNames.some((other) => other !== name && name.includes(other));
    const isAlias = isView || (kind === "type" && line === endLine);
    // An error, or what Rust keeps inside its crate, is no way into the design.
    if (/(Exception|Error)$/.test(name) || signature.startsWith("pub(")) return value * ALIAS_FACTOR;
    return value * (isNamesake ? NAMESAKE_FACTOR : isAlias ? ALIAS_FACTOR : 1);
  });
  return topIndexes(values, holdsModels ? MODELS_A_FILE : 1).map((index) => ({
    index,
    value: values[index],
  }));
}

/** The most important of some files. */
export function leadingFiles(
  graph: Graph,
  history: History,
  files: readonly number[],
  count: number,
): string[] {
  const scores = ownScoresOf(graph, history);
  return topIndexes(files.map((i) => scores[i]), count).map((place) => graph.files[files[place]].path);
}

/** For each folder, how many of its source files import from each other folder. A file counts for its deepest folder. */
export function importsBetween(graph: Graph, folders: readonly string[]): Map<string, [string, number][]> {
  const homes = new Array<string | undefined>(graph.files.length);
  for (const folder of folders.toSorted()) {
    for (const i of indexesWithin(graph.files, folder)) homes[i] = folder;
  }
  const counts = new Map(folders.map((folder) => [folder, new Map<string, number>()]));
  graph.links.forEach(({ imports }, file) => {
    const home = isSourceCode(graph.files[file]) ? homes[file] : undefined;
    for (const target of new Set(imports.map((each) => homes[each.file]))) {
      if (home !== undefined && target !== undefined && target !== home) addTo(counts.get(home)!, target);
    }
  });
  return new Map([...counts].map(([folder, uses]) => [folder, [...uses].sort((a, b) => b[1] - a[1])]));
}
