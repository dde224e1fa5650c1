import type { Node } from "web-tree-sitter";
import type { ImportResolver, ProjectView } from "../model/resolution.ts";
import type { DefinitionKind, FileTags, Import } from "../model/tags.ts";
import type { NameRules } from "./name_rules.ts";

/** Everything repolore knows about one language. docs/extending.md lists the captures of its query. */
export interface Language {
  readonly id: string;
  readonly name: string;
  /** Languages of one family can refer to each other's names. */
  readonly family: string;
  /** In lower case, with the dot. */
  readonly extensions: readonly string[];
  /** The programs that a script with no known extension may name in its `#!` line. */
  readonly interpreters?: readonly string[];
  /** The npm specifier of the grammar's `.wasm` file, or a function that reads the tags without one. */
  readonly grammar: string | ((text: string) => FileTags);
  /** Files in `queries/`, joined into one query. Of two patterns that take one name, the earlier wins. */
  readonly queries: readonly string[];
  readonly lexicon?: Lexicon;
  /** Whether each file is a component, which goes by the file's name. */
  readonly isComponent?: boolean;
  /** Without these, uses are bound by the lexical scan alone. */
  readonly names?: NameRules;
  /** The language's own names for test files. Test folders are not its concern. */
  isTestPath?(path: string): boolean;
  /** Whether the resolver needs this file's text. */
  isManifest?(path: string): boolean;
  createResolver(project: ProjectView): ImportResolver;

  /** Another language to parse this text as, where one extension serves two. */
  dialectOf?(text: string): Language | undefined;
  /** Blanks out what the grammar would trip on. Every offset and line break must stay in place. */
  prepare?(text: string): string;
  /** False where the parse errors of this text are the grammar's own, and harm nothing around them. */
  needsRepair?(text: string): boolean;
  /** What stands outside the parsed code: a component's template. */
  markupOf?(text: string): Markup;
  /** Settles what a query cannot say, such as visibility. Returns false to drop the definition. */
  refine?(draft: Draft, file: SourceFile): boolean;
  /** Reads an `@import` node. Without it, the import is the `@specifier` capture, taken whole. */
  readImports?(site: ImportSite, file: SourceFile): Import[];
}

export interface Markup {
  /** The ranges that use no names. */
  readonly prose: readonly [start: number, end: number][];
  /** The components that tags take with no import. */
  readonly imports: readonly Import[];
  /** Each name in its expressions, with the members that follow, in order. Its own variables are left out. */
  chains(): { readonly name: string; readonly at: number; readonly isCall: boolean }[][];
}

/** Where a language spells the use of a name otherwise than C does. Each pattern is sticky. */
export interface Lexicon {
  /** At a `$`: it is a mark before the name, and no part of it. */
  readonly sigil?: RegExp;
  /** After a name's letters: what else belongs to it, as the `?` of `empty?`. */
  readonly tail?: RegExp;
  /** At a name: it is a method called on what precedes it, as in `a:b()` and `[a b]`. */
  readonly message?: RegExp;
  /** At a name: it is a call, though no bracket follows. */
  readonly call?: RegExp;
}

/** One match of a query pattern. */
export interface Match {
  /** The node captured as `@definition.KIND` or `@import`. */
  readonly node: Node;
  capture(name: string): Node | undefined;
  /** The value of the pattern's `#set! key "value"`. */
  property(key: string): string | undefined;
}

/** A definition that its language may still change. */
export interface Draft {
  readonly match: Match;
  readonly body: Node | undefined;
  /** The doc comment and decorators above the definition. */
  readonly preamble: string;
  parent: Draft | undefined;
  /** The offset where it ends, which is past its node where the grammar keeps the body apart. */
  end: number;
  nameNode: Node;
  name: string;
  kind: DefinitionKind;
  receiver: string;
  signature: string;
  doc: string;
  exported: boolean;
  declarationOnly: boolean;
}

export interface ImportSite {
  readonly match: Match;
  /** The import as the captures and properties give it. */
  readonly plain: Import;
  /** The innermost definition around it. */
  readonly enclosing: Draft | undefined;
  readonly preamble: string;
}

export interface SourceFile {
  readonly text: string;
  /** The text of every `@export` capture: names that are exported away from their definition. */
  readonly exportedNames: ReadonlySet<string>;
  /** Whether code stands outside `text`, as in a component's template. */
  readonly hasMarkup: boolean;
  /** Whether any pattern captured this name. */
  hasCapture(name: string): boolean;
  textOf(node: Node): string;
  /** The text between two offsets on one line, without comments and decorators. */
  oneLine(start: number, end: number): string;
  /** The signature of a definition's node, had it ended at this offset. */
  signatureOf(node: Node, end: number): string;
}
