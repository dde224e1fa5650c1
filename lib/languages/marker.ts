/** How a language says in code what its query for names cannot. */

import type { Node } from "web-tree-sitter";

export type Expander = (node: Node, marker: Marker) => void;

/** Nodes by the name of their capture. */
export type Parts = Readonly<Record<string, Node | readonly Node[] | null | undefined>>;
/** What `#set!` would set. What is false or undefined is not set. */
export type Properties = Readonly<Record<string, string | boolean | undefined>>;
export type Range = Pick<Node, "startIndex" | "endIndex">;

export interface Marker {
  /** The whole file. */
  readonly text: string;
  textOf(range: Range): string;
  /** Adds a match, as of a pattern with these captures. Its parts come before those of the query's own. */
  mark(parts: Parts, properties?: Properties): void;
  /** A node that the grammar lacks, captured as `kind`. */
  make(kind: string, range: Range, parts?: Parts, properties?: Properties): Node;
  /** A word that the grammar does not set apart. With `text`, one that is only implied there, and is no use. */
  word(range: Range, text?: string): Node;
  /** A node that only holds others, such as a call's arguments. */
  group(range: Range, children: readonly Node[]): Node;
}

export function between({ startIndex }: Range, { endIndex }: Range): Range {
  return { startIndex, endIndex };
}

export function startOf({ startIndex }: Range): Range {
  return { startIndex, endIndex: startIndex };
}

/** Its named children, without comments. */
export function codeIn(node: Node | null | undefined): Node[] {
  return node?.namedChildren.filter((child): child is Node => !child!.isExtra) ?? [];
}

export function childOfType(node: Node | null | undefined, ...types: string[]): Node | undefined {
  return node?.children.find((child) => types.includes(child!.type)) ?? undefined;
}
