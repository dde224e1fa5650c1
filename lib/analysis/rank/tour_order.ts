import { addTo, memoize, topIndexes } from "../../model/collections.ts";
import type { FileFacts } from "../../model/facts.ts";
import { indexesWithin } from "../../model/indexed_file.ts";
import { extensionOf, folderOf, withoutExtension } from "../../model/paths.ts";
import type { Graph } from "../graph/graph.ts";

const SPREAD_FILES = 120;
/** Each file already taken from a folder lowers the next by this, times the share of source outside that folder. */
const CROWDING = 0.05;
const SAME_NAMES_FACTOR = 0.6;
/** A file named after the folder beside it, as `shapes.rs` beside `shapes/`, speaks for that folder. */
const FACE_FACTOR = 1.2;
const FACE_FROM_FILES = 5;

const keysOf = memoize((facts: FileFacts) =>
  new Set(Array.from({ length: facts.definitionCount }, (_, i) => facts.keyOf(i)))
);

/** The best `count` files, spread over the repository rather than crowded in one corner of it. */
export function tourOrder({ files }: Graph, scores: Float64Array, count: number): number[] {
  const ranked = topIndexes(scores, Math.max(count, SPREAD_FILES));
  const candidates = ranked.slice(0, SPREAD_FILES);
  const folderSizes = new Map<string, number>();
  for (const file of candidates) addTo(folderSizes, folderOf(files[file].path));
  const taken = new Map<string, number>();
  const seenKeys = new Map<string, Set<number>>();
  const adjusted = candidates.map((file) => {
    const { path, facts } = files[file];
    const folder = folderOf(path);
    const crowding = CROWDING * Math.min(taken.get(folder) ?? 0, 6) *
      (1 - folderSizes.get(folder)! / candidates.length) ** 4;
    addTo(taken, folder);
    // Variants of one file for different platforms or build tags define the same names.
    const keys = keysOf(facts);
    const group = folder + extensionOf(path);
    const seen = seenKeys.get(group) ?? new Set();
    const isVariant = keys.size > 4 && keys.intersection(seen).size > keys.size * 0.6;
    for (const key of keys) seen.add(key);
    seenKeys.set(group, seen);
    const isFace = indexesWithin(files, withoutExtension(path)).length >= FACE_FROM_FILES;
    return scores[file] * (1 - crowding) * (isVariant ? SAME_NAMES_FACTOR : 1) * (isFace ? FACE_FACTOR : 1);
  });
  return [...topIndexes(adjusted, adjusted.length).map((i) => candidates[i]), ...ranked.slice(SPREAD_FILES)]
    .slice(0, count);
}
