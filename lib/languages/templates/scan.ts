/** Finds the expressions of a template by their delimiters, which needs no grammar. */

export type Range = [start: number, end: number];

/** What lies between an opening and the next closing, or else the end of the text. */
export interface Region {
  /** It has no groups that capture. */
  readonly opens: RegExp;
  /** Without one, it is a name with the members and the brackets that follow. */
  readonly closes?: RegExp;
  readonly holds?: "comment" | "text";
}

export interface Regions {
  /** Without the strings in it. */
  readonly code: Range[];
  readonly comments: Range[];
}

const STRING = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const INTERPOLATION = /[#$]\{|\{[{%]|<%/;
const CHAIN_PART = /[?!]?\.?\w+|\s*[({]|\[/y;

/** Of two regions that open at one place, the earlier in the list wins. */
export function scannerOf(regions: readonly Region[]): (text: string) => Regions {
  const opening = new RegExp(regions.map(({ opens }) => `(${opens.source})`).join("|"), "gm");
  const closings = regions.map(({ closes }) => closes && new RegExp(closes.source, "g"));
  return (text) => {
    const code: Range[] = [], comments: Range[] = [];
    opening.lastIndex = 0;
    for (let match; (match = opening.exec(text));) {
      const which = match.findLastIndex((group) => group !== undefined) - 1;
      const start = opening.lastIndex, closing = closings[which], { holds } = regions[which];
      if (closing) closing.lastIndex = start;
      const closed = closing?.exec(text),
        end = closing ? closed?.index ?? text.length : endOfChain(text, start);
      if (holds === "comment") comments.push([start, end]);
      else if (!holds) { for (const part of withoutStrings(text, start, end)) code.push(part); }
      opening.lastIndex = end + (closed?.[0].length ?? 0);
    }
    return { code, comments };
  };
}

function withoutStrings(text: string, start: number, end: number): Range[] {
  const strings = text.slice(start, end).matchAll(STRING).filter(([string]) => !INTERPOLATION.test(string))
    .map(({ 0: string, index }): Range => [start + index, start + index + string.length]);
  return gapsBetween(strings.toArray(), end, start);
}

function endOfChain(text: string, at: number): number {
  for (let part; CHAIN_PART.lastIndex = at, part = CHAIN_PART.exec(text)?.[0];) {
    at += part.length;
    for (let depth = +/[([{]$/.test(part); depth > 0 && at < text.length; at++) {
      depth += +"([{".includes(text[at]) - +")]}".includes(text[at]);
    }
  }
  return at;
}

/** What lies between sorted, disjoint ranges. */
export function gapsBetween(ranges: readonly Range[], end: number, start = 0): Range[] {
  return [...ranges, [end]].map(([next], i): Range => [ranges[i - 1]?.[1] ?? start, next])
    .filter(([from, to]) => from < to);
}

const LOCALS =
  /\b(?:for|foreach|let|var|set|const|as)[ (]+(?:var )?([\w$, ]+)|\|([\w, ]+)\||([\w$]+) ?=(?![=~])|(?<=v-for=")(.*?) (?:in|of) |(?<=\s(?:#|v-slot|slot-scope)[\w:.-]{0,60}=")([^"]*)/dg;

/** Where a name may be declared: in a loop, a block's parameters or an assignment. */
export function localsIn(text: string, code: readonly Range[]): { name: string; at: number }[] {
  const isCode = new Uint8Array(text.length);
  for (const [start, end] of code) isCode.fill(1, start, end);
  return text.matchAll(LOCALS).flatMap(({ indices }) => {
    const [start, end] = indices!.findLast(Boolean)!;
    const [declared] = isCode[start] ? text.slice(start, end).split(/ (?:in|of) /, 1) : [""];
    return declared.matchAll(/[\w$]+/g).map(({ 0: name, index }) => ({ name, at: start + index }));
  }).toArray();
}
