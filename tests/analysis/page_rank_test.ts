import assert from "node:assert/strict";
import * as fc from "fast-check";
import { DirectedGraph } from "graphology";
import oracle from "graphology-metrics/centrality/pagerank.js";
import { joinRows } from "../../lib/graph/edges.ts";
import { pageRank } from "../../lib/analysis/rank/page_rank.ts";

const NODES = 12;
const node = fc.nat(NODES - 1);

Deno.test("with even seeds, PageRank agrees with graphology-metrics", () => {
  const edgeLists = fc.uniqueArray(fc.tuple(node, node, fc.integer({ min: 1, max: 9 })), {
    selector: ([a, b]) => `${a} ${b}`,
  });
  fc.assert(
    fc.property(edgeLists, (edges) => {
      const graph = new DirectedGraph();
      const rows = Array.from({ length: NODES }, (_, i) => (graph.addNode(i), { targets: [], weights: [] }));
      for (const [from, to, weight] of edges) {
        graph.addEdge(from, to, { weight });
        rows[from].targets.push(to);
        rows[from].weights.push(weight);
      }
      const expected = oracle(graph, { tolerance: 1e-10, maxIterations: 1000 });
      pageRank(joinRows(rows), new Array(NODES).fill(1), { tolerance: 1e-9 })
        .forEach((rank, i) => assert.ok(Math.abs(rank - expected[i]) < 1e-6));
    }),
    { seed: 1, numRuns: 50 },
  );
});

Deno.test("rank flows only from the seeds", () => {
  const chain = joinRows([{ targets: [1], weights: [1] }, { targets: [], weights: [] }, {
    targets: [1],
    weights: [1],
  }]);
  const [seed, reached, apart] = pageRank(chain, [1, 0, 0], { damping: 0.5, tolerance: 1e-9 });
  assert.ok(Math.abs(seed - 2 / 3) < 1e-6 && Math.abs(reached - 1 / 3) < 1e-6);
  assert.equal(apart, 0);
  assert.deepEqual([...pageRank(chain, [0, 0, 0])], [0, 0, 0]);
});
