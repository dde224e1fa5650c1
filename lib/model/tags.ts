/** What one parse finds in one file. It depends on the file's content and language, never on its path. */

export const DEFINITION_KINDS = [
  "function",
  "method",
  "class",
  "interface",
  "struct",
  "enum",
  "trait",
  "type",
  "module",
  /** A block that adds members to a type defined elsewhere: Rust's `impl`, Swift's `extension`. */
  "extension",
  "constant",
  "variable",
  "field",
  "macro",
  /** A test named by a string, such as `it("adds")`. A test that is a function stays a function. */
  "test",
  "heading",
  /** A whole Vue or Svelte file, which is its own default export. It is the first of the file's definitions. */
  "component",
  /** A whole template, which goes by its file's name. */
  "template",
  /** A function that is written into a route's declaration. It is named by the verb and the path beside it. */
  "handler",
] as const;

export type DefinitionKind = (typeof DEFINITION_KINDS)[number];

const TYPE_KINDS: ReadonlySet<DefinitionKind> = new Set([
  "class",
  "interface",
  "struct",
  "enum",
  "trait",
  "type",
]);

export function isTypeKind(kind: DefinitionKind): boolean {
  return TYPE_KINDS.has(kind);
}

export function isCallableKind(kind: DefinitionKind): boolean {
  return kind === "function" || kind === "method" || kind === "handler";
}

/** Lines count from 1, and ranges include both ends. */
export interface Definition {
  readonly name: string;
  readonly kind: DefinitionKind;
  /** The index of the enclosing definition in the same list, always a lower one; -1 at the top level. */
  readonly parent: number;
  /** The type of a method written outside it: Go's receiver, `Shape` in C++'s `Shape::area`. Else "". */
  readonly receiver: string;
  /** The line of the name. */
  readonly line: number;
  /** The first line, counting decorators and the doc comment. */
  readonly startLine: number;
  readonly endLine: number;
  /** Whole, on one line, without the body. */
  readonly signature: string;
  /** The first line of the doc comment, without comment marks; "" when there is none. */
  readonly doc: string;
  /** False when the language or its conventions keep the name from other modules. */
  readonly exported: boolean;
  /** True for a C prototype or an overload signature, whose body is elsewhere. */
  readonly declarationOnly: boolean;
  /** True for C's enumerator, whose name is in view beside its enum. The index keeps only what follows from it. */
  readonly isUnscoped?: boolean;
}

export interface ImportedName {
  /** The name in the imported module; "*" for all of them. */
  readonly name: string;
  /** The local name, where it differs. */
  readonly alias?: string;
}

export interface Import {
  /** The module as written, without quotes: `./a`, `..pkg.mod`, `crate::a::b`, `sys/types.h`. */
  readonly specifier: string;
  /** Empty when the module is taken as a whole. */
  readonly names: readonly ImportedName[];
  readonly line: number;
  /** Whether those who import this file get these names through it. */
  readonly reexport: boolean;
  /** True when it vanishes at run time or runs late (`import type`, inside a function): no import cycle. */
  readonly deferred: boolean;
  /** A distinction that only the language's own resolver reads, such as "mod" or "system". */
  readonly form?: string;
}

/** A string that may name a template, or a definition by its dotted path. */
export interface QuotedName {
  readonly name: string;
  readonly line: number;
}

export interface FileTags {
  /** In order of position, parents before their children. */
  readonly definitions: readonly Definition[];
  readonly imports: readonly Import[];
  /** The packages or namespaces that the file declares. */
  readonly namespaces: readonly string[];
  /** Sorted, disjoint `start, end` pairs of UTF-16 offsets: comments and the literal parts of strings. */
  readonly prose: readonly number[];
  /** The comments and docstrings among those. */
  readonly comments?: readonly number[];
  /** Sorted offsets. The first name from each declares a parameter or a local variable. */
  readonly locals?: readonly number[];
  /** Why the tags are incomplete, when they are. A syntax error is no such reason. */
  readonly problem?: string;
}

/** `Outer.Inner.method`, leaving out modules and namespaces. */
export function qualifiedName(definitions: readonly Definition[], index: number): string {
  const { name, kind, parent, receiver } = definitions[index];
  if (kind === "handler") return name;
  if (receiver) return `${receiver}.${name}`;
  return parent >= 0 && definitions[parent].kind !== "module"
    ? `${qualifiedName(definitions, parent)}.${name}`
    : name;
}

/** A parse never sees the path, so the name is put in afterwards. */
export function wholeFileDefinition(kind: "component" | "template", lines: number): Definition {
  return {
    name: "default",
    kind,
    parent: -1,
    receiver: "",
    line: 1,
    startLine: 1,
    endLine: Math.max(1, lines),
    signature: "",
    doc: "",
    exported: true,
    declarationOnly: false,
  };
}

export function isTemplateLanguage(languageId: string | undefined): boolean {
  return !!languageId?.startsWith("template:");
}

export function isSchemaLanguage(languageId: string | undefined): boolean {
  return languageId === "sql" || languageId === "protobuf" || languageId === "graphql";
}

/** Markdown, schemas and templates are parsed too, but are no programs. */
export function isCodeLanguage(languageId: string | undefined): boolean {
  return languageId !== undefined && languageId !== "markdown" && !isSchemaLanguage(languageId) &&
    !isTemplateLanguage(languageId);
}

/** The family of a template that any language may render. */
export const ANY_FAMILY = "any";

export function canUseNamesOf(user: string | undefined, definer: string | undefined): boolean {
  return user === definer || user === ANY_FAMILY;
}
