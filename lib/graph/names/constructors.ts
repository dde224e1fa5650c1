/** The calls that reach a constructor without naming its class. */

import { isScope, type Use } from "../../model/syntax.ts";
import { constructedBy, type DefinitionId } from "../definition_id.ts";
import type { Definitions } from "./definitions.ts";
import { type Instance, instanceOf } from "./values.ts";

/** Whether a subclass is made by its base's constructor, having none of its own. Call it within `Resolver.map`. */
export function inheritsConstructor(
  definitions: Definitions,
  heir: DefinitionId,
  constructor: DefinitionId,
): boolean {
  const { resolver } = definitions, type = definitions.declarationsOf(heir)[0]?.value;
  return isScope(type) && !resolver.rulesOf(type).isStatic &&
    isMadeBy(definitions, instanceOf(type), constructor);
}

/** A file's `super(…)`, `this(…)` and `cls(…)` that call the constructor. Call it within `Resolver.map`. */
export function receiverCallsIn(definitions: Definitions, file: number, constructor: DefinitionId): Use[] {
  const { resolver } = definitions,
    uses = resolver.syntaxOf(file)?.uses ?? [],
    rules = resolver.rulesOfFile(file);
  if (!rules) return [];
  const words = rules.callsConstructorByName
    ? rules.selfType ?? []
    : [...rules.base ?? [], ...rules.isStatic ? rules.self : []];
  return uses.filter((use) => {
    if (use.kind !== "name" || !use.isCall || !words.includes(use.name)) return false;
    const receiver = resolver.inference.valueOf(use);
    return receiver.is === "instance" && isMadeBy(definitions, receiver, constructor);
  });
}

function isMadeBy(definitions: Definitions, made: Instance, constructor: DefinitionId): boolean {
  const { resolver } = definitions, { hierarchy, graph } = resolver;
  if (!resolver.rulesOf(made.type).isStatic) {
    const [declaration] = definitions.declarationsOf(constructor);
    const found = declaration && hierarchy.memberOf(made, { name: declaration.name, isCall: true }, true);
    return found?.is === "declared" && found.declarations.includes(declaration);
  }
  // Where types are static, a constructor is never inherited.
  const owner = definitions.declarationsOf(constructedBy(graph, constructor)!).at(0)?.value;
  const type = made.isBase ? hierarchy.supertypesOf(made)[0] : made;
  return type?.is === "instance" && isScope(owner) && hierarchy.isSame(type.type, owner);
}
