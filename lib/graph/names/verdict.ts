import { type Declaration, hasMembers, isScope, isUse, type Use } from "../../model/syntax.ts";
import type { Verdict } from "../reference.ts";
import { foreignReceiversOf, isUnexplained } from "./libraries.ts";
import type { Resolver } from "./resolver.ts";
import { takesCount } from "./signatures.ts";
import {
  type Declared,
  type Instance,
  instanceOf,
  type Meaning,
  NOTHING,
  UNKNOWN,
  type Value,
} from "./values.ts";

const LONGEST_ALIAS_CHAIN = 12;

/** What the use means, then what that is another name for, and so on. */
export function meaningsOf(resolver: Resolver, first: Meaning): Meaning[] {
  const chain = [first];
  for (let last = first; last.is === "declared" && chain.length < LONGEST_ALIAS_CHAIN;) {
    const [{ role, type, value, owner }, ...others] = last.declarations;
    const fixture = resolver.calls.fixtureFor(last.declarations[0]);
    if (fixture) return [...chain, { is: "declared", declarations: [fixture] }];
    // `module.exports = f; module.exports.default = f` says one thing twice.
    const differs = ({ value: other }: Declaration) =>
      other &&
      !(other.kind === "name" && value?.kind === "name" && other.name === value.name &&
        other.scope === value.scope);
    if (
      (role !== "variable" && value?.kind !== "member") || !value || resolver.rulesOf(owner).isIncomplete ||
      (type && type !== value) ||
      (!type && others.some(differs))
    ) break;
    if (isUse(value)) last = resolver.lookup.meaningOf(value);
    else if (isScope(value) && value.declaration) {
      last = { is: "declared", declarations: [value.declaration] };
    } else if (value.kind === "module") last = { is: "value", value: resolver.inference.valueOf(value) };
    else break;
    // Calling a CommonJS module calls what it exports.
    if (last.is === "value" && last.value.is === "module" && resolver.imports.filesOf(last.value).size > 0) {
      last = resolver.imports.memberOf(last.value, { name: "default" });
    }
    chain.push(last);
  }
  return chain;
}

export function isCalled(resolver: Resolver, use: Use): boolean {
  if (!use.isInvoked) return !!use.isCall && !use.isOnlyNamed;
  const meaning = meaningsOf(resolver, resolver.lookup.meaningOf(use)).at(-1)!;
  return resolver.inference.valueOfMeaning(meaning).is === "function";
}

/** `target` is one definition's declarations. */
export function verdictOn(resolver: Resolver, use: Use, target: readonly Declaration[]): Verdict | undefined {
  if (resolver.rulesOf(use.scope).isIncomplete || resolver.rulesOf(target[0].owner).isIncomplete) {
    const judge = new Judge(resolver, use, target);
    return resolver.partialRules.verdict(
      use,
      resolver.lookup.meaningOf(use),
      target,
      (each) => judge.of(each),
    );
  }
  const chain = meaningsOf(resolver, resolver.lookup.meaningOf(use));
  const isTarget = (each: Meaning) =>
    each.is === "declared" && each.declarations.some((one) => target.includes(one));
  if (chain.some(isTarget)) return "bound";
  // `const { total } = cart` is judged as `cart.total`.
  const alias = chain.at(-2), named = alias?.is === "declared" ? alias.declarations[0].value : use;
  if (isUse(named) && named.name === target[0].name) {
    return new Judge(resolver, named, target).of(chain.at(-1)!);
  }
  return use.name === target[0].name ? new Judge(resolver, use, target).of(chain[0]) : undefined;
}

/** `mayFill` is whether a key of which nothing is known could give the target its value. */
export function verdictOnKey(
  meaning: Meaning,
  target: readonly Declaration[],
  mayFill: boolean,
): Verdict | undefined {
  if (meaning.is === "several") {
    const verdicts = meaning.options.map((each) => verdictOnKey(each, target, mayFill));
    return verdicts.includes("bound") ? "bound" : verdicts.find(Boolean);
  }
  if (meaning.is !== "declared") return mayFill ? "possible" : undefined;
  return meaning.declarations.some((each) => target.includes(each)) ? "bound" : undefined;
}

/** One verdict for a use that has several readings. */
export function agreed(all: readonly (Verdict | undefined)[]): Verdict | undefined {
  const verdicts = new Set(all);
  if (verdicts.size === 1) return all[0];
  return verdicts.has("possible") || verdicts.has("bound") ? "possible" : "dispatched";
}

class Judge {
  readonly #member?: Declaration;

  constructor(
    private readonly resolver: Resolver,
    private readonly use: Use,
    private readonly target: readonly Declaration[],
  ) {
    this.#member = target.find(({ owner }) => hasMembers(owner));
  }

  of(meaning: Meaning): Verdict | undefined {
    switch (meaning.is) {
      case "declared":
        return this.#declared(meaning) ??
          (this.#mayHoldIt(meaning) || this.#mayBeMixedIn(meaning) ||
              meaning.rivals?.some((each) => this.target.includes(each))
            ? "possible"
            : undefined);
      case "several":
        return agreed(meaning.options.map((each) => this.of(each)));
      case "missing":
        return this.#missing(meaning.receiver) ?? this.#unexplained(meaning);
      case "value":
        return this.#onLibrary(meaning.value) ?? this.#unexplained(meaning);
    }
  }

  #declared({ declarations, receiver }: Declared): Verdict | undefined {
    if (declarations.some((each) => this.target.includes(each))) return "bound";
    const { hierarchy } = this.resolver, member = this.#member;
    if (!member || !receiver || receiver.isBase) return undefined;
    if (member.owner.isLexical || declarations[0].owner.isLexical) return undefined;
    const type = hierarchy.typeHolding(member), rules = this.resolver.rulesOf(receiver.type);
    const { type: asked } = receiver, declarer = hierarchy.typeHolding(declarations[0]);
    if (receiver.isType && rules.isStatic && asked.kind !== "interface") return undefined;
    if (rules.implementsByShape === "always") {
      return declarer.kind === "interface" && hierarchy.isSubtype(type, declarer) ? "dispatched" : undefined;
    }
    if (!hierarchy.isSame(type, asked) && hierarchy.inherits(type, asked)) return "dispatched";
    // Any object with these members will do, whatever it declares.
    const isShape = rules.implementsByShape && (asked.kind === "interface" || hierarchy.isProtocol(asked));
    return isShape && type.kind !== "interface" && hierarchy.hasMembersOf(type, asked)
      ? "possible"
      : undefined;
  }

  /** A subtype of the receiver may take the member in from elsewhere. */
  #mayBeMixedIn({ receiver }: Declared): boolean {
    const { hierarchy } = this.resolver, member = this.#member;
    if (member?.role !== "function" || !receiver || receiver.isType || receiver.isBase) return false;
    const type = hierarchy.typeHolding(member);
    return type.isMixin
      ? !hierarchy.inherits(receiver.type, type)
      : !!receiver.type.isMixin && hierarchy.ancestryOf(instanceOf(type)).includes(UNKNOWN);
  }

  /** Whether a variable of the target's name is given the target, or is only a place that other code fills. */
  #mayHoldIt(meaning: Declared): boolean {
    const { resolver, target } = this, { declarations } = meaning, rules = resolver.rulesOf(this.use.scope);
    if (rules.isStatic || target[0].role !== "function" || declarations[0].role !== "variable") return false;
    const held = resolver.inference.valueOfMeaning(meaning);
    if (held === NOTHING) return this.use.kind === "member" && !!this.use.isCall;
    return (held.is === "function" && held.overloads.some((each) => each === target[0].value)) ||
      declarations.some(({ value }) =>
        value?.kind === "member" && value.name === this.use.name &&
        isUnexplained(resolver, value, resolver.lookup.meaningOf(value))
      );
  }

  #missing(receiver: Instance): Verdict | undefined {
    const { hierarchy } = this.resolver, extension = this.#extension(receiver);
    if (extension || !this.#member) return extension;
    // The receiver may be a subtype, or the arguments may fit after all.
    const type = hierarchy.typeHolding(this.#member);
    const isRelated = (hierarchy.inherits(type, receiver.type) && !receiver.isBase) ||
      hierarchy.inherits(receiver.type, type);
    return isRelated ? "possible" : undefined;
  }

  #unexplained(meaning: Meaning): Verdict | undefined {
    if (meaning.is === "missing" && this.resolver.rulesOf(this.use.scope).isStatic) {
      // Static types say that the member is inherited, and only an unknown base could be the repository's.
      if (!this.#member || !this.resolver.hierarchy.ancestryOf(meaning.receiver).includes(UNKNOWN)) {
        return undefined;
      }
    }
    return isUnexplained(this.resolver, this.use, meaning) && this.#couldBeWrittenSo()
      ? "possible"
      : undefined;
  }

  /** For a member of a library's type, which the target may override or extend. */
  #onLibrary(value: Value): Verdict | undefined {
    const { resolver, use } = this, { hierarchy } = resolver, member = this.#member;
    if (use.kind === "name" || !member || resolver.imports.settle(value) === UNKNOWN) return undefined;
    const { isStatic, library } = resolver.rulesOf(use.scope);
    const bases = hierarchy.ancestryOf(instanceOf(hierarchy.typeHolding(member))).filter((each) =>
      each.is === "foreign"
    );
    const isInTest = resolver.graph.files[resolver.fileOf(member.owner)].role === "test";
    const verdicts = foreignReceiversOf(resolver, use).map((receiver) => {
      if (bases.some(({ name }) => name === receiver.name)) {
        return isUse(use.object) && use.object.name === receiver.name ? "possible" : "dispatched";
      }
      // A library's own hierarchy is not known, so the type may be further up. And a test's double stands in for any.
      const mayStandIn = !isStatic && !library.prelude.has(receiver.name) &&
        (isInTest ? receiver.typed !== "builtin" : receiver.typed === "declared" && bases.length > 0);
      return this.#extension(receiver) ?? (mayStandIn ? "possible" : undefined);
    });
    return verdicts.length > 0 ? agreed(verdicts) : undefined;
  }

  /** For a target that adds a method to a type from outside: a trait's, or one of C#'s extension methods. */
  #extension(receiver: Value): Verdict | undefined {
    const { hierarchy, inference } = this.resolver, { owner, value } = this.#member ?? {};
    if (!owner || this.use.kind === "name") return undefined;
    if (owner.isTrait) return "possible";
    const written = isScope(value) && value.receiver
      ? value.receiver
      : owner.kind === "extension"
      ? owner.receiver
      : undefined;
    // A method that is only written outside its type adds nothing to it.
    if (!written || this.resolver.rulesOf(owner).modules.sharesTypes) return undefined;
    const takes = (each: Declaration) =>
      isScope(each.value) && takesCount(each.value, this.use.arguments!.length + 1);
    if (owner.kind !== "extension" && this.use.arguments && !this.target.some(takes)) return undefined;
    const extended = inference.typeOf(written);
    const options = receiver.is === "instance" ? hierarchy.ancestryOf(receiver) : [receiver];
    if (extended.is === "instance") {
      return options.some((each) => each.is === "instance" && each.type === extended.type)
        ? "bound"
        : undefined;
    }
    const isSame = (each: Value) =>
      each.is === "foreign" && extended.is === "foreign" &&
      each.name.toLowerCase() === extended.name.toLowerCase();
    // The type's own method of that name would win.
    const { prelude, ownMethods } = this.resolver.rulesOf(owner).library,
      { name, arguments: given } = this.use;
    const own = receiver.is === "foreign" ? ownMethods?.get(receiver.name) : undefined;
    const isRivalled = own ? own.test(`${name}/${given?.length}`) : prelude.has(name);
    return options.some(isSame) && this.use.isCall && isScope(value) && value.receiver && !isRivalled
      ? "bound"
      : "possible";
  }

  /** Whether a use that nothing is known about is written as one of the target could be. */
  #couldBeWrittenSo(): boolean {
    const { use } = this, rules = this.resolver.rulesOf(use.scope), [{ owner, role }] = this.target;
    const isLocal = owner.kind === "function" || owner.kind === "block";
    if (use.kind === "name") return this.#member ? !!(rules.hasImplicitSelf || use.isInTemplate) : !isLocal;
    // Any function may have been stored in an object.
    if (!rules.isStatic) return true;
    if (this.#member) return !rules.keepsMethodsApart || !!use.isCall || role !== "function" || !!use.isType;
    // Where a module is no value, only a path leads to a free function.
    return !isLocal && (role !== "function" || (isUse(use.object) && !!use.object.isType));
  }
}
