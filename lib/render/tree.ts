import { roleOfPath } from "../model/file_role.ts";
import { fileNameOf, folderOf } from "../base/paths.ts";
import { plural, showPath } from "../base/wording.ts";

interface TreeNode {
  readonly name: string;
  readonly folders: TreeNode[];
  readonly files: string[];
  /** Files at any depth, and how many of them are product code. */
  total: number;
  sources: number;
}

/** Shows a folder's subfolders or its files. Steps are taken from the lowest `order` up. */
interface Step {
  readonly folder: TreeNode;
  readonly parent?: TreeNode;
  readonly part: "folders" | "files";
  readonly order: number;
}

export interface DrawnTree {
  readonly text: string;
  /** The files that have a line of their own, sorted. */
  readonly files: string[];
}

/** In levels of depth: how much later tests, docs and the like unfold than product code. */
const ASIDE_DELAY = 3;

/** A folder tree that can be drawn in any number of lines, by folding folders into counts. */
export class FileTree {
  /** Enough to draw everything. */
  readonly mostLines: number;
  readonly #root: TreeNode;
  readonly #steps: Step[] = [];

  /** `paths` are sorted. Folders below `depth` stay folded. */
  constructor(name: string, paths: readonly string[], private readonly depth = Infinity) {
    this.#root = { name, folders: [], files: [], total: 0, sources: 0 };
    const folders = new Map([["", this.#root]]);
    const folderAt = (path: string): TreeNode => {
      let folder = folders.get(path);
      if (folder) return folder;
      folders.set(path, folder = { name: fileNameOf(path), folders: [], files: [], total: 0, sources: 0 });
      folderAt(folderOf(path)).folders.push(folder);
      return folder;
    };
    for (const path of paths) folderAt(folderOf(path)).files.push(path);
    addUp(this.#root);
    this.#plan(this.#root, undefined, 0, 0);
    this.#steps.sort((a, b) => a.order - b.order);
    this.mostLines = paths.length + 2 * folders.size;
  }

  #plan(folder: TreeNode, parent: TreeNode | undefined, depth: number, order: number): void {
    if (depth >= this.depth) return;
    const filesOrder = order + (parent ? Math.log2(1 + folder.files.length) / 3 : 0);
    this.#steps.push({ folder, parent, part: "folders", order }, {
      folder,
      part: "files",
      order: filesOrder,
    });
    for (const child of folder.folders) {
      const turnsAside = child.sources === 0 && folder.sources > 0;
      // A small share of its parent unfolds later than a large one.
      const delay = isPassage(folder) ? 0 : 0.5 + Math.log10(folder.total / child.total) / 2;
      this.#plan(child, folder, depth + 1, order + delay + (turnsAside ? ASIDE_DELAY : 0));
    }
  }

  draw(lines: number): DrawnTree {
    const shown = new Map<TreeNode, { folders: number; files: number }>();
    const isWhole = lines >= this.mostLines;
    let left = lines;
    for (const { folder, parent, part } of this.#steps) {
      const isRoot = folder === this.#root, count = folder[part].length;
      if (part === "files") {
        const open = shown.get(folder);
        if (!open || (count > left && !isRoot)) continue;
        left -= open.files = Math.min(count, left);
      } else if (isRoot) {
        shown.set(folder, { folders: Math.min(count, left), files: 0 });
        left -= Math.min(count, left);
      } else if (shown.get(parent!)?.folders === parent!.folders.length) {
        const cost = isPassage(folder) ? 0 : count + Math.min(1, folder.files.length);
        if (cost > left) continue;
        shown.set(folder, { folders: count, files: 0 });
        left -= cost;
      }
    }

    const rows = [`${showPath(this.#root.name)}/`], files: string[] = [];
    const drawInside = (folder: TreeNode, indent: string) => {
      const open = shown.get(folder)!;
      const named = folder.files.slice(0, open.files), folded = folder.folders.slice(open.folders);
      const rest = folder.files.length - open.files + folded.reduce((sum, { total }) => sum + total, 0);
      let count = open.folders + named.length + Math.min(1, rest);
      const addRow = (label: string) => rows.push(`${indent}${--count === 0 ? "└──" : "├──"} ${label}`);
      for (let child of folder.folders.slice(0, open.folders)) {
        let name = child.name;
        while (!isWhole && isPassage(child) && shown.has(child)) {
          name += `/${(child = child.folders[0]).name}`;
        }
        const inside = shown.get(child), isOpen = inside && inside.folders + inside.files > 0;
        addRow(`${showPath(name)}/${isOpen ? "" : ` (${plural(child.total, "file")})`}`);
        if (isOpen) drawInside(child, indent + (count === 0 ? "    " : "│   "));
      }
      for (const path of named) {
        addRow(showPath(fileNameOf(path)));
        files.push(path);
      }
      if (rest > 0) addRow(`… ${plural(rest, "more file")}`);
    };
    drawInside(this.#root, "");
    return { text: rows.join("\n"), files: files.sort() };
  }
}

/** A folder that holds one folder and nothing else, as in `main/java/org`. */
function isPassage({ folders, files }: TreeNode): boolean {
  return folders.length === 1 && files.length === 0;
}

function addUp(folder: TreeNode): void {
  folder.total = folder.files.length;
  folder.sources = folder.files.filter((path) => roleOfPath(path) === "source").length;
  for (const child of folder.folders) {
    addUp(child);
    folder.total += child.total;
    folder.sources += child.sources;
  }
}
