/** What the graph shows for the reader's choices. */
import type { FileGraph } from "../../../analysis/modules/file_graph.ts";
import { folderTreeOf, type Part, shownParts, trailOf } from "../../../analysis/modules/folder_tree.ts";
import { nameOf } from "../../../analysis/modules/labels.ts";
import { isAgainstLayers, layersOf } from "../../../analysis/modules/layers.ts";
import { type Box, type Drawing, layOut } from "../../../analysis/modules/layout.ts";
import { coChangesAmong, type Link, linksAmong } from "../../../analysis/modules/links.ts";
import { shortestLoop } from "../../../analysis/risk/loops.ts";
import { addTo, memoize } from "../../../base/collections.ts";
import { type Choices, partsOf } from "./graph_choices.ts";

/** Of a folder that holds more, those with the most links are drawn. */
const MOST_IN_A_FOLDER = 150;

export interface Tie {
  readonly from: Part;
  readonly to: Part;
  readonly weight: number;
  readonly kind: "uses" | "against" | "cycle" | "co-change";
}

export interface Scene extends Drawing {
  readonly graph: FileGraph;
  readonly boxOf: ReadonlyMap<Part, Box>;
  readonly omittedParts: number;
}

export const holds = (folder: Part, part: Part) => trailOf(part).includes(folder);

function tiesOf(parts: readonly Part[], links: readonly Link[], kind: Tie["kind"]): Tie[] {
  return links.map(({ from, to, weight }) => ({ from: parts[from], to: parts[to], weight, kind }));
}

/** What the part uses, is used by and changes with, among the parts on show. The heaviest come first. */
export function tiesAround(graph: FileGraph, opened: ReadonlySet<Part>, part: Part): Tie[] {
  const around = shownParts(folderTreeOf(graph), opened.union(new Set(trailOf(part).slice(0, -1))));
  const parts = [part, ...around.filter((other) => !holds(part, other))];
  const own = (links: Link[]) => links.filter(({ from, to }) => from === 0 || to === 0);
  return [
    ...tiesOf(parts, own(linksAmong(graph, parts)), "uses")
      .map((tie): Tie => isAgainstLayers(graph, tie.from, tie.to) ? { ...tie, kind: "against" } : tie),
    ...tiesOf(parts, own(coChangesAmong(graph, parts)), "co-change"),
  ].sort((a, b) => b.weight - a.weight);
}

/** As many of the strongest pairs as there are closed parts. */
export function coChangesIn(graph: FileGraph, { boxes }: Scene): Tie[] {
  const parts = boxes.filter(({ isOpen }) => !isOpen).map(({ part }) => part);
  return tiesOf(parts, coChangesAmong(graph, parts).slice(0, parts.length), "co-change");
}

export function loopOf(graph: FileGraph, { cycle, through }: Choices): Tie[] {
  const { files, imports } = cycle!;
  const steps = shortestLoop(imports, files.indexOf(through!)).map(({ file }) =>
    partsOf(graph).get(files[file])!
  );
  return steps.map((from, i) => ({ from, to: steps[(i + 1) % steps.length], weight: 1, kind: "cycle" }));
}

/** The files of the import cycles, and the folders that hold them. */
export const cyclicPartsOf = memoize((graph: FileGraph) =>
  new Set(graph.cycles.flatMap(({ files }) => files.flatMap((path) => trailOf(partsOf(graph).get(path)!))))
);

/** The parts whose name holds every word, shortest first. */
export function matchesOf(graph: FileGraph, query: string): Part[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return [];
  return partsOf(graph).values().filter((part) =>
    words.every((word) => nameOf(part).toLowerCase().includes(word))
  )
    .toArray().sort((a, b) => a.path.length - b.path.length);
}

/** The parts that a cycle or a focus narrows the drawing to. */
function narrowedTo(graph: FileGraph, choices: Choices): Part[] | undefined {
  const { opened, focus, cycle } = choices;
  if (cycle) return loopOf(graph, choices).map(({ from }) => from);
  return focus && [
    focus,
    ...opened.has(focus) ? shownParts(focus, opened) : [],
    ...tiesAround(graph, opened, focus).filter(({ kind }) => kind !== "co-change").flatMap((
      { from, to },
    ) => [from, to]),
  ];
}

function mostLinked(graph: FileGraph, folder: Part, parts: readonly Part[]): readonly Part[] {
  if (parts.length <= MOST_IN_A_FOLDER) return parts;
  const weights = new Map<Part, number>();
  for (const { from, to, weight } of layersOf(graph, folder).links) {
    for (const end of [from, to]) addTo(weights, folder.children[end], weight);
  }
  return parts.toSorted((a, b) => (weights.get(b) ?? 0) - (weights.get(a) ?? 0)).slice(0, MOST_IN_A_FOLDER);
}

export function sceneOf(graph: FileGraph, choices: Choices): Scene {
  const root = folderTreeOf(graph), narrowed = narrowedTo(graph, choices);
  const only = narrowed && new Set(narrowed.flatMap(trailOf));
  const needed = [choices.selected, choices.focus].flatMap((part) => part ? trailOf(part) : []);
  let omittedParts = 0;
  const drawing = layOut(
    graph,
    root,
    memoize((folder: Part) => {
      if (folder !== root && !choices.cycle && !choices.opened.has(folder)) return [];
      const wanted = folder.children.filter((part) => only?.has(part) ?? true);
      const kept = new Set([
        ...mostLinked(graph, folder, wanted),
        ...needed.filter((part) => wanted.includes(part)),
      ]);
      omittedParts += wanted.length - kept.size;
      return [...kept];
    }),
  );
  return { ...drawing, graph, boxOf: new Map(drawing.boxes.map((box) => [box.part, box])), omittedParts };
}
