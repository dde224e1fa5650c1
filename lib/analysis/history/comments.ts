/** The comments that explain some lines. */
import { addTo } from "../../base/collections.ts";
import { oneLine } from "../../base/wording.ts";
import { namesIn, splitName } from "../../base/words.ts";
import type { LineSpan } from "../../model/line_span.ts";
import type { Definition, DefinitionKind } from "../../model/tags.ts";

export interface ExplainingComment {
  readonly line: number;
  readonly text: string;
  /** The field or constant that it stands on, when the lines only use that. */
  readonly on?: string;
}

const LINE_COMMENT = /^\s*(?:\/\/[/!]?|#[#:]*(?=\s|$)|--+(?=\s|$))/;
/** Decorators, attributes and directives stand between a comment and its code. */
const ANNOTATION = /^\s*(?:@\w|#!?\[|\[[A-Z].*\]\s*$|\/\/go:)/;
const DOCSTRING = /^\s*[rRuU]?("""|''')/;
const NO_EXPLANATION =
  /^(?:copyright|spdx-|licensed |\(c\)|eslint-|@ts-|deno-lint-|pylint:|noqa|-\*-|frozen_string)/i;
const LONGEST_COMMENT = 600;
/** Longer code uses too many names for one of them to explain it. */
const MOST_LINES_OF_A_USE = 20;
const USED_NAMES_CITED = 2;
const VALUE_KINDS: readonly DefinitionKind[] = ["field", "constant", "variable"];

/** The comment on the lines themselves, then those on the file's fields and constants that they use most. */
export function commentsOn(
  text: string,
  definitions: readonly Definition[],
  range: LineSpan,
): ExplainingComment[] {
  const lines = text.split("\n");
  const defined = definitions.find(({ startLine, line }) => startLine <= range.start && range.start <= line);
  const own = commentAbove(lines, defined?.line ?? firstCodeLine(lines, range)) ??
    (defined && docstringOf(lines, defined));
  if (range.end - range.start >= MOST_LINES_OF_A_USE) return own ? [own] : [];

  const uses = new Map<string, number>(), byName = Map.groupBy(definitions, ({ name }) => name);
  for (
    const name of namesIn(
      lines.slice(range.start - 1, range.end).filter((line) => !LINE_COMMENT.test(line)).join("\n"),
    )
  ) {
    addTo(uses, name);
  }
  const used = [...uses].sort((a, b) => b[1] - a[1]).flatMap(([name]) => {
    const [{ kind, line } = { kind: undefined, line: 0 }, twin] = byName.get(name) ?? [];
    // A plain word, such as `core`, is as likely to be a local variable.
    const isCompound = splitName(name).length > 1 || name === name.toUpperCase();
    if (!kind || twin || !VALUE_KINDS.includes(kind) || !isCompound) return [];
    const comment = line < range.start || line > range.end ? commentAbove(lines, line) : undefined;
    return comment ? [{ ...comment, on: name }] : [];
  });
  return [...own ? [own] : [], ...used.slice(0, USED_NAMES_CITED)];
}

function firstCodeLine(lines: readonly string[], { start, end }: LineSpan): number {
  let line = start;
  while (
    line <= end &&
    (LINE_COMMENT.test(lines[line - 1] ?? "") || /^\s*(?:\/\*|\*(?:\s|\/|$))/.test(lines[line - 1] ?? ""))
  ) line++;
  return line;
}

function commentAbove(lines: readonly string[], line: number): ExplainingComment | undefined {
  let end = Math.min(line - 1, lines.length);
  while (end > 0 && ANNOTATION.test(lines[end - 1])) end--;
  let start = end;
  if (/\*\/\s*$/.test(lines[end - 1] ?? "")) {
    start = lines.findLastIndex((text, at) => at < end && text.includes("/*"));
    // After code, it explains that code.
    if (!/^\s*\/\*/.test(lines[start] ?? "")) return undefined;
  } else while (start > 0 && LINE_COMMENT.test(lines[start - 1])) start--;
  const words = lines.slice(start, end).map((text) =>
    text.replace(/\*+\/\s*$/, "").replace(/^\s*(?:\/\*+!?|\*)/, "").replace(LINE_COMMENT, "")
  );
  return quoted(start + 1, words.join(" "));
}

function docstringOf(lines: readonly string[], { line, endLine }: Definition): ExplainingComment | undefined {
  const body = lines.findIndex((text, at) => at >= line - 1 && at < endLine && /:\s*(?:#.*)?$/.test(text)) +
    1;
  const quotes = body > 0 && DOCSTRING.exec(lines[body] ?? "")?.[1];
  return quotes ? quoted(body + 1, lines.slice(body, endLine).join(" ").split(quotes)[1]) : undefined;
}

function quoted(line: number, words: string): ExplainingComment | undefined {
  const text = oneLine(words.replace(/\s+/g, " ").trim(), LONGEST_COMMENT);
  return /\p{L}/u.test(text) && !NO_EXPLANATION.test(text) ? { line, text } : undefined;
}
