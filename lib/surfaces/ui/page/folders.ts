export interface Branch {
  /** With the folders above it that hold nothing else: `main/java/org`. */
  readonly name: string;
  readonly path: string;
  /** Every file at or below it. */
  readonly paths: readonly string[];
  /** Folders first. Absent for a file. */
  readonly children?: readonly Branch[];
}

export function treeOf(paths: readonly string[], path = "", name = ""): Branch {
  const start = path === "" ? 0 : path.length + 1;
  const groups = Map.groupBy(paths, (each) => each.slice(start).split("/", 1)[0]);
  const children = Array.from(groups, ([name, paths]): Branch => {
    const below = paths[0].slice(0, start + name.length);
    return below === paths[0] ? { name, path: below, paths } : treeOf(paths, below, name);
  }).sort((a, b) => Number(!a.children) - Number(!b.children));
  const [only] = children;
  if (path !== "" && children.length === 1 && only.children) return { ...only, name: `${name}/${only.name}` };
  return { name, path, paths, children };
}

/** The branches from the root down to the one at `path`. */
export function trailTo(root: Branch, path: string): Branch[] {
  const next = root.children?.find((child) => `${path}/`.startsWith(`${child.path}/`));
  return [root, ...next ? trailTo(next, path) : []];
}
