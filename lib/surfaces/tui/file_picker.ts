import { append } from "../../base/collections.ts";
import { comparePaths, fileNameOf, folderOf } from "../../base/paths.ts";

export interface Node {
  readonly path: string;
  readonly isFolder: boolean;
  readonly depth: number;
}

/** A tree of paths with a cursor, open folders and ticks. Ticks outlast a search. */
export class FilePicker {
  readonly ticked = new Set<string>();
  rows: Node[] = [];
  cursor = 0;
  #open = new Set<string>();
  #filesBelow = new Map<string, string[]>();
  #children = new Map<string, Node[]>();

  constructor(readonly paths: readonly string[]) {
    this.show(paths, false);
  }

  get current(): Node | undefined {
    return this.rows[this.cursor];
  }

  /** Narrows the tree to some of the paths. */
  show(paths: readonly string[], isUnfolded: boolean): void {
    this.#filesBelow = new Map([["", [...paths]]]);
    this.#children = new Map();
    const add = (path: string, isFolder: boolean) =>
      append(this.#children, folderOf(path), { path, isFolder, depth: path.split("/").length - 1 });
    for (const path of paths) {
      add(path, false);
      for (let folder = folderOf(path); folder !== ""; folder = folderOf(folder)) {
        if (!this.#filesBelow.has(folder)) add(folder, true);
        append(this.#filesBelow, folder, path);
      }
    }
    for (const nodes of this.#children.values()) {
      nodes.sort((a, b) => +b.isFolder - +a.isFolder || comparePaths(a.path, b.path));
    }
    this.#open = new Set(isUnfolded ? this.#filesBelow.keys() : []);
    this.cursor = 0;
    this.#lay();
  }

  move(by: number): void {
    this.cursor = Math.max(0, Math.min(this.rows.length - 1, this.cursor + by));
  }

  unfold(): void {
    if (this.current?.isFolder) this.#open.add(this.current.path);
    this.#lay();
  }

  /** Closes the folder under the cursor, or else goes up to the one around it. */
  fold(): void {
    const path = this.current?.path ?? "";
    if (this.#open.delete(path)) return this.#lay();
    const parent = this.rows.findIndex((row) => row.path === folderOf(path));
    if (parent >= 0) this.cursor = parent;
  }

  /** Ticks all that is shown at or below a path, or clears it if all is ticked. */
  toggle(path: string): void {
    const files = this.#filesBelow.get(path) ?? [path];
    const isFull = files.every((file) => this.ticked.has(file));
    for (const file of files) this.ticked[isFull ? "delete" : "add"](file);
  }

  label({ path, isFolder, depth }: Node): string {
    const files = this.#filesBelow.get(path) ?? [path];
    const count = files.reduce((sum, file) => sum + +this.ticked.has(file), 0);
    const box = count === 0 ? "[ ]" : count === files.length ? "[x]" : "[-]";
    const name = isFolder
      ? `${this.#open.has(path) ? "▾" : "▸"} ${fileNameOf(path)}/ (${files.length})`
      : `  ${fileNameOf(path)}`;
    return ` ${box} ${"  ".repeat(depth)}${name}`;
  }

  #lay(): void {
    const below = (folder: string): Node[] =>
      (this.#children.get(folder) ?? []).flatMap((node) =>
        this.#open.has(node.path) ? [node, ...below(node.path)] : node
      );
    this.rows = below("");
  }
}
