import {
  type Declaration,
  type Expression,
  hasMembers,
  isScope,
  isUse,
  outward,
  type Scope,
  type Use,
} from "../../model/syntax.ts";
import { Memo } from "./memo.ts";
import type { Resolver } from "./resolver.ts";
import {
  type Bindings,
  builtin,
  type Declared,
  instanceOf,
  listOf,
  mapOptions,
  type Meaning,
  NOTHING,
  unionOf,
  UNKNOWN,
  type Value,
} from "./values.ts";

/** A longer list is data, and its first items tell its type. */
const MOST_ITEMS = 8;
const SELF_TYPE = /^(\$?this|Self|static)$/;

/** Shallow inference: what an expression is, by declared types, constructors and returned values. */
export class Inference {
  readonly #values = new Memo<Expression, Value>(UNKNOWN);
  readonly #aliases = new Memo<Scope | Declaration, Value>(UNKNOWN);

  constructor(private readonly resolver: Resolver) {}

  valueOf(expression: Expression, bindings?: Bindings): Value {
    if (bindings?.types.size || (bindings?.self && this.#mentionsSelf(expression))) {
      return this.#evaluate(expression, bindings);
    }
    return this.#values.of(expression, () => this.#evaluate(expression));
  }

  /** What a value of this type is. */
  typeOf(type: Expression, bindings?: Bindings): Value {
    return this.instantiate(this.valueOf(type, bindings));
  }

  instantiate(type: Value): Value {
    if (type.is === "tuple") return { is: "tuple", items: type.items.map((each) => this.instantiate(each)) };
    if (type.is === "union") return mapOptions(type, (each) => this.instantiate(each));
    if (type.is === "foreign") {
      return {
        ...type,
        args: type.args.map((each) => this.instantiate(each)),
        typed: type.typed ?? "declared",
      };
    }
    if (type.is !== "instance") {
      const settled = this.resolver.imports.settle(type);
      return settled === type ? type : this.instantiate(settled);
    }
    if (type.type.kind !== "alias") return type.isType ? { ...type, isType: false } : type;
    const alias = type.type, bindings = this.resolver.hierarchy.bindingsOf(type, alias);
    return this.#aliases.guard(
      alias,
      () => alias.type ? this.typeOf(alias.type, { types: bindings.types }) : UNKNOWN,
    );
  }

  valueOfMeaning(meaning: Meaning, bindings?: Bindings): Value {
    if (meaning.is === "several") {
      return unionOf(meaning.options.map((each) => this.valueOfMeaning(each, bindings)));
    }
    return meaning.is === "declared" ? this.#declared(meaning, meaning.bindings ?? bindings) : meaning.value;
  }

  typeParameterNamed(expression: Expression): Declaration | undefined {
    const meaning = expression.kind === "name" && this.resolver.lookup.meaningOf(expression);
    return meaning && meaning.is === "declared"
      ? meaning.declarations.find(({ role }) => role === "type parameter")
      : undefined;
  }

  #mentionsSelf(expression: Expression): boolean {
    if (expression.kind === "name") return SELF_TYPE.test(expression.name);
    if (expression.kind === "member") {
      return expression.name === "Self" || this.#mentionsSelf(expression.object);
    }
    return "items" in expression && expression.items.some((each) => this.#mentionsSelf(each));
  }

  #declared({ declarations }: Declared, bindings?: Bindings): Value {
    const [first] = declarations;
    const overloads = declarations.filter(({ role }) => role === "function").map(({ value }) =>
      value as Scope
    );
    if (overloads.length > 0) {
      const callable = { is: "function", overloads, bindings } as const;
      const getter = overloads.find(({ isGetter }) => isGetter);
      return getter ? this.resolver.calls.returnedBy(getter, bindings) : callable;
    }
    if (first.role === "type") {
      // Each build's variant of a type is that one type.
      const type = first.value!,
        isVariant = isScope(type) && type.isPartial && this.resolver.rulesOf(type).hasVariants;
      return this.valueOf(isVariant ? this.resolver.hierarchy.partsOf(type)[0] : type);
    }
    const parameter = declarations.find(({ role }) => role === "type parameter");
    if (parameter) {
      const limit = parameter.type ?? parameter.value;
      return bindings?.types.get(parameter) ??
        (limit && limit.kind !== "call"
          ? this.#aliases.guard(parameter, () => this.typeOf(limit, bindings))
          : UNKNOWN);
    }
    const declared = first.type && this.#ofVariable(first, bindings);
    if (declared && declared !== UNKNOWN && hasMembers(first.owner)) return declared;
    const values = declarations.map((each) => this.#ofVariable(each, bindings));
    if (first.type && values.length > 1 && !first.isLoose) {
      const assigned = unionOf(values.slice(1));
      return assigned.is === "instance" && (values[0].is !== "instance" || first.role === "parameter")
        ? assigned
        : values[0];
    }
    return unionOf(values);
  }

  #ofVariable(declaration: Declaration, bindings?: Bindings): Value {
    const { type, value } = declaration;
    if (!type) {
      const given = value ? this.valueOf(value) : NOTHING, { owner, block } = declaration;
      // A library's object in a class's body may be a descriptor, as a model's fields are, and give anything.
      const mayBeDescriptor = given.is === "foreign" && given.typed === "constructed" &&
        block.parent === owner && owner.runsBody;
      return mayBeDescriptor ? UNKNOWN : given;
    }
    const declared = this.#aliases.guard(declaration, () => this.typeOf(type, bindings));
    // `x: Final = …` and `let x: Vec<_> = …` leave the type to the value.
    const isOpen = declared.is === "foreign" && declared.args.length === 0 &&
      this.resolver.rulesOf(declaration.owner).library.transparent.has(declared.name);
    return isOpen && value ? this.valueOf(value) : declared;
  }

  #evaluate(expression: Expression, bindings?: Bindings): Value {
    const { calls, collections } = this.resolver;
    if (isUse(expression)) return this.#ofUse(expression, bindings);
    if (isScope(expression)) {
      if (expression.kind === "function") return { is: "function", overloads: [expression], bindings };
      return expression.kind === "block" ? UNKNOWN : {
        ...instanceOf(expression),
        isType: !!expression.declaration ||
          (expression.kind === "class" && !this.resolver.rulesOf(expression).isStatic),
        outer: bindings?.types.size ? bindings : undefined,
      };
    }
    const all = (items: readonly Expression[]) => items.map((each) => this.valueOf(each, bindings));
    switch (expression.kind) {
      case "unknown":
        return UNKNOWN;
      case "tuple":
        return { is: "tuple", items: all(expression.items) };
      case "either":
        return unionOf(all(expression.items));
      case "both":
        return unionOf(all(expression.items), true);
      case "builtin":
        return expression.name === "never" ? NOTHING : builtin(expression.name, all(expression.items));
      case "text":
        return this.#ofText(expression.parts, bindings);
      case "list":
        return listOf(
          expression.items.length > 0 ? unionOf(all(expression.items.slice(0, MOST_ITEMS))) : UNKNOWN,
        );
      case "pair":
        return this.valueOf(expression.value, bindings);
      case "module":
        return {
          is: "module",
          from: this.resolver.fileOf(expression.scope),
          specifier: expression.specifier,
        };
      case "call":
        return calls.resultOf(expression);
      case "argument":
        return calls.argumentOf(expression.scope, expression.index, expression.name);
      case "expected":
        return mapOptions(
          expression.context
            ? calls.expectedIn(expression.context, this.resolver.rulesOf(expression.scope))
            : UNKNOWN,
          (type) => type.is === "instance" ? { ...type, isType: true } : UNKNOWN,
        );
      case "instance":
        return this.typeOf(expression.of, bindings);
    }
    const rules = this.resolver.rulesOf(expression.scope),
      of = this.resolver.imports.settle(this.valueOf(expression.of, bindings));
    switch (expression.kind) {
      case "generic":
        return this.#applied(of, expression, bindings);
      case "index": {
        const mayApply = expression.mayBe === "applied";
        const isType = of.is === "function" || (of.is === "instance" && of.isType) ||
          (mayApply && of.is === "foreign" && !of.typed && of.args.length === 0);
        if (isType && (mayApply || of.is === "function")) {
          return this.#applied(of, expression, bindings);
        }
        const item = collections.indexed(isType ? this.instantiate(of) : of, expression.items, rules);
        return item === UNKNOWN && expression.mayBe === "offset" && of.is === "instance" &&
            !calls.byProtocol(of, "index")
          ? of
          : item;
      }
      case "item":
        return mapOptions(of, (each) => {
          const { isPadded, index, whole } = expression;
          if (!isPadded || each.is === "tuple") {
            return collections.itemOf(each, this.valueOf(whole), index, rules);
          }
          return index === 0 || each.is === "unknown" ? each : builtin("bool");
        });
      case "pointee":
        return collections.pointee(of, rules);
      case "element":
        return collections.loopedOver(of, rules);
      case "entry":
        return collections.entryOf(of, rules);
      case "awaited":
        return mapOptions(
          of,
          (each) =>
            each.is === "foreign" && rules.library.futures.has(each.name) ? each.args[0] ?? UNKNOWN : each,
        );
      case "entered":
        return mapOptions(
          of,
          (each) =>
            each.is === "instance"
              ? calls.byProtocol(each, "enter") ?? UNKNOWN
              : collections.elementOf(each, rules),
        );
      case "rest":
        return of;
    }
  }

  /** A sum is a string only if a part of it is, since other types may have the operator too. */
  #ofText(parts: readonly (string | Expression)[], bindings?: Bindings): Value {
    if (parts.some((part) => typeof part === "string" || part.kind === "text")) return builtin("String");
    return parts.length > 0 ? this.valueOf(parts[0] as Expression, bindings) : UNKNOWN;
  }

  #ofUse(use: Use, bindings?: Bindings): Value {
    const { lookup } = this.resolver;
    if (bindings?.self && SELF_TYPE.test(use.name)) return bindings.self;
    // The member of a type parameter depends on what that stands for.
    const meaning = bindings && use.kind === "member" && use.isType
      ? lookup.memberOf(this.valueOf(use.object, bindings), use, this.resolver.rulesOf(use.scope))
      : lookup.meaningOf(use);
    const value = this.valueOfMeaning(meaning, bindings), { calls } = this.resolver;
    // Another language's accessor is read as a property.
    const isRead = use.kind === "name"
      ? use.isBareCall
      : !use.isCall && meaning.is === "declared" && meaning.declarations[0].name !== use.name &&
        this.resolver.rulesOf(use.scope).synonymsOf;
    if (isRead) {
      return mapOptions(
        value,
        (each) => each.is === "function" ? calls.returnedBy(each.overloads[0], each.bindings) : UNKNOWN,
      );
    }
    return use.kind === "name" && !use.isType ? this.#narrowed(value, use) : value;
  }

  #narrowed(value: Value, { name, at, scope }: Use): Value {
    for (const { narrowings } of outward(scope)) {
      const found = narrowings?.findLast((each) => each.name === name && each.start <= at && at < each.end);
      if (!found) continue;
      const type = this.typeOf(found.type);
      const isWider = type.is === "instance" && value.is === "instance" &&
        !this.resolver.hierarchy.inherits(type.type, value.type);
      return isWider
        ? unionOf([type, value], true)
        : type.is === "foreign" && value.is === "instance"
        ? value
        : type;
    }
    return value;
  }

  /** `List<T>`, and `f<T>`. */
  #applied(
    base: Value,
    { items, scope }: { items: readonly Expression[]; scope: Scope },
    bindings?: Bindings,
  ): Value {
    const { library } = this.resolver.rulesOf(scope);
    // A string here may name a type.
    const args = items.map((each) =>
      each.kind === "text" || (each.kind === "builtin" && each.name === "String")
        ? UNKNOWN
        : this.typeOf(each, bindings)
    );
    if (base.is === "function") return { ...base, typeArguments: args };
    if (base.is === "instance") return { ...base, args };
    if (base.is !== "foreign") return base;
    if (library.transparent.has(base.name) && args.length > 0) return args[0];
    if (library.unions.has(base.name)) return unionOf(args);
    if (library.tuples.has(base.name) && args.length > 1 && !args.includes(UNKNOWN)) {
      return { is: "tuple", items: args };
    }
    if (base.name === "ReturnType" && args[0]?.is === "function") {
      return this.resolver.calls.returnedBy(args[0].overloads[0], args[0].bindings);
    }
    return { ...base, args };
  }
}
