/** One file's scopes, declarations and expressions, in a form that all languages share. */

import type { LineSpan } from "./line_span.ts";

export interface FileSyntax {
  readonly path: string;
  readonly root: Scope;
  /** What the file exports under another name than it has inside. */
  readonly exports: ReadonlyMap<string, readonly Declaration[]>;
  /** In order of position. */
  readonly uses: readonly Use[];
  /** In order of position, the outer first. */
  readonly calls: readonly Call[];
  /** In order of position. */
  readonly texts: readonly WrittenText[];
  readonly declarations: readonly Declaration[];
  /** The scopes that have members. */
  readonly types: readonly Scope[];
  /** The lines of each import statement. Its names are not among `uses`. */
  readonly imports: readonly LineSpan[];
  /** A question is mostly about one name, and this spares it the unpacking of the rest. */
  readonly byName: ReadonlyMap<string, Occurrences>;
}

export interface Occurrences {
  readonly uses?: readonly Use[];
  readonly declarations?: readonly Declaration[];
  readonly keys?: readonly Key[];
  /** The lines where it uses nothing, as a loop's label or a closing tag. */
  readonly labels?: readonly number[];
}

/** A keyword argument, an attribute of a tag, or a key in a literal of a named type. */
export interface Key {
  readonly name: string;
  readonly at: number;
  readonly line: number;
  readonly scope: Scope;
  /** The call or the literal. */
  readonly of: Expression;
  readonly isAttribute?: boolean;
}

export const SCOPE_KINDS = [
  "extension",
  "namespace",
  "class",
  "interface",
  /** An object literal. */
  "object",
  "alias",
  "function",
  "block",
] as const;

export interface Scope extends ScopeFlags {
  readonly kind: (typeof SCOPE_KINDS)[number];
  readonly file: FileSyntax;
  readonly parent?: Scope;
  readonly start: number;
  readonly end: number;
  readonly line: number;
  readonly endLine: number;
  declaration?: Declaration;
  /** What a bare name finds here. */
  names?: Map<string, Declaration[]>;
  /** What follows a dot. */
  members?: Map<string, Declaration[]>;
  typeParameters?: Declaration[];
  parameters?: Parameter[];
  supertypes?: Expression[];
  /** The mixins whose methods become those of the type itself. */
  typeMixins?: Expression[];
  /** Where its last supertype ends. Its members are in view only after that. */
  headEnd?: number;
  /** The type that an extension adds to. */
  receiver?: Expression;
  /** What a function is declared to return, or what an alias stands for. */
  type?: Expression;
  /** What a function's body returns. */
  results?: Expression[];
  /** Where a function or an object literal is written, which may give it a type. */
  context?: Context;
  /** The namespace that holds a type, where the type's own name spells that out. */
  path?: string;
  /** The extensions that are declared here, and so are in view only where this is. */
  extensions?: Map<string, Declaration[]>;
  opened?: Opened[];
  narrowings?: Narrowing[];
  /** A closure that follows the brackets of a call. */
  isTrailing?: boolean;
}

/** A pattern sets each by its key. */
export const SCOPE_FLAGS = {
  getter: "isGetter",
  /** A function whose result is passed to the parameters of its name. */
  fixture: "isFixture",
  /** A function with a `this` of its own. */
  self: "bindsSelf",
  /** A type that continues in other files. */
  partial: "isPartial",
  /** A type whose members other types take in. */
  mixin: "isMixin",
  /** An interface that can be implemented for any type, even a library's. */
  trait: "isTrait",
  /** A type whose own methods and those of its instances may share a name. */
  split: "splitsMethods",
  /** A method of such a type itself. */
  static: "isTypeMethod",
  /** A class whose body sees the members above, though its methods do not. */
  runs: "runsBody",
  /** A type whose members are in view beside it too, as a C enum's are. */
  unscoped: "isUnscoped",
  /** An extension whose members are found by scopes and imports, and are no part of the type. */
  lexical: "isLexical",
  /** A function that may be generic by a type variable from outside it. */
  generic: "mayBeGeneric",
  /** A closure whose callee may give it another receiver. */
  rebound: "isRebound",
  /** A function that may give one to the closure that it takes. */
  rebinds: "rebinds",
  /** A closure that is run on a receiver of which nothing is known. */
  detached: "isDetached",
} as const;

type ScopeFlags = { [Flag in (typeof SCOPE_FLAGS)[keyof typeof SCOPE_FLAGS]]?: boolean };

/** From an offset on, a scope sees the members of something else: all of them, or the one named. */
export interface Opened {
  readonly of: Expression;
  readonly name?: string;
  readonly from: number;
}

/** Between two offsets, a test has shown a name's value to be of a type. */
export interface Narrowing {
  readonly name: string;
  readonly type: Expression;
  readonly start: number;
  readonly end: number;
}

export type Context =
  | { readonly call: Call; readonly index: number }
  | { readonly declaration: Declaration }
  | { readonly castTo: Expression }
  | { readonly assignedTo: Expression }
  | { readonly itemOf: Context }
  | { readonly key: Key }
  | { readonly returnedBy: Scope };

export interface Parameter {
  /** The name by which an argument may be given to it. */
  readonly name?: string;
  /** The label that its argument must have; "_" for none. */
  readonly label?: string;
  readonly type?: Expression;
  readonly isOptional: boolean;
  /** Whether it has a default if the parameter that it overrides does. */
  readonly inheritsDefault?: boolean;
  readonly isRest: boolean;
}

export interface Declaration {
  readonly role: "variable" | "parameter" | "function" | "type" | "type parameter";
  readonly name: string;
  readonly line: number;
  /** The offset from which it is in view. */
  readonly from: number;
  /** The block that it is written in, and the scope that holds its name. */
  readonly block: Scope;
  readonly owner: Scope;
  type?: Expression;
  value?: Expression;
  /** Whether its body or its value is in another declaration. */
  readonly isPrototype?: boolean;
  /** Whether it can be no other name for a type, where types are values. */
  readonly isValue?: boolean;
  /** Whether its type holds only until it is assigned to. */
  readonly isLoose?: boolean;
}

interface Written {
  /** Written as `f.call(…)`, which is a call if `f` is a function. */
  isInvoked?: boolean;
  readonly name: string;
  readonly at: number;
  readonly line: number;
  readonly scope: Scope;
  /** Whether it stands where only a type or a module can. */
  isType?: boolean;
  /** A template may also name the members of its component, with no receiver. */
  readonly isInTemplate?: boolean;
  isCall?: boolean;
  /** Whether it is looked up as a call would be, and calls nothing. */
  isOnlyNamed?: boolean;
  /** Whether it is given a value there, or is added to. */
  isAssigned?: boolean;
  arguments?: readonly Expression[];
  typeArgumentCount?: number;
}

export interface Name extends Written {
  readonly kind: "name";
  /** The namespace that holds it, where the file itself settles that. */
  readonly path?: string;
  /** Whether it is a call with no brackets. */
  isBareCall?: boolean;
}

export interface Member extends Written {
  readonly kind: "member";
  readonly object: Expression;
}

export type Use = Name | Member;

export interface Call {
  readonly kind: "call";
  readonly callee: Expression;
  readonly arguments: readonly Expression[];
  readonly isNew: boolean;
  readonly isAnnotation: boolean;
  /** Whether a call of a value that may be a class makes an instance, with no `new`. */
  readonly mayMake?: boolean;
  /** The type that it gives by a convention, where the callee does not say. */
  readonly gives?: Expression;
  readonly scope: Scope;
  readonly start: number;
  readonly end: number;
}

/** A string with its interpolations, or a sum. */
export interface Text {
  readonly kind: "text";
  readonly parts: readonly (string | Expression)[];
}

export interface WrittenText extends Text, Pick<Written, "at" | "line" | "scope" | "isAssigned"> {
  /** The name that it is given to first, as in `f("x")`, `a["x"]` and `a.b = "x"`. */
  givenTo?: Use;
}

export type Literal =
  | Text
  | { readonly kind: "list"; readonly items: readonly Expression[] }
  /** A named argument, or an entry of a hash. */
  | { readonly kind: "pair"; readonly key: Expression; readonly value: Expression };

/** What is done to one value: a loop takes its `element`, or in Go its `entry`; `with` has `entered` it. */
export const OPERATORS = ["instance", "element", "entry", "awaited", "entered", "rest", "pointee"] as const;

/** Types are expressions too. */
export type Expression =
  | Use
  | Call
  | Scope
  | Literal
  | { readonly kind: (typeof OPERATORS)[number]; readonly of: Expression; readonly scope: Scope }
  /** `whole` is what a pattern that names a variant is matched against. */
  | {
    readonly kind: "item";
    readonly of: Expression;
    readonly whole: Expression;
    readonly index: number;
    /** Whether a value that is no tuple goes to the first name whole, as in `a, ok := b`. */
    readonly isPadded?: boolean;
    readonly scope: Scope;
  }
  | {
    readonly kind: "generic" | "index";
    /** What else an index may be: a type's arguments, or a step from a pointer. */
    readonly mayBe?: "applied" | "offset";
    readonly of: Expression;
    readonly items: readonly Expression[];
    readonly scope: Scope;
  }
  | { readonly kind: "tuple" | "either" | "both"; readonly items: readonly Expression[] }
  /** A value of a type that the language provides, such as a list of `items[0]`. */
  | { readonly kind: "builtin"; readonly name: string; readonly items: readonly Expression[] }
  | { readonly kind: "module"; readonly specifier: string; readonly scope: Scope }
  /** Whatever the caller passes to a parameter that has no type. */
  | { readonly kind: "argument"; readonly scope: Scope; readonly index: number; readonly name: string }
  /** The type that its place asks for, as before the dot of Swift's `.left`. */
  | { readonly kind: "expected"; readonly scope: Scope; context?: Context }
  | { readonly kind: "unknown" };

export function hasMembers({ kind }: Scope): boolean {
  return kind === "class" || kind === "interface" || kind === "object" || kind === "extension";
}

export function isUse(expression: Expression | undefined): expression is Use {
  return expression?.kind === "name" || expression?.kind === "member";
}

export function isScope(expression: Expression | undefined): expression is Scope {
  return expression !== undefined && "file" in expression;
}

/** The scope and those around it, innermost first. */
export function* outward(scope: Scope | undefined): Generator<Scope> {
  for (; scope; scope = scope.parent) yield scope;
}

/** The names of the namespaces down to a scope, with dots. */
export function namespaceOf({ kind, parent, declaration }: Scope): string {
  const outer = parent ? namespaceOf(parent) : "";
  return kind !== "namespace" || !declaration
    ? outer
    : outer
    ? `${outer}.${declaration.name}`
    : declaration.name;
}
