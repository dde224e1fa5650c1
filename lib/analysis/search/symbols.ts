import { nearest } from "../../base/nearest.ts";
import { joinPath, withoutExtension } from "../../base/paths.ts";
import { hashName } from "../../base/words.ts";
import { type DefinitionId, keyOfDefinition, nameOf, selectorOf } from "../../graph/definition_id.ts";
import type { Graph } from "../../graph/graph.ts";
import { isTypeKind } from "../../model/tags.ts";
import { importanceByCode } from "../rank/importance.ts";

const MOST_SUGGESTIONS = 5;
/** What stands around a name in code: `class Cart`, `@cached`, `List<T>`, `select!`. */
const DECORATION =
  /^(?:(?:async|class|def|enum|fn|func|function|interface|new|struct|trait|type) +)+|^[@`]|<[^<>]*>|[!`]$/g;

/** `src/cart.py:Cart.total` names a file, and `pkg/cart.Total` starts with parts of a path. */
function readName(written: string): { parts: string[]; file?: string } {
  const [, file, name = written] = /^([^:]+\.[a-z]\w{0,5})::?([^:].*)$/.exec(written.trim()) ?? [];
  return {
    parts: partsOfSymbol(name.replace(/[\\/]|->|\.prototype\./g, ".")),
    file: file && joinPath(file.replaceAll("\\", "/")),
  };
}

/** The word that a name ends in. */
export function wordOf(written: string): string | undefined {
  return readName(written.trim().replace(DECORATION, "")).parts.at(-1);
}

/** Code names an instance after its type (`reply.send`), and a public package after a private one (`_shop`). */
function asCallersWrite(name: string): string {
  return name.toLowerCase().replaceAll(/[_-]/g, "");
}

/**
 * Every definition that a plain or qualified name can mean, the likeliest first. Qualifiers beyond the
 * enclosing types are matched against the file's path and its modules.
 */
export function findDefinitions(graph: Graph, written: string): DefinitionId[] {
  const whole = named(graph, written.trim());
  const { parts, file } = readName(written), wanted = `.${parts.join(".")}`;
  const qualified = (fold: (text: string) => string) =>
    named(graph, parts.at(-1) ?? "").filter((id) => {
      if (file && !`/${graph.files[id.file].path}`.endsWith(`/${file}`)) return false;
      const own = fold(`.${nameOf(graph, id)}`), asked = fold(wanted);
      if (own.endsWith(asked)) return true;
      return asked.endsWith(own) &&
        isInOrder(asked.slice(1, -own.length).split("."), surroundingsOf(graph, id).map(fold));
    });
  const exact = whole.length > 0 ? whole : qualified((text) => text);
  const loose = exact.length > 0 ? exact : qualified(asCallersWrite);
  const alike = loose.length > 0 ? loose : reexportedAs(graph, written.trim());
  // `a.go:Close` and `Scene.render` are whole names, and not also a method or a function that ends so.
  const isWhole = (id: DefinitionId) => `.${nameOf(graph, id)}` === wanted;
  const namesakes = (file || parts.length > 1) && alike.some(isWhole) ? alike.filter(isWhole) : alike;
  const labels = /\(((?:\w+:)*)\)$/.exec(written.trim())?.[1];
  const labelled = namesakes.filter((id) => selectorOf(graph.files[id.file], id.definition) === labels);
  const found = labelled.length > 0 ? labelled : namesakes;
  const bare = written.trim().replace(DECORATION, "");
  if (found.length === 0 && bare !== written) return findDefinitions(graph, bare);
  const importance = importanceByCode(graph);
  // Overloads stay together and in order, while a header's prototype comes after the body.
  const withBody = new Set(
    found.filter((id) => !graph.files[id.file].parsed.isDeclarationOnly(id.definition)).map((id) => id.file),
  );
  const scoreOf = (id: DefinitionId) => {
    const { role, parsed } = graph.files[id.file], kind = parsed.kindOf(id.definition);
    return 8 * +(role === "source") + 4 * +withBody.has(id.file) + 2 * +isWhole(id) +
      +isTypeKind(kind) - +(kind === "field") + importance[id.file];
  };
  return found.map((id) => ({ id, score: scoreOf(id) })).sort((a, b) => b.score - a.score).map(({ id }) =>
    id
  );
}

function named({ symbols, files }: Graph, name: string): DefinitionId[] {
  return symbols.named(hashName(name))
    .map((symbol) => ({ file: symbols.file[symbol], definition: symbols.definition[symbol] }))
    .filter(({ file, definition }) => files[file].parsed.definitions[definition].name === name);
}

/** What `export { original as name } from` stands for. */
function reexportedAs(graph: Graph, name: string): DefinitionId[] {
  const { files, modules, symbols } = graph;
  const originalsIn = (file: number, original: string): DefinitionId[] =>
    original === "default"
      ? files[file].parsed.definitions.flatMap(({ signature }, definition) =>
        signature.startsWith("export default ") ? { file, definition } : []
      )
      : modules.lookUp(file, hashName(original))
        .map((symbol) => ({ file: symbols.file[symbol], definition: symbols.definition[symbol] }));
  const found = graph.usersOf(name).flatMap((file) => modules.importsOf(file)).filter(({ imported }) =>
    imported.reexport
  )
    .flatMap(({ imported, files: targets }) =>
      imported.names.filter(({ alias }) => alias === name)
        .flatMap((original) => [...targets].flatMap((target) => originalsIn(target, original.name)))
    );
  return [...new Map(found.map((id) => [`${id.file} ${id.definition}`, id])).values()];
}

function surroundingsOf({ files }: Graph, { file, definition }: DefinitionId): string[] {
  const { path, parsed: { definitions, namespaces } } = files[file];
  const modules: string[] = [];
  for (let at = definitions[definition].parent; at >= 0; at = definitions[at].parent) {
    if (definitions[at].kind === "module") modules.unshift(definitions[at].name);
  }
  return ["crate", withoutExtension(path), ...namespaces, ...modules].join(".").replaceAll("-", "_").split(
    /[./]|::/,
  );
}

function isInOrder(wanted: readonly string[], among: readonly string[]): boolean {
  let at = 0;
  return wanted.every((part) => (at = among.indexOf(part.replaceAll("-", "_"), at) + 1) > 0);
}

/** The definitions whose names are most like one that has none. */
export function nearDefinitions(graph: Graph, written: string): DefinitionId[] {
  const { parts } = readName(written), importance = importanceByCode(graph);
  const names = new Set<string>();
  for (const file of [...graph.files.keys()].sort((a, b) => importance[b] - importance[a])) {
    for (const { name, kind } of graph.files[file].parsed.peekDefinitions()) {
      if (kind !== "heading" && kind !== "test") names.add(name);
    }
  }
  const alike = nearest(parts.at(-1) ?? "", names, (name) => name, MOST_SUGGESTIONS)
    .map((name) => findDefinitions(graph, name));
  const fullName = (id: DefinitionId) => nameOf(graph, id);
  const byWholeName = parts.length > 1
    ? nearest(parts.join("."), alike.flat(), fullName, MOST_SUGGESTIONS)
    : [];
  const suggestions = [...byWholeName, ...alike.flatMap((ids, place) => ids.slice(0, place === 0 ? 3 : 1))];
  return [...Map.groupBy(suggestions, fullName).values()].map(([first]) => first).slice(0, MOST_SUGGESTIONS);
}

/** `Cart::total()` and `Cart#total` are `Cart.total`. */
export function partsOfSymbol(written: string): string[] {
  return written.trim().replace(/\(.*\)$/, "").split(/\.|::|(?<=\w)#/).filter(Boolean);
}

/** A definition, then its overloads. The name finds it again after an edit, and the line tells namesakes apart. */
export function definitionsAt(
  graph: Graph,
  file: number,
  name: string,
  line: number,
): DefinitionId[] {
  const { definitions } = graph.files[file].parsed;
  const own = definitions.flatMap(({ kind }, definition) => kind === "heading" ? [] : { file, definition });
  const exact = own.filter((id) => nameOf(graph, id) === name);
  const named = exact.length > 0
    ? exact
    : findDefinitions(graph, name).filter((id) =>
      id.file === file && definitions[id.definition].kind !== "heading"
    );
  const distanceOf = ({ definition }: DefinitionId) =>
    Math.max(0, definitions[definition].startLine - line, line - definitions[definition].endLine);
  named.sort((a, b) => distanceOf(a) - distanceOf(b));
  return named.filter((id) => keyOfDefinition(graph, id) === keyOfDefinition(graph, named[0]));
}
