import { hashName } from "../../base/words.ts";
import type { NameRules } from "../../languages/name_rules.ts";
import {
  type Declaration,
  hasMembers,
  type Member,
  type Name,
  namespaceOf,
  outward,
  type Scope,
  type Use,
} from "../../model/syntax.ts";
import { isOnType } from "./partial_rules.ts";
import { Memo } from "./memo.ts";
import type { Resolver, Wanted } from "./resolver.ts";
import {
  foreign,
  instanceOf,
  listOf,
  mayHoldOurs,
  type Meaning,
  NOT_KNOWN,
  NOTHING,
  RELATION,
  unionOf,
  UNKNOWN,
  type Value,
} from "./values.ts";

const POSITIONS: readonly unknown[] = ["first", "second"];

/** Finds what a use names: through the scopes around it, or among the members of what is before the dot. */
export class Lookup {
  readonly #meanings = new Memo<Use, Meaning>(NOT_KNOWN);

  constructor(private readonly resolver: Resolver) {}

  meaningOf(use: Use): Meaning {
    return this.#meanings.of(use, () => use.kind === "name" ? this.#bare(use) : this.#member(use));
  }

  #member(use: Member): Meaning {
    const { inference, imports, extensions } = this.resolver, receiver = inference.valueOf(use.object);
    const own = this.memberOf(receiver, use, this.resolver.rulesOf(use.scope));
    // A property of the name is no rival to a function.
    const isSettled = (each: Meaning): boolean =>
      each.is === "several" ? each.options.some(isSettled) : each.is === "declared" &&
        (!use.isCall || each.declarations.some(({ role }) => role !== "variable"));
    if (isSettled(own)) {
      return (this.resolver.rulesOf(use.scope).isIncomplete && extensions.over(own, receiver, use)) || own;
    }
    const settled = imports.settle(receiver);
    return extensions.on(settled, use) ?? extensions.typeIn(settled, use) ?? extensions.inFileClass(use) ??
      own;
  }

  /** Among what the scope's own directives have brought in above the use. */
  #opened(scope: Scope, use: Name): Meaning | undefined {
    const { inference, hierarchy } = this.resolver, rules = this.resolver.rulesOf(scope);
    for (const { of, name, from } of scope.opened ?? []) {
      if (from > use.at || (name ?? use.name) !== use.name) continue;
      const owner = inference.valueOf(of);
      const found = owner.is === "instance"
        ? hierarchy.memberOf(owner, use, true)
        : this.memberOf(owner, use, rules);
      if (found.is === "declared" || found.is === "several" || (name && found.is === "value")) return found;
    }
  }

  memberOf(value: Value, wanted: Wanted, rules: NameRules): Meaning {
    const { hierarchy, imports, collections } = this.resolver;
    switch (value.is) {
      case "instance": {
        const aliased = value.type.kind === "alias" && value.isType && !value.type.members && rules.isStatic
          ? this.resolver.inference.instantiate(value)
          : undefined;
        return aliased && aliased !== UNKNOWN
          ? this.memberOf(aliased.is === "instance" ? { ...aliased, isType: true } : aliased, wanted, rules)
          : hierarchy.memberOf(value, wanted);
      }
      case "function": {
        const meaning = hierarchy.memberOf({ ...instanceOf(value.overloads[0]), isType: true }, wanted);
        return meaning.is === "missing" && rules.library.methods.get(wanted.name) === "same"
          ? { is: "value", value: { is: "foreign", name: wanted.name, args: [value] } }
          : meaning;
      }
      case "module":
        return imports.memberOf(value, wanted);
      case "foreign": {
        const [model] = value.name === RELATION ? value.args : [];
        const own = model?.is === "instance"
          ? hierarchy.memberOf({ ...model, isType: true }, wanted, true)
          : undefined;
        return own && own.is !== "missing"
          ? own
          : { is: "value", value: collections.memberOf(value, wanted.name, rules.library) };
      }
      case "tuple":
        return {
          is: "value",
          value: value.items[Number(wanted.name)] ??
            value.items[POSITIONS.indexOf(rules.library.properties.get(wanted.name))] ??
            collections.memberOf(
              listOf(collections.elementOf(value, rules)),
              wanted.name,
              rules.library,
            ),
        };
      case "union": {
        const options = value.options.map((option) => this.memberOf(option, wanted, rules));
        const declared = options.filter(({ is }) => is === "declared");
        if (value.isAll && declared.length > 0) return declared[0];
        // The code would not run on an option that lacks the member, so it has been narrowed to the others.
        const left = declared.length === 0 ? options : options.filter((each) => !isRuledOut(each));
        return left.length === 1 ? left[0] : { is: "several", options: left };
      }
      default:
        return NOT_KNOWN;
    }
  }

  #bare(use: Name): Meaning {
    const { resolver } = this, rules = resolver.rulesOf(use.scope);
    const receiver = this.#receiverNamed(use, rules);
    if (receiver) return { is: "value", value: receiver };
    if (rules.isIncomplete) {
      return resolver.partialRules.bare(use, (scope) => {
        const runsLater = scope.kind === "namespace" && scope !== use.scope;
        return reaching(fitting(scope.names?.get(use.name), use, rules), use, rules, runsLater);
      });
    }
    const file = resolver.fileOf(use.scope), { library } = rules;
    if (use.path !== undefined) {
      const isLibrary = library.prelude.has(use.name) || (use.path !== "" && !resolver.isDefined(use.name));
      return resolver.namespaces.find(use.path, use, file) ??
        (isLibrary ? { is: "value", value: foreign(use.name) } : NOT_KNOWN);
    }
    const areOpen = rules.modules.sharesTypes !== undefined;
    // A grammar that knows no declarations takes some values for types.
    const found = this.#inScopes(use, rules) ??
      (areOpen && use.isType && resolver.isDefined(use.name)
        ? this.#inScopes({ ...use, isType: false }, rules)
        : undefined) ??
      resolver.imports.inView(file, use);
    if (found) return found;
    if (library.nothing.has(use.name)) return { is: "value", value: NOTHING };
    if (use.name === library.globalObject?.name) {
      return { is: "value", value: this.#augmented(library.globalObject.type) };
    }
    // Every function is some type's there, so this one is inherited from a library, or was not understood.
    if (
      rules.hasImplicitSelf && use.isCall && !use.isType && resolver.isDefined(use.name) &&
      (areOpen || !this.#inheritsFromLibrary(use.scope))
    ) return NOT_KNOWN;
    return { is: "value", value: library.unknown.has(use.name) ? UNKNOWN : foreign(use.name) };
  }

  #inScopes(use: Name, rules: NameRules): Meaning | undefined {
    const { hierarchy, namespaces, extensions } = this.resolver;
    let isInClosure = false;
    for (const scope of this.#scopesAround(use, rules)) {
      if (scope.kind === "namespace" && rules.modules.sharesTypes) {
        const found = namespaces.find(namespaceOf(scope), use, this.resolver.fileOf(use.scope));
        if (found) return found;
      } else {
        const declared = fitting(scope.names?.get(use.name), use, rules, rules.hasImplicitSelf);
        const declarations = reaching(declared, use, rules, isInClosure || scope.kind === "namespace");
        if (declarations.length > 0) return { is: "declared", declarations };
      }
      if (hasMembers(scope) && (use.at >= (scope.headEnd ?? 0) || scope.file !== use.scope.file)) {
        const own = !isInClosure && scope.runsBody && scope.members?.get(use.name);
        const above = own
          ? own.filter(({ from, value }) =>
            from <= use.at && !(value && "file" in value && value.end > use.at)
          )
          : [];
        if (above.length > 0) return { is: "declared", declarations: above };
        const self = rules.hasImplicitSelf && scope.kind !== "object" ? hierarchy.selfIn(scope) : UNKNOWN;
        const member = self.is === "instance" && this.#mayBeMember(scope, use, rules)
          ? hierarchy.memberOf(self, use, true)
          : undefined;
        if (member?.is === "declared") return member;
        if (scope.kind === "extension") {
          const added = extensions.on(self, use) ?? (self === UNKNOWN && use.isCall ? NOT_KNOWN : undefined);
          if (added && rules.hasImplicitSelf) return added;
        }
      }
      const opened = this.#opened(scope, use);
      if (opened) return opened;
      isInClosure ||= scope.kind === "function" && !use.isType;
    }
  }

  /** A search of the supertypes loads them all, so it is spared a name that only top-level types have. */
  #mayBeMember(type: Scope, { name, isCall }: Name, rules: NameRules): boolean {
    if (!rules.keepsMethodsApart || isCall || type.members?.has(name)) return true;
    const { symbols } = this.resolver.graph, namesakes = symbols.named(hashName(name));
    return namesakes.length === 0 ||
      !namesakes.every((each) => symbols.isType(each) && symbols.isTopLevel(each));
  }

  /** A member that is written outside its type sees what is around that type, too. */
  *#scopesAround(use: Name, rules: NameRules): Generator<Scope> {
    for (const scope of outward(use.scope)) {
      yield scope;
      if (scope.kind !== "extension" || !rules.modules.sharesTypes || use.at < scope.headEnd!) continue;
      const self = this.resolver.hierarchy.selfIn(scope);
      if (self.is !== "instance") continue;
      yield* outward(self.type.parent).filter((each) =>
        each.parent && (hasMembers(each) || each.kind === "namespace")
      );
    }
  }

  #inheritsFromLibrary(scope: Scope): boolean {
    return outward(scope).filter(hasMembers)
      .some((type) =>
        this.resolver.hierarchy.ancestryOf(instanceOf(type)).some(({ is }) => is === "foreign")
      );
  }

  /** A global type, with the members that the repository declares for it. */
  #augmented(name: string): Value {
    const { symbols } = this.resolver.graph;
    const parts = this.resolver.syntaxOfAll(
      new Set(symbols.named(hashName(name)).map((symbol) => symbols.file[symbol])),
    )
      .flatMap(({ types }) =>
        types.filter(({ kind, declaration }) => kind === "interface" && declaration?.name === name)
      );
    return unionOf([...parts.map(instanceOf), UNKNOWN], true);
  }

  /** What `this`, `Self` or `super` is here; undefined for any other name. */
  #receiverNamed({ name, scope }: Name, rules: NameRules): Value | undefined {
    const isType = rules.selfType?.includes(name), isBase = rules.base?.includes(name);
    if (!isType && !isBase && !rules.self.includes(name)) return undefined;
    const { hierarchy } = this.resolver;
    let inner: Scope | undefined;
    for (const each of outward(scope)) {
      const given = this.resolver.calls.receiverIn(each);
      if (given) return given;
      const isMethod = inner?.bindsSelf || each.kind !== "object";
      if ((hasMembers(each) && isMethod) || inner?.bindsSelf) {
        const self = hierarchy.selfIn(hasMembers(each) ? each : inner!);
        if (self.is !== "instance") return self;
        return isBase ? { ...self, isBase } : { ...self, isType: isType || isOnType(scope) };
      }
      inner = each;
    }
    return rules.modules.separator ? undefined : UNKNOWN;
  }
}

function isRuledOut(meaning: Meaning): boolean {
  if (meaning.is === "missing") return meaning.value === UNKNOWN;
  return meaning.is === "value" && meaning.value.is === "foreign" && !mayHoldOurs(meaning.value) &&
    /^(string|str|number|int|boolean|bool|bytes|float|void)$/i.test(meaning.value.owner?.name ?? "");
}

/** The declarations of the kind that is wanted. With `isStrict`, a call never means a variable, nor the reverse. */
export function fitting(
  all: readonly Declaration[] = [],
  wanted: Wanted,
  rules: NameRules,
  isStrict = false,
): readonly Declaration[] {
  if (all.length === 0) return all;
  const isType = ({ role }: Declaration) => role === "type" || role === "type parameter";
  if (wanted.isType) {
    const types = all.filter(isType);
    const alike = types.filter(({ value }) =>
      value && "file" in value && (value.typeParameters?.length ?? 0) === (wanted.typeArgumentCount ?? 0)
    );
    // Where types are values, an untyped variable may be an alias.
    if (types.length > 0 || rules.isStatic) return alike.length > 0 ? alike : types;
    return all.filter(({ role, isValue }) => role !== "parameter" && !isValue);
  }
  if (isStrict && rules.keepsMethodsApart) {
    return all.filter(({ role }) => (role === "function") === !!wanted.isCall);
  }
  // A function may bear the name of the type that it makes.
  if (rules.isIncomplete && !wanted.isCall && all.some(isType)) {
    return all.filter(({ role }) => role !== "function");
  }
  const values = all.filter((each) => !isType(each) || each.value?.kind === "class");
  return values.length > 0 ? values : all;
}

/** Of a variable's declarations and assignments, those whose value the use can see. */
function reaching(
  all: readonly Declaration[],
  use: Name,
  { isStatic }: NameRules,
  runsLater: boolean,
): readonly Declaration[] {
  const above = all.filter(({ from }) => from <= use.at);
  if (all.every(({ role }) => role === "function" || role === "type")) return all;
  if (above.length === 0 && all[0].role === "parameter") return [];
  if (above.length === 0) return isStatic && !(runsLater && all[0].owner.kind === "namespace") ? [] : all;
  if (isStatic) return above.slice(-1);
  if (runsLater && all[0].owner.kind !== "function" && all[0].owner !== use.scope) return all;
  const sure = above.findLastIndex(({ block }) => block.start <= use.at && use.at < block.end);
  const reached = above.slice(Math.max(0, sure));
  // What was declared still holds when a later value says nothing.
  const typed = above.findLast(({ type, isLoose }) => type && !isLoose);
  return [
    ...typed && !reached.includes(typed) ? [typed] : [],
    ...reached,
    ...runsLater ? all.slice(above.length) : [],
  ];
}
