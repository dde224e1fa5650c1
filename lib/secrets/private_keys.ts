/** The lines of private keys, however the code around them quotes, indents or joins them. */
import { type Span, valueSpans } from "./spans.ts";

const BEGIN = /-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----/g;
const END = String.raw`-----END [A-Z ]*PRIVATE KEY`;
const BASE64 = "[A-Za-z0-9+/=]";
/** The header alone is in any code that parses keys, so a line of the key has to follow soon. */
const FIRST_LINE = new RegExp(`(?:(?!-----)[^]){0,200}?(?<value>${BASE64}{40,})`, "dy");
const NEXT_LINE = new RegExp(`(?:(?!-----)[^]){1,80}?(?<value>${BASE64}{40,})`, "dy");
const LAST_LINE = new RegExp(
  String.raw`(?<!${BASE64})(?<value>[A-Za-z0-9/]${BASE64}{2,75})(?=\W{0,80}(?:[\w.]{1,20}\(?["'])?${END})`,
  "dg",
);
/** As wide as PEM and OpenSSH wrap. */
const LONE_LINE = /^[ \t"'`#*]*(?<value>[A-Za-z0-9+/]{64}(?:[A-Za-z0-9+/]{6})?={0,2})[^\w\n]*$/dgm;

const SHORT_LINE =
  /\n[ \t"'`#*]*(?<value>(?:[A-Za-z0-9+/]{4})*[A-Za-z0-9+/]{2}[A-Za-z0-9+/=]{2})[^\w\n]*$/dmy;

export function findPrivateKeys(text: string): Span[] {
  if (!text.includes("PRIVATE KEY")) return [];
  const spans: Span[] = [];
  for (const { index, 0: header } of text.matchAll(BEGIN)) {
    let at = index + header.length;
    for (let line = FIRST_LINE;; line = NEXT_LINE) {
      line.lastIndex = at;
      const span = line.exec(text)?.indices?.groups?.value;
      if (!span) break;
      spans.push(span);
      at = span[1];
    }
    if (at > index + header.length) spans.push(...lastLines(text.slice(at, at + 250), at).slice(0, 1));
  }
  return spans;
}

/** A hunk can start inside a key, so a line that looks like one is taken for one. */
export function findKeyFragments(patch: string): Span[] {
  const lines = valueSpans(patch, LONE_LINE, ({ value }) => /[a-z]/.test(value) && /[G-Z]/.test(value));
  const isMixed = ([start, end]: Span) => /[A-Z\d=]/.test(patch.slice(start + 1, end));
  const endings = lines.flatMap(([, end]): Span[] => {
    SHORT_LINE.lastIndex = patch.indexOf("\n", end);
    const span = SHORT_LINE.exec(patch)?.indices?.groups?.value;
    return span ? [span] : [];
  });
  return [
    ...lines,
    ...[...endings, ...patch.includes("PRIVATE KEY") ? lastLines(patch, 0) : []].filter(isMixed),
  ];
}

function lastLines(text: string, offset: number): Span[] {
  return valueSpans(text, LAST_LINE).map(([start, end]) => [offset + start, offset + end]);
}
