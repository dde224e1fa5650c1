/** Small helpers for the import resolvers of every language. */

import { lazy } from "../base/collections.ts";
import { messageOf } from "../base/errors.ts";
import { fileNameOf, folderOf, foldersUpFrom, joinPath, withoutExtension } from "../base/paths.ts";
import type { OnFault } from "../manifests/values.ts";
import type { ProjectView, Resolution } from "../model/resolution.ts";

export const UNRESOLVED: Resolution = { files: [] };

export function resolvedTo(file: string | undefined): Resolution {
  return file === undefined ? UNRESOLVED : { files: [file] };
}

/** Remembers one result per key, for as long as the resolver lives. */
export function cached<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    let value = known.get(key);
    if (value === undefined && !known.has(key)) known.set(key, value = compute(key));
    return value as Value;
  };
}

/** Reads each manifest of a format once. A damaged one is reported, and gives what can be read. */
export function manifestsOf<T>(
  project: ProjectView,
  read: (text: string, onFault: OnFault) => T,
): (path: string) => T {
  return cached((path) => {
    const report = (reason: string) =>
      project.report(path, `${reason}, so imports that depend on it may not resolve`);
    const text = project.manifest(path);
    try {
      if (text?.trim()) return read(text, report);
    } catch (error) {
      report(messageOf(error));
    }
    return read("", () => {});
  });
}

/** The files with one of these names in a folder or above it, nearest first. */
export function filesAbove(project: ProjectView, ...names: string[]): (folder: string) => readonly string[] {
  return cached((folder) =>
    foldersUpFrom(folder).flatMap((above) => names.map((name) => childPath(above, name))).filter(project.has)
  );
}

/** Gives all paths with one key the list that was worked out for the first of them. */
export function sharedBy(
  listFor: (path: string) => readonly string[],
): (key: string, path: string) => readonly string[] {
  const known = new Map<string, readonly string[]>();
  return (key, path) => known.get(key) ?? known.set(key, listFor(path)).get(key)!;
}

/** The first answer that is not undefined. */
export function firstOf<Item, Answer>(
  items: Iterable<Item>,
  ask: (item: Item) => Answer | undefined,
): Answer | undefined {
  for (const item of items) {
    const answer = ask(item);
    if (answer !== undefined) return answer;
  }
}

export function childPath(folder: string, name: string): string {
  return folder === "" ? name : name === "" ? folder : `${folder}/${name}`;
}

/** The item whose path shares the most folders with `fromPath`; then the shallowest; then the first. */
export function nearestBy<Item>(
  fromPath: string,
  items: readonly Item[],
  pathOf: (item: Item) => string,
): Item | undefined {
  if (items.length < 2) return items[0];
  let best = { item: items[0], shared: -1, depth: 0 };
  for (const item of items) {
    const path = pathOf(item);
    let shared = 0;
    for (let at = 0; at < path.length && path[at] === fromPath[at]; at++) if (path[at] === "/") shared++;
    if (shared < best.shared) continue;
    const depth = path.split("/").length;
    if (shared > best.shared || depth < best.depth) best = { item, shared, depth };
  }
  return best.item;
}

export function nearest(fromPath: string, paths: readonly string[]): string | undefined {
  return nearestBy(fromPath, paths, (path) => path);
}

/** Finds files by how their paths end, for languages whose search path is set outside the source. */
export function searchByEnding(project: ProjectView): (specifier: string) => readonly string[] {
  return cached((specifier) => {
    const ending = joinPath(specifier.replace(/^(?:\.{0,2}\/)+/, "")) ?? specifier;
    return project.filesNamed(fileNameOf(ending)).filter((path) =>
      path === ending || path.endsWith(`/${ending}`)
    );
  });
}

/** Tells whether some folder or file, less its extension, has a name. A search path that we cannot see may lead to it. */
export function moduleNamesIn(
  project: ProjectView,
  isSource = (_: string) => true,
): (name: string) => boolean {
  const names = lazy(() =>
    new Set(project.paths.filter(isSource).flatMap((path) => withoutExtension(path).split("/")))
  );
  return (name) => names().has(name);
}

/** The file at a path relative to another file, if there is one. */
export function fileBeside(project: ProjectView, fromPath: string, relative: string): string | undefined {
  const path = joinPath(folderOf(fromPath), relative);
  return path !== undefined && project.has(path) ? path : undefined;
}

/**
 * Whether two manifests head top-level folders with no such manifest above them, as clones side by side do.
 * One then depends on the other's releases, and a change there reaches it.
 */
export function areSideBySide(project: ProjectView, a: string, b: string): boolean {
  return a !== b && [a, b].every((path) => path.split("/").length === 2) && !project.has(fileNameOf(a));
}
