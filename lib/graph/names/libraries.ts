/** The evidence that a name is a library's. Without it, the name may be the repository's. */

import { hashName } from "../../base/words.ts";
import type { Expression, Member, Use } from "../../model/syntax.ts";
import type { Resolver } from "./resolver.ts";
import { type Foreign, mayHoldOurs, type Meaning, UNKNOWN } from "./values.ts";

/** `Path`, but not `CACHE`, which is a value. */
const TYPE_NAME = /^\p{Lu}.*\p{Ll}/u;

/** Whether the use may mean something of the repository's, though no declaration was found for it. */
export function isUnexplained(resolver: Resolver, use: Use, meaning: Meaning): boolean {
  if (meaning.is === "declared") return false;
  if (meaning.is === "several") return meaning.options.some((each) => isUnexplained(resolver, use, each));
  if (resolver.imports.settle(meaning.value) === UNKNOWN) return true;
  // Where types are not static, a library's base may hand the name to anything, and a subclass may mix it in.
  if (meaning.is === "missing") return !resolver.rulesOf(use.scope).isStatic && !meaning.receiver.isBase;
  if (use.kind === "member") {
    return foreignReceiversOf(resolver, use).some((each) => !isOwn(resolver, use, each));
  }
  // A call that the types around it do not declare is inherited from a library.
  return meaning.value.is !== "nothing" && !(use.isCall && resolver.rulesOf(use.scope).hasImplicitSelf) &&
    mayBeGlobal(resolver, use);
}

export function foreignReceiversOf({ inference, imports }: Resolver, { object }: Member): Foreign[] {
  const receiver = inference.valueOf(object);
  return (receiver.is === "union" ? receiver.options : [receiver]).map((each) => imports.settle(each))
    .filter((each) => each.is === "foreign");
}

/** Whether the receiver is a library's module or type, or is declared or built as one of its types. */
function isOwn(resolver: Resolver, use: Member, receiver: Foreign): boolean {
  const { library, isStatic, modules } = resolver.rulesOf(use.scope), { name, owner, args, typed } = receiver;
  if (typed === "builtin" || (library.prelude.has(name) && !owner)) return true;
  // The repository has that name too, though no import leads to it.
  if (
    !owner && isDefinedHere(resolver, name, !!modules.sharesTypes) &&
    (typed || mayBeGlobal(resolver, use.object))
  ) return false;
  // A wrapper, such as a mock, a proxy or a guard, may hand the call to what it holds.
  if (typed) return library.maps.has(name) || library.methods.has(use.name) || !args.some(mayHoldOurs);
  if (owner?.typed) return false;
  if (resolver.inference.valueOf(use.object).is === "module" && (isStatic || !owner)) return true;
  // Any other value of a library's may be a proxy for one of the repository's.
  return name === "default" || TYPE_NAME.test(name);
}

/** A name that is not imported and is not the language's own may be set up by another script, or by a build tool. */
function mayBeGlobal(resolver: Resolver, use: Expression): boolean {
  if (use.kind !== "name") return false;
  const { name, scope } = use, { library, self } = resolver.rulesOf(scope);
  return !resolver.imports.bindingsOf(resolver.fileOf(scope)).has(name) && !library.prelude.has(name) &&
    !self.includes(name);
}

function isDefinedHere({ graph: { symbols } }: Resolver, name: string, mayBeNested: boolean): boolean {
  return symbols.named(hashName(name)).some((symbol) =>
    symbols.isTopLevel(symbol) || (mayBeNested && symbols.isType(symbol))
  );
}
