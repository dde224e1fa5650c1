import type { Edges } from "../../graph/edges.ts";

export interface PageRankOptions {
  /** The chance of following an edge rather than jumping back to a seed. */
  readonly damping?: number;
  /** Stop when one round moves less rank than this, in total. */
  readonly tolerance?: number;
}

const MOST_ROUNDS = 200;

/**
 * Weighted PageRank whose jumps land on nodes in proportion to `seeds`. The ranks sum to 1, or are all 0 when
 * there is no seed. graphology-metrics has no personalisation, so it serves as this function's test oracle.
 */
export function pageRank(
  { starts, targets, weights }: Edges,
  seeds: ArrayLike<number>,
  { damping = 0.85, tolerance = 1e-3 }: PageRankOptions = {},
): Float64Array {
  const nodes = seeds.length;
  const jump = new Float64Array(seeds);
  const seedTotal = jump.reduce((sum, seed) => sum + seed, 0);
  if (seedTotal === 0) return jump;
  const outWeight = new Float64Array(nodes);
  for (let node = 0; node < nodes; node++) {
    jump[node] /= seedTotal;
    for (let edge = starts[node]; edge < starts[node + 1]; edge++) outWeight[node] += weights[edge];
  }

  let rank = jump.slice();
  let next = new Float64Array(nodes);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    let jumping = 1;
    next.fill(0);
    for (let node = 0; node < nodes; node++) {
      if (rank[node] === 0 || outWeight[node] === 0) continue;
      const share = damping * rank[node] / outWeight[node];
      jumping -= damping * rank[node];
      for (let edge = starts[node]; edge < starts[node + 1]; edge++) {
        next[targets[edge]] += share * weights[edge];
      }
    }
    let moved = 0;
    for (let node = 0; node < nodes; node++) {
      next[node] += jumping * jump[node];
      moved += Math.abs(next[node] - rank[node]);
    }
    [rank, next] = [next, rank];
    if (moved < tolerance) break;
  }
  return rank;
}
