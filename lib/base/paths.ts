/** Helpers for repository paths: relative to the root, with forward slashes. The root itself is "". */

export function folderOf(path: string): string {
  const slash = path.lastIndexOf("/");
  return slash < 0 ? "" : path.slice(0, slash);
}

/** The folder, then each folder above it, ending with the root. */
export function foldersUpFrom(folder: string): string[] {
  const folders = [folder];
  while (folder !== "") folders.push(folder = folderOf(folder));
  return folders;
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The last extension, in lower case and with its dot; "" for `Makefile` and `.gitignore`. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf(".");
  return dot > path.lastIndexOf("/") + 1 ? path.slice(dot).toLowerCase() : "";
}

export function withoutExtension(path: string): string {
  return path.slice(0, path.length - extensionOf(path).length);
}

/** Joins the parts and folds `.` and `..`. Undefined when the result would leave the root. */
export function joinPath(...parts: string[]): string | undefined {
  const segments: string[] = [];
  for (const segment of parts.join("/").split("/")) {
    if (segment === "..") {
      if (segments.pop() === undefined) return undefined;
    } else if (segment !== "" && segment !== ".") segments.push(segment);
  }
  return segments.join("/");
}

/** Whether `path` is `folder` or lies below it. */
export function isWithin(path: string, folder: string): boolean {
  return folder === "" || path === folder || (path.startsWith(folder) && path[folder.length] === "/");
}

/** A path that is relative to `folder`, from the root. */
export function below(folder: string, path: string): string {
  return folder === "" ? path : `${folder}/${path}`;
}

/** Of places with a folder, outer ones first, the innermost that has `path` below it. */
export function holderOf<T extends { readonly folder: string }>(
  places: readonly T[],
  path: string,
): T | undefined {
  return places.findLast(({ folder }) => folder === "" || (path !== folder && isWithin(path, folder)));
}

/** Orders by code unit, so that the order is the same in every locale. */
export function comparePaths(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** How many segments at the end two paths have in common. */
export function sharedEnding(a: string, b: string): number {
  const [left, right] = [a.split("/").reverse(), b.split("/").reverse()];
  const differs = left.findIndex((segment, i) => segment !== right[i]);
  return differs < 0 ? left.length : differs;
}
