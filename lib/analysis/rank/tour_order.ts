import { addTo, LastResults, topIndexes } from "../../base/collections.ts";
import { type IndexedFile, indexesWithin } from "../../index/indexed_file.ts";
import { extensionOf, folderOf, withoutExtension } from "../../base/paths.ts";
import type { Graph } from "../../graph/graph.ts";

const SPREAD_FILES = 120;
/** Each file already taken from a folder lowers the next by this, times the share of source outside that folder. */
const CROWDING = 0.05;
const SAME_NAMES_FACTOR = 0.6;
/** A file named after the folder beside it, as `shapes.rs` beside `shapes/`, speaks for that folder. */
const FOLDER_ROOT_FACTOR = 1.2;
const FOLDER_ROOT_FROM_FILES = 5;

const lastVariants = new LastResults<IndexedFile[]>();

/** Variants of one file for different platforms or build tags define the same names as those before them. */
function variantsIn(group: readonly IndexedFile[]): IndexedFile[] {
  const seen = new Set<number>();
  return group.filter(({ parsed }) => {
    const keys = new Set(Array.from({ length: parsed.definitionCount }, (_, i) => parsed.keyOf(i)));
    const isVariant = keys.size > 4 && keys.intersection(seen).size > keys.size * 0.6;
    for (const key of keys) seen.add(key);
    return isVariant;
  });
}

/** The best `count` files, spread over the repository rather than crowded in one corner of it. */
export function tourOrder({ files }: Graph, scores: Float64Array, count: number): number[] {
  const ranked = topIndexes(scores, Math.max(count, SPREAD_FILES));
  const candidates = ranked.slice(0, SPREAD_FILES);
  const folderSizes = new Map<string, number>();
  for (const file of candidates) addTo(folderSizes, folderOf(files[file].path));
  const taken = new Map<string, number>();
  const kin = Map.groupBy(
    candidates.map((file) => files[file]),
    ({ path }) => folderOf(path) + extensionOf(path),
  );
  const variants = new Set(
    kin.values().flatMap((group) => lastVariants.of(group[0], group, () => variantsIn(group))),
  );
  const adjusted = candidates.map((file) => {
    const { path } = files[file];
    const folder = folderOf(path);
    const crowding = CROWDING * Math.min(taken.get(folder) ?? 0, 6) *
      (1 - folderSizes.get(folder)! / candidates.length) ** 4;
    addTo(taken, folder);
    const isVariant = variants.has(files[file]);
    const isFolderRoot = indexesWithin(files, withoutExtension(path)).length >= FOLDER_ROOT_FROM_FILES;
    return scores[file] * (1 - crowding) * (isVariant ? SAME_NAMES_FACTOR : 1) *
      (isFolderRoot ? FOLDER_ROOT_FACTOR : 1);
  });
  return [...topIndexes(adjusted, adjusted.length).map((i) => candidates[i]), ...ranked.slice(SPREAD_FILES)]
    .slice(0, count);
}
