import { hashName } from "../../base/words.ts";
import type { NameRules, Protocol } from "../../languages/name_rules.ts";
import { firstOf } from "../../languages/resolving.ts";
import {
  type Call,
  type Context,
  type Declaration,
  type Expression,
  isScope,
  isUse,
  type Scope,
} from "../../model/syntax.ts";
import { meaningOfKey } from "./keys.ts";
import { Memo } from "./memo.ts";
import type { Resolver } from "./resolver.ts";
import { accepts, haveSameParameters, MISFIT, placeOf, taking } from "./signatures.ts";
import {
  type Bindings,
  type Callable,
  type Declared,
  foreign,
  type Instance,
  instanceOf,
  listOf,
  mapOptions,
  NOTHING,
  unionOf,
  UNKNOWN,
  type Value,
} from "./values.ts";

const MOST_OVERLOADS = 6;
const MOST_PLUGINS = 4;

/** What calls return, and what they pass to the functions that they are given. */
export class Calls {
  readonly #expected = new Memo<Scope, Value>(UNKNOWN);
  readonly #receivers = new Memo<Scope, readonly Value[]>([UNKNOWN]);
  readonly #returns = new Memo<Scope, Value>(UNKNOWN);

  constructor(private readonly resolver: Resolver) {}

  resultOf(call: Call): Value {
    const result = this.#universalResultOf(call) ?? this.#resultOf(call);
    return call.gives && result.is !== "instance" ? this.resolver.inference.typeOf(call.gives) : result;
  }

  #universalResultOf(call: Call): Value | undefined {
    const { name = "", subject } = this.#universalIn(call) ?? {}, { inference } = this.resolver;
    if (!subject) return undefined;
    const effect = this.resolver.rulesOf(call.scope).library.universals.get(name),
      last = call.arguments.at(-1);
    if (effect === "result") return isScope(last) ? this.returnedBy(last) : UNKNOWN;
    const value = inference.valueOf(subject);
    return effect === "same"
      ? value
      : value.is === "instance"
      ? { ...value, isType: effect === "type" }
      : UNKNOWN;
  }

  /** A call of what every object has, as `a.let { … }` and `with(a) { … }` are. */
  #universalIn(
    { callee, arguments: given, scope }: Call,
  ): { name: string; subject?: Expression } | undefined {
    if (!isUse(callee) || !this.resolver.rulesOf(scope).library.universals.has(callee.name)) return undefined;
    const { is } = this.resolver.lookup.meaningOf(callee);
    if (is === "declared" || is === "several") return undefined;
    return { name: callee.name, subject: callee.kind === "member" ? callee.object : given.at(-2) };
  }

  /** The receiver that a closure is run on, where that is not the one around it. */
  receiverIn(closure: Scope): Value | undefined {
    if (closure.isDetached) return UNKNOWN;
    const { context } = closure;
    if (!closure.isRebound || !context) return undefined;
    const [receiver] = this.#receivers.of(closure, () => {
      const { inference, lookup } = this.resolver, { library, isStatic } = this.resolver.rulesOf(closure);
      const call = "call" in context ? context.call : undefined, universal = call && this.#universalIn(call);
      if (universal) {
        return library.entering.has(universal.name) && universal.subject
          ? [inference.valueOf(universal.subject)]
          : [];
      }
      const wanted = this.expectedOf(closure);
      const expected = firstOf(
        wanted.is === "union" ? wanted.options : [wanted],
        (each) => this.#callableOf(each, true),
      );
      const [type] = expected?.overloads ?? [];
      const written = type?.receiver ?? (type?.parent?.isLexical ? type.parent.receiver : undefined);
      if (type) return written ? [inference.typeOf(written, expected!.bindings)] : [];
      let callee = call?.callee;
      while (callee?.kind === "generic") callee = callee.of;
      if (!isUse(callee)) return [];
      // A library's builder runs it on a collection.
      if (!this.resolver.isDefined(callee.name)) {
        return library.entering.has(callee.name) ? [listOf(UNKNOWN)] : [];
      }
      const called = inference.valueOfMeaning(lookup.meaningOf(callee));
      if (called.is === "function") {
        return !isStatic && called.overloads.some(({ rebinds }) => rebinds) ? [UNKNOWN] : [];
      }
      return called.is === "unknown" || called.is === "union" ? [UNKNOWN] : [];
    });
    return receiver;
  }

  /** What an extension's type parameters stand for on a receiver. */
  bindReceiver(extension: Scope, receiver: Value): Bindings {
    const { hierarchy } = this.resolver,
      types = new Map<Declaration, Value>(),
      extended = hierarchy.selfIn(extension);
    const seenAs = receiver.is === "instance" && extended.is === "instance" && "items" in extension.receiver!
      ? hierarchy.ancestryOf(receiver).find((each) => each.is === "instance" && each.type === extended.type)
      : undefined;
    this.#unify(extension.receiver!, seenAs ?? receiver, types);
    return { types, self: receiver.is === "instance" ? receiver : undefined };
  }

  #resultOf(call: Call): Value {
    const { inference, imports, collections } = this.resolver, rules = this.resolver.rulesOf(call.scope);
    return mapOptions(inference.valueOf(call.callee), (written) => {
      const callee = written.is === "module" && imports.filesOf(written).size > 0
        ? inference.valueOfMeaning(imports.memberOf(written, { name: "default" }))
        : imports.settle(written);
      if (callee.is === "foreign") return collections.resultOf(callee, call, rules);
      // Scala's `Cart(…)` calls its companion's `apply`.
      const isApplied = callee.is === "instance" && !call.isNew && this.#protocolOf(callee, "apply");
      if (callee.is === "instance" && (callee.isType || callee.isBase) && !isApplied) {
        return this.#constructed(callee, call);
      }
      if (callee.is === "function" && call.isNew) return instanceOf(callee.overloads[0]);
      const callable = this.#callableOf(callee);
      if (!callable) {
        return callee.is === "instance" && (call.isNew || call.mayMake) ? callee : UNKNOWN;
      }
      const chosen = this.#chosen(callable, call.arguments),
        signatures = chosen.filter(({ results }) => !results);
      // Where overloads are only signatures, the body's own is not for callers.
      const overloads = (rules.isStatic || signatures.length === 0 ? chosen : signatures).slice(
        0,
        MOST_OVERLOADS,
      );
      return unionOf(
        overloads.map((each) => this.returnedBy(each, this.#bind(callable, each, call.arguments))),
      );
    });
  }

  returnedBy(callee: Scope, bindings?: Bindings): Value {
    const { inference } = this.resolver, { type, results = [] } = callee;
    if (type) return this.#returns.guard(callee, () => inference.typeOf(type, bindings));
    const { self } = this.resolver.rulesOf(callee);
    const isSelf = (result: Expression) => result.kind === "name" && self.includes(result.name);
    if (results.length === 0) return UNKNOWN;
    return unionOf(
      results.map((each) => isSelf(each) && bindings?.self ? bindings.self : inference.valueOf(each)),
    );
  }

  /** What an operator gives, where the type has the method that it calls. */
  byProtocol(instance: Instance, protocol: Protocol, given: readonly Expression[] = []): Value | undefined {
    const method = this.#protocolOf(instance, protocol);
    if (!method) return undefined;
    const [overload] = this.#chosen(method, given);
    return this.returnedBy(overload, this.#bind(method, overload, given));
  }

  /** What is passed to a parameter that has no type. */
  argumentOf(callee: Scope, index: number, name: string): Value {
    if (!callee.context) return this.#givenBy(this.#fixtureNamed(name, callee));
    const { inference } = this.resolver;
    const passed = mapOptions(this.expectedOf(callee), (expected) => {
      // A library's function type lists its parameters first.
      if (expected.is === "foreign") return expected.args[index] ?? UNKNOWN;
      const callable = this.#callableOf(expected, true);
      const type = callable?.overloads[0].parameters?.[index]?.type;
      return type ? inference.typeOf(type, callable.bindings) : callable ? UNKNOWN : NOTHING;
    });
    return passed === NOTHING ? UNKNOWN : passed;
  }

  /** Of methods that share a name across a hierarchy, nearest first, those that the arguments fit best, if any do. */
  bestOverloaded(
    found: readonly Declared[],
    given: readonly Expression[],
    typeCount?: number,
  ): Declared | undefined {
    const takes = ({ value, role }: Declaration) =>
      role !== "function" ||
      (accepts(value as Scope, given) &&
        (!typeCount || (value as Scope).typeParameters?.length === typeCount));
    found = found.filter(({ declarations }) => declarations.some(takes))
      .map((each) => ({ ...each, declarations: taking(each.declarations, given) }));
    if (found.length < 2) return found[0];
    const scores = found.map(({ declarations, bindings }) =>
      Math.max(...declarations.map(({ value }) => isScope(value) ? this.fitOf(value, given, bindings) : 0))
    );
    return found[scores.indexOf(Math.max(...scores))];
  }

  overloadFor({ declarations, bindings }: Declared, given?: readonly Expression[]): Declaration {
    const overloads = declarations.filter(({ role }) => role === "function").map(({ value }) =>
      value as Scope
    );
    if (overloads.length < 2 || (!given && !declarations[0].isPrototype)) return declarations[0];
    // Where overloads are only signatures, the last one has the body.
    const { hasOverloads } = this.resolver.rulesOf(overloads[0]);
    if (!hasOverloads) return overloads.at(-1)!.declaration!;
    const [chosen] = given ? this.#chosen({ is: "function", overloads, bindings }, given) : overloads;
    const bodies = chosen.declaration!.isPrototype
      ? overloads.filter((each) => !each.declaration!.isPrototype)
      : [];
    return (bodies.find((each) => haveSameParameters(each, chosen)) ?? chosen).declaration!;
  }

  /** The fixture whose result a parameter of a test takes. */
  fixtureFor({ role, name, owner }: Declaration): Declaration | undefined {
    return role === "parameter" ? this.#fixtureNamed(name, owner)?.declaration : undefined;
  }

  /** Those of a function, or of a type's constructor. */
  signaturesOf(callee: Value): readonly Scope[] {
    return this.#calledAs(callee)?.overloads ?? [];
  }

  /** The type of a component's attributes: its first parameter's, or else its own first type argument. */
  propsOf(component: Value): Value {
    const base = component.is === "instance"
      ? this.resolver.hierarchy.ancestryOf({ ...component, isType: false }).find(({ is }) => is === "foreign")
      : component;
    if (base?.is === "foreign") return base.args[0] ?? UNKNOWN;
    const callable = this.#calledAs(component);
    return callable ? this.#parameterType(callable.overloads[0], 0, callable.bindings) : UNKNOWN;
  }

  #calledAs(callee: Value): Callable | undefined {
    return callee.is === "instance" && callee.isType
      ? this.#protocolOf(callee, "construct")
      : this.#callableOf(callee);
  }

  #fixtureNamed(name: string, user: Scope): Scope | undefined {
    const { resolver } = this, { symbols, files } = resolver.graph;
    const paths = resolver.rulesOf(user).fixtureFilesOf?.(user.file.path) ?? [];
    const definers = symbols.named(hashName(name)).map((symbol) => symbols.file[symbol]);
    const home = paths.map((path) => definers.find((file) => files[file].path === path)).find((file) =>
      file !== undefined
    );
    if (paths.length === 0 || (home === undefined && definers.length > MOST_PLUGINS)) return undefined;
    // Without one near the test, it is a plugin's.
    const [fixture, rival] = resolver.syntaxOfAll(new Set(home === undefined ? definers : [home]))
      .flatMap(({ root }) => root.names?.get(name) ?? []).map(({ value }) => value)
      .filter((each) => isScope(each) && each.isFixture && each !== user);
    const takesFixtures = user.isFixture || /^test/.test(user.declaration?.name ?? "");
    return isScope(fixture) && !rival && takesFixtures ? fixture : undefined;
  }

  #givenBy(fixture: Scope | undefined): Value {
    if (!fixture) return UNKNOWN;
    return mapOptions(
      this.returnedBy(fixture),
      (each) =>
        each.is === "foreign" && /^(List|Generator|Iterator)$/.test(each.name)
          ? each.args[0] ?? UNKNOWN
          : each,
    );
  }

  /** The type that a function or an object literal must have, by where it is written. */
  expectedOf(written: Scope): Value {
    const { context } = written;
    return context
      ? this.#expected.of(written, () => this.expectedIn(context, this.resolver.rulesOf(written)))
      : UNKNOWN;
  }

  expectedIn(context: Context, rules: NameRules): Value {
    const { inference, lookup, collections, imports } = this.resolver;
    if ("assignedTo" in context) return inference.valueOf(context.assignedTo);
    if ("itemOf" in context) return collections.elementOf(this.expectedIn(context.itemOf, rules), rules);
    if ("key" in context) return inference.valueOfMeaning(meaningOfKey(this.resolver, context.key));
    if ("castTo" in context) return inference.typeOf(context.castTo);
    if ("returnedBy" in context) {
      const outer = context.returnedBy;
      const returned = outer.type ? this.returnedBy(outer) : mapOptions(this.expectedOf(outer), (each) => {
        const callable = this.#callableOf(each, true);
        return callable ? this.returnedBy(callable.overloads[0], callable.bindings) : UNKNOWN;
      });
      return mapOptions(
        returned,
        (each) =>
          each.is === "foreign" && rules.library.futures.has(each.name) ? each.args[0] ?? UNKNOWN : each,
      );
    }
    if ("declaration" in context) {
      const { type, owner, name } = context.declaration;
      if (type) return inference.typeOf(type);
      return owner.kind === "object"
        ? inference.valueOfMeaning(lookup.memberOf(this.expectedOf(owner), { name }, rules))
        : UNKNOWN;
    }
    const { call, index } = context, universal = this.#universalIn(call);
    if (universal) {
      const { name, subject } = universal;
      return subject && rules.library.passing.has(name)
        ? foreign("Function", [inference.valueOf(subject)])
        : UNKNOWN;
    }
    return mapOptions(imports.settle(inference.valueOf(call.callee)), (callee) => {
      if (callee.is === "foreign") return collections.callbackOf(callee, index, rules);
      const callable = this.#calledAs(callee);
      if (!callable) return UNKNOWN;
      // An overload for other arguments may have no function there, so the first few all count.
      return unionOf(
        this.#chosen(callable, call.arguments).slice(0, MOST_OVERLOADS).map((overload) => {
          const given = call.arguments.map((each): Expression =>
            isScope(each.kind === "pair" ? each.value : each) ? { kind: "unknown" } : each
          );
          const expected = this.#parameterType(
            overload,
            placeOf(overload, call.arguments, index),
            this.#bind(callable, overload, given, true),
          );
          return expected.is === "foreign" && expected.args.length === 0 ? NOTHING : expected;
        }),
      );
    });
  }

  #parameterType({ parameters = [] }: Scope, index: number, bindings?: Bindings): Value {
    const place = Math.min(index, parameters.length - 1), parameter = parameters[place];
    if (!parameter?.type) return UNKNOWN;
    const type = this.resolver.inference.typeOf(parameter.type, bindings);
    if (!parameter.isRest) return type;
    return mapOptions(
      type,
      (each) =>
        each.is === "tuple"
          ? each.items[index - place] ?? each.items.at(-1) ?? UNKNOWN
          : each.is === "foreign"
          ? each.args[0] ?? UNKNOWN
          : UNKNOWN,
    );
  }

  /** With `isLambdaTarget`, an interface of one method counts as that method. */
  #callableOf(value: Value, isLambdaTarget = false): Callable | undefined {
    if (value.is === "function") return value;
    if (value.is !== "instance") return undefined;
    const { hierarchy, inference } = this.resolver;
    const own = this.#protocolOf(value, "call") ??
      hierarchy.ancestryOf(value).find((each) => each.is === "function");
    if (
      own || !isLambdaTarget || value.type.kind !== "interface" || !this.resolver.rulesOf(value.type).isStatic
    ) return own;
    const method = hierarchy.methodsOf(value.type).find(({ value }) => !(value as Scope).results);
    const found = method &&
      inference.valueOfMeaning(hierarchy.memberOf(value, { name: method.name, isCall: true }));
    return found?.is === "function" ? found : undefined;
  }

  #protocolOf(instance: Instance, protocol: Protocol): Callable | undefined {
    const name = this.resolver.rulesOf(instance.type).protocols?.[protocol];
    const meaning = name && this.resolver.hierarchy.memberOf(instance, { name, isCall: true }, true);
    const method = meaning && meaning.is === "declared"
      ? this.resolver.inference.valueOfMeaning(meaning)
      : UNKNOWN;
    return method.is === "function" ? method : undefined;
  }

  #constructed(type: Instance, call: Call): Value {
    if (type.isBase) return type;

    const made = this.resolver.inference.instantiate(type), parameters = type.type.typeParameters;
    if (made.is !== "instance" || made.args.length > 0 || !parameters) return made;
    const types = new Map<Declaration, Value>();
    this.#unifyAll(this.#protocolOf(made, "construct")?.overloads[0] ?? made.type, call.arguments, types);
    return { ...made, args: types.size > 0 ? parameters.map((each) => types.get(each) ?? UNKNOWN) : [] };
  }

  /** The overloads that the arguments fit best. */
  #chosen({ overloads, bindings }: Callable, given: readonly Expression[]): readonly Scope[] {
    if (overloads.length === 1) return overloads;
    // Only a prototype has the defaults.
    const prototypes = overloads.filter(({ declaration }) => declaration?.isPrototype);
    overloads = overloads.filter((each) =>
      prototypes.includes(each) || !prototypes.some((prototype) => haveSameParameters(each, prototype))
    );
    const scores = overloads.map((each) => this.fitOf(each, given, bindings)), best = Math.max(...scores);
    return overloads.filter((_, i) => scores[i] === best);
  }

  /** 0 when nothing speaks against the overload, and lower for each argument that does. */
  fitOf(overload: Scope, given: readonly Expression[], bindings?: Bindings): number {
    const { inference, hierarchy, imports } = this.resolver;
    if (!accepts(overload, given)) return -Infinity;
    if (!this.resolver.rulesOf(overload).hasOverloads) return 0;
    return given.reduce((score, argument, i) => {
      const wanted = this.#parameterType(overload, placeOf(overload, given, i), bindings),
        actual = imports.settle(inference.valueOf(argument));
      if (wanted.is === "instance" && actual.is === "instance") {
        return hierarchy.inherits(actual.type, wanted.type) ? score : score + MISFIT;
      }
      if (wanted.is === "function") {
        return actual.is === "instance" || (actual.is === "foreign" && actual.typed === "builtin")
          ? score + MISFIT
          : score;
      }
      if (wanted.is === "instance" && actual.is === "function") {
        return score + MISFIT * +(wanted.type.kind === "class");
      }
      if (wanted.is === "instance") return actual.is === "foreign" ? score + MISFIT : score;
      if (wanted.is !== "foreign" || (actual.is !== "foreign" && actual.is !== "instance")) return score;
      const isNamed = (each: Value) =>
        each.is === "foreign" && each.name.toLowerCase() === wanted.name.toLowerCase();
      if ((actual.is === "instance" ? hierarchy.ancestryOf(actual) : [actual]).some(isNamed)) return score;
      // A library's own hierarchy is not known.
      return score - (/^object$/i.test(wanted.name) ? 1 : actual.is === "instance" ? -MISFIT : 2);
    }, 0);
  }

  /** The receiver's bindings, and the function's own type parameters as this call fills them. */
  #bind(
    callable: Callable,
    overload: Scope,
    given: readonly Expression[],
    isForParameters = false,
  ): Bindings | undefined {
    const { bindings, typeArguments = [] } = callable;
    const isGeneric = overload.typeParameters ||
      (overload.mayBeGeneric && !isForParameters);
    if (!isGeneric && !(overload.parent?.kind === "extension" && overload.parent.typeParameters)) {
      return bindings;
    }
    const types = new Map(bindings?.types);
    overload.typeParameters?.forEach((each, i) => typeArguments[i] && types.set(each, typeArguments[i]));
    if (isForParameters || (overload.type && this.#mentionsTypeParameter(overload.type))) {
      this.#unifyAll(overload, given, types);
    }
    return { types, self: bindings?.self };
  }

  #mentionsTypeParameter(type: Expression): boolean {
    return "items" in type
      ? type.items.some((each) => this.#mentionsTypeParameter(each))
      : this.resolver.inference.typeParameterNamed(type) !== undefined;
  }

  #unifyAll({ parameters = [] }: Scope, given: readonly Expression[], types: Map<Declaration, Value>): void {
    parameters.slice(0, given.length).forEach(({ type, isRest }, i) => {
      if (!type || !this.#mentionsTypeParameter(type)) return;
      const value = this.resolver.inference.valueOf(given[i]);
      this.#unify(type, isRest ? listOf(value) : value, types);
    });
  }

  #unify(type: Expression, value: Value, types: Map<Declaration, Value>): void {
    const { inference } = this.resolver, parameter = inference.typeParameterNamed(type);
    if (value.is === "unknown" || value.is === "nothing") return;
    if (parameter && !types.has(parameter)) types.set(parameter, value);
    if (!("items" in type)) return;
    type.items.forEach((item, i) => {
      const inner = type.kind === "either" || type.kind === "both"
        ? value
        : value.is === "instance" && value.isType
        ? inference.instantiate(value)
        : "args" in value
        ? value.args[i] && inference.instantiate(value.args[i])
        : undefined;
      if (inner) this.#unify(item, inner, types);
    });
  }
}
