import { memoize } from "../../base/collections.ts";
import type { ParsedFile } from "../../index/parsed_file.ts";
import { type Declaration, isScope, type Scope } from "../../model/syntax.ts";
import { isTypeKind, qualifiedName } from "../../model/tags.ts";
import { type DefinitionId, keyOfDefinition } from "../definition_id.ts";
import type { Resolver } from "./resolver.ts";
import { haveSameParameters, labelsOf } from "./signatures.ts";

const keyOf = ({ line, name }: { line: number; name: string }) => `${line} ${name}`;

const definitionsByPlace = memoize(({ definitions }: ParsedFile) =>
  Map.groupBy(
    definitions.keys().filter((i) => definitions[i].kind !== "extension"),
    (i) => keyOf(definitions[i]),
  )
);

/** Pairs the index's definitions with the resolver's declarations, by name and line. */
export class Definitions {
  constructor(readonly resolver: Resolver) {}

  /** With its overloads. Empty for what only the index sees, such as a macro. Call it within `Resolver.map`. */
  declarationsOf({ file, definition }: DefinitionId): Declaration[] {
    const syntax = this.resolver.syntaxOf(file), { definitions } = this.resolver.graph.files[file].parsed;
    const { name, kind } = definitions[definition],
      { graph } = this.resolver,
      key = keyOfDefinition(graph, { file, definition });
    if (!syntax) return [];
    if (kind === "component") return [...syntax.exports.get("default") ?? []];
    const own = definitions.filter((each, i) =>
      each.name === name && keyOfDefinition(graph, { file, definition: i }) === key
    )
      .flatMap((each) =>
        syntax.byName.get(name)?.declarations?.filter(({ line }) => line === each.line) ?? []
      );
    // `function f(f)` declares the name twice on one line.
    const declared = own.filter(({ role }) => role !== "parameter" || own.length === 1);
    const overloads = declared.flatMap(({ owner, role, value }) =>
      role === "function"
        ? (owner.members?.get(name) ?? owner.names?.get(name) ?? []).filter((each) =>
          each.role === role && labelsOf(each.value) === labelsOf(value)
        )
        : []
    );
    const parts = declared.flatMap(({ role, value }) =>
      role === "type" && isScope(value) && value.isPartial ? this.resolver.hierarchy.partsOf(value) : []
    );
    return [
      ...new Set([...declared, ...overloads, ...parts.flatMap(({ declaration }) => declaration ?? [])]),
    ];
  }

  /** The same definition in the package's other files, which are for other builds. */
  variantsOf({ file, definition }: DefinitionId): DefinitionId[] {
    const { files, symbols, modules } = this.resolver.graph, { parsed } = files[file];
    const hasVariants = (home: number, index: number) => {
      const { definitions } = files[home].parsed;
      return this.resolver.rulesOfFile(home)?.hasVariants?.(
        definitions[index],
        definitions[definitions[index].parent],
      );
    };
    if (!hasVariants(file, definition)) return [];
    const isSame = ({ file: other, definition: index }: DefinitionId) =>
      other !== file && modules.siblingsOf(file).has(other) && hasVariants(other, index) &&
      files[other].parsed.namespaces[0] === parsed.namespaces[0] &&
      qualifiedName(files[other].parsed.definitions, index) === qualifiedName(parsed.definitions, definition);
    return symbols.named(parsed.nameHashOf(definition))
      .map((symbol) => ({ file: symbols.file[symbol], definition: symbols.definition[symbol] })).filter(
        isSame,
      );
  }

  /** The declarations of a definition, and those of its variants that match one. Call it within `Resolver.map`. */
  withVariants(id: DefinitionId): Declaration[] {
    const own = this.declarationsOf(id), { hasOverloads } = this.resolver.rulesOfFile(id.file) ?? {};
    const functions = own.map(({ value }) => value).filter(isScope);
    const namesOf = ({ parameters = [] }: Scope) => parameters.map(({ name }) => name).join();
    const variants = this.variantsOf(id).map((each) => this.declarationsOf(each)).flatMap((all) => {
      if (!hasOverloads || own[0]?.role !== "function") return all;
      return functions.flatMap((each) => {
        const same = all.filter(({ value }) => isScope(value) && haveSameParameters(each, value));
        // One of them may write a type by an alias.
        return same.length > 0
          ? same
          : all.filter(({ value }) => isScope(value) && namesOf(value) === namesOf(each));
      });
    });
    return [...own, ...variants];
  }

  definitionOf(declaration: Declaration): DefinitionId | undefined {
    const file = this.resolver.fileOf(declaration.owner);
    const { parsed } = this.resolver.graph.files[file],
      all = definitionsByPlace(parsed).get(keyOf(declaration));
    const isComponent = declaration.name === "default" && parsed.definitionCount > 0 &&
      parsed.kindOf(0) === "component";
    if (isComponent) return { file, definition: 0 };
    // A class and its constructor may share a line.
    const definition =
      all?.find((each) => isTypeKind(parsed.kindOf(each)) === (declaration.role === "type")) ?? all?.[0];
    return definition === undefined || declaration.role === "parameter" ? undefined : { file, definition };
  }
}
