import { languageById } from "../languages/mod.ts";
import { isCallableKind, isTypeKind, qualifiedName } from "../model/tags.ts";
import type { Graph } from "./graph.ts";

/** A definition, by its file and its index among that file's definitions. */
export interface DefinitionId {
  readonly file: number;
  readonly definition: number;
}
const CONSTRUCTOR_NAMES: readonly string[] = ["__init__", "__construct", "constructor"];

/** Overloads share one key, and so do the parts of a partial type. */
export function keyOfDefinition({ files }: Graph, { file, definition }: DefinitionId): string {
  const { parsed } = files[file];
  // Two routers of one file may each have a `GET /`.
  if (parsed.kindOf(definition) === "handler") return `${file} ${definition}`;
  if (isTypeKind(parsed.kindOf(definition)) && /\bpartial\b/.test(parsed.definitions[definition].signature)) {
    return `${parsed.namespaces[0]} ${qualifiedName(parsed.definitions, definition)}`;
  }
  const isType = isTypeKind(parsed.kindOf(definition)), selector = selectorOf(files[file], definition);
  return `${file} ${parsed.parentOf(definition)} ${parsed.keyOf(definition)} ${+isType}${selector}`;
}

/** The labels of its arguments, as in `code:in:`, where callers tell overloads apart by those; else "". */
export function selectorOf({ languageId = "", parsed }: Graph["files"][number], definition: number): string {
  return languageById(languageId)?.names?.selectorOf?.(parsed.definitions[definition]) ?? "";
}

/** The class, if the definition is its constructor. */
export function constructedBy(
  { files }: Graph,
  { file, definition }: DefinitionId,
): DefinitionId | undefined {
  const { definitions } = files[file].parsed, { name, kind, parent } = definitions[definition];
  const isConstructor = parent >= 0 && isCallableKind(kind) && isTypeKind(definitions[parent].kind) &&
    (CONSTRUCTOR_NAMES.includes(name) || name === definitions[parent].name);
  return isConstructor ? { file, definition: parent } : undefined;
}

export function nameOf({ files }: Graph, { file, definition }: DefinitionId): string {
  return qualifiedName(files[file].parsed.definitions, definition);
}
