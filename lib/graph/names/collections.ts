import type { Effect, Library, NameRules } from "../../languages/name_rules.ts";
import type { Call, Expression } from "../../model/syntax.ts";
import { Memo } from "./memo.ts";
import type { Resolver } from "./resolver.ts";
import {
  builtin,
  type Foreign,
  foreign,
  listOf,
  mapOptions,
  mayHoldOurs,
  RELATION,
  unionOf,
  UNKNOWN,
  type Value,
} from "./values.ts";

const POINTER = "pointer";
const POINTER_NAME = /(?:ptr|pointer|ref|handle|iter|iterator)(?:_t)?$/i;

/** What comes out of a library's types and functions. What its rules do not list is unknown. */
export class Collections {
  readonly #iterations = new Memo<unknown, Value>(UNKNOWN);

  constructor(private readonly resolver: Resolver) {}

  memberOf(owner: Foreign, name: string, library: Library): Value {
    // A property that is not listed may hold anything that its own owner did.
    if (owner.owner && mayHoldOurs(owner.owner)) return UNKNOWN;
    if (library.properties.has(name) && owner.args.length > 0) {
      return heldBy(owner, library, library.properties.get(name)!);
    }
    if (owner.name === "Record" && mayHoldOurs(owner)) return heldBy(owner, library, "element");
    return { is: "foreign", name, args: [], owner };
  }

  resultOf(callee: Foreign, call: Call, rules: NameRules): Value {
    const { inference, imports, calls } = this.resolver, { library } = rules, { name, owner, args } = callee;
    const given = (index: number) =>
      imports.settle(call.arguments[index] ? inference.valueOf(call.arguments[index]) : UNKNOWN);
    const returned = () => {
      const callback = given(call.arguments.findIndex(({ kind }) => kind === "function"));
      return callback.is === "function" ? calls.returnedBy(callback.overloads[0]) : UNKNOWN;
    };
    if (library.unknown.has(name)) return UNKNOWN;
    // `a.clone()` and `f.bind()` carry their receiver.
    if (!owner && args.length === 1 && library.methods.get(name) === "same") return args[0];
    const isMethod = owner !== undefined && owner.args.length > 0;
    const effect = isMethod ? effectOf(owner, name, library) : !owner?.typed && library.functions.get(name);
    if (effect === "mapped") return listOf(returned());
    if (effect === "result") return args[0] ?? returned();
    if (effect === "visits") return UNKNOWN;
    if (effect === "pointer" && !isMethod) return builtin(POINTER, args);
    if (effect === "plain") return builtin(name);
    if (effect && isMethod && !(call.isNew || library.constructors?.test(name))) {
      return heldBy(owner, library, effect);
    }
    if (effect && args.length === 0 && call.arguments.length > 0) {
      return mapOptions(inference.instantiate(given(0)), (subject) => {
        if (effect === "same") return subject;
        if (effect === "list") return listOf(subject);
        if (subject.is === "foreign") return heldBy(subject, library, effect);
        return heldBy(listOf(this.elementOf(subject, rules)), library, effect);
      });
    }

    if (library.pointers.has(name) && args.length > 0) return { ...callee, typed: "constructed" };
    if (!call.isNew && !library.constructors?.test(name)) return UNKNOWN;
    const type = call.isNew || /^[A-Z]/.test(name) ? callee : owner ?? callee;
    if (library.transparent.has(type.name)) return given(0);
    const held = () =>
      call.arguments.map((_, i) => given(i)).filter(mayHoldOurs)
        .map((each) => call.isNew && each.is === "foreign" ? UNKNOWN : each);
    return { ...type, args: type.args.length > 0 ? type.args : held(), typed: "constructed" };
  }

  /** The type of the function that a library's method takes at `index`. */
  callbackOf({ name, owner }: Foreign, index: number, { library }: NameRules): Value {
    const isVisitor = owner && index === 0 && effectOf(owner, name, library) && owner.args.length > 0;
    if (!isVisitor || library.maps.has(owner.name)) return UNKNOWN;
    const element = heldBy(owner, library, "element");
    return foreign("Function", /sort|min|max/i.test(name) ? [element, element] : [element]);
  }

  /** What it holds: of a map, a value. */
  elementOf(value: Value, rules: NameRules): Value {
    return mapOptions(value, (each) => {
      if (each.is === "tuple") return unionOf(each.items);
      if (each.is === "foreign") return heldBy(each, rules.library, "element");
      if (each.is !== "instance") return UNKNOWN;
      return this.#iterations.guard(each.type, () => {
        const { calls } = this.resolver, next = calls.byProtocol(each, "next");
        if (next) return rules.isStatic && next.is === "foreign" ? this.elementOf(next, rules) : next;
        const collection = calls.byProtocol(each, "iterate") ?? this.#inherited(each);
        return collection ? this.elementOf(collection, rules) : UNKNOWN;
      });
    });
  }

  loopedOver(value: Value, rules: NameRules): Value {
    const { maps, loopsOver } = rules.library;
    return mapOptions(value, (each) => {
      if (each.is !== "foreign" || !maps.has(each.name) || loopsOver === "values") {
        return this.elementOf(each, rules);
      }
      return loopsOver ? each.args[0] ?? UNKNOWN : this.entryOf(each, rules);
    });
  }

  /** A key and its element. A channel has only elements. */
  entryOf(value: Value, rules: NameRules): Value {
    const collection = this.#inherited(value) ?? value, element = this.elementOf(collection, rules);
    if (collection.is !== "foreign") return { is: "tuple", items: [UNKNOWN, element] };
    const key = rules.library.maps.has(collection.name) ? collection.args[0] ?? UNKNOWN : builtin("int");
    return { is: "tuple", items: collection.name === "chan" ? [element] : [key, element] };
  }

  indexed(value: Value, keys: readonly Expression[], rules: NameRules): Value {
    return mapOptions(
      value,
      (each) =>
        (each.is === "instance" ? this.resolver.calls.byProtocol(each, "index", keys) : undefined) ??
          this.elementOf(each, rules),
    );
  }

  /** What destructuring gives the name at `index`. */
  itemOf(value: Value, whole: Value, index: number, rules: NameRules): Value {
    return mapOptions(value, (each) => {
      if (each.is === "tuple") return each.items[index] ?? UNKNOWN;
      const type = each.is === "instance" ? each.type.parameters?.[index]?.type : undefined;
      if (!type) return this.elementOf(each, rules);
      const { inference, hierarchy } = this.resolver;
      return inference.typeOf(
        type,
        whole.is === "instance" ? hierarchy.bindingsOf(whole, whole.type) : undefined,
      );
    });
  }

  /** What `*a` and `a->b` reach. A plain pointer is taken for what it points to. */
  pointee(value: Value, rules: NameRules): Value {
    return mapOptions(value, (each) => {
      if (each.is === "instance") return this.resolver.calls.byProtocol(each, "deref") ?? each;
      if (each.is !== "foreign") return each;
      if (each.name === POINTER || rules.library.pointers.has(each.name)) return each.args[0] ?? UNKNOWN;
      // Any other type of a library's may be a pointer too, unless it is known as a collection.
      const { maps, sequences } = rules.library,
        isCollection = maps.has(each.name) || sequences.has(each.name);
      const mayPoint = each.args.length > 0 ? !isCollection : !each.typed || POINTER_NAME.test(each.name);
      return mayPoint ? UNKNOWN : each;
    });
  }

  /** The library's collection that a type of ours is built on. */
  #inherited(value: Value): Value | undefined {
    if (value.is !== "instance") return undefined;
    return this.resolver.hierarchy.ancestryOf(value).find((each) =>
      each.is === "foreign" && each.args.length > 0
    );
  }
}

function effectOf(owner: Foreign, name: string, { queries, methods }: Library): Effect | undefined {
  return (owner.name === RELATION ? queries.get(name) : undefined) ?? methods.get(name);
}

function heldBy(collection: Foreign, { maps, sequences }: Library, effect: Effect): Value {
  const { name, args } = collection, isMap = maps.has(name);
  const held = isMap ? args[1] ?? args[0] : args.length === 1 || sequences.has(name) ? args[0] : undefined;
  const element = held ?? (name === "String" ? collection : UNKNOWN);
  if (effect === "same") return collection;
  if (effect === "element") return element;
  if (effect === "first" || effect === "second") return args[+(effect === "second")] ?? UNKNOWN;
  if (effect === "pointer") {
    return builtin(POINTER, [isMap ? { is: "tuple", items: [args[0], element] } : element]);
  }
  if (effect === "values" || effect === "list") return listOf(element);
  const key = isMap && effect === "entries" ? args[0] ?? UNKNOWN : builtin("int");
  return listOf({ is: "tuple", items: [key, element] });
}
