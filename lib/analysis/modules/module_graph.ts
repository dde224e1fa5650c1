/** The source files, gathered into folders, and how those depend on each other. */
import { addTo } from "../../base/collections.ts";
import type { History } from "../../model/history.ts";
import { folderOf } from "../../base/paths.ts";
import { forEachEdge } from "../../graph/edges.ts";
import type { Graph } from "../../graph/graph.ts";
import { isFormatting } from "../history/commit_kind.ts";
import { MIN_SUPPORT } from "../history/coupling.ts";
import { BULK_FILES } from "../history/recency.ts";
import { structureOf } from "../rank/structure.ts";
import { eagerImports } from "../risk/cycles.ts";
import type { Link } from "./arrange.ts";
import { cutAt, defaultCut, folderTreeOf, type Part } from "./folder_tree.ts";

export const MOST_NODES = 150;
const CO_CHANGES_PER_NODE = 2;
/** Languages in which the files of a folder use each other without an import. */
const PACKAGE_LANGUAGES: readonly unknown[] = ["go", "java", "kotlin", "scala", "csharp", "swift", "php"];
/** Below this, a dependency rests on a name alone. */
const SURE_WEIGHT = 0.8;

export interface ModuleNode {
  /** Its path. */
  id: string;
  isFolder: boolean;
  files: number;
  lines: number;
  /** From 0 to 1. */
  centrality: number;
  community: number;
  /** The same number for nodes that import each other as they load. */
  cycle?: number;
  /** From 0 to 1. */
  x: number;
  y: number;
}

export interface ModuleGraph {
  /** The folders that are opened, outermost first. */
  open: string[];
  nodes: ModuleNode[];
  /** `weight` counts the pairs of files in which one uses the other. */
  edges: { from: string; to: string; weight: number; inCycle: boolean }[];
  /** The pairs that most often change in one commit, strongest first. */
  coChanges: { from: string; to: string; commits: number }[];
  omittedNodes: number;
}

/** Opening a folder opens those above it. Without `open`, the largest are opened. */
export async function moduleGraphOf(
  graph: Graph,
  history: History,
  options: { open?: readonly string[] } = {},
): Promise<ModuleGraph> {
  const { centralities, communities, cyclesAmong, positions } = await import("./arrange.ts");
  const root = folderTreeOf(graph);
  const { opened, shown } = options.open ? cutAt(root, options.open) : defaultCut(root);
  const parts = mostCentral(graph, shown);
  const count = parts.length;
  const nodeOf = new Map(parts.flatMap(({ files }, node) => files.map((file) => [file, node] as const)));
  const links = linksBetween(nodeOf, (file) => filesUsedBy(graph, file));
  const eager = linksBetween(nodeOf, (file) => eagerImports(graph, file).map((link) => link.file));
  const cycleOf = cyclesAmong(count, eager);
  const cyclic = new Set(
    eager.filter(({ from, to }) => cycleOf.has(from) && cycleOf.get(from) === cycleOf.get(to))
      .map(({ from, to }) => pairKey(from, to)),
  );
  const centrality = centralities(count, links);
  const community = communities(count, links);
  const position = positions(count, links);
  const named = ({ from, to }: Link) => ({ from: parts[from].path, to: parts[to].path });
  return {
    open: opened.map(({ path }) => path).filter((path) => path !== ""),
    nodes: parts.map(({ path, files, children }, node) => ({
      id: path,
      isFolder: children.length > 0,
      files: files.length,
      lines: files.reduce((sum, file) => sum + graph.files[file].parsed.lines, 0),
      centrality: rounded(centrality[node]),
      community: community[node],
      ...cycleOf.has(node) ? { cycle: cycleOf.get(node) } : {},
      x: rounded(position[node].x),
      y: rounded(position[node].y),
    })),
    edges: links.map((link) => ({
      ...named(link),
      weight: link.weight,
      inCycle: cyclic.has(pairKey(link.from, link.to)),
    })),
    coChanges: coChangesOf(graph, history, nodeOf).slice(0, CO_CHANGES_PER_NODE * count)
      .map((link) => ({ ...named(link), commits: link.weight })),
    omittedNodes: shown.length - count,
  };
}

const rounded = (value: number) => Number(value.toFixed(4));
const pairKey = (from: number, to: number) => from * MOST_NODES + to;

function linksOf(weights: ReadonlyMap<number, number>): Link[] {
  return [...weights].sort(([a], [b]) => a - b)
    .map(([key, weight]) => ({ from: Math.floor(key / MOST_NODES), to: key % MOST_NODES, weight }));
}

function mostCentral(graph: Graph, parts: readonly Part[]): readonly Part[] {
  if (parts.length <= MOST_NODES) return parts;
  const { pageRank } = structureOf(graph);
  const kept = new Set(
    parts.map((part) => ({ part, rank: part.files.reduce((sum, file) => sum + pageRank[file], 0) }))
      .sort((a, b) => b.rank - a.rank).slice(0, MOST_NODES).map(({ part }) => part),
  );
  return parts.filter((part) => kept.has(part));
}

function filesUsedBy({ files, links, dependencies }: Graph, file: number): Set<number> {
  const used = new Set(links[file].imports.map((link) => link.file));
  if (PACKAGE_LANGUAGES.includes(files[file].languageId)) {
    const folder = folderOf(files[file].path);
    forEachEdge(dependencies, file, (target, weight) => {
      if (weight >= SURE_WEIGHT && folderOf(files[target].path) === folder) used.add(target);
    });
  }
  return used;
}

function linksBetween(
  nodeOf: ReadonlyMap<number, number>,
  targetsOf: (file: number) => Iterable<number>,
): Link[] {
  const weights = new Map<number, number>();
  for (const [file, from] of nodeOf) {
    for (const target of new Set(targetsOf(file))) {
      const to = nodeOf.get(target);
      if (to !== undefined && to !== from) addTo(weights, pairKey(from, to));
    }
  }
  return linksOf(weights);
}

function coChangesOf({ files }: Graph, history: History, nodeOf: ReadonlyMap<number, number>): Link[] {
  const nodeAt = new Map(Array.from(nodeOf, ([file, node]) => [files[file].path, node]));
  const commits = new Map<number, number>();
  for (const commit of history.commits) {
    const size = history.sizeOf(commit);
    if (size < 2 || size > BULK_FILES) continue;
    const nodes = new Set(history.pathsOf(commit).flatMap((path) => nodeAt.get(path) ?? []));
    if (nodes.size < 2 || isFormatting(commit)) continue;
    for (const from of nodes) for (const to of nodes) if (from < to) addTo(commits, pairKey(from, to));
  }
  return linksOf(commits).filter(({ weight }) => weight >= MIN_SUPPORT).sort((a, b) => b.weight - a.weight);
}
