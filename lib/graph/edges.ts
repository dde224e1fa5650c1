/** A weighted directed graph in compressed rows: node `n`'s edges run from `starts[n]` to `starts[n + 1]`. */
export interface Edges {
  readonly starts: Int32Array;
  readonly targets: Int32Array;
  readonly weights: Float32Array;
}

export function joinRows(rows: readonly { targets: ArrayLike<number>; weights: ArrayLike<number> }[]): Edges {
  const starts = new Int32Array(rows.length + 1);
  rows.forEach(({ targets }, node) => starts[node + 1] = starts[node] + targets.length);
  const edges = {
    starts,
    targets: new Int32Array(starts[rows.length]),
    weights: new Float32Array(starts[rows.length]),
  };
  rows.forEach(({ targets, weights }, node) => {
    edges.targets.set(targets, starts[node]);
    edges.weights.set(weights, starts[node]);
  });
  return edges;
}

export function reverse(edges: Edges): Edges {
  const nodes = edges.starts.length - 1;
  const starts = new Int32Array(nodes + 1);
  for (let edge = 0; edge < edges.targets.length; edge++) starts[edges.targets[edge] + 1]++;
  for (let node = 0; node < nodes; node++) starts[node + 1] += starts[node];
  const next = starts.slice();
  const targets = new Int32Array(edges.targets.length);
  const weights = new Float32Array(edges.targets.length);
  for (let node = 0; node < nodes; node++) {
    for (let edge = edges.starts[node]; edge < edges.starts[node + 1]; edge++) {
      const at = next[edges.targets[edge]]++;
      targets[at] = node;
      weights[at] = edges.weights[edge];
    }
  }
  return { starts, targets, weights };
}

export function forEachEdge(
  edges: Edges,
  node: number,
  visit: (target: number, weight: number) => void,
): void {
  for (let edge = edges.starts[node]; edge < edges.starts[node + 1]; edge++) {
    visit(edges.targets[edge], edges.weights[edge]);
  }
}

export function neighboursOf(edges: Edges, node: number): Int32Array {
  return edges.targets.subarray(edges.starts[node], edges.starts[node + 1]);
}
