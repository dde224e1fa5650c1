/** The source files, gathered into folders, and how those depend on each other. */
import type { Graph } from "../../graph/graph.ts";
import type { History } from "../../model/history.ts";
import { structureOf } from "../rank/structure.ts";
import { eagerImports, type ImportCycle } from "../risk/cycles.ts";
import { type FileGraph, fileGraphOf } from "./file_graph.ts";
import {
  defaultFolders,
  foldersAt,
  folderTreeOf,
  type Part,
  partsUnder,
  shownParts,
  trailOf,
} from "./folder_tree.ts";
import { isAgainstLayers } from "./layers.ts";
import { layOut } from "./layout.ts";
import { coChangesAmong, holdersOf, type Link, linksAmong } from "./links.ts";
import { centralities, communities } from "./metrics.ts";

export const MOST_NODES = 150;
const CO_CHANGES_PER_NODE = 2;

export interface ModuleNode {
  /** Its path. */
  id: string;
  isFolder: boolean;
  files: number;
  lines: number;
  /** From 0 to 1. */
  centrality: number;
  community: number;
  /** The position in `cycles` of the largest import cycle that has a file here. */
  cycle?: number;
  /** Its middle in the layered drawing, from 0 to 1. The base is at the bottom, where `y` is largest. */
  x: number;
  y: number;
}

export interface ModuleEdge {
  from: string;
  to: string;
  /** The pairs of files in which one uses the other. */
  weight: number;
  /** One of those uses is an import between two files of an import cycle. */
  inCycle: boolean;
  /** It is the lighter direction between files or folders that depend on each other. */
  againstLayers: boolean;
}

export interface ModuleGraph {
  /** The folders that are opened, outermost first. */
  open: string[];
  nodes: ModuleNode[];
  edges: ModuleEdge[];
  /** Among files, whichever folders are opened. */
  cycles: readonly Omit<ImportCycle, "imports">[];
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
  const sources = await fileGraphOf(graph, history), root = folderTreeOf(sources);
  const indexOf = new Map(graph.files.map(({ path }, i) => [path, i]));
  const indexes = sources.files.map(({ path }) => indexOf.get(path)!);
  const folders = [root, ...options.open ? foldersAt(root, options.open) : defaultFolders(root)];
  // A node's id is a path, so no group stays closed.
  const shown = shownParts(
    root,
    new Set([...folders, ...partsUnder(root).filter(({ kind }) => kind === "group")]),
  );
  const { pageRank } = structureOf(graph);
  const parts = mostCentral(shown, (file) => pageRank[indexes[file]]);
  const links = linksAmong(sources, parts);
  const cycleOf = new Map(
    sources.cycles.flatMap(({ files }, cycle) => files.map((path) => [indexOf.get(path)!, cycle])),
  );
  const holderOf = new Map(Array.from(holdersOf(parts), ([file, node]) => [indexes[file], node]));
  const cyclic = new Set(
    [...cycleOf].flatMap(([file, cycle]) =>
      eagerImports(graph, file).filter((link) => cycleOf.get(link.file) === cycle)
        .map((link) => `${holderOf.get(file)} ${holderOf.get(link.file)}`)
    ),
  );
  const centrality = centralities(parts.length, links);
  const community = communities(parts.length, links);
  const middles = middlesOf(sources, parts);
  const named = ({ from, to }: Link) => ({ from: parts[from].path, to: parts[to].path });
  return {
    open: folders.map(({ path }) => path).filter((path) => path !== ""),
    nodes: parts.map((part, node) => {
      const [cycle] = part.files.flatMap((file) => cycleOf.get(indexes[file]) ?? []).sort((a, b) => a - b);
      return {
        id: part.path,
        isFolder: part.kind === "folder",
        files: part.files.length,
        lines: part.files.reduce((sum, file) => sum + sources.files[file].lines, 0),
        centrality: rounded(centrality[node]),
        community: community[node],
        ...cycle === undefined ? {} : { cycle },
        ...middles.get(part)!,
      };
    }),
    edges: links.map((link) => ({
      ...named(link),
      weight: link.weight,
      inCycle: cyclic.has(`${link.from} ${link.to}`),
      againstLayers: isAgainstLayers(sources, parts[link.from], parts[link.to]),
    })),
    cycles: sources.cycles.map(({ files, loop }) => ({ files, loop })),
    coChanges: coChangesAmong(sources, parts).slice(0, CO_CHANGES_PER_NODE * parts.length)
      .map((link) => ({ ...named(link), commits: link.weight })),
    omittedNodes: shown.length - parts.length,
  };
}

const rounded = (value: number) => Number(value.toFixed(4));

function mostCentral(parts: readonly Part[], rankOf: (file: number) => number): Part[] {
  return parts.map((part) => ({ part, rank: part.files.reduce((sum, file) => sum + rankOf(file), 0) }))
    .sort((a, b) => b.rank - a.rank).slice(0, MOST_NODES).map(({ part }) => part)
    .sort((a, b) => a.files[0] - b.files[0]);
}

function middlesOf(sources: FileGraph, parts: readonly Part[]): Map<Part, { x: number; y: number }> {
  const drawn = new Set(parts.flatMap(trailOf));
  const { boxes, width, height } = layOut(
    sources,
    folderTreeOf(sources),
    ({ children }) => children.filter((child) => drawn.has(child)),
  );
  return new Map(boxes.map((box) => [box.part, {
    x: rounded((box.x + box.width / 2) / width),
    y: rounded((box.y + box.height / 2) / height),
  }]));
}
