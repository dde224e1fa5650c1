import { largest, memoize, memoizePair } from "../../base/collections.ts";
import type { Graph } from "../../graph/graph.ts";
import { type Layout, layoutOf } from "../../graph/layout.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import type { ParsedFile } from "../../index/parsed_file.ts";
import { isTypeKind } from "../../model/tags.ts";

const README = /^readme(\.\w+)?$/i;
/** A name that many types share, such as `Error`, is in the README by chance. */
const MOST_DEFINERS = 6;
const LEAST_FULL_MENTIONS = 8;

type NameCount = readonly [nameHash: number, count: number];

const readmeIn = memoize(({ paths }: Layout) => paths.findIndex((path) => README.test(path)));

/** The types of a file that the README names more than once. */
const mentionsOf = memoizePair((readme: ParsedFile, { parsed }: IndexedFile): readonly NameCount[] => {
  const mentions: NameCount[] = [];
  for (let i = 0; i < parsed.definitionCount; i++) {
    if (!isTypeKind(parsed.kindOf(i))) continue;
    const count = readme.terms.of(parsed.nameTermOf(i)).reduce((sum, each) => sum + each.count, 0);
    if (count > 1) mentions.push([parsed.nameHashOf(i), count]);
  }
  return mentions;
});

/**
 * How much the README talks about each source file's types, from 0 to 1. The highest is usually the type that
 * the project is named after, and it does not depend on what the folder happens to be called.
 */
export function namesakesOf({ files, symbols }: Graph): Float64Array {
  const readme = files[readmeIn(layoutOf(files))];
  const counts = new Float64Array(files.length);
  for (let file = 0; readme && file < files.length; file++) {
    if (files[file].role !== "source") continue;
    for (const [nameHash, count] of mentionsOf(readme.parsed, files[file])) {
      const { start, end } = symbols.range(nameHash);
      if (end - start <= MOST_DEFINERS) counts[file] = Math.max(counts[file], count);
    }
  }
  const most = Math.max(LEAST_FULL_MENTIONS, largest(counts));
  return counts.map((count) => count / most);
}
