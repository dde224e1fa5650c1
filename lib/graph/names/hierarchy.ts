import { memoize } from "../../base/collections.ts";
import { hashName } from "../../base/words.ts";
import type { NameRules } from "../../languages/name_rules.ts";
import {
  type Declaration,
  type Expression,
  type FileSyntax,
  isScope,
  isUse,
  namespaceOf,
  outward,
  type Scope,
} from "../../model/syntax.ts";
import { fitting } from "./lookup.ts";
import { Memo } from "./memo.ts";
import type { Resolver, Wanted } from "./resolver.ts";
import { isBodyOf, nameOfType } from "./signatures.ts";
import {
  type Bindings,
  builtin,
  type Declared,
  type Instance,
  instanceOf,
  type Meaning,
  NOT_KNOWN,
  RELATION,
  UNKNOWN,
  type Value,
} from "./values.ts";

/** Types and their members: where each type is written, what it inherits, and what implements it. */
export class Hierarchy {
  readonly #parts = new Memo<Scope, readonly Scope[] | undefined>(undefined);
  readonly #ancestries = new Memo<Scope, readonly Value[] | undefined>(undefined);
  readonly #extended = new Memo<Scope, Value>(UNKNOWN);
  readonly #dereferences = new Memo<Scope, Meaning | undefined>(undefined);
  #cyclesMet = 0;

  constructor(private readonly resolver: Resolver) {}

  /** The receiver inside a type or an extension. */
  selfIn(scope: Scope): Value {
    if (scope.kind !== "extension") return instanceOf(scope);
    return this.#extended.of(scope, () => {
      const { inference } = this.resolver;
      const extended = inference.instantiate(inference.valueOf(scope.receiver!));
      if (extended.is === "function") return instanceOf(extended.overloads[0]);
      return extended;
    });
  }

  /** The type that a member belongs to. */
  typeHolding({ owner }: Declaration): Scope {
    const self = this.selfIn(owner);
    return self.is === "instance" ? this.partsOf(self.type)[0] : owner;
  }

  /** Every place that gives the type members. The first stands for the type. */
  partsOf(type: Scope): readonly Scope[] {
    return this.#parts.of(type, () => {
      const { resolver } = this, { symbols, files } = resolver.graph, home = resolver.fileOf(type);
      const name = (type.declaration ??
        (type.context && "declaration" in type.context ? type.context.declaration : undefined))?.name ?? "";
      const isTwin = (other: Scope) =>
        other.declaration?.name === name && nestingOf(other) === nestingOf(type) &&
        (other.typeParameters?.length === type.typeParameters?.length || resolver.rulesOf(type).isIncomplete);
      // Where no two types may share a name, those that do are in the branches of an `#if`.
      const isMerged = ({ kind }: Scope) =>
        kind === "interface" || type.kind === "interface" ||
        (kind === type.kind && resolver.rulesOf(type).modules.sharesTypes !== undefined);
      const twins = type.isPartial
        ? resolver.syntaxOfAll(new Set(symbols.named(hashName(name)).map((symbol) => symbols.file[symbol])))
          .filter(({ root }) =>
            files[resolver.fileOf(root)].parsed.namespaces[0] === files[home].parsed.namespaces[0]
          )
          .flatMap(({ types }) => types.filter((other) => other.isPartial && isTwin(other)))
        : (type.declaration?.owner.names?.get(name) ?? []).map(({ value }) => value).filter(isScope)
          .filter((other) => other === type || (isMerged(other) && isTwin(other)));
      // Of `Reader.cs` and `Reader.Async.cs`, the first is the type's home.
      const own = twins.includes(type)
        ? twins.sort((a, b) => a.file.path.length - b.file.path.length)
        : [type];
      const extenders = (resolver.extenders().get(hashName(name)) ?? [])
        .filter((file) => files[file].family === files[home].family && this.#canExtend(file, home));
      const extensions = resolver.syntaxOfAll(new Set([home, ...extenders])).map(extensionsIn)
        .flatMap((
          byName,
        ) => [...byName.get(name) ?? [], ...resolver.rulesOf(type).isStatic ? [] : byName.get(ANY) ?? []])
        .filter((each) => {
          const self = this.selfIn(each);
          return self.is === "instance" && own.includes(self.type);
        });
      return [...own, ...extensions];
    }) ?? [type];
  }

  /** Where a file sees its whole package, only that package can add to its types. */
  #canExtend(file: number, home: number): boolean {
    const siblings = this.resolver.graph.modules.siblingsOf(file);
    return siblings.size === 0 || siblings.has(home);
  }

  /** The type's parameters, as one of its parts names them, bound to the instance's arguments. */
  bindingsOf(instance: Instance, part: Scope, self = instance): Bindings {
    const types = new Map(instance.outer?.types);
    if (instance.args.length === 0) return { types, self };
    const written = part.receiver ??
      (part.typeParameters ? undefined : part.supertypes?.findLast((each) => "items" in each));
    const parameters = written && "items" in written
      ? written.items.map((item) => this.resolver.inference.typeParameterNamed(item))
      : part.typeParameters ?? [];
    parameters.forEach((parameter, i) =>
      parameter && instance.args[i] && types.set(parameter, instance.args[i])
    );
    return { types, self };
  }

  supertypesOf(instance: Instance): Value[] {
    const { inference } = this.resolver;
    const all = this.partsOf(instance.type).flatMap((part) =>
      (part.supertypes ?? []).map((each) => inference.typeOf(each, this.bindingsOf(instance, part)))
    ).flatMap((each) => each.is === "union" ? each.options : each);
    // What a class mixes in comes before what it inherits.
    const isMixin = (each: Value) => each.is === "instance" && !!each.type.isMixin;
    return [...all.filter(isMixin).reverse(), ...all.filter((each) => !isMixin(each))];
  }

  /** The instance, then all that it inherits from, each before its own supertypes. */
  ancestryOf(instance: Instance): readonly Value[] {
    const compute = () => {
      const all = [
        instance,
        ...this.supertypesOf(instance).flatMap((each) =>
          each.is === "instance" ? this.ancestryOf(each) : each
        ),
      ];
      const lastPlaces = new Map(all.map((each, i) => [each.is === "instance" ? each.type : each, i]));
      return all.filter((each, i) =>
        i === 0 || lastPlaces.get(each.is === "instance" ? each.type : each) === i
      );
    };
    const memo = this.#ancestries, { type, args } = instance, cycles = this.#cyclesMet;
    const ancestry = args.length === 0 && !instance.outer
      ? memo.of(type, compute)
      : memo.guard(type, compute);
    if (!ancestry) this.#cyclesMet++;
    // What a cycle cut short depends on where the search began.
    if (this.#cyclesMet > cycles) memo.forget(type);
    return ancestry ?? [instance];
  }

  /** With `isBare`, the name stands alone, and so is not looked for beyond the type's own members. */
  memberOf(receiver: Instance, wanted: Wanted, isBare = false): Meaning {
    const { resolver } = this, rules = resolver.rulesOf(receiver.type), { name } = wanted;
    if (receiver.type.kind === "namespace" && rules.modules.sharesTypes) {
      const user = resolver.fileOf(wanted.scope ?? receiver.type);
      return resolver.namespaces.find(namespaceOf(receiver.type), wanted, user) ??
        (isBare ? { is: "missing", receiver, value: UNKNOWN } : NOT_KNOWN);
    }
    if (receiver.type.kind === "namespace") {
      const declarations = fitting(receiver.type.names?.get(name), wanted, rules);
      return declarations.length > 0
        ? { is: "declared", declarations }
        : { is: "missing", receiver, value: UNKNOWN };
    }
    const self = { ...receiver, isType: false, isBase: false };
    const found: Declared[] = [];
    const ancestry = this.ancestryOf(self).slice(receiver.isBase ? 1 : 0);
    for (const ancestor of ancestry) {
      if (ancestor.is !== "instance") continue;
      const fit = this.#ownMembers(ancestor.type, wanted, rules).filter(({ role, value }) =>
        !ancestor.type.splitsMethods || role !== "function" ||
        !(value as Scope).isTypeMethod === !receiver.isType
      );
      if (fit.length === 0) {
        const mixed = receiver.isType && wanted.isCall && found.length === 0 &&
          this.#mixedIntoType(ancestor.type, wanted);
        if (mixed) return { ...mixed, receiver };
        continue;
      }
      const declarations = rules.hasOverloads ? fit : preferred(fit, rules.isStatic);
      const bindings = this.bindingsOf(ancestor, declarations[0].owner, self);
      found.push({ is: "declared", declarations, receiver, bindings });
      const isSettled = rules.hasOverloads
        ? !wanted.arguments
        : declarations.some(({ role, type }) => role !== "variable" || type);
      if (isSettled && !rules.isIncomplete) break;
    }
    // A field that a subclass only assigns is still the one that its base declares.
    const best = rules.isIncomplete
      ? resolver.partialRules.member(found, wanted, isBare)
      : rules.hasOverloads && wanted.arguments
      ? resolver.calls.bestOverloaded(found, wanted.arguments, wanted.typeArgumentCount)
      : found.findLast(({ declarations }) => declarations[0].type) ?? asOneField(found);
    if (best) return best;
    if (isBare) return { is: "missing", receiver, value: UNKNOWN };

    if (rules.library.properties.get(name) === "same") return { is: "value", value: self };
    if (receiver.isType && rules.library.queries.has(name) && this.#isModel(ancestry, rules)) {
      const value = resolver.collections.memberOf(builtin(RELATION, [self]), name, rules.library);
      return { is: "missing", receiver, value };
    }
    const position = receiver.type.parameters?.[Number(name)]?.type;
    if (position) {
      return { is: "value", value: resolver.inference.typeOf(position, this.bindingsOf(self, self.type)) };
    }
    const inner = this.#behindDeref(self, wanted);
    if (inner) return inner;
    const { library } = rules,
      inherited = ancestry.find((each) => each.is === "foreign" && !rules.library.unknown.has(each.name));
    const isCopy = library.methods.get(name) === "same" && rules.keepsMethodsApart;
    const value: Value = isCopy
      ? { is: "foreign", name, args: [self] }
      : inherited?.is === "foreign"
      ? resolver.collections.memberOf(inherited, name, library)
      : UNKNOWN;
    return { is: "missing", receiver, value };
  }

  /** To another language of the family, a property's accessors stand for it, and the reverse. */
  #ownMembers(type: Scope, wanted: Wanted, rules: NameRules): readonly Declaration[] {
    const named = (name: string) => this.partsOf(type).flatMap((part) => part.members?.get(name) ?? []);
    const own = this.resolver.rulesOf(type), user = wanted.scope ? this.resolver.rulesOf(wanted.scope) : own;
    const synonyms = user !== own && !wanted.isType
      ? (own.synonymsOf?.(wanted.name) ?? []).flatMap(named)
        .filter(({ role }) => (role === "function") === !wanted.isCall)
      : [];
    // An import names an extension as it would a member.
    const added = wanted.scope
      ? []
      : this.partsOf(type).flatMap((part) => part.extensions?.get(wanted.name) ?? []);
    const fit = fitting(
      [...withoutOtherBuilds(named(wanted.name), wanted.scope), ...added],
      wanted,
      rules,
      true,
    );
    return synonyms.length === 0 || (wanted.isCall && fit.length > 0) ? fit : synonyms;
  }

  #mixedIntoType(type: Scope, wanted: Wanted): Declared | undefined {
    for (const written of this.partsOf(type).flatMap(({ typeMixins }) => typeMixins ?? []).reverse()) {
      const mixin = this.resolver.inference.typeOf(written);
      const found = mixin.is === "instance" ? this.memberOf(mixin, wanted, true) : undefined;
      if (found?.is === "declared") return found;
    }
  }

  #isModel(ancestry: readonly Value[], { library }: NameRules): boolean {
    return ancestry.flatMap((each) => each.is === "instance" ? this.partsOf(each.type) : [])
      .some(({ supertypes }) => supertypes?.some((each) => library.models.has(nameOfType(each) ?? "")));
  }

  #behindDeref(self: Instance, wanted: Wanted): Meaning | undefined {
    const { calls, lookup } = this.resolver, rules = this.resolver.rulesOf(self.type);
    return this.#dereferences.guard(self.type, () => {
      const target = calls.byProtocol(self, "deref");
      return target && lookup.memberOf(target, wanted, rules);
    });
  }

  isSame(a: Scope, b: Scope): boolean {
    return a === b ||
      (!!a.declaration && a.declaration.name === b.declaration?.name && this.partsOf(a).includes(b));
  }

  inherits(type: Scope, from: Scope): boolean {
    return this.ancestryOf(instanceOf(type)).some((each) =>
      each.is === "instance" && this.isSame(each.type, from)
    );
  }

  /** Whether an object of `type` can stand where `of` is asked for. */
  isSubtype(type: Scope, of: Scope): boolean {
    if (this.resolver.rulesOf(of).implementsByShape !== "always") return this.inherits(type, of);
    return type === of || (of.kind === "interface" && this.hasShapeOf(type, of));
  }

  /** Whether the type has each of the interface's methods, with as many parameters and results. */
  hasShapeOf(type: Scope, shape: Scope): boolean {
    const methods = this.methodsOf(shape);
    const sizeOf = (method: Declaration["value"]) =>
      isScope(method) && this.resolver.rulesOf(shape).isStatic
        ? `${method.parameters?.length ?? 0} ${
          method.type?.kind === "tuple" ? method.type.items.length : +!!method.type
        }`
        : "";
    return methods.length > 0 && methods.every(({ name, value }) => {
      const own = this.memberOf(instanceOf(type), { name, isCall: true }, true);
      if (own.is === "declared") return own.declarations.some((each) => sizeOf(each.value) === sizeOf(value));
      return type.kind !== "interface" && this.ancestryOf(instanceOf(type)).some(({ is }) =>
        is === "foreign"
      ) &&
        !this.partsOf(shape)[0].members?.has(name);
    });
  }

  /** Whether the type has the members that the interface must have, as far as their names go. */
  hasMembersOf(type: Scope, shape: Scope): boolean {
    const names = [...shape.members?.keys() ?? []];
    const held = names.filter((name) => this.memberOf(instanceOf(type), { name }, true).is === "declared");
    return 2 * held.length > names.length;
  }

  isProtocol(type: Scope): boolean {
    return this.supertypesOf(instanceOf(type)).some((each) =>
      each.is === "foreign" && each.name === "Protocol"
    );
  }

  methodsOf(type: Scope): Declaration[] {
    return this.ancestryOf(instanceOf(type))
      .flatMap((each) => each.is === "instance" ? [...each.type.members?.values() ?? []] : [])
      .map(([first]) => first).filter(({ role }) => role === "function");
  }
}

/** A file that has the body of a prototype itself means no other file's. */
function withoutOtherBuilds(all: readonly Declaration[], user: Scope | undefined): readonly Declaration[] {
  const met = all.filter((each) =>
    each.isPrototype && all.some((body) => isBodyOf(body, each) && body.owner.file === user?.file)
  );
  return all.filter((each) =>
    each.owner.file === user?.file || !met.some((prototype) => isBodyOf(each, prototype))
  );
}

/** The nearest, or all of them where each only assigns to one field. */
function asOneField(found: readonly Declared[]): Declared | undefined {
  const declarations = found.flatMap((each) => each.declarations);
  return found.length > 1 && declarations.every(({ role }) => role === "variable")
    ? { ...found[0], declarations }
    : found[0];
}

function nestingOf({ parent }: Scope): string {
  const pathOf = (written: Expression | undefined): string[] =>
    isUse(written) ? [written.name, ...written.kind === "member" ? pathOf(written.object) : []] : [];
  return [...outward(parent)].flatMap(({ declaration, receiver }) => declaration?.name ?? pathOf(receiver))
    .join(" ");
}

const ANY = "*";

/** A file's extensions by the name of their type, so that only the likely ones are resolved. */
const extensionsIn = memoize(({ types }: FileSyntax) =>
  Map.groupBy(
    types.filter(({ kind, isLexical }) => kind === "extension" && !isLexical),
    ({ receiver, file }) => {
      while (receiver && "of" in receiver) receiver = receiver.of;
      if (receiver?.kind === "member" && receiver.name === "prototype") receiver = receiver.object;
      if (!isUse(receiver)) return ANY;
      // A variable, or a name that is imported, may stand for a type of any name.
      const declared = file.root.names?.get(receiver.name)?.[0];
      return receiver.isType || (receiver.kind === "name" && isScope(declared?.value)) ? receiver.name : ANY;
    },
  )
);

/** A type's own before a trait's, methods before fields, and a field's type before what is assigned to it. */
function preferred(all: readonly Declaration[], isStatic?: boolean): readonly Declaration[] {
  const own = all.filter(({ owner }) => owner.kind !== "extension" || !owner.supertypes?.length);
  if (isStatic) return own.length > 0 ? own : all;
  const functions = all.filter(({ role }) => role !== "variable"), typed = all.filter(({ type }) => type);
  return functions.length > 0 ? functions : [...typed.slice(0, 1), ...all.filter(({ type }) => !type)];
}
