import type { Node } from "web-tree-sitter";
import type { SourceFile } from "../../languages/language.ts";
import { countLeading } from "../../base/collections.ts";
import { lineFinder } from "../../base/text.ts";
import type { CapturedSpan, Captures } from "./captures.ts";
import { foldLines, MAX_SIGNATURE_SOURCE } from "./signature.ts";

/** What stands directly above a definition. */
export interface Preamble {
  readonly start: number;
  readonly comments: readonly string[];
}

/** The text of a parsed file, read with the help of its captures rather than by walking its tree. */
export class SyntaxFile implements SourceFile {
  readonly exportedNames = new Set<string>();
  readonly #captures: Captures;
  readonly lineAt: (offset: number) => number;
  /** What a signature leaves out. */
  readonly #omitted: CapturedSpan[] = [];

  constructor(readonly text: string, captures: Captures, readonly hasMarkup: boolean) {
    this.#captures = captures;
    this.lineAt = lineFinder(text);
    for (const span of captures.spans) {
      if (span.role === "export") this.exportedNames.add(text.slice(span.start, span.end));
      else if (span.role === "comment" || span.role === "decorator" || span.role === "elided") {
        this.#omitted.push(span);
      }
    }
  }

  hasCapture(name: string): boolean {
    return this.#captures.namesSeen.has(name);
  }

  textOf(node: Node): string {
    return this.text.slice(node.startIndex, node.endIndex);
  }

  /** The last line that has text before `end`. Some nodes end with their line break. */
  lineEndingAt(end: number): number {
    while (end > 1 && this.text.charCodeAt(end - 1) <= 32) end--;
    return this.lineAt(end - 1);
  }

  oneLine(start: number, end: number): string {
    return foldLines(this.#codeBetween(start, end));
  }

  signatureOf(node: Node, end: number): string {
    let code = this.#codeBetween(node.startIndex, end);
    for (let wrapper = this.#wrapperOf(node); wrapper; wrapper = this.#wrapperOf(wrapper.node)) {
      // The bracket of a group, as in Go's `const (`, belongs to no one member.
      code = this.#codeBetween(wrapper.node.startIndex, wrapper.wordsEnd).replace(/\(\s*$/, " ") + code;
    }
    return foldLines(code);
  }

  /** Where a definition starts, counting the wrappers that open directly with it. */
  outerStartOf(node: Node): number {
    let start = node.startIndex;
    for (let wrapper = this.#wrapperOf(node); wrapper; wrapper = this.#wrapperOf(wrapper.node)) {
      if (wrapper.wordsEnd !== start) break;
      if (this.#codeBetween(wrapper.node.startIndex, start).trimEnd().endsWith("(")) break;
      start = wrapper.node.startIndex;
    }
    return start;
  }

  /** Goes up from `start` over decorators and whole-line comments, as far as the first blank line. */
  preambleOf(start: number): Preamble {
    const comments: string[] = [];
    for (let index = this.#countOmittedBefore(start) - 1; index >= 0; index--) {
      const span = this.#omitted[index];
      if (span.role === "elided" || span.end > start) break;
      if (this.text.slice(span.end, start).trimStart() !== "") break;
      const before = this.#omitted[index - 1];
      if (
        before?.role === "decorator" && this.lineEndingAt(before.end) === this.lineAt(span.start) &&
        span.role === "comment"
      ) {
        // A remark after a decorator, whose node may hold it.
        if (before.end > span.start) continue;
      } else if (span.role === "comment") {
        if (this.lineAt(start) - this.lineEndingAt(span.end) > 1 || !this.#opensLine(span.start)) break;
        comments.push(this.text.slice(span.start, span.end));
      }
      start = span.start;
    }
    return { start, comments: comments.reverse() };
  }

  #opensLine(offset: number): boolean {
    return this.text.slice(this.text.lastIndexOf("\n", offset) + 1, offset).trimStart() === "";
  }

  #wrapperOf(node: Node) {
    return this.#captures.wrappers.get(node.id);
  }

  #countOmittedBefore(offset: number): number {
    return countLeading(this.#omitted.length, (index) => this.#omitted[index].start < offset);
  }

  #codeBetween(start: number, end: number): string {
    let code = "";
    for (let index = this.#countOmittedBefore(start); index < this.#omitted.length; index++) {
      const span = this.#omitted[index];
      if (span.start >= end || code.length > MAX_SIGNATURE_SOURCE) {
        end = Math.min(end, span.start);
        break;
      }
      if (span.start < start) continue;
      code += this.text.slice(start, span.start);
      start = span.end;
      if (span.role === "elided") code += "{…}";
      else if (/[,;)\]]/.test(this.text[start] ?? "")) code = code.trimEnd();
      else if (!/\w/.test(code.at(-1) ?? "")) { while (this.text[start] === " ") start++; }
    }
    return code + this.text.slice(start, Math.min(end, start + MAX_SIGNATURE_SOURCE));
  }
}
