import type { Graph } from "../../graph/graph.ts";
import { keyOfUnit, namesOfUnits, type Unit, unitOfDefinition } from "./units.ts";

/** Units with a number each, by `keyOfUnit`. */
export type Shares = Map<number, Share>;

interface Share {
  readonly unit: Unit;
  share: number;
  /** The first unit that handed it a share. */
  readonly from?: Unit;
}

export function addShare(shares: Shares, unit: Unit, share: number, from?: Unit): void {
  const entry = shares.get(keyOfUnit(unit));
  if (entry) entry.share += share;
  else shares.set(keyOfUnit(unit), { unit, share, from });
}

export function bestOf(shares: Shares, count: number): Share[] {
  return [...shares.values()].sort((a, b) => b.share - a.share).slice(0, count);
}

const MOST_DEFINERS = 40;
/** A name that the file's links do not lead to still counts, when few definitions have it. */
const MOST_GUESSED = 4;
const MENTION_SHARE = 0.4;

/**
 * Hands each unit's share on to the source that it calls, by the file's links. These are quick and may be wrong,
 * which a weight can bear: resolving every call would take seconds.
 */
export function spreadToCallees({ files, symbols, links }: Graph, from: Shares, count: number): Shares {
  const reached: Shares = new Map();
  for (const { unit, share } of bestOf(from, count)) {
    const names = namesOfUnits(files[unit.file].parsed).get(unit.definition) ?? [];
    const near = new Set([unit.file, ...links[unit.file].targets]);
    const callees = [...names].flatMap(([nameHash, isCall]) => {
      const { start, end } = symbols.range(nameHash);
      if (end - start > MOST_DEFINERS) return [];
      const all = symbols.named(nameHash).filter((symbol) => files[symbols.file[symbol]].role === "source");
      const linked = all.filter((symbol) => near.has(symbols.file[symbol]));
      const chosen = linked.length > 0 ? linked : isCall && all.length <= MOST_GUESSED ? all : [];
      return chosen.map((symbol) => ({
        symbol,
        weight: (isCall ? 1 : MENTION_SHARE) / Math.sqrt(chosen.length),
      }));
    });
    const total = Math.sqrt(Math.max(1, callees.reduce((sum, { weight }) => sum + weight, 0)));
    for (const { symbol, weight } of callees) {
      const file = symbols.file[symbol],
        definition = unitOfDefinition(files[file].parsed, symbols.definition[symbol]);
      if (file !== unit.file || definition !== unit.definition) {
        addShare(reached, { file, definition }, share * weight / total, unit);
      }
    }
  }
  return reached;
}
