import {
  type Declaration,
  type Expression,
  hasMembers,
  isScope,
  isUse,
  type Scope,
  type Use,
} from "../../model/syntax.ts";
import { takesCount } from "./calls.ts";
import type { Resolver } from "./resolver.ts";
import {
  type Declared,
  type Foreign,
  type Instance,
  instanceOf,
  type Meaning,
  UNKNOWN,
  type Value,
} from "./values.ts";

/** How a use stands to a definition. Undefined means that it is known to be something else. */
export type Verdict = "bound" | "dispatched" | "possible";

const LONGEST_ALIAS_CHAIN = 12;

/** What the use means, then what that is another name for, and so on. */
export function meaningsOf(resolver: Resolver, first: Meaning): Meaning[] {
  const chain = [first];
  for (let last = first; last.is === "declared" && chain.length < LONGEST_ALIAS_CHAIN;) {
    const [{ role, type, value, owner }, ...others] = last.declarations;
    // `module.exports = f; module.exports.default = f` says one thing twice.
    const differs = ({ value: other }: Declaration) =>
      other &&
      !(other.kind === "name" && value?.kind === "name" && other.name === value.name &&
        other.scope === value.scope);
    if (
      role !== "variable" || !value || resolver.rulesOf(owner).isIncomplete || (type && type !== value) ||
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
  if (!use.isInvoked) return !!use.isCall;
  const meaning = meaningsOf(resolver, resolver.lookup.meaningOf(use)).at(-1)!;
  return resolver.inference.valueOfMeaning(meaning).is === "function";
}

/** `target` is one definition's declarations. */
export function verdictOn(resolver: Resolver, use: Use, target: readonly Declaration[]): Verdict | undefined {
  if (resolver.rulesOf(use.scope).isIncomplete || resolver.rulesOf(target[0].owner).isIncomplete) {
    const judge = new Judge(resolver, use, target);
    return resolver.cautious.verdict(use, resolver.lookup.meaningOf(use), target, (each) => judge.of(each));
  }
  const chain = meaningsOf(resolver, resolver.lookup.meaningOf(use));
  const isTarget = (each: Meaning) =>
    each.is === "declared" && each.declarations.some((one) => target.includes(one));
  if (chain.some(isTarget)) return "bound";
  // `const { total } = cart` is judged as `cart.total`.
  const alias = chain.at(-2), named = alias?.is === "declared" ? alias.declarations[0].value : use;
  if (!isUse(named) || named.name !== target[0].name) return undefined;
  return new Judge(resolver, named, target).of(chain.at(-1)!);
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
        return this.#declared(meaning);
      case "several":
        return agreed(meaning.options.map((each) => this.of(each)));
      case "missing":
        return this.#missing(meaning.receiver, meaning.value);
      case "value":
        return this.#value(meaning.value);
    }
  }

  #declared({ declarations, receiver }: Declared): Verdict | undefined {
    if (declarations.some((each) => this.target.includes(each))) return "bound";
    const { hierarchy } = this.resolver, member = this.#member;
    if (!member || !receiver || receiver.isBase) return undefined;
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

  #missing(receiver: Instance, inherited: Value): Verdict | undefined {
    const { hierarchy } = this.resolver, rules = this.resolver.rulesOf(this.use.scope);
    const extension = this.#extension(receiver);
    if (extension) return extension;
    if (!this.#member) return !rules.isStatic && inherited === UNKNOWN ? this.#unknown() : undefined;
    // The receiver may be a subtype, or the arguments may fit after all.
    const type = hierarchy.typeHolding(this.#member);
    if (
      (hierarchy.inherits(type, receiver.type) && !receiver.isBase) || hierarchy.inherits(receiver.type, type)
    ) {
      return "possible";
    }
    const isOpen = !rules.isStatic || hierarchy.ancestryOf(receiver).includes(UNKNOWN);
    return isOpen && inherited === UNKNOWN ? "possible" : undefined;
  }

  #value(value: Value): Verdict | undefined {
    if (this.resolver.imports.settle(value) === UNKNOWN) return this.#unknown();
    if (this.use.kind === "name") return this.#isGlobal() ? "possible" : undefined;
    const { imports, inference } = this.resolver, { object } = this.use, receiver = inference.valueOf(object);
    const options = (receiver.is === "union" ? receiver.options : [receiver]).map((each) =>
      imports.settle(each)
    )
      .filter((each) => each.is === "foreign");
    return options.length > 0 ? agreed(options.map((each) => this.#onForeign(each, object))) : undefined;
  }

  /** For a member of a library's type, which is written as `object`. */
  #onForeign(receiver: Foreign, object: Expression): Verdict | undefined {
    const { hierarchy } = this.resolver,
      { library } = this.resolver.rulesOf(this.use.scope),
      member = this.#member;
    const isInterface = (each: Value) => each.is === "foreign" && each.name === receiver.name;
    if (member && hierarchy.ancestryOf(instanceOf(hierarchy.typeHolding(member))).some(isInterface)) {
      return isUse(object) && object.name === receiver.name ? "possible" : "dispatched";
    }
    const isCollection = receiver.name === "List" || library.maps.has(receiver.name) ||
      library.methods.has(this.use.name);
    // A library's wrapper, such as a mock or a guard, may hand the call to what it holds.
    const holds = (each: Value) =>
      each.is === "instance" && !!member && hierarchy.inherits(each.type, hierarchy.typeHolding(member));
    return this.#extension(receiver) ?? (!isCollection && receiver.args.some(holds) ? "possible" : undefined);
  }

  /** For a target that adds a method to a type from outside: a trait's, or one of C#'s extension methods. */
  #extension(receiver: Value): Verdict | undefined {
    const { hierarchy, inference } = this.resolver, { owner, value } = this.#member ?? {};
    if (!owner || this.use.kind === "name") return undefined;
    if (owner.kind === "interface" && this.resolver.rulesOf(owner).hasTraits) return "possible";
    const written = isScope(value) && value.receiver
      ? value.receiver
      : owner.kind === "extension"
      ? owner.receiver
      : undefined;
    if (!written) return undefined;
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
    return options.some(isSame) && this.use.isCall && isScope(value) && value.receiver ? "bound" : "possible";
  }

  /** Whether a use that nothing is known about could be written as the target must be. */
  #unknown(): Verdict | undefined {
    const rules = this.resolver.rulesOf(this.use.scope), [{ owner, role }] = this.target;
    if (this.use.kind === "name") {
      return this.#member && !rules.hasImplicitSelf
        ? undefined
        : this.#isLocal(owner)
        ? undefined
        : "possible";
    }
    if (this.#member) {
      return rules.keepsMethodsApart && !this.use.isCall && role === "function" && !this.use.isType
        ? undefined
        : "possible";
    }
    // Where a module is no value, only a path leads to a free function.
    const isPath = isUse(this.use.object) && this.use.object.isType;
    return this.#isLocal(owner) || (rules.isStatic && !isPath && role === "function")
      ? undefined
      : "possible";
  }

  #isLocal(owner: Scope): boolean {
    return owner.kind === "function" || owner.kind === "block";
  }

  /** The top-level names of a script are global. */
  #isGlobal(): boolean {
    const [{ owner }] = this.target, { parsed } = this.resolver.graph.files[this.resolver.fileOf(owner)];
    return !!this.resolver.rulesOf(owner).hasGlobalScripts && !owner.parent &&
      parsed.imports.length === 0 &&
      !parsed.definitions.some(({ signature }) => signature.startsWith("export ")) &&
      owner.file.exports.size === 0;
  }
}
