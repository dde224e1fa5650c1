/** What `SqueezedText` leaves out although it has a meaning: the inside of strings, the ends of words, and nesting. */
import type { LineSpan } from "../model/line_span.ts";
import { digest } from "./fingerprint.ts";
import { type LayoutRules, layoutRulesOf } from "./layout_rules.ts";

/** Shared by the lines that a statement wraps over. */
interface Statement {
  /** Blocks around it in the file, and in its definition. Their width does not count. */
  readonly depth: number;
  readonly innerDepth: number;
  readonly isRecipe?: boolean;
}

const QUOTED = /^("""|'''|["'])([^]*)\1$/;
const WORD = /[\p{L}\p{N}_]+/gu;

export class Layout {
  /** By line, counting from 0. */
  readonly #tokens: string[][];
  readonly #statements: (Statement | undefined)[];

  constructor(written: string, path: string) {
    const text = written.replaceAll("\r\n", "\n"), lines = text.split("\n"), rules = layoutRulesOf(path);
    const { tokens, wrapped, comments } = scan(text, lines.length, rules);
    this.#tokens = tokens;
    this.#statements = statementsOf(lines, wrapped, comments, rules);
  }

  /** Equal for two spans of the same squeezed text when they mean the same. */
  hashOf({ start, end }: LineSpan): string {
    const parts: unknown[] = [];
    let first: Statement | undefined, last: Statement | undefined;
    for (let line = start - 1; line < Math.min(end, this.#tokens.length); line++) {
      const statement = this.#statements[line];
      if (statement && statement !== last) {
        parts.push([first ? statement.depth - first.depth : statement.innerDepth, statement.isRecipe]);
        first ??= statement;
        last = statement;
      }
      for (const token of this.#tokens[line]) parts.push(token);
    }
    return digest(JSON.stringify(parts), 8);
  }
}

/** Each line's tokens; the lines that continue a statement; and those that start with a comment. */
function scan(text: string, lines: number, rules: LayoutRules) {
  const tokens = Array.from({ length: lines }, (): string[] => []);
  const wrapped = new Set<number>(), comments = new Set<number>();
  const endOfLine = (from: number) => (text.indexOf("\n", from) + 1 || Infinity) - 1;
  let line = 0, lineStart = 0, lineEnd = endOfLine(0), brackets = 0;
  for (
    const { 0: token, index, groups: { string, block, comment, open, close } = {} } of text.matchAll(
      rules.tokens,
    )
  ) {
    while (lineEnd < index) {
      line++;
      if (brackets > 0 || text[lineEnd - 1] === "\\") wrapped.add(line);
      lineEnd = endOfLine(lineStart = lineEnd + 1);
    }
    if (open || close) {
      brackets = Math.max(0, brackets + (open ? 1 : -1));
      continue;
    }
    // Either kind of quote will do here: where the kind matters, the squeezed text has it.
    const content = block ? withoutMargin(block) : string?.replace(QUOTED, "$2") ?? token;
    const pieces = content.split("\n");
    pieces.forEach((piece, i) => {
      if (i > 0) wrapped.add(line + i);
      if (comment) tokens[line + i] = tokens[line + i].concat(piece.match(WORD) ?? []);
      else tokens[line + i].push(string || block ? `"${piece}` : piece);
    });
    if (!comment) continue;
    // Code that is joined to the end of a comment is no longer code.
    tokens[line + pieces.length - 1].push("\n");
    if (text.slice(lineStart, index).trim() === "") comments.add(line);
  }
  return { tokens, wrapped, comments };
}

/** The first line holds the opening quote, so the margin is that of the others. */
function withoutMargin(block: string): string {
  const [first, ...rest] = block.split("\n");
  const margin = rest.map((line) => line.search(/\S/)).filter((width) => width >= 0)
    .reduce((least, width) => Math.min(least, width), Infinity);
  return [first, ...rest.map((line) => line.slice(margin))].join("\n");
}

function statementsOf(
  lines: readonly string[],
  wrapped: ReadonlySet<number>,
  comments: ReadonlySet<number>,
  { hasLines, margin, header, hasRecipes }: LayoutRules,
): (Statement | undefined)[] {
  if (!hasLines && !margin) return [];
  const around: { width: number; isHeader: boolean }[] = [];
  let statement: Statement | undefined;
  return lines.map((line, i) => {
    if (line.trim() === "" || comments.has(i)) return undefined;
    if (wrapped.has(i)) return statement;
    const width = margin?.exec(line)?.[0].replaceAll("\t", " ".repeat(8)).length ?? 0;
    while (around.length > 0 && around.at(-1)!.width >= width) around.pop();
    const depth = around.length,
      innerDepth = depth - Math.max(0, around.findLastIndex((each) => each.isHeader));
    around.push({ width, isHeader: header?.test(line) ?? false });
    if (hasLines || depth !== statement?.depth) {
      statement = { depth, innerDepth, isRecipe: hasRecipes && line.startsWith("\t") };
    }
    return statement;
  });
}
