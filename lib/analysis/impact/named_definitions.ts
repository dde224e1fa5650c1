import { hashName } from "../../base/words.ts";
import { type DefinitionId, nameOf } from "../../graph/definition_id.ts";
import type { Graph } from "../../graph/graph.ts";

/** `Cart::total()` and `Cart#total` are `Cart.total`. */
export function partsOfSymbol(written: string): string[] {
  return written.trim().replace(/\(.*\)$/, "").split(/\.|::|(?<=\w)#/).filter(Boolean);
}

/**
 * What `total` or `Cart.total` most likely means, optionally within some files: product code before tests,
 * bodies before prototypes, and a whole name before a member of that name. Overloads are all returned.
 */
export function definitionsNamed(
  graph: Graph,
  written: string,
  within?: ReadonlySet<number>,
): DefinitionId[] {
  const parts = partsOfSymbol(written), wanted = parts.join(".");
  if (parts.length === 0) return [];
  let found = graph.symbols.named(hashName(parts[parts.length - 1]))
    .map((symbol) => ({ file: graph.symbols.file[symbol], definition: graph.symbols.definition[symbol] }))
    .filter((id) => (within?.has(id.file) ?? true) && `.${nameOf(graph, id)}`.endsWith(`.${wanted}`));
  const preferences: ((id: DefinitionId) => boolean)[] = [
    ({ file }) => graph.files[file].role === "source",
    ({ file, definition }) => !graph.files[file].parsed.isDeclarationOnly(definition),
    (id) => nameOf(graph, id) === wanted,
  ];
  for (const isPreferred of preferences) if (found.some(isPreferred)) found = found.filter(isPreferred);
  return found;
}
