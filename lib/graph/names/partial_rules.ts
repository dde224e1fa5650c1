/** For languages whose rules are incomplete: where there is more than one reading, none is taken for a fact. */

import { hashName } from "../../base/words.ts";
import type { NameRules } from "../../languages/name_rules.ts";
import {
  type Declaration,
  type Expression,
  hasMembers,
  isScope,
  type Name,
  outward,
  type Scope,
  type Use,
} from "../../model/syntax.ts";
import type { Resolver, Wanted } from "./resolver.ts";
import { accepts, haveSameParameters, nameOfType } from "./signatures.ts";
import { type Declared, foreign, instanceOf, type Meaning, NOT_KNOWN, NOTHING, UNKNOWN } from "./values.ts";
import type { Verdict } from "../reference.ts";
import { agreed } from "./verdict.ts";

export class PartialRules {
  constructor(private readonly resolver: Resolver) {}

  /** `variablesIn` gives what a scope itself declares for the use. */
  bare(use: Name, variablesIn: (scope: Scope) => readonly Declaration[]): Meaning {
    const { resolver } = this, { hierarchy, inference, extensions, calls } = resolver;
    const rules = resolver.rulesOf(use.scope), options: Meaning[] = [];
    /** Whether a receiver on the way has members that are not known. Those are never types. */
    let isOpen = false, isDetached = false;
    const endingIn = (last: Meaning): Meaning =>
      oneOf([
        ...options,
        last,
        ...isOpen && !/^[A-Z]/.test(use.name) && (isDetached || this.#mayBeAnotherMember(use, last))
          ? [NOT_KNOWN]
          : [],
      ]);
    let seesMembers = rules.hasImplicitSelf;
    for (const scope of outward(use.scope)) {
      const declarations = variablesIn(scope);
      if (!scope.parent) return endingIn(this.#atTop(use, declarations, rules));
      if (declarations.length > 0) {
        const meaning = { is: "declared", declarations } as const;
        if (!use.isCall || !declarations.every(isVariable)) return oneOf([...options, meaning]);
        // Only its type tells whether a variable is what a call means.
        const value = rules.isStatic ? inference.valueOfMeaning(meaning) : NOTHING;
        if (value.is === "function") return oneOf([...options, meaning]);
        if (value.is === "unknown" || value.is === "union") options.push(meaning);
      }
      const isType = hasMembers(scope) && (scope.kind !== "extension" || rules.isStatic);
      if (!seesMembers || (use.isType && (!isType || use.at < (scope.headEnd ?? 0)))) continue;
      const self = isType ? hierarchy.selfIn(scope) : calls.receiverIn(scope);
      if (!self) continue;
      const member = self.is === "instance"
        ? hierarchy.memberOf({ ...self, isType: isType && isOnType(use.scope) }, use, true)
        : undefined;
      const found = member && member.is !== "missing"
        ? extensions.over(member, self, use) ?? member
        : extensions.on(self, use);
      if (found) return endingIn(found);
      if (
        self.is === "foreign" && self.args.length > 0 && use.isCall && rules.library.methods.has(use.name)
      ) {
        return endingIn(resolver.lookup.memberOf(self, use, rules));
      }
      isDetached ||= !!scope.isDetached;
      isOpen ||= self.is === "instance"
        ? hierarchy.ancestryOf(self).some(({ is }) => is === "unknown")
        : self.is !== "foreign" && !(scope.receiver && inference.typeParameterNamed(scope.receiver));
      // Ruby's nested class sees the constants of those around it, but not their methods.
      if (use.isCall && !rules.isStatic && isType) {
        seesMembers = false;
        const inherited = self.is === "instance" && rules.library.queries.has(use.name) &&
          hierarchy.memberOf({ ...self, isType: isOnType(use.scope) }, use);
        if (inherited && inherited.is === "missing" && inherited.value !== UNKNOWN) {
          return endingIn(inherited);
        }
      }
    }
    return NOT_KNOWN;
  }

  /** A function's overloads may be in the file, in its package and among its imports. */
  #atTop(use: Name, own: readonly Declaration[], { library, hasOverloads }: NameRules): Meaning {
    const { resolver } = this, isOverloaded = hasOverloads && use.arguments;
    if (own.length > 0 && !isOverloaded) return { is: "declared", declarations: own };
    const other = resolver.imports.inView(resolver.fileOf(use.scope), use);
    const all = [...new Set([...own, ...other?.is === "declared" ? other.declarations : []])];
    if (all.length === 0) {
      if (library.nothing.has(use.name)) return { is: "value", value: NOTHING };
      const isLibrary = !library.unknown.has(use.name) &&
        (!resolver.isDefined(use.name) || library.prelude.has(use.name));
      return other ?? (isLibrary ? { is: "value", value: foreign(use.name) } : NOT_KNOWN);
    }
    if (!isOverloaded) return other!;
    // What another file keeps to itself is no overload.
    const taking = all.filter((each) =>
      this.#takes(each, use) && (own.includes(each) || this.#isShared(each))
    );
    const declarations = this.#fittest(taking.map((each) => ({ each })), use).map(({ each }) => each);
    return declarations.length > 0 ? { is: "declared", declarations, rivals: all } : NOT_KNOWN;
  }

  #isShared({ owner, name }: Declaration): boolean {
    const { symbols, files } = this.resolver.graph, file = this.resolver.fileOf(owner);
    return symbols.namedIn(hashName(name), file).some((symbol) =>
      files[file].parsed.isExported(symbols.definition[symbol])
    );
  }

  /** Whether the repository has a member of that name, beside what was found. */
  #mayBeAnotherMember({ name }: Name, found: Meaning): boolean {
    const { symbols } = this.resolver.graph;
    const own = found.is === "declared"
      ? found.declarations.filter(({ owner }) => hasMembers(owner)).length
      : 0;
    return symbols.named(hashName(name)).filter((each) => !symbols.isTopLevel(each)).length > own;
  }

  /** Of a name's members throughout an ancestry, all that the use could mean. */
  member(found: readonly Declared[], wanted: Wanted, isBare: boolean): Meaning | undefined {
    const { hierarchy } = this.resolver;
    const named = found.flatMap((meaning) => meaning.declarations.map((each) => ({ each, meaning })));
    const direct = named.filter(({ each }) =>
      this.#takes(each, wanted) && (isBare || each.role !== "parameter")
    );
    const taking = named.filter((one) =>
      direct.includes(one) ||
      (inheritsDefaults(one.each) && direct.some(({ each }) => this.#replaces(one.each, each)))
    );
    if (taking.length > 0 && taking.every(({ each }) => this.#isAmong(each, [taking[0].each]))) {
      return {
        ...taking[0].meaning,
        declarations: taking.map(({ each }) => each),
      };
    }
    // A call means a variable only where no method takes it, and the reverse.
    const alike = taking.filter(({ each }) => (each.role === "function") === !!wanted.isCall);
    // A constructor's plain parameter hides a property where that is set up, and is hidden by it in a method.
    const isInMethod = outward(wanted.scope).some(({ kind, isRebound }) => kind === "function" && !isRebound);
    const { parameters = [], all = [] } = Object.groupBy(
      alike.length > 0 ? alike : taking,
      ({ each }) => each.role === "parameter" ? "parameters" : "all",
    );
    if (parameters.length > 0 && !isInMethod) {
      return { ...parameters[0].meaning, declarations: [parameters[0].each] };
    }
    const hides = (near: Declaration, far: Declaration) => {
      const [a, b] = [hierarchy.typeHolding(near), hierarchy.typeHolding(far)];
      const isRequirement = far.owner.kind === "interface" && near.owner.kind !== "interface" && a !== b;
      const isOverride = b.isMixin
        ? a !== b && found.findIndex((each) => each.declarations.includes(near)) <
            found.findIndex((each) => each.declarations.includes(far))
        : !hierarchy.isSame(a, b) && (!!a.isMixin || hierarchy.inherits(a, b));
      return this.#replaces(near, far) && (isRequirement || isOverride);
    };
    const unhidden = all.filter((far) => !all.some((near) => hides(near.each, far.each)));
    // What one build of a type declares, another may inherit.
    const hasBuilds = unhidden.some(({ each }) => each.owner.isPartial && !each.owner.splitsMethods);
    const rivals = (hasBuilds ? all : unhidden).map(({ each }) => each),
      left = this.#fittest(unhidden, wanted);
    const options = [...Map.groupBy(left, ({ each }) => each.owner).values()]
      .map((group) => ({ ...group[0].meaning, declarations: group.map(({ each }) => each), rivals }));
    return options.length > 0 ? oneOf(options) : undefined;
  }

  /** Those whose parameters the arguments fit best. */
  #fittest<T extends { each: Declaration; meaning?: Declared }>(all: T[], { arguments: given }: Wanted): T[] {
    if (all.length < 2 || !given || !this.resolver.rulesOf(all[0].each.owner).hasOverloads) return all;
    if (all.some(({ each }) => each.role !== "function" || !accepts(each.value as Scope, given))) return all;
    const scores = all.map(({ each, meaning }) =>
      this.resolver.calls.fitOf(each.value as Scope, given, meaning?.bindings)
    );
    return all.filter((_, i) => scores[i] === Math.max(...scores));
  }

  /** Only another declaration rules the target out. `strict` is the verdict that complete rules would give. */
  verdict(
    use: Use,
    meaning: Meaning,
    target: readonly Declaration[],
    strict: (meaning: Meaning) => Verdict | undefined,
  ): Verdict | undefined {
    if (meaning.is === "several") {
      return agreed(meaning.options.map((each) => this.verdict(use, each, target, strict)));
    }
    if (meaning.is === "declared" && meaning.declarations.some((each) => this.#isAmong(each, target))) {
      const fitting = meaning.declarations.filter((each) => this.#takes(each, use) || inheritsDefaults(each));
      const isAlone = fitting.length > 0 && fitting.every((each) => this.#isAmong(each, target));
      return isAlone ? "bound" : "possible";
    }
    const [{ name, owner }] = target;
    if (use.name !== name) return undefined;
    if (use.kind === "name" && hasMembers(owner) && !this.resolver.rulesOf(use.scope).hasImplicitSelf) {
      return undefined;
    }
    const verdict = strict(meaning);
    if (meaning.is === "declared") {
      return verdict ?? (this.#isRival(use, meaning, target) ? "possible" : undefined);
    }
    // An extension from another package is in view only where it is imported.
    if (verdict === "bound") {
      return meaning.is === "missing" && this.#isImported(use, owner) ? verdict : "possible";
    }
    return verdict ?? (this.#isOnPlainValue(use, owner) ? undefined : "possible");
  }

  /** No member of one of the repository's types is called on a string or a list. */
  #isOnPlainValue(use: Use, owner: Scope): boolean {
    const { inference, hierarchy } = this.resolver, { library } = this.resolver.rulesOf(use.scope);
    const receiver = use.kind === "member" ? inference.valueOf(use.object) : UNKNOWN;
    return receiver.is === "foreign" && !!receiver.typed && library.prelude.has(receiver.name) &&
      owner.kind === "class" && !owner.isMixin && !library.prelude.has(owner.declaration?.name ?? "") &&
      !hierarchy.ancestryOf(instanceOf(owner)).some((each) =>
        each.is === "foreign" && library.prelude.has(each.name)
      );
  }

  /** Whether the target could be meant in place of what was found. */
  #isRival(use: Use, { declarations: [found], receiver }: Declared, target: readonly Declaration[]): boolean {
    const { hierarchy } = this.resolver, [first] = target, rules = this.resolver.rulesOf(use.scope);
    const isLocal = found.owner.kind === "function" || found.owner.kind === "block";
    if (isLocal || !target.some((each) => this.#takes(each, use))) return false;
    // Overloads are chosen by their types, also across scopes and files.
    if (!hasMembers(first.owner)) {
      return use.kind === "name" && !!rules.hasOverloads && !!use.isCall && first.role === "function";
    }
    // Only its own language calls an extension as a member.
    if (first.owner.kind !== "extension" || rules !== this.resolver.rulesOf(first.owner)) {
      // The receiver of an extension may have been cast to a type that has the member.
      return found.owner.isLexical === true && use.kind === "member" && first.role === found.role;
    }
    const type = hierarchy.typeHolding(first);
    if (type.kind === "extension") {
      // A library's own hierarchy is not known, but nothing else is a string or a list.
      const extended = nameOfType(type.receiver) ?? "";
      return !rules.library.prelude.has(extended) || !hasMembers(found.owner) ||
        extended === nameOfType(found.owner.receiver) || (!receiver && !this.#isPlain(found.owner));
    }
    return receiver
      ? hierarchy.inherits(receiver.type, type) ||
        (!!found.owner.isLexical && hierarchy.inherits(type, receiver.type))
      : !this.#isPlain(found.owner);
  }

  #isPlain(extension: Scope): boolean {
    return this.resolver.rulesOf(extension).library.prelude.has(nameOfType(extension.receiver) ?? "");
  }

  #isImported({ name, scope }: Use, owner: Scope): boolean {
    const { resolver } = this, file = resolver.fileOf(scope);
    return (resolver.imports.bindingsOf(file).get(name) ?? []).some(({ imported }) =>
      resolver.graph.modules.resolve(file, imported).files.has(resolver.fileOf(owner))
    );
  }

  /** Each part of a type that is written in several places stands for the whole. */
  #isAmong(declaration: Declaration, target: readonly Declaration[]): boolean {
    const { role, value } = declaration;
    return target.some((each) =>
      each === declaration ||
      (role === "type" && isScope(value) && isScope(each.value) &&
        this.resolver.hierarchy.isSame(value, each.value))
    );
  }

  #takes({ role, value, owner }: Declaration, wanted: Wanted): boolean {
    // Another language passes an extension its receiver as an argument.
    if (
      owner.isLexical && wanted.scope && this.resolver.rulesOf(wanted.scope) !== this.resolver.rulesOf(owner)
    ) return true;
    return role !== "function" || !wanted.arguments || !this.resolver.rulesOf(owner).hasOverloads ||
      accepts(value as Scope, wanted.arguments);
  }

  /** Whether one has the parameters of the other, as an override does. */
  #replaces(near: Declaration, far: Declaration): boolean {
    const { inference } = this.resolver;
    if (!this.resolver.rulesOf(near.owner).hasOverloads) return true;
    if (near.role !== "function" || far.role !== "function") return near.role === far.role;
    const isOpen = (type: Expression) => inference.typeParameterNamed(type) !== undefined;
    return haveSameParameters(near.value as Scope, far.value as Scope, isOpen);
  }
}

/** Whether the receiver here is the type itself, where that is told from an instance. */
export function isOnType(scope: Scope): boolean {
  if (!outward(scope).find(hasMembers)?.splitsMethods) return false;
  const around = outward(scope).find(({ declaration, bindsSelf }) => declaration || bindsSelf);
  return around?.kind !== "function" || !!around.isTypeMethod;
}

function oneOf(options: readonly Meaning[]): Meaning {
  const distinct = [...new Set(options)];
  return distinct.length === 1 ? distinct[0] : { is: "several", options: distinct };
}

function inheritsDefaults({ value }: Declaration): boolean {
  return isScope(value) && !!value.parameters?.[0]?.inheritsDefault;
}

function isVariable({ role }: Declaration): boolean {
  return role === "variable" || role === "parameter";
}
