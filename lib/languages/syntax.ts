/** Small helpers for the hooks of every language. */

import type { Node } from "web-tree-sitter";
import type { ImportedName } from "../model/tags.ts";
import type { Draft, SourceFile } from "./language.ts";

export const ALL_NAMES: readonly ImportedName[] = [{ name: "*" }];

export function importedName(name: string, alias?: string): ImportedName {
  return alias === undefined || alias === name ? { name } : { name, alias };
}

export function namedChildrenOf(node: Node | null | undefined): Node[] {
  return node?.namedChildren.filter((child) => child !== null) ?? [];
}

export function unquote(literal: string): string {
  return /^(?:(["'`])[^]*\1|<[^]*>)$/.test(literal) ? literal.slice(1, -1) : literal;
}

export function isUpperCaseName(name: string): boolean {
  return /^_*[A-Z][A-Z\d_]+$/.test(name);
}

/** The part of the signature before the name: modifiers, keywords and, in some languages, the type. */
export function modifiersOf({ signature, name }: Draft): string {
  for (let at = signature.indexOf(name); at >= 0 && name !== ""; at = signature.indexOf(name, at + 1)) {
    if (!/\w/.test((signature[at - 1] ?? "") + (signature[at + name.length] ?? ""))) {
      return signature.slice(0, at);
    }
  }
  return signature;
}

/** Spaces in place of everything but the line breaks. */
export function blank(text: string): string {
  let blanked = "";
  for (let end; (end = text.indexOf("\n", blanked.length)) >= 0;) {
    blanked += `${" ".repeat(end - blanked.length)}\n`;
  }
  return blanked + " ".repeat(text.length - blanked.length);
}

/** Blanks out `[start, end]` ranges, which may overlap and come in any order. */
export function blankRanges(text: string, ranges: readonly (readonly [number, number])[]): string {
  let result = "";
  for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    if (end <= result.length) continue;
    result += text.slice(result.length, start);
    result += blank(text.slice(result.length, end));
  }
  return result + text.slice(result.length);
}

/** `c`, of `a.b.c`, `a::b::c` or `a\b\c`. */
export function lastSegment(qualified: string): string {
  return qualified.split(/[.:\\]/).at(-1)!;
}

/** Ends the signature of a test after the string that names it. */
export function signTest(draft: Draft, file: SourceFile): true {
  const runner = file.oneLine(draft.match.node.startIndex, draft.nameNode.startIndex);
  const isBracketed = runner.endsWith("(");
  draft.signature = file.oneLine(draft.match.node.startIndex, draft.nameNode.endIndex) +
    (isBracketed ? ")" : "");
  return true;
}

const BINDING_REACH = 120;

/** What `name = load("a")` and `name = load("a").member` import, in languages where a module is a value. */
export function boundNamesOf(call: Node, file: SourceFile): ImportedName[] {
  const before = file.text.slice(Math.max(0, call.startIndex - BINDING_REACH), call.startIndex);
  const local = /\b(\w+)\s*=\s*$/.exec(before)?.[1];
  const member = /^\)?\.(\w+)/.exec(file.text.slice(call.endIndex, call.endIndex + BINDING_REACH))?.[1];
  const name = member ?? local;
  return name === undefined ? [] : [importedName(name, local)];
}
