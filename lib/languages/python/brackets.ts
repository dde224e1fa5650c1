import { blankRanges } from "../syntax.ts";

const TOKEN =
  /#.*|("""|''')(?:[^]*?(?<!\\)(?:\\\\)*\1|[^]*)|"[^"\\\n]*(?:\\[^][^"\\\n]*)*"?|'[^'\\\n]*(?:\\[^][^'\\\n]*)*'?|[()[\]{}]|\n[ \t]*(?:async def|def|class) /g;

/**
 * Blanks out each line that has an unmatched bracket. Inside brackets the grammar ignores line breaks, so
 * one half-written call would take every later definition with it.
 */
export function withoutUnmatchedBrackets(text: string): string {
  const unmatched: number[] = [];
  const open: number[] = [];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if ("([{".includes(token[0])) open.push(index);
    else if (")]}".includes(token[0]) && open.pop() === undefined) unmatched.push(index);
    // No definition can stand inside brackets, so those still open are never closed.
    else if (token[0] === "\n") { for (const offset of open.splice(0)) unmatched.push(offset); }
  }

  const lines: [number, number][] = [];
  for (const offset of unmatched.sort((a, b) => a - b)) {
    if (offset < (lines.at(-1)?.[1] ?? 0)) continue;
    const end = text.indexOf("\n", offset);
    lines.push([text.lastIndexOf("\n", offset) + 1, end < 0 ? text.length : end]);
  }
  return blankRanges(text, lines);
}
