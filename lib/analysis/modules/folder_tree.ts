/** Decides which folders stand for their files, and which are opened. */
import type { Graph } from "../../graph/graph.ts";
import { memoize } from "../../base/collections.ts";
import { isWithin } from "../../base/paths.ts";
import { isSourceCode } from "../rank/structure.ts";

const FEWEST_BY_DEFAULT = 10;
const MOST_BY_DEFAULT = 40;
/** With enough parts on show, a folder is still opened when it holds this share of the files. */
const DOMINANT_SHARE = 0.25;

/** A source file, or a folder with at least two children. */
export interface Part {
  readonly path: string;
  /** Positions in `Graph.files`. */
  readonly files: readonly number[];
  readonly children: readonly Part[];
}

/** The smallest part that holds every source file. */
export const folderTreeOf = memoize(({ files }: Graph): Part => {
  const build = (path: string, members: number[]): Part => {
    if (members.length === 1) return { path: files[members[0]].path, files: members, children: [] };
    const groups = Map.groupBy(members, (file) => {
      const end = files[file].path.indexOf("/", path.length + 1);
      return end < 0 ? files[file].path : files[file].path.slice(0, end);
    });
    const children = Array.from(groups, ([child, within]) => build(child, within));
    return children.length === 1 ? children[0] : { path, files: members, children };
  };
  return build("", files.flatMap((file, i) => isSourceCode(file) ? [i] : []));
});

export interface Cut {
  readonly opened: Part[];
  readonly shown: Part[];
}

/** Opens the root, the given folders and those above them. */
export function cutAt(root: Part, open: readonly string[]): Cut {
  const cut: Cut = { opened: [], shown: [] };
  const visit = (part: Part, parent?: Part) => {
    // A folder that the tree skips through means the part that it leads to.
    const means = (folder: string) =>
      isWithin(folder, part.path) || (isWithin(part.path, folder) && !isWithin(parent!.path, folder));
    if (part.children.length > 0 && (!parent || open.some(means))) {
      cut.opened.push(part);
      for (const child of part.children) visit(child, part);
    } else if (part.files.length > 0) cut.shown.push(part);
  };
  visit(root);
  return cut;
}

/** Opens the largest folders for as long as the picture stays readable. */
export function defaultCut(root: Part): Cut {
  for (let cut = cutAt(root, []);;) {
    const { shown, opened } = cut;
    const isSparse = shown.length < FEWEST_BY_DEFAULT;
    const folders = shown.filter(({ children }) => children.length > 0)
      .sort((a, b) => b.files.length - a.files.length);
    // A picture that hides most of the code in one box says nothing, however tidy.
    const bulk = folders.find(({ files }) => 2 * files.length > root.files.length);
    const next = bulk ?? folders.find(({ children, files }) =>
      shown.length - 1 + children.length <= MOST_BY_DEFAULT &&
      (isSparse || files.length >= DOMINANT_SHARE * root.files.length)
    ) ?? (isSparse ? folders[0] : undefined);
    if (!next) {
      return cut;
    }
    cut = cutAt(
      root,
      [...opened, next].map(({ path }) =>
        path
      ),
    );
  }
}
