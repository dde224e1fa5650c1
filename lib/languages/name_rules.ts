import type { Definition, Import } from "../model/tags.ts";
import type { Expander } from "./marker.ts";

/** What the resolver must know of a language beyond its queries in `queries/names/`. */
export interface NameRules {
  readonly queries: readonly string[];
  /** Whether every variable has one type, and is in view only after its declaration. */
  readonly isStatic?: boolean;
  /** Whether a name may have readings that the rules cannot tell apart, so that what they do not find may be there. */
  readonly isIncomplete?: boolean;
  /** Whether a type's members are in view inside it with no receiver. */
  readonly hasImplicitSelf?: boolean;
  /** Whether a field and a method may share a name. */
  readonly keepsMethodsApart?: boolean;
  /** Whether methods of one name differ by their parameters, also from those that are inherited. */
  readonly hasOverloads?: boolean;
  /** Whether a type implements an interface by having its methods: "always", or "maybe" beside declaring it. */
  readonly implementsByShape?: "always" | "maybe";
  /** Whether a constructor is called by its own name, as in `super().__init__()`, and never as `super(…)`. */
  readonly callsConstructorByName?: boolean;

  /** The words for the receiver, for its type and for its base. */
  readonly self: readonly string[];
  readonly selfType?: readonly string[];
  readonly base?: readonly string[];
  /** The methods that operators call. */
  readonly protocols?: Readonly<Partial<Record<Protocol, string>>>;
  readonly modules: ModuleRules;
  readonly library: Library;

  /** Blanks out more than `Language.prepare` does. */
  prepare?(text: string): string;
  /** What a query cannot say. Each gets the nodes that are captured as `@expand.KEY`. */
  readonly expanders?: Readonly<Record<string, Expander>>;
  /** The files whose fixtures a test in this file can take, nearest first. */
  fixtureFilesOf?(path: string): readonly string[];
  /** Whether other files of its package may have the same definition, each for another build. */
  hasVariants?(definition: Definition, parent?: Definition): boolean;
  /** What tells a function from its overloads, as callers write it. Without this, they are one function. */
  selectorOf?(definition: Definition): string;
  /** What the other languages of its family may call a member, and the reverse. */
  synonymsOf?(name: string): readonly string[];
  /** The class in which those languages see a file's top-level names. */
  classOfFile?(path: string): string;
}

/** `call` is for a call of an object, and `apply` for one of its type. */
export type Protocol = "call" | "apply" | "construct" | "index" | "enter" | "iterate" | "next" | "deref";

export interface ModuleRules {
  /** Between a module and one inside it, where a path can lead from one to the other. */
  readonly separator?: string;
  /** Where a path can start at any top module with no import, the names that one may have. */
  readonly topModules?: RegExp;
  /** Whether a module is a package of many files, and never one file. */
  readonly arePackages?: boolean;
  /** Whether exports are statements, which may rename, hide the rest, or give one value as the whole. */
  readonly exportsByStatement?: boolean;
  /** Whether a module is an item in another: a path may start there, it sees what that imports, a macro may add to it. */
  readonly areItems?: boolean;
  /** The specifiers whose names every file sees with no import. */
  readonly opened?: readonly string[];
  /** Where any file may add to any namespace: whether other files may rely on this one's types without importing it. */
  sharesTypes?(path: string): boolean;
  /** `packageName` is what the imported files declare. */
  bindingsOf(imported: Import, packageName: () => string | undefined): ImportBinding[];
}

export interface ImportBinding {
  /** The name that it brings in; "*" for all that the path holds. */
  readonly local: string;
  /** A module's specifier, then the members to take. */
  readonly path: readonly string[];
}

/** Each name of an import, below `root`. */
export function namedBindings({ names }: Import, root: readonly string[]): ImportBinding[] {
  return names.map(({ name, alias }) => ({
    local: alias ?? name,
    path: name === "*" ? root : [...root, name],
  }));
}

/** What the standard library does with the values that it is given, by name. */
export interface Library {
  /** Types and values that say nothing, such as `any`. */
  readonly unknown: Pick<Words, "has">;
  /** `null` and its like. */
  readonly nothing: Words;
  /** The language's own names, which need no import. Any other that is not found may be the repository's. */
  readonly prelude: Words;
  /** The `method/argument count` that a type has itself. Of any other type, all of `prelude` is assumed. */
  readonly ownMethods?: ReadonlyMap<string, RegExp>;
  /** Generic types that have the members of their first argument. */
  readonly transparent: Words;
  readonly unions: Words;
  readonly tuples: Words;
  readonly futures: Words;
  /** Generic types of a key and a value. */
  readonly maps: Words;
  /** Generic types that hold the first of several arguments. Any type of one argument holds that. */
  readonly sequences: Words;
  /** What a loop over a map takes, if not its entries. */
  readonly loopsOver?: "keys" | "values";
  /** The functions that make a library's own object, where no `new` says so. */
  readonly constructors?: RegExp;
  /** What a collection's property or method gives, or a function gives of its first argument. */
  readonly properties: Effects;
  readonly methods: Effects;
  readonly functions: Effects;
  /** A global whose type any file may add to. */
  readonly globalObject?: { readonly name: string; readonly type: string };
  /** Generic types whose members are reached through them by an operator. */
  readonly pointers: Words;
  /** What every object has: what each gives, and those that run a callback with it as the argument, or the receiver. */
  readonly universals: Effects;
  readonly passing: Words;
  readonly entering: Words;
  /** The bases that make a type a table, and what the methods of such a type, and of a query of it, give. */
  readonly models: Words;
  readonly queries: Effects;
}

/**
 * `mapped` is a collection of what the callback returns, and `result` is that alone. `visits` only passes elements to
 * a callback. `plain` gives a string, a number or the like. `pointer` leads to an element, `type` is an object's own,
 * and `instance` one of a type's.
 */
export type Effect =
  | "same"
  | "element"
  | "values"
  | "entries"
  | "numbered"
  | "list"
  | "mapped"
  | "result"
  | "visits"
  | "plain"
  | "pointer"
  | "first"
  | "second"
  | "type"
  | "instance";

type Words = ReadonlySet<string>;
type Effects = ReadonlyMap<string, Effect>;
type Written<T> = T extends ReadonlyMap<string, RegExp> ? T
  : T extends Effects ? Partial<Record<Effect, string>>
  : T extends Pick<Words, "has"> ? string
  : T;

/** Takes each list as words with spaces between them. */
export function defineLibrary(written: { [Key in keyof Library]?: Written<Library[Key]> }): Library {
  const words = (list = "") => new Set(list.match(/\S+/g));
  const effects = (lists: Partial<Record<Effect, string>> = {}) =>
    new Map(
      Object.entries(lists).flatMap(([effect, list]) =>
        [...words(list)].map((name) => [name, effect as Effect])
      ),
    );
  return {
    ...written,
    unknown: words(written.unknown),
    nothing: words(written.nothing),
    prelude: words(written.prelude),
    transparent: words(written.transparent),
    unions: words(written.unions),
    tuples: words(written.tuples),
    futures: words(written.futures),
    maps: words(written.maps),
    sequences: words(written.sequences),
    properties: effects(written.properties),
    methods: effects(written.methods),
    functions: effects(written.functions),
    pointers: words(written.pointers),
    universals: effects(written.universals),
    passing: words(written.passing),
    entering: words(written.entering),
    models: words(written.models),
    queries: effects(written.queries),
  };
}
