/** The places outside any expression that name a definition: its other declarations, and strings. */

import { qualifiedName } from "../model/tags.ts";
import { constructedBy, type DefinitionId, keyOfDefinition, nameOf } from "./definition_id.ts";
import type { Graph } from "./graph.ts";
import type { NamedFile } from "./named_files.ts";
import type { Reference } from "./reference.ts";

/** A class's constructors that bear its name, and a function's prototypes or body elsewhere. */
export function redeclarationsOf(graph: Graph, target: DefinitionId): Reference[] {
  const { files, symbols } = graph, { parsed, family } = files[target.file];
  const { name } = parsed.definitions[target.definition],
    key = keyOfDefinition(graph, target);
  return symbols.named(parsed.nameHashOf(target.definition)).flatMap((symbol): Reference[] => {
    const id = { file: symbols.file[symbol], definition: symbols.definition[symbol] };
    if (files[id.file].family !== family || keyOfDefinition(graph, id) === key) return [];
    const other = files[id.file].parsed.definitions[id.definition], type = constructedBy(graph, id);
    const isConstructor = type
      ? keyOfDefinition(graph, type) === key
      : other.receiver === name && nameOf(graph, target) === name && sees(graph, id.file, target.file);
    const isSame = isPrototypeOf(graph, id, target) || isPrototypeOf(graph, target, id);
    return other.name === name && (isConstructor || isSame)
      ? [{ ...use(graph, id.file, other.line, name), evidence: "declaration" }]
      : [];
  });
}

export function isPrototypeOf(graph: Graph, prototype: DefinitionId, body: DefinitionId): boolean {
  const isBodiless = ({ file, definition }: DefinitionId) =>
    graph.files[file].parsed.isDeclarationOnly(definition);
  return isBodiless(prototype) && !isBodiless(body) && nameOf(graph, prototype) === nameOf(graph, body) &&
    sees(graph, body.file, prototype.file);
}

function sees({ modules }: Graph, file: number, header: number): boolean {
  return modules.siblingsOf(file).has(header) || modules.exposedBy(file).includes(header);
}

/** Where a template is rendered, or a dotted path leads to the definition. */
export function stringsNaming(graph: Graph, target: DefinitionId): Reference[] {
  const { kind, name } = graph.files[target.file].parsed.definitions[target.definition];
  const mayName = ({ file }: { file: number }) =>
    kind === "template" || graph.files[file].parsed.quotedNames.some((each) => each.name.includes(name));
  return graph.importersOf(target.file).filter(mayName).flatMap(({ file }) =>
    graph.modules.namedBy(file).flatMap((named): Reference[] => {
      const id = named.file === target.file && definitionNamed(graph, named);
      if (!id || keyOfDefinition(graph, id) !== keyOfDefinition(graph, target)) return [];
      return [{ ...use(graph, file, named.line, named.name), isCall: !named.member, evidence: "string" }];
    })
  );
}

export function definitionNamed(
  { files }: Graph,
  { file, member }: NamedFile & { readonly file: number },
): DefinitionId | undefined {
  const { definitions } = files[file].parsed;
  const definition = definitions.findIndex(({ kind }, i) =>
    member === undefined ? kind === "template" : qualifiedName(definitions, i) === member
  );
  return definition < 0 ? undefined : { file, definition };
}

function use({ files }: Graph, file: number, line: number, spelling: string): Omit<Reference, "evidence"> {
  return {
    file,
    line,
    spelling,
    isCall: false,
    verdict: "bound",
    within: files[file].parsed.definitionAt(line),
  };
}
