/** Shapes source text into a signature: one line, no body, no long initializer. */

import { clip } from "../../base/text.ts";

const MAX_SIGNATURE = 400;
/** More source than this cannot fold into a signature that is shown whole. */
export const MAX_SIGNATURE_SOURCE = 4000;
const MAX_VALUE = 60;
/** The right side of a type alias is the type itself, so it gets more room. */
const MAX_ALIASED_TYPE = 160;
const CLOSER_OF: Readonly<Record<string, string>> = { "(": ")", "[": "]", "{": "}" };

/** Joins lines as a formatter would have written them on one. */
export function foldLines(code: string): string {
  if (!code.includes("\n")) return squeeze(code);
  let folded = "";
  let previous = "";
  const open: string[] = [];
  for (const rawLine of code.split("\n")) {
    const line = squeeze(rawLine.endsWith("\\") ? rawLine.slice(0, -1) : rawLine);
    if (line === "") continue;
    if (/^[)\]>}]/.test(line) && /[,;]$/.test(previous)) folded = folded.slice(0, -1);
    folded += jointBetween(previous, line, open.at(-1) === "{") + line;
    for (const [bracket] of line.matchAll(/[()[\]{}]/g)) {
      if (bracket in CLOSER_OF) open.push(bracket);
      else open.pop();
    }
    previous = line;
  }
  return folded;
}

function squeeze(line: string): string {
  return line.trim().replace(/\s{2,}|[^\S ]/g, " ");
}

function jointBetween(previous: string, next: string, isInBraces: boolean): string {
  if (previous === "" || /(?:[([<]| \*+)$/.test(previous) || /^(?:[)\]>,]|\.\w)/.test(next)) return "";
  // Between the members of an inline type, the line break was the separator.
  return isInBraces && /(?:[\w)\]}'"]|[^=]>)$/.test(previous) && /^[\w[('"]/.test(next) ? "; " : " ";
}

/** A short value whole; of a long one only its opening, as in `Flask(…)`. */
export function abridgeValue(value: string, isType: boolean): string {
  if (value.length <= (isType ? MAX_ALIASED_TYPE : MAX_VALUE)) return value;
  const opening = /^[^([{"'`]{0,48}([([{])/.exec(value);
  return opening === null ? "…" : `${opening[0]}…${CLOSER_OF[opening[1]]}`;
}

export function finishSignature(signature: string): string {
  return clip(signature.replace(/ ?[;,{]$/, ""), MAX_SIGNATURE);
}
