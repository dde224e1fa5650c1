/** Where some lines went in an edit, by comparing the file's old text with its new. */
import { diffArrays } from "diff";
import { distance } from "fastest-levenshtein";
import type { LineSpan } from "../model/line_span.ts";
import type { SqueezedText } from "./fingerprint.ts";

/** An edited line keeps at least this share of its characters, and beats every other candidate by the margin. */
const LEAST_LIKENESS = 0.6, MARGIN = 0.15;
const MOST_EDITS = 3000;
const LONGEST_COMPARED = 400;

interface Line {
  readonly number: number;
  readonly text: string;
}

/** Undefined unless its first and last lines are both found, with most of the text between them. */
export function followEdit(before: SqueezedText, span: LineSpan, after: SqueezedText): LineSpan | undefined {
  const [old, now] = [linesOf(before), linesOf(after)];
  const cited = old.filter(({ number }) => span.start <= number && number <= span.end);
  const heirs = alignLines(old, now, new Set(cited));
  const [first, last] = [heirs.get(cited[0]), heirs.get(cited.at(-1)!)];
  if (!first || !last || first.number > last.number) return undefined;
  const sizeOf = (lines: readonly Line[]) => lines.reduce((sum, { text }) => sum + text.length, 0);
  const found = now.filter(({ number }) => first.number <= number && number <= last.number);
  const kept = sizeOf(cited.filter((line) => heirs.has(line)));
  // Lines as common as `}` pair up by chance, and would stretch the span over other code.
  return 2 * kept >= sizeOf(cited) && sizeOf(found) <= 3 * kept + 120
    ? { start: first.number, end: last.number }
    : undefined;
}

function linesOf(text: SqueezedText): Line[] {
  return Array.from(
    { length: text.lines },
    (_, i) => ({ number: i + 1, text: text.textOf({ start: i + 1, end: i + 1 }) }),
  )
    .filter((line) => line.text !== "");
}

/** What each of the `wanted` old lines has become, where that is clear. */
function alignLines(old: Line[], now: Line[], wanted: ReadonlySet<Line>): Map<Line, Line> {
  const heirs = new Map<Line, Line>();
  const texts = (lines: readonly Line[]) => lines.map(({ text }) => text);
  const parts = diffArrays(texts(old), texts(now), { maxEditLength: MOST_EDITS }) ?? [];
  let from = 0, to = 0, removed: Line[] = [], added: Line[] = [];
  const pairEdited = () => {
    for (const line of removed.filter((each) => wanted.has(each))) {
      const heir = clearlyClosest(line, added);
      if (heir && clearlyClosest(heir, removed) === line) heirs.set(line, heir);
    }
    [removed, added] = [[], []];
  };
  for (const { count, added: isAdded, removed: isRemoved } of parts) {
    if (isRemoved) removed = removed.concat(old.slice(from, from += count));
    else if (isAdded) added = added.concat(now.slice(to, to += count));
    else {
      pairEdited();
      for (let i = 0; i < count; i++) heirs.set(old[from++], now[to++]);
    }
  }
  pairEdited();
  return heirs;
}

function clearlyClosest(line: Line, candidates: readonly Line[]): Line | undefined {
  const [best, next] = candidates.map((each) => ({ each, score: likeness(line.text, each.text) }))
    .sort((a, b) => b.score - a.score);
  return best && best.score >= LEAST_LIKENESS && best.score - (next?.score ?? 0) >= MARGIN
    ? best.each
    : undefined;
}

function likeness(a: string, b: string): number {
  // Code that has become a comment, or a comment that quotes it, is not that code.
  if (isComment(a) !== isComment(b)) return 0;
  const [left, right] = [a.slice(0, LONGEST_COMPARED), b.slice(0, LONGEST_COMPARED)];
  return 1 - distance(left, right) / Math.max(left.length, right.length);
}

function isComment(text: string): boolean {
  return /^(#|\/[/*]|\*|--|<!--)/.test(text);
}
