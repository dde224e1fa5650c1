/** What graphology says about a small graph: cycles, centrality, communities and positions. */
import { DirectedGraph, UndirectedGraph } from "graphology";
import louvainModule from "graphology-communities-louvain";
import { stronglyConnectedComponents } from "graphology-components";
import forceAtlas2Module from "graphology-layout-forceatlas2";
import noverlapModule from "graphology-layout-noverlap";
import pageRankModule from "graphology-metrics/centrality/pagerank.js";
import { largest } from "../../base/collections.ts";

// These CommonJS packages export the function itself, though their types put it under `default`.
const louvain = louvainModule as unknown as typeof louvainModule.default;
const forceAtlas2 = forceAtlas2Module as unknown as typeof forceAtlas2Module.default;
const noverlap = noverlapModule as unknown as typeof noverlapModule.default;
const pageRank = pageRankModule as unknown as typeof pageRankModule.default;

const LAYOUT_STEPS = 300;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** The side of the square in which overlaps are removed. */
const SIDE = 1000;

/** Nodes are numbered from 0. */
export interface Link {
  readonly from: number;
  readonly to: number;
  readonly weight: number;
}

interface Point {
  x: number;
  y: number;
}

function directed(count: number, links: readonly Link[]): DirectedGraph {
  const network = new DirectedGraph();
  for (let node = 0; node < count; node++) network.addNode(node);
  for (const { from, to, weight } of links) network.addEdge(from, to, { weight });
  return network;
}

/** Weights are damped, so that one heavy link does not decide the picture. */
function undirected(count: number, links: readonly Link[]): UndirectedGraph {
  const network = new UndirectedGraph();
  for (let node = 0; node < count; node++) network.addNode(node, onSpiral(node));
  for (const { from, to, weight } of links) {
    network.updateEdge(from, to, (edge) => ({ weight: (edge.weight ?? 0) + Math.log1p(weight) }));
  }
  return network;
}

function onSpiral(step: number): Point {
  const radius = Math.sqrt(step + 0.5);
  return { x: radius * Math.cos(step * GOLDEN_ANGLE), y: radius * Math.sin(step * GOLDEN_ANGLE) };
}

/** The number of each node's cycle, if it is in one. The largest cycle is 0. */
export function cyclesAmong(count: number, links: readonly Link[]): Map<number, number> {
  return new Map(
    stronglyConnectedComponents(directed(count, links)).filter((group) => group.length > 1)
      .sort((a, b) => b.length - a.length)
      .flatMap((group, cycle) => group.map((node) => [Number(node), cycle] as const)),
  );
}

/** PageRank, scaled so that the highest is 1. */
export function centralities(count: number, links: readonly Link[]): number[] {
  if (count === 0) return [];
  const ranks = Object.values(
    pageRank(directed(count, links), { getEdgeWeight: "weight", maxIterations: 1000 }),
  );
  const highest = largest(ranks);
  return ranks.map((rank) => rank / highest);
}

export function communities(count: number, links: readonly Link[]): number[] {
  return Object.values(louvain(undirected(count, links), { randomWalk: false }));
}

/** Within the unit square. */
export function positions(count: number, links: readonly Link[]): Point[] {
  if (count < 2) return Array.from({ length: count }, () => ({ x: 0.5, y: 0.5 }));
  const network = undirected(count, links);
  const settled = stretch(Object.values(forceAtlas2(network, {
    iterations: LAYOUT_STEPS,
    settings: { ...forceAtlas2.inferSettings(network), gravity: 0.5, edgeWeightInfluence: 0.5 },
  })));
  const size = 0.35 * SIDE / Math.sqrt(count);
  settled.forEach(({ x, y }, node) =>
    network.replaceNodeAttributes(node, { x: x * SIDE, y: y * SIDE, size })
  );
  // noverlap parts two nodes on one spot at random; a nudge keeps the result repeatable.
  network.updateEachNodeAttributes((node, at) => ({ ...at, x: at.x + Number(node) / count }));
  return stretch(
    Object.values(noverlap(network, { maxIterations: LAYOUT_STEPS, settings: { gridSize: 1 } })),
  );
}

function stretch(points: readonly Point[]): Point[] {
  const scale = (axis: keyof Point) => {
    const values = points.map((point) => point[axis]);
    const low = Math.min(...values), span = Math.max(...values) - low;
    return values.map((value) => span > 0 ? (value - low) / span : 0.5);
  };
  const ys = scale("y");
  return scale("x").map((x, i) => ({ x, y: ys[i] }));
}
