import type { Import } from "../model/tags.ts";

/** What the resolver must know of a language beyond its queries in `queries/names/`. */
export interface NameRules {
  readonly queries: readonly string[];
  /** Blanks out more than `Language.prepare` does. */
  prepare?(text: string): string;
  /** Whether every variable has one type, and is in view only after its declaration. */
  readonly isStatic?: boolean;
  /** Whether the rules cover only part of the language, so that what they do not find may still be there. */
  readonly isIncomplete?: boolean;
  /** The words for the receiver, for its type and for its base. */
  readonly self: readonly string[];
  readonly selfType?: readonly string[];
  readonly base?: readonly string[];
  /** Whether a type's members are in view inside it with no receiver. */
  readonly hasImplicitSelf?: boolean;
  /** Whether a field and a method may share a name. */
  readonly keepsMethodsApart?: boolean;
  /** Whether the methods of a type and those of its instances may share a name. */
  readonly keepsTypeMethodsApart?: boolean;
  /** The bare names that are calls, unless they are variables. */
  readonly bareCalls?: RegExp;
  /** Whether methods of one name differ by their parameters, also from those that are inherited. */
  readonly hasOverloads?: boolean;
  /** Whether a type implements an interface by having its methods: "always", or "maybe" beside declaring it. */
  readonly implementsByShape?: "always" | "maybe";
  /** Whether `a, ok := b` gives `a` the whole of `b`. */
  readonly hasCommaOk?: boolean;
  /** Whether a string can stand for a type. */
  readonly quotesTypes?: boolean;
  /** Whether types are written as expressions are: `list[int]` applies one, and `Cart()` makes an instance. */
  readonly typesAreExpressions?: boolean;
  /** Whether a function is generic by naming a type variable that is declared outside it. */
  readonly hasFreeTypeVariables?: boolean;
  /** Whether a class's body sees the members above, though its methods do not. */
  readonly runsClassBodies?: boolean;
  /** Whether an interface can be implemented for any type, even a library's. */
  readonly hasTraits?: boolean;
  /** Whether files of one package may define the same name, each for another build. */
  readonly hasBuildVariants?: boolean;
  /** Whether a macro may define a function that no file is seen to declare. */
  readonly hasMacros?: boolean;
  /** The methods by which a function is called, as in `f.call(…)`. */
  readonly invokers?: readonly string[];
  /** Whether a constructor is called by its own name, as in `super().__init__()`, and never as `super(…)`. */
  readonly callsConstructorByName?: boolean;
  /** A global whose type any file may add to. */
  readonly globalObject?: { readonly name: string; readonly type: string };
  /** The methods that operators call. */
  readonly protocols?: Readonly<Partial<Record<Protocol, string>>>;
  readonly modules: ModuleRules;
  readonly library: Library;
  /** The files whose fixtures a test in this file can take, nearest first. */
  fixtureFilesOf?(path: string): readonly string[];
}

export type Protocol = "call" | "construct" | "index" | "enter" | "iterate" | "next" | "deref";

export interface ModuleRules {
  /** Between a module and one inside it, where a path can lead from one to the other. */
  readonly separator?: string;
  /** Where a path can start at any top module with no import, the names that one may have. */
  readonly topModules?: RegExp;
  /** Whether a module is a package of many files, and never one file. */
  readonly arePackages?: boolean;
  /** Whether `export *` leaves out what is not marked as exported. */
  readonly hidesUnexported?: boolean;
  /** Whether a module can export one value as its whole, and exports are statements that may rename. */
  readonly hasDefaultExport?: boolean;
  /** Whether an import's path may start at a type or a module that the file itself declares. */
  readonly hasLocalPaths?: boolean;
  /** Whether a module and a function may share a name. */
  readonly keepsModulesApart?: boolean;
  /** Whether a module inside another sees what that has imported. */
  readonly sharesImports?: boolean;
  /** `packageName` is what the imported files declare. */
  bindingsOf(imported: Import, packageName: string | undefined): ImportBinding[];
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
  /** Generic types that have the members of their first argument. */
  readonly transparent: Words;
  readonly unions: Words;
  readonly tuples: Words;
  readonly futures: Words;
  /** Generic types of a key and a value. */
  readonly maps: Words;
  /** Generic types that hold the first of several arguments. Any type of one argument holds that. */
  readonly sequences: Words;
  /** Whether a loop over a map takes its keys, and not its entries. */
  readonly loopsOverKeys?: boolean;
  /** The functions that make a library's own object, where no `new` says so. */
  readonly constructors?: RegExp;
  /** What a collection's property or method gives, or a function gives of its first argument. */
  readonly properties: Effects;
  readonly methods: Effects;
  readonly functions: Effects;
}

/**
 * `mapped` is a collection of what the callback returns, and `result` is that alone. `visits` only passes elements to
 * a callback. `plain` gives a string, a number or the like.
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
  | "plain";

type Words = ReadonlySet<string>;
type Effects = ReadonlyMap<string, Effect>;
type Written<T> = T extends Effects ? Partial<Record<Effect, string>>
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
  };
}
