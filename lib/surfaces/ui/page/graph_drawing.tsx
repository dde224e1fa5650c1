// @ts-types="@types/d3-force"
import { forceCollide, forceSimulation, forceX, forceY } from "d3-force";
// @ts-types="@types/d3-scale"
import { scaleSqrt } from "d3-scale";
import { useMemo } from "preact/hooks";
import type { Dependencies, GraphNode } from "../data.ts";
import { labelsOf } from "./names.ts";
import { count, groupColour, useWidth } from "./parts.tsx";

const LEAST_HEIGHT = 620;
const AREA_PER_NODE = 13_000;
const MARGIN = { x: 80, y: 44 };
const RADIUS = [7, 24];
const ELBOW_ROOM = 46;
const SETTLING_TICKS = 160;
/** With more edges than this, each is drawn fainter. */
const FEW_EDGES = 60;

type Placed = { node: GraphNode; x: number; y: number; radius: number };

/** The whole path, after the label where that is no part of it, so that saying what one sees selects the node. */
function spokenName({ id, isFolder, files }: GraphNode, label: string): string {
  const name = isFolder ? `${id}/, ${count(files, "file")}` : id;
  return name.includes(label) ? name : `${label} ${name}`;
}

/** Keeps the given layout, but moves nodes apart until their labels have room. */
function place(nodes: readonly GraphNode[], width: number, height: number): Map<string, Placed> {
  const radiusOf = scaleSqrt([0, Math.max(...nodes.map(({ centrality }) => centrality)) || 1], RADIUS);
  // Labels are wide and low, so the nodes settle in a frame that is squeezed sideways.
  const squeeze = 1.5, span = { x: Math.max(1, width - 2 * MARGIN.x) / squeeze, y: height - 2 * MARGIN.y };
  const placed = nodes.map((node) => ({
    node,
    x: node.x * span.x,
    y: node.y * span.y,
    radius: radiusOf(node.centrality),
  }));
  forceSimulation(placed).stop()
    .force("x", forceX<Placed>(({ node }) => node.x * span.x).strength(0.04))
    .force("y", forceY<Placed>(({ node }) => node.y * span.y).strength(0.04))
    .force("apart", forceCollide(ELBOW_ROOM).iterations(2))
    .force("frame", () => {
      for (const each of placed) {
        each.x = Math.max(0, Math.min(span.x, each.x));
        each.y = Math.max(0, Math.min(span.y, each.y));
      }
    }).tick(SETTLING_TICKS);
  return new Map(
    placed.map((each) => [each.node.id, { ...each, x: MARGIN.x + each.x * squeeze, y: MARGIN.y + each.y }]),
  );
}

/** Bends to one side, so that the two directions between a pair stay apart, and stops at the target's rim. */
function curve(from: Placed, to: Placed, bend: number): string {
  const x = (from.x + to.x) / 2 + bend * (to.y - from.y), y = (from.y + to.y) / 2 - bend * (to.x - from.x);
  const back = (to.radius + 3) / (Math.hypot(to.x - x, to.y - y) || 1);
  return `M${from.x},${from.y} Q${x},${y} ${to.x - (to.x - x) * back},${to.y - (to.y - y) * back}`;
}

export function GraphDrawing({ graph, showsCoChanges, current, onPoint, onEnter }: {
  graph: Dependencies;
  showsCoChanges: boolean;
  current?: string;
  onPoint: (id: string | undefined) => void;
  onEnter: (node: GraphNode) => void;
}) {
  const { nodes, edges } = graph;
  const [frame, width] = useWidth();
  const height = Math.max(LEAST_HEIGHT, Math.round(nodes.length * AREA_PER_NODE / (width || Infinity)));
  const placed = useMemo(() => place(nodes, width, height), [nodes, width]);
  const labels = useMemo(() => labelsOf(nodes), [nodes]);
  const touches = ({ from, to }: { from: string; to: string }) => from === current || to === current;
  const coChanges = showsCoChanges ? graph.coChanges : [];
  const near = new Set([...edges, ...coChanges].filter(touches).flatMap(({ from, to }) => [from, to]));
  const thickness = scaleSqrt([0, edges.reduce((most, { weight }) => Math.max(most, weight), 0) || 1], [
    0.6,
    3.5,
  ]);
  const opacityOf = (edge: { from: string; to: string }, among: number) =>
    current === undefined ? Math.max(0.15, 0.6 * Math.min(1, FEW_EDGES / among)) : touches(edge) ? 0.9 : 0.05;
  const enter = (node: GraphNode) => {
    // A folder's node goes when it opens, and would take the focus with it.
    frame.current?.focus({ preventScroll: true });
    onEnter(node);
  };
  return (
    <div class="frame" ref={frame} tabIndex={-1}>
      <svg class="graph" height={height} role="group" aria-label="Module graph">
        <marker
          id="arrow"
          viewBox="0 0 8 8"
          refX="7"
          refY="4"
          markerWidth="8"
          markerHeight="8"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0,0 L8,4 L0,8 z" fill="context-stroke" />
        </marker>
        <rect class="backdrop" width="100%" height="100%" onClick={() => onPoint(undefined)} />
        {edges.map((edge) => (
          <path
            key={`${edge.from}\0${edge.to}`}
            class={edge.inCycle ? "edge cycle" : "edge"}
            d={curve(placed.get(edge.from)!, placed.get(edge.to)!, 0.1)}
            stroke-width={thickness(edge.weight)}
            opacity={opacityOf(edge, edges.length)}
            marker-end="url(#arrow)"
          />
        ))}
        {coChanges.map((edge) => (
          <path
            key={`${edge.from}\0\0${edge.to}`}
            class="edge co-change"
            d={curve(placed.get(edge.from)!, placed.get(edge.to)!, 0)}
            opacity={opacityOf(edge, coChanges.length)}
          />
        ))}
        {Array.from(placed.values(), ({ node, x, y, radius }) => (
          <g
            key={node.id}
            class={`node${node.cycle === undefined ? "" : " cycle"}${
              current === undefined || node.id === current || near.has(node.id) ? "" : " far"
            }`}
            transform={`translate(${x} ${y})`}
            role="button"
            tabindex={0}
            aria-label={spokenName(node, labels.get(node.id)!)}
            onFocus={() => onPoint(node.id)}
            onClick={() => onPoint(node.id)}
            onDblClick={() => enter(node)}
            onKeyDown={({ key }) => key === "Enter" ? enter(node) : key === "Escape" && onPoint(undefined)}
          >
            <rect
              x={-radius}
              y={-radius}
              width={2 * radius}
              height={2 * radius}
              rx={node.isFolder ? radius / 3 : radius}
              style={{ fill: groupColour(node.community) }}
            />
            <text y={radius + 14}>{labels.get(node.id)}</text>
          </g>
        ))}
      </svg>
    </div>
  );
}
