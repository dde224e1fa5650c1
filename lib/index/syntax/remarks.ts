import type { Remark } from "../parsed_file.ts";

/** Not as a part of a path or a longer name, as in `/PREFIX/XXX` and `context.TODO()`. */
const MARKER =
  /(?<![^/]\/|\w[.-])\b(TODO|FIXME|HACK|XXX|BUG|WARNING|CAUTION|WORKAROUND|[Ww]orkaround|DO NOT|DON'T)\b/g;
const COMMENT_OPENER = /(^|\s)(\/\/|\/\*|#|--|<!--)|^\s*\*|^\s*[A-Za-z]/;
const LONGEST_TEXT = 160;
const MOST_REMARKS = 500;

/** The marked lines within the comments of a file. `prose` is as in `FileTags`. */
export function findRemarks(text: string, prose: readonly number[]): Remark[] {
  const remarks: Remark[] = [];
  let range = 0;
  let line = 1;
  let lineStart = 0;
  for (const { index, 1: marker } of text.matchAll(MARKER)) {
    while (range < prose.length && prose[range + 1] <= index) range += 2;
    if (range >= prose.length || remarks.length >= MOST_REMARKS) break;
    if (prose[range] > index) continue;
    let lineEnd = text.indexOf("\n", lineStart);
    while (lineEnd >= 0 && lineEnd < index) {
      line++;
      lineStart = lineEnd + 1;
      lineEnd = text.indexOf("\n", lineStart);
    }
    const start = Math.max(lineStart, prose[range], index - LONGEST_TEXT / 2);
    const startsInsideString = prose[range] > lineStart &&
      /["'`]/.test(text.slice(prose[range] - 1, start + 1));
    const written = text.slice(start, Math.min(lineEnd < 0 ? text.length : lineEnd, start + LONGEST_TEXT));
    if (startsInsideString || !COMMENT_OPENER.test(written) || remarks.at(-1)?.line === line) continue;
    const words = written.replace(/^[\s/*#!-]+/, "").replace(/\*\/\s*$/, "").trim();
    remarks.push({ line, tag: marker.toUpperCase(), text: words });
  }
  return remarks;
}
