import type { CapturedSpan, Captures } from "./captures.ts";

/** The comments and strings, less the `@code` inside them, as sorted and disjoint `start, end` pairs. */
export function proseOf({ spans }: Captures): number[] {
  const pairs: number[] = [];
  const open: CapturedSpan[] = [];
  let reached = 0;

  function advanceTo(offset: number) {
    if (offset <= reached) return;
    if (open.length > 0 && open[open.length - 1].role !== "code") {
      if (pairs.at(-1) === reached) pairs[pairs.length - 1] = offset;
      else pairs.push(reached, offset);
    }
    reached = offset;
  }

  function closeUpTo(offset: number) {
    while (open.length > 0 && open[open.length - 1].end <= offset) {
      advanceTo(open[open.length - 1].end);
      open.pop();
    }
  }

  for (const span of spans) {
    if (span.role !== "comment" && span.role !== "prose" && span.role !== "code") continue;
    closeUpTo(span.start);
    advanceTo(span.start);
    open.push(span);
  }
  closeUpTo(Infinity);
  return pairs;
}

/** A string in triple quotes that opens its line is a docstring. Comments with only blanks between are one. */
export function commentsOf({ spans }: Captures, text: string): number[] {
  const pairs: number[] = [];
  for (const { role, start, end } of spans) {
    const isDocstring = role === "prose" && /^r?("""|''')/.test(text.slice(start, start + 4)) &&
      text.slice(text.lastIndexOf("\n", start) + 1, start).trim() === "";
    const last = pairs.at(-1);
    if ((role !== "comment" && !isDocstring) || start < (last ?? 0)) continue;
    if (last !== undefined && text.slice(last, start).trimStart() === "") pairs[pairs.length - 1] = end;
    else pairs.push(start, end);
  }
  return pairs;
}
