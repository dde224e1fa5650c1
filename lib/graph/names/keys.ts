/** What a key names: a keyword argument, an attribute of a tag, or a key in a literal. */

import type { Declaration, Key, Scope } from "../../model/syntax.ts";
import type { Resolver } from "./resolver.ts";
import { type Meaning, NOT_KNOWN, type Value } from "./values.ts";

export function meaningOfKey(resolver: Resolver, key: Key): Meaning {
  const { inference, imports, calls, lookup } = resolver, { of, name, scope } = key;
  if (of.kind !== "call") {
    const literal = imports.settle(inference.valueOf(of));
    // The key of a map is an expression.
    return literal.is === "foreign" && literal.args.length > 0
      ? lookup.meaningOf({ ...key, kind: "name" })
      : memberOf(resolver, literal, name, scope);
  }
  const callee = imports.settle(inference.valueOf(of.callee)),
    isType = callee.is === "instance" && callee.isType;
  if (key.isAttribute) return memberOf(resolver, calls.propsOf(callee), name, scope);
  const parameters = calls.signaturesOf(callee).flatMap(({ names }) => names?.get(name) ?? [])
    .filter(({ role }) => role === "parameter");
  if (parameters.length > 0) return { is: "declared", declarations: parameters };
  return isType ? memberOf(resolver, inference.instantiate(callee), name, scope) : NOT_KNOWN;
}

/** The key of an object literal names a member of the type that the literal must have. */
export function meaningOfEntry(resolver: Resolver, { owner, name }: Declaration): Meaning {
  return memberOf(resolver, resolver.calls.expectedOf(owner), name, owner);
}

function memberOf(resolver: Resolver, value: Value, name: string, scope: Scope): Meaning {
  const meaning = resolver.lookup.memberOf(value, { name }, resolver.rulesOf(scope));
  return meaning.is === "declared" || meaning.is === "several" ? meaning : NOT_KNOWN;
}
