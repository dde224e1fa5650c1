import type { Graph } from "../../graph/graph.ts";
import { References } from "../../graph/references.ts";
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

const MENTION_SHARE = 0.4;

/** Hands each unit's share on to the source that it likely uses. A weight can bear a wrong guess. */
export function spreadToCallees(graph: Graph, from: Shares, count: number): Shares {
  const { files } = graph, reached: Shares = new Map();
  for (const { unit, share } of bestOf(from, count)) {
    const names = namesOfUnits(files[unit.file].parsed).get(unit.definition) ?? [];
    const callees = [...names].flatMap(([nameHash, form]) => {
      const meant = References.likelyMeaningsOf(graph, unit.file, nameHash, form)
        .filter(({ file }) => files[file].role === "source");
      return meant.map((id) => ({ id, weight: (form.isCall ? 1 : MENTION_SHARE) / Math.sqrt(meant.length) }));
    });
    const total = Math.sqrt(Math.max(1, callees.reduce((sum, { weight }) => sum + weight, 0)));
    for (const { id: { file, definition }, weight } of callees) {
      const callee = { file, definition: unitOfDefinition(files[file].parsed, definition) };
      if (keyOfUnit(callee) !== keyOfUnit(unit)) addShare(reached, callee, share * weight / total, unit);
    }
  }
  return reached;
}
