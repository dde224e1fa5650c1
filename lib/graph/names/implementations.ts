import { hashName } from "../../base/words.ts";
import { type Declaration, hasMembers, isScope, type Scope } from "../../model/syntax.ts";
import { isTypeKind } from "../../model/tags.ts";
import type { DefinitionId } from "../definition_id.ts";
import type { Definitions } from "./definitions.ts";
import type { Resolver } from "./resolver.ts";
import { labelsOf } from "./signatures.ts";
import { spellingsOf } from "./spellings.ts";
import { instanceOf } from "./values.ts";

export async function implementationsOf(
  definitions: Definitions,
  target: DefinitionId,
  signal?: AbortSignal,
): Promise<DefinitionId[]> {
  const [[declaration]] = await definitions.resolver.map(
    [target],
    (id) => definitions.declarationsOf(id),
    signal,
  );
  const type = declaration?.role === "type" && isScope(declaration.value) ? declaration.value : undefined;
  const found = type
    ? await subtypesOf(definitions, type, signal)
    : declaration && hasMembers(declaration.owner)
    ? await overridesOf(definitions.resolver, declaration, signal)
    : [];
  return found.flatMap((each) => definitions.definitionOf(each) ?? []);
}

async function overridesOf(
  resolver: Resolver,
  member: Declaration,
  signal?: AbortSignal,
): Promise<Declaration[]> {
  const { hierarchy } = resolver, rules = resolver.rulesOf(member.owner);
  const sizeOf = ({ value }: Declaration) => isScope(value) ? value.parameters?.length ?? 0 : -1;
  const sizes = member.owner.members!.get(member.name)!.map(sizeOf);
  const namesakes = await resolver.map(
    definersOf(resolver, member.name, member.owner),
    (file) => resolver.syntaxOf(file)?.byName.get(member.name)?.declarations ?? [],
    signal,
  );
  const parts = new Set(namesakes.flat().map(({ owner }) => owner).filter(hasMembers));
  parts.delete(member.owner);
  for (const part of parts) if (part.isLexical) parts.delete(part);
  const overrides = await resolver.map([...parts], (part) => {
    const override = part.members?.get(member.name)?.find((each) =>
      (!rules.hasOverloads || sizes.includes(sizeOf(each))) && labelsOf(each.value) === labelsOf(member.value)
    );
    if (!override) return [];
    const base = hierarchy.typeHolding(member), type = hierarchy.typeHolding(override);
    // An `impl` for a library's type has the trait as its own supertype.
    return !hierarchy.isSame(type, base) && hierarchy.isSubtype(type, base) ? [override] : [];
  }, signal);
  // A prototype is listed only where its body is not.
  const all = overrides.flat(),
    types = await resolver.map(all, (each) => hierarchy.typeHolding(each), signal);
  return all.filter(({ isPrototype }, i) =>
    !isPrototype || !all.some((other, at) => !other.isPrototype && types[at] === types[i])
  );
}

/** A level at a time, so that the nearest come first. */
async function subtypesOf(
  definitions: Definitions,
  base: Scope,
  signal?: AbortSignal,
): Promise<Declaration[]> {
  const { resolver } = definitions, { hierarchy } = resolver;
  const isByShape = resolver.rulesOf(base).implementsByShape === "always";
  if (isByShape && base.kind !== "interface") return [];
  const found = new Set([base]);
  for (let level = [base]; level.length > 0;) {
    const bases = new Set(await resolver.map(level, (type) => hierarchy.partsOf(type)[0], signal));
    const candidates = await resolver.map(
      level,
      (type) => isByShape ? byMethods(resolver, type) : byHeader(definitions, type),
      signal,
    );
    const parts = await resolver.map(
      [...new Set(candidates.flat())],
      (file) => resolver.syntaxOf(file)?.types ?? [],
      signal,
    );
    const subtypes = await resolver.map(parts.flat(), (part) => {
      const self = (isByShape || part.supertypes?.length) && hierarchy.selfIn(part);
      if (!self || self.is !== "instance") return [];
      const isDirect = isByShape
        ? hierarchy.isSubtype(self.type, base)
        : hierarchy.supertypesOf(instanceOf(self.type)).some((each) =>
          each.is === "instance" && bases.has(hierarchy.partsOf(each.type)[0])
        );
      return isDirect ? [hierarchy.partsOf(self.type)[0]] : [];
    }, signal);
    level = subtypes.flat().filter((type) => type.declaration && !found.has(type) && found.add(type));
    if (isByShape) break;
  }
  return [...found].slice(1).map(({ declaration }) => declaration!);
}

/** The files in which the head of a type names this one. */
function byHeader(definitions: Definitions, type: Scope): number[] {
  const { resolver } = definitions,
    { files } = resolver.graph,
    id = definitions.definitionOf(type.declaration!);
  if (!id) return [];
  const names = [...new Set(spellingsOf(resolver, id).map(({ text }) => text))];
  return names.flatMap((name) =>
    resolver.graph.usersOf(name).filter((file) =>
      files[file].family === files[id.file].family &&
      files[file].parsed.peekDefinitions().some(({ kind, signature }) =>
        (isTypeKind(kind) || kind === "extension") && (signature.includes(name) || signature.endsWith("…"))
      )
    )
  );
}

/** The files that define the interface's rarest method. */
function byMethods(resolver: Resolver, shape: Scope): number[] {
  return resolver.hierarchy.methodsOf(shape).map(({ name }) => definersOf(resolver, name, shape))
    .sort((a, b) => a.length - b.length)[0] ?? [];
}

function definersOf(resolver: Resolver, name: string, beside: Scope): number[] {
  const { symbols, files } = resolver.graph, { family } = files[resolver.fileOf(beside)];
  return [...new Set(symbols.named(hashName(name)).map((symbol) => symbols.file[symbol]))]
    .filter((file) => files[file].family === family);
}
