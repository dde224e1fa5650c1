import type { Declaration, Scope } from "../../model/syntax.ts";

/** What an expression is known to be. */
export type Value = Instance | Callable | Module | Foreign | Union | Tuple | typeof UNKNOWN | typeof NOTHING;

/** Of a type of the repository; with `isType`, that type itself. */
export interface Instance {
  readonly is: "instance";
  readonly type: Scope;
  readonly args: readonly Value[];
  readonly isType?: boolean;
  /** For a type literal, the bindings of the generic type that it is written in. */
  readonly outer?: Bindings;
  /** Reached through `super`, so that no call on it is dispatched. */
  readonly isBase?: boolean;
}

export interface Callable {
  readonly is: "function";
  readonly overloads: readonly Scope[];
  readonly bindings?: Bindings;
  readonly typeArguments?: readonly Value[];
}

/** As the file `from` would import it. It may lead to no file. */
export interface Module {
  readonly is: "module";
  readonly from: number;
  readonly specifier: string;
}

/** Something of a library's. `args` are the values that it holds, and `owner` is what it is a member of. */
export interface Foreign {
  readonly is: "foreign";
  readonly name: string;
  readonly args: readonly Value[];
  readonly owner?: Foreign;
  /** Why it is known to be of the type `name`. Without this it is only called so, and may be anything. */
  readonly typed?: "declared" | "constructed" | "builtin";
}

/** One of the options; with `isAll`, all of them at once. */
export interface Union {
  readonly is: "union";
  readonly options: readonly Value[];
  readonly isAll?: boolean;
}

export interface Tuple {
  readonly is: "tuple";
  readonly items: readonly Value[];
}

export const UNKNOWN = { is: "unknown" } as const;
/** `null`, or what never returns. */
export const NOTHING = { is: "nothing" } as const;

/** What the type parameters and the receiver stand for in one use of a generic declaration. */
export interface Bindings {
  readonly types: ReadonlyMap<Declaration, Value>;
  readonly self?: Instance;
}

/** What a name was found to be. */
export type Meaning =
  | Declared
  /** A module, a library's name or nothing known. */
  | { readonly is: "value"; readonly value: Value }
  /** A member that its receiver's type does not declare. */
  | { readonly is: "missing"; readonly receiver: Instance; readonly value: Value }
  /** One for each type that the receiver may have. */
  | { readonly is: "several"; readonly options: readonly Meaning[] };

export interface Declared {
  readonly is: "declared";
  /** Overloads, or the assignments that can reach the use. */
  readonly declarations: readonly Declaration[];
  /** Others that it may mean after all. */
  readonly rivals?: readonly Declaration[];
  /** For a member: what it was looked for on, and the bindings of the type that has it. */
  readonly receiver?: Instance;
  readonly bindings?: Bindings;
}

export const NOT_KNOWN: Meaning = { is: "value", value: UNKNOWN };

export function foreign(name: string, args: readonly Value[] = []): Foreign {
  return { is: "foreign", name, args };
}

export function builtin(name: string, args: readonly Value[] = []): Foreign {
  return { is: "foreign", name, args, typed: "builtin" };
}

export function listOf(element: Value): Foreign {
  return builtin("List", [element]);
}

/** A query of a model's table. It has the methods of the model's class too. */
export const RELATION = "Relation";

export function instanceOf(type: Scope): Instance {
  return { is: "instance", type, args: [] };
}

const MOST_OPTIONS = 24;

export function unionOf(values: readonly Value[], isAll = false): Value {
  const options: Value[] = [];
  for (
    const value of values.flatMap((each) =>
      each.is === "union" && !!each.isAll === isAll ? each.options : each
    )
  ) {
    if (value.is === "nothing") continue;
    const twin = options.findIndex((other) => isAlike(other, value));
    // An empty list says less than the filled one that later takes its place.
    if (twin < 0) options.push(value);
    else if (isVague(options[twin])) options[twin] = value;
  }
  if (options.length > MOST_OPTIONS) return UNKNOWN;
  return options.length > 1 ? { is: "union", options, isAll } : options[0] ?? NOTHING;
}

function isVague(value: Value): boolean {
  return "args" in value && value.args.every((each) => each === UNKNOWN);
}

function isAlike(a: Value, b: Value): boolean {
  if (a.is === "instance" && b.is === "instance") return a.type === b.type && !a.isType === !b.isType;
  if (a.is === "foreign" && b.is === "foreign") {
    return a.name === b.name && !a.typed === !b.typed &&
      (isVague(a) || isVague(b) || a.args.every((each, i) => b.args[i] && isAlike(each, b.args[i])));
  }
  return a === b;
}

/** Applies `change` to each option of a union. */
export function mapOptions(value: Value, change: (option: Value) => Value): Value {
  return value.is === "union" ? unionOf(value.options.map(change), value.isAll) : change(value);
}

/** Whether something of the repository's, or something unknown, could come out of it. */
export function mayHoldOurs(value: Value): boolean {
  switch (value.is) {
    case "foreign":
      return value.args.some(mayHoldOurs) || (value.owner !== undefined && mayHoldOurs(value.owner));
    case "union":
      return value.options.some(mayHoldOurs);
    case "tuple":
      return value.items.some(mayHoldOurs);
    default:
      return value.is !== "nothing" && value.is !== "module";
  }
}
