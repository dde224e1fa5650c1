import { memoize } from "../../base/collections.ts";
import { hashName } from "../../base/words.ts";
import type { Graph } from "../../graph/graph.ts";
import type { ImportLink } from "../../graph/links.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import { isSourceCode } from "../rank/structure.ts";
import { type CycleImports, shortestLoop } from "./loops.ts";

const MODULE_DECLARATIONS: readonly unknown[] = ["mod", "path"];

export interface ImportCycle {
  /** Files that can all reach each other through imports. */
  readonly files: readonly string[];
  readonly imports: CycleImports;
  /** One shortest loop among them: each step imports the next at `line`, and the last imports the first. */
  readonly loop: readonly { readonly path: string; readonly line: number }[];
}

/** Java files import types that only their comments mention, which ties no code together. */
function isForJavadoc({ languageId, parsed }: IndexedFile, line: number): boolean {
  const names = languageId === "java" ? parsed.imports.find((each) => each.line === line)?.names ?? [] : [];
  return names.length > 0 &&
    names.every(({ name }) =>
      name !== "*" && parsed.uses.linesOf(hashName(name)).every((each) => each === line)
    );
}

/** TypeScript drops an import or a re-export of nothing but interfaces and type aliases, marked `type` or not. */
function isOfTypesAlone({ files, modules, symbols }: Graph, file: number, target: number): boolean {
  if (files[file].family !== "ecmascript") return false;
  const isType = (symbol: number) =>
    ["interface", "type"].includes(files[symbols.file[symbol]].parsed.kindOf(symbols.definition[symbol]));
  return modules.importsOf(file).filter((each) => each.files.has(target) && !each.imported.deferred)
    .every(({ imported: { names } }) =>
      names.length > 0 && names.every(({ name, alias = name }) => {
        const found = modules.lookUp(target, hashName(name === "default" ? alias : name));
        return found.length > 0 && found.every(isType);
      })
    );
}

/** The imports that run when the file loads. A Rust module that declares another holds it, and is no user. */
export function eagerImports(graph: Graph, file: number): ImportLink[] {
  const declares = graph.files[file].parsed.imports.some(({ form }) => MODULE_DECLARATIONS.includes(form));
  const children = (declares ? graph.modules.importsOf(file) : [])
    .flatMap(({ imported, files }) => MODULE_DECLARATIONS.includes(imported.form) ? [...files] : []);
  return graph.links[file].imports.filter((link) =>
    !link.deferred && isSourceCode(graph.files[link.file]) && !children.includes(link.file) &&
    !isForJavadoc(graph.files[file], link.line) && !isOfTypesAlone(graph, file, link.file)
  );
}

/** The groups of source files that import each other, the largest first. */
export const importCyclesOf = memoize(async (graph: Graph): Promise<readonly ImportCycle[]> => {
  const { DirectedGraph, stronglyConnectedComponents } = await import("./graph_libraries.ts");
  const imports = graph.files.map((file, i) => isSourceCode(file) ? eagerImports(graph, i) : []);
  const network = new DirectedGraph();
  imports.forEach((links, file) => links.forEach((link) => network.mergeEdge(file, link.file)));
  return stronglyConnectedComponents(network).filter((group) => group.length > 1)
    .map((group) => group.map(Number).sort((a, b) => a - b))
    .sort((a, b) => b.length - a.length || a[0] - b[0])
    .map((group) => cycleOf(graph, imports, group));
});

function cycleOf({ files }: Graph, all: readonly ImportLink[][], group: readonly number[]): ImportCycle {
  const positions = new Map(group.map((file, position) => [file, position]));
  const imports = group.map((member) =>
    all[member].flatMap(({ file, line }) => positions.has(file) ? { file: positions.get(file)!, line } : [])
  );
  // The loop runs through the member that the group imports most, where cutting is likeliest to help.
  const usersOf = Map.groupBy(imports.flat(), ({ file }) => file);
  const start = [...group.keys()].reduce((a, b) => usersOf.get(b)!.length > usersOf.get(a)!.length ? b : a);
  const paths = group.map((file) => files[file].path);
  return {
    files: paths,
    imports,
    loop: shortestLoop(imports, start).map(({ file, line }) => ({ path: paths[file], line })),
  };
}
