import { blankRanges } from "../../languages/syntax.ts";
import { countOf } from "../../base/text.ts";

/** Far above real code, even with the unmatched brackets of its strings and comments counted. */
export const MAX_NESTING = 5000;
const KEPT_NESTING = 50;

const DEPTH_CHANGE = new Int8Array(128);
for (const bracket of "([{") DEPTH_CHANGE[bracket.charCodeAt(0)] = 1;
for (const bracket of ")]}") DEPTH_CHANGE[bracket.charCodeAt(0)] = -1;

/**
 * Blanks out the inside of absurdly deep brackets, on which grammars take minutes or run out of stack.
 * Undefined when there are none.
 */
export function flattenDeepNesting(text: string): string | undefined {
  if (countOf("(", text) + countOf("[", text) + countOf("{", text) <= MAX_NESTING) return undefined;
  const ranges: [number, number][] = [];
  let depth = 0;
  let start = 0;
  let isTooDeep = false;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 127 || DEPTH_CHANGE[code] === 0) continue;
    if (DEPTH_CHANGE[code] > 0) {
      if (++depth === KEPT_NESTING) start = at + 1;
      if (depth > MAX_NESTING) isTooDeep = true;
    } else if (depth > 0 && depth-- === KEPT_NESTING && isTooDeep) {
      ranges.push([start, at]);
      isTooDeep = false;
    }
  }
  if (isTooDeep) ranges.push([start, text.length]);
  return ranges.length === 0 ? undefined : blankRanges(text, ranges);
}
