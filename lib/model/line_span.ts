/** Counted from 1, with both ends included. */
export interface LineSpan {
  readonly start: number;
  readonly end: number;
}

/** Reads `42` or `42-50`, and the usual variants such as `L42-L50` and `42:50`. */
export function parseLineSpan(text: string): LineSpan | undefined {
  const match = /^\s*L?(\d{1,9})\s*(?:(?:[-–:]|\.\.)\s*L?(\d{1,9})\s*)?$/i.exec(text);
  if (!match) return undefined;
  const [start, end] = [Number(match[1]), Number(match[2] ?? match[1])];
  return start >= 1 && end >= start ? { start, end } : undefined;
}

/** Reads a place as answers and compilers cite it: `a.py:42`, `a.py:42-50`, `a.py:42:7` or `a.py#L42`. */
export function splitCitation(written: string): { path: string; lines: string } | undefined {
  const match = /\.\w{1,20}(?::|#(?=L))(L?\d{1,9}(?:-L?\d{1,9})?)(?::\d{1,9})?$/.exec(written);
  if (!match || written.includes("://")) return undefined;
  return { path: written.slice(0, match.index + match[0].search(/[:#]/)), lines: match[1] };
}

export function showLineSpan({ start, end }: LineSpan): string {
  return start === end ? `${start}` : `${start}-${end}`;
}
