import { isCallableKind, isTypeKind, qualifiedName } from "../model/tags.ts";
import type { Graph } from "./graph.ts";

/** A definition, by its file and its index among that file's definitions. */
export interface DefinitionId {
  readonly file: number;
  readonly definition: number;
}
const CONSTRUCTOR_NAMES: readonly string[] = ["__init__", "constructor"];

/** Overloads share one key, and so do the parts of a partial type. */
export function keyOfDefinition({ files }: Graph, { file, definition }: DefinitionId): string {
  const { parsed } = files[file];
  // Two routers of one file may each have a `GET /`.
  if (parsed.kindOf(definition) === "handler") return `${file} ${definition}`;
  if (isTypeKind(parsed.kindOf(definition)) && /\bpartial\b/.test(parsed.definitions[definition].signature)) {
    return `${parsed.namespaces[0]} ${qualifiedName(parsed.definitions, definition)}`;
  }
  return `${file} ${parsed.parentOf(definition)} ${parsed.keyOf(definition)} ${+isTypeKind(
    parsed.kindOf(definition),
  )}`;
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
