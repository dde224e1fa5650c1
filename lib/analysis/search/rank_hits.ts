import { fileNameOf } from "../../base/paths.ts";
import { hashName, namesIn, termsOfName } from "../../base/words.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import type { ParsedFile } from "../../index/parsed_file.ts";
import { qualifiedName } from "../../model/tags.ts";
import type { Matcher } from "./matcher.ts";

export interface FileHits {
  readonly file: IndexedFile;
  /** From 0 to 1. */
  readonly importance: number;
  readonly isPathHit: boolean;
  /** Where the first match of each matching line starts. */
  readonly offsets: readonly number[];
  /** The line of each offset. */
  readonly lines: readonly number[];
}

export interface Hit {
  readonly found: FileHits;
  /** A position in `offsets`; -1 for the path. */
  readonly index: number;
}

/** So that one file with many hits does not hide the other files. */
const FIRST_ROUND = 8;
/** Reading a file's definitions costs time, so only this many files are raised for a partly matching name. */
const MOST_EXAMINED = 150;

/** The first `count` hits: definitions, then important files, a few hits of each before the rest of any. */
export function rankHits(all: readonly FileHits[], query: string, matcher: Matcher, count: number): Hit[] {
  const written = [...namesIn(query.replace(/\\./g, " "))], names = written.map((name) => name.toLowerCase());
  const terms = new Set(written.map((name) => hashName(termsOfName(name).at(-1) ?? "")));
  const ranked = all.toSorted((a, b) => b.importance - a.importance).map((found, place) => {
    const { parsed, path } = found.file;
    const defining = new Set<number>();
    let isExact = false;
    if (found.lines.length > 0 && (place < MOST_EXAMINED || definesAny(parsed, terms))) {
      const lines = new Set(found.lines);
      for (const { name, line, kind } of parsed.peekDefinitions()) {
        if (!lines.has(line) || kind === "heading" || kind === "test") continue;
        const isNamed = names.includes(name.toLowerCase());
        if (isNamed || matcher.test(name)) defining.add(line);
        isExact ||= isNamed && kind !== "field";
      }
    }
    const isAbout = defining.size > 0 || (found.isPathHit && matcher.test(fileNameOf(path)));
    return { found, defining, score: found.importance * (isAbout ? 2 : 1) + (isExact ? 2 : 0) };
  }).sort((a, b) => b.score - a.score);

  const hits: Hit[] = [];
  for (const [start, end] of [[0, FIRST_ROUND], [FIRST_ROUND, Infinity]]) {
    for (const { found, defining } of ranked) {
      if (hits.length >= count) return hits.slice(0, count);
      const isDefining = (index: number) => +defining.has(found.lines[index]);
      const order = [...found.lines.keys()].sort((a, b) => isDefining(b) - isDefining(a));
      if (found.isPathHit) order.splice(defining.size, 0, -1);
      for (const index of order.slice(start, end)) hits.push({ found, index });
    }
  }
  return hits.slice(0, count);
}

function definesAny(parsed: ParsedFile, terms: ReadonlySet<number>): boolean {
  for (let i = 0; i < parsed.definitionCount; i++) if (terms.has(parsed.nameTermOf(i))) return true;
  return false;
}

/** The name of the innermost definition around a line. */
export function symbolAt({ parsed }: IndexedFile, line: number): string | undefined {
  const definition = parsed.definitionAt(line);
  return definition < 0 ? undefined : qualifiedName(parsed.definitions, definition);
}
