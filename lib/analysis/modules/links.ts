/** Adds up what ties files together, for the parts that stand for them. */
import { addTo } from "../../base/collections.ts";
import type { FileGraph } from "./file_graph.ts";
import type { Part } from "./folder_tree.ts";

/** Its ends are positions in a list of parts. */
export interface Link {
  readonly from: number;
  readonly to: number;
  readonly weight: number;
}

/** For each file, the position of the part that holds it. */
export function holdersOf(parts: readonly Part[]): Map<number, number> {
  return new Map(parts.flatMap(({ files }, part) => files.map((file) => [file, part] as const)));
}

function linksOf(weights: ReadonlyMap<number, number>, count: number): Link[] {
  return [...weights].sort(([a], [b]) => a - b)
    .map(([key, weight]) => ({ from: Math.floor(key / count), to: key % count, weight }));
}

/** A link's weight counts the pairs of files in which one uses the other. */
export function linksAmong({ files }: FileGraph, parts: readonly Part[]): Link[] {
  const holderOf = holdersOf(parts), weights = new Map<number, number>();
  for (const [file, from] of holderOf) {
    for (const used of files[file].uses) {
      const to = holderOf.get(used);
      if (to !== undefined && to !== from) addTo(weights, from * parts.length + to);
    }
  }
  return linksOf(weights, parts.length);
}

/** A link's weight counts the commits that changed both parts. The strongest come first. */
export function coChangesAmong(
  { commits, sweeps, fewestCommits }: FileGraph,
  parts: readonly Part[],
): Link[] {
  const holderOf = holdersOf(parts), weights = new Map<number, number>();
  for (const files of commits) {
    const changed = new Set(files.flatMap((file) => holderOf.get(file) ?? []));
    for (const from of changed) {
      for (const to of changed) if (from < to) addTo(weights, from * parts.length + to);
    }
  }
  const sweepsOf = parts.map(() => new Set<number>());
  sweeps.forEach((files, sweep) => files.forEach((file) => sweepsOf[holderOf.get(file) ?? -1]?.add(sweep)));
  return linksOf(weights, parts.length).filter(({ weight }) => weight >= fewestCommits)
    .sort((a, b) => b.weight - a.weight)
    .map(({ from, to, weight }) => ({
      from,
      to,
      weight: weight + sweepsOf[from].intersection(sweepsOf[to]).size,
    }));
}
