/** The code that a newcomer should know first. */
import { addTo, memoizePair, topIndexes } from "../../base/collections.ts";
import { fileNameOf, withoutExtension } from "../../base/paths.ts";
import { splitName } from "../../base/words.ts";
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
const HELPERS = /(^|\/)([uU]til(s|ities)?|[hH]elpers?)[/.]|[a-z](Utils?|Helpers?)\./;

/** The leading type of each important file, the widely used first. A project without types gets its functions. */
export const coreTypesOf = memoizePair((graph: Graph, history: History): readonly CoreType[] => {
  const scores = importanceOf(graph, history).map((score, i) =>
    isSourceCode(graph.files[i]) && !HELPERS.test(graph.files[i].path) ? score : 0
  );
  const leaders = (isWanted: typeof isTypeKind) =>
    topIndexes(scores, FILES_WEIGHED).flatMap((file) => {
      const { path, parsed } = graph.files[file];
      const stem = splitName(withoutExtension(fileNameOf(path))).join("");
      const values = definitionImportance(graph, file).map((value, i) => {
        const { name, kind, line, endLine } = parsed.definitions[i];
        const isAlias = kind === "type" && line === endLine;
        return value * (splitName(name).join("") === stem ? NAMESAKE_FACTOR : isAlias ? ALIAS_FACTOR : 1);
      });
      const [best] = topIndexes(values.map((value, i) => isWanted(parsed.kindOf(i)) ? value : 0), 1);
      if (best === undefined) return [];
      const { kind, line, doc } = parsed.definitions[best];
      const usedBy = dependentCountsOf(graph)[file];
      const type = { name: qualifiedName(parsed.definitions, best), kind, path, line, doc, usedBy };
      return [{ type, weight: scores[file] ** 3 * Math.min(1, values[best]) * Math.log(10 + usedBy) }];
    }).sort((a, b) => b.weight - a.weight).map(({ type }) => type)
      .filter(({ name }, i, all) => all.findIndex((each) => each.name === name) === i);
  const types = leaders(isTypeKind);
  return (types.length > 0 ? types : leaders((kind) => kind === "function")).slice(0, MOST_TYPES);
});

/** The most important source files below a folder. */
export function leadingFiles(graph: Graph, history: History, folder: string, count: number): string[] {
  const scores = importanceOf(graph, history);
  const within = indexesWithin(graph.files, folder).filter((i) => isSourceCode(graph.files[i]));
  return topIndexes(within.map((i) => scores[i]), count).map((place) => graph.files[within[place]].path);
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
