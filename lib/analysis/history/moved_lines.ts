/** Recognises lines among those that a commit removed, however they are spaced, wrapped or quoted. */
import type { LineSpan } from "../../model/line_span.ts";

/** Letters and digits. Less than this, as in `return nil, err`, turns up anywhere by chance. */
const LEAST_MOVED = 20;
/** A line with fewer, such as `else`, says nothing. */
const LEAST_IN_LINE = 5;
const LEAST_SHARE = 0.6;
const ANCHORS = 3;
const PLACES_AN_ANCHOR = 20;

const essenceOf = (text: string) => text.replace(/[^\p{L}\p{N}]/gu, "");

export interface FormerPlace {
  readonly path: string;
  readonly range: LineSpan;
}

/**
 * The place that had most of `lines`. Undefined when none had enough, or when several had as much and not
 * just one of those is in the file `home`. Lines known to be restored need not be long.
 */
export function findFormerPlace(
  lines: readonly string[],
  removed: ReadonlyMap<string, readonly { readonly line: number; readonly text: string }[]>,
  { home, isRestored }: { home: readonly string[]; isRestored: boolean },
): FormerPlace | undefined {
  let size = 0;
  const wanted = lines.map(essenceOf).map((text) => ({ text, at: (size += text.length) - text.length }))
    .filter(({ text }) => text.length >= (isRestored ? 1 : LEAST_IN_LINE));
  const total = wanted.reduce((sum, { text }) => sum + text.length, 0);
  const least = Math.max(LEAST_SHARE * total, isRestored ? 1 : LEAST_MOVED);
  const anchors = wanted.toSorted((a, b) => b.text.length - a.text.length).slice(0, ANCHORS);

  const places: (FormerPlace & { score: number })[] = [];
  for (const [path, rows] of removed) {
    const ends: number[] = [];
    const whole = rows.reduce((all, { text }) => {
      all += essenceOf(text);
      ends.push(all.length);
      return all;
    }, "");
    const lineAt = (offset: number) => rows[ends.findIndex((end) => end > offset)].line;
    for (const anchor of anchors) {
      let at = -1;
      for (
        let tries = 0;
        tries < PLACES_AN_ANCHOR && (at = whole.indexOf(anchor.text, at + 1)) >= 0;
        tries++
      ) {
        let found = 0, first = at, last = at;
        for (const each of wanted) {
          const expected = at + each.at - anchor.at, offset = nearest(whole, each.text, expected);
          if (offset < 0 || Math.abs(offset - expected) > size / 2) continue;
          found += each.text.length;
          first = Math.min(first, offset);
          last = Math.max(last, offset + each.text.length - 1);
        }
        if (found < least) continue;
        const range = { start: lineAt(first), end: lineAt(last) };
        places.push({ path, range, score: found + +home.includes(path) / 2 });
      }
    }
  }
  const [best, ...others] = places.sort((a, b) => b.score - a.score);
  const hasRival = others.some(({ path, range, score }) =>
    score === best.score &&
    (path !== best.path || range.start > best.range.end || range.end < best.range.start)
  );
  return best && !hasRival ? { path: best.path, range: best.range } : undefined;
}

function nearest(text: string, part: string, offset: number): number {
  const before = text.lastIndexOf(part, offset), after = text.indexOf(part, offset);
  return before < 0 || (after >= 0 && after - offset < offset - before) ? after : before;
}
