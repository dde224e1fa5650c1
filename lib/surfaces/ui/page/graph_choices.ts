/** What the reader has opened, selected and searched for in the graph. It lives in the address. */
import { useLayoutEffect, useMemo } from "preact/hooks";
import type { FileGraph } from "../../../analysis/modules/file_graph.ts";
import {
  defaultFolders,
  folderTreeOf,
  type Part,
  partsUnder,
  trailOf,
} from "../../../analysis/modules/folder_tree.ts";
import type { ImportCycle } from "../../../analysis/risk/cycles.ts";
import { memoize } from "../../../base/collections.ts";
import { addressOf, readAddress, setAddress, useAddress } from "./address.ts";
import { keep, recall } from "./kept.ts";

const VIEW = "dependencies";
/** No path holds it. */
const SEPARATOR = "//";

export interface Choices {
  /** With the folders above the selected part. */
  readonly opened: ReadonlySet<Part>;
  readonly selected?: Part;
  /** Only this part and its neighbours are drawn. */
  readonly focus?: Part;
  /** Only this cycle's loop is drawn. */
  readonly cycle?: ImportCycle;
  /** The file that this loop runs through. */
  readonly through?: string;
  readonly query: string;
}

/** "push" makes the change a step that Back undoes. */
export type Choose = (change: Partial<Choices>, how?: "push" | "replace") => void;

/** Every part but the root, by its path. */
export const partsOf = memoize((graph: FileGraph) =>
  new Map(partsUnder(folderTreeOf(graph)).slice(1).map((part) => [part.path, part]))
);

const foldersAbove = (part?: Part) => part ? trailOf(part).slice(1, -1) : [];
const listed = (parts: Iterable<Part>) => Array.from(parts, ({ path }) => path).sort().join(SEPARATOR);

export function useChoices(graph: FileGraph): [Choices, Choose] {
  // The link to this view is bare, and leads to where the reader left it.
  useMemo(() => {
    const { view, params } = readAddress();
    if (view === VIEW && params.size === 0) {
      history.replaceState(history.state, "", recall("graph", location.hash));
    }
  }, []);
  const { view, params } = useAddress();
  useLayoutEffect(() => {
    if (view === VIEW) keep("graph", location.hash);
  });

  const parts = partsOf(graph), partAt = (name: string) => parts.get(params.get(name) ?? "");
  const byDefault = useMemo(() => listed(defaultFolders(folderTreeOf(graph))), [graph]);
  const selected = partAt("node"), focus = partAt("focus");
  const written = (params.get("open") ?? byDefault).split(SEPARATOR).flatMap((path) => parts.get(path) ?? []);
  const folders = new Set([...written, ...foldersAbove(focus)].filter(({ kind }) => kind !== "file"));
  const cycle = graph.cycles.find(({ files }) => files.includes(params.get("cycle") ?? ""));
  // A cycle opens its folders only while it is shown.
  if (!cycle) foldersAbove(selected).forEach((folder) => folders.add(folder));
  const opened = useMemo(() => folders, [graph, listed(folders)]);
  const choices = {
    opened,
    selected,
    focus,
    cycle,
    through: cycle && params.get("cycle")!,
    query: params.get("find") ?? "",
  };

  return [choices, (change, how = "replace") => {
    const next = { ...choices, ...change }, open = listed(next.opened);
    setAddress(
      addressOf(VIEW, "", {
        open: open === byDefault ? undefined : open,
        node: next.selected?.path,
        focus: next.focus?.path,
        cycle: next.cycle && next.through,
        find: next.query || undefined,
      }),
      how,
    );
  }];
}
