/** For languages whose rules are incomplete: where there is more than one reading, none is taken for a fact. */

import type { NameRules } from "../../languages/name_rules.ts";
import {
  type Declaration,
  hasMembers,
  isScope,
  isUse,
  type Name,
  outward,
  type Scope,
  type Use,
} from "../../model/syntax.ts";
import { takesCount } from "./calls.ts";
import type { Resolver, Wanted } from "./resolver.ts";
import { type Declared, instanceOf, type Meaning, NOT_KNOWN, UNKNOWN, type Value } from "./values.ts";
import type { Verdict } from "../reference.ts";
import { agreed } from "./verdict.ts";

export class PartialRules {
  constructor(private readonly resolver: Resolver) {}

  /** `variablesIn` gives what a scope itself declares for the use. */
  bare(use: Name, variablesIn: (scope: Scope) => readonly Declaration[]): Meaning {
    const { hierarchy, imports } = this.resolver, rules = this.resolver.rulesOf(use.scope);
    const options: Meaning[] = [];
    /** Whether a receiver on the way has members that are not known. Those are never types. */
    let isOpen = false;
    const endingIn = (last: Meaning): Meaning => {
      const isSure = !isOpen || /^[A-Z]/.test(use.name);
      return oneOf([...options, last, ...isSure ? [] : [NOT_KNOWN]]);
    };
    let seesMembers = rules.hasImplicitSelf;
    for (const scope of outward(use.scope)) {
      const declarations = variablesIn(scope);
      if (declarations.length > 0) {
        const meaning = { is: "declared", declarations } as const;
        if (!use.isCall || !declarations.every(isVariable)) {
          return scope.kind === "namespace" ? endingIn(meaning) : oneOf([...options, meaning]);
        }
        // Only its type tells whether a variable is what a call means.
        if (rules.isStatic) options.push(meaning);
      }
      isOpen ||= !!scope.isRebound;
      if (!seesMembers || !hasMembers(scope) || (scope.kind === "extension" && !rules.isStatic)) continue;
      if (use.at < (scope.headEnd ?? 0) && use.isType) continue;
      const self = hierarchy.selfIn(scope);
      if (self.is === "instance") {
        const member = hierarchy.memberOf({ ...self, isType: isOnType(use.scope, rules) }, use, true);
        if (member.is !== "missing") return endingIn(member);
      }
      isOpen ||= self.is !== "instance" || hierarchy.ancestryOf(self).some(({ is }) => is !== "instance");
      // Ruby's nested class sees the constants of those around it, but not their methods.
      if (use.isCall && !rules.isStatic) seesMembers = false;
    }
    return endingIn(imports.inView(this.resolver.fileOf(use.scope), use) ?? NOT_KNOWN);
  }

  /** Of a name's members throughout an ancestry, all that the use could mean. */
  member(found: readonly Declared[], wanted: Wanted, isBare: boolean): Meaning | undefined {
    const { hierarchy } = this.resolver;
    const all = found.flatMap((meaning) => meaning.declarations.map((each) => ({ each, meaning })))
      // A constructor's plain parameter is in view in parts of the class only.
      .filter(({ each }) => this.#takes(each, wanted) && (isBare || each.role !== "parameter"));
    const hides = (near: Declaration, far: Declaration) => {
      const [a, b] = [hierarchy.typeHolding(near), hierarchy.typeHolding(far)];
      const isRequirement = far.owner.kind === "interface" && near.owner.kind !== "interface" && a !== b;
      return near.role !== "parameter" && this.#signatureOf(near) === this.#signatureOf(far) &&
        (isRequirement || (!hierarchy.isSame(a, b) && hierarchy.inherits(a, b)));
    };
    const left = all.filter((far) => !all.some((near) => hides(near.each, far.each)));
    const options = [...Map.groupBy(left, ({ each }) => each.owner).values()]
      .map((group) => ({ ...group[0].meaning, declarations: group.map(({ each }) => each) }));
    return options.length > 0 ? oneOf(options) : undefined;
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
      const fitting = meaning.declarations.filter((each) => this.#takes(each, use));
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
    return verdict ?? "possible";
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
    const type = hierarchy.typeHolding(first);
    if (first.owner.kind === "extension") {
      // Only its own language calls an extension as a member.
      if (rules !== this.resolver.rulesOf(first.owner)) return false;
      if (!receiver || type.kind === "extension" || hierarchy.inherits(receiver.type, type)) return true;
    }
    // A subtype of the receiver may take the member in from elsewhere.
    return !!receiver && !receiver.isType && !receiver.isBase && first.role === "function" &&
      (type.isMixin
        ? !hierarchy.inherits(receiver.type, type)
        : !!receiver.type.isMixin && hierarchy.ancestryOf(instanceOf(type)).some(isUnknown));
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
    return role !== "function" || !wanted.arguments || !this.resolver.rulesOf(owner).hasOverloads ||
      takesCount(value as Scope, wanted.arguments.length);
  }

  /** What an override has in common with the member that it replaces. */
  #signatureOf({ value, owner, role }: Declaration): string {
    if (role !== "function" || !this.resolver.rulesOf(owner).hasOverloads) return "";
    return `(${(value as Scope).parameters?.map(({ type }) => isUse(type) ? type.name : "?") ?? ""})`;
  }
}

/** Whether the receiver here is the type itself, where the rules tell that from an instance. */
export function isOnType(scope: Scope, rules: NameRules): boolean {
  if (!rules.keepsTypeMethodsApart) return false;
  const around = outward(scope).find(({ declaration }) => declaration);
  return around?.kind !== "function" || !!around.isTypeMethod;
}

function oneOf(options: readonly Meaning[]): Meaning {
  const distinct = [...new Set(options)];
  return distinct.length === 1 ? distinct[0] : { is: "several", options: distinct };
}

function isVariable({ role }: Declaration): boolean {
  return role === "variable" || role === "parameter";
}

function isUnknown(value: Value): boolean {
  return value === UNKNOWN;
}
