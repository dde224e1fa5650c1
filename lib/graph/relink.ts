/**
 * Links only the files that a change can affect. A file's links depend on its own content, on where its imports
 * lead, on what those files re-export, and on the definers of the names that it uses.
 */
import { append, lazy, memoize } from "../base/collections.ts";
import { hashName } from "../base/words.ts";
import type { IndexedFile } from "../index/indexed_file.ts";
import type { ParsedFile } from "../index/parsed_file.ts";
import { type FileLinks, linkFile, resolutionOf } from "./links.ts";
import type { Modules } from "./modules.ts";

export interface Linked {
  readonly files: readonly IndexedFile[];
  readonly links: readonly FileLinks[];
}

type Change = { readonly old?: IndexedFile; readonly now?: IndexedFile; readonly index: number };

/** Past this, looking for the users of changed names costs more than it saves. */
const MOST_CHANGED_NAMES = 500;

/** The same links as linking every file would give; undefined when that is the better way. */
export function relink(modules: Modules, before: Linked): FileLinks[] | undefined {
  const { files } = modules;
  const { earlier, later, changes } = align(before.files, files);
  if (changes.some(({ old, now }) => settingsOf(old) !== settingsOf(now))) return undefined;
  const names = new Set<number>();
  for (const change of changes) if (addChangedNames(change, names) > MOST_CHANGED_NAMES) return undefined;

  const stale = new Set(changes.flatMap(({ now, index }) => now ? [index] : []));
  const reshaped = changes.filter(({ old, now }) => !old || !now || outlineOf(old) !== outlineOf(now));
  /** Files that re-export something else than they did. */
  const exporters = new Set(reshaped.flatMap(({ now, index }) => now ? [index] : []));
  const changedNames = [...names];
  const importers = lazy(() => importersIn(before, later));

  for (let i = 0; i < files.length && names.size + reshaped.length > 0; i++) {
    const { parsed, languageId } = files[i];
    if ((languageId === undefined && !parsed.hasQuotedNames) || earlier[i] < 0) continue;
    const usesChangedName = changedNames.some((name) => parsed.uses.has(name));
    if (!usesChangedName && reshaped.length === 0 && !stale.has(i)) continue;
    const hasMoved = resolutionOf(modules, i) !== before.links[earlier[i]].resolution;
    if (hasMoved || usesChangedName) stale.add(i);
    // A name that is re-exported under another reaches files that never spell it.
    if (
      stale.has(i) && reexports(parsed) &&
      (hasMoved || renamedExports(parsed).some((name) => names.has(name)))
    ) exporters.add(i);
  }

  for (const exporter of withReexporters(files, exporters, importers)) {
    for (const importer of importers().get(exporter) ?? []) stale.add(importer);
  }
  const isShifted = changes.some(({ old, now }) => !old || !now);
  return files.map((_, i) => {
    if (stale.has(i)) return linkFile(modules, i);
    return isShifted ? renumbered(before.links[earlier[i]], later) : before.links[earlier[i]];
  });
}

/** Who imported each file, by today's positions. */
function importersIn({ links }: Linked, later: Int32Array): Map<number, number[]> {
  const importers = new Map<number, number[]>();
  links.forEach(({ imports }, old) => {
    if (later[old] >= 0) { for (const { file } of imports) append(importers, later[file], later[old]); }
  });
  return importers;
}

/** These files, and all that may re-export their names. */
function withReexporters(
  files: readonly IndexedFile[],
  start: Iterable<number>,
  importers: () => ReadonlyMap<number, readonly number[]>,
): Set<number> {
  const found = new Set(start);
  for (const file of found) {
    for (const importer of importers().get(file) ?? []) {
      if (reexports(files[importer].parsed)) found.add(importer);
    }
  }
  return found;
}

/** Each file's position in the other list, or -1, and the files that differ. Both lists are sorted by path. */
function align(before: readonly IndexedFile[], after: readonly IndexedFile[]) {
  const earlier = new Int32Array(after.length).fill(-1);
  const later = new Int32Array(before.length).fill(-1);
  const changes: Change[] = [];
  for (let i = 0, j = 0; i < before.length || j < after.length;) {
    if (before[i]?.path === after[j]?.path) {
      if (before[i] !== after[j]) changes.push({ old: before[i], now: after[j], index: j });
      later[i] = j;
      earlier[j++] = i++;
    } else if (j === after.length || (i < before.length && before[i].path < after[j].path)) {
      changes.push({ old: before[i++], index: -1 });
    } else changes.push({ now: after[j], index: j++ });
  }
  return { earlier, later, changes };
}

function renumbered(links: FileLinks, later: Int32Array): FileLinks {
  if (links.symbolFiles.length + links.targets.length === 0) return links;
  return {
    ...links,
    symbolFiles: links.symbolFiles.map((file) => later[file]),
    targets: links.targets.map((file) => later[file]),
    imports: links.imports.map((link) => ({ ...link, file: later[link.file] })),
  };
}

/** What holds for files that never name this one: a manifest, or C#'s `global using`. */
function settingsOf(file: IndexedFile | undefined): string | undefined {
  const globals = file?.parsed.imports.filter(({ form }) => form === "global") ?? [];
  return globals.length > 0
    ? JSON.stringify(globals.map((each) => ({ ...each, line: 0 })))
    : file?.parsed.manifest;
}

/** What other files' imports can depend on, definitions aside. */
function outlineOf({ role, parsed }: IndexedFile): string {
  const shared = parsed.imports.filter(({ reexport, form }) => reexport || form);
  return JSON.stringify([role, parsed.namespaces, shared.map((each) => ({ ...each, line: 0 }))]);
}

function addChangedNames({ old, now }: Change, names: Set<number>): number {
  const [before, after] = [shapesOf(old), shapesOf(now)];
  for (const name of new Set(before.keys()).union(after)) {
    if (before.get(name) !== after.get(name)) names.add(name);
  }
  return names.size;
}

/** For each defined name, all that binding reads of its definitions and their file. */
function shapesOf(file: IndexedFile | undefined): Map<number, string> {
  const shapes = new Map<number, string>();
  if (!file) return shapes;
  const { parsed, role } = file;
  for (let i = 0; i < parsed.definitionCount; i++) {
    const parent = parsed.parentOf(i) < 0 ? 0 : parsed.nameHashOf(parsed.parentOf(i));
    const shape = [
      parsed.keyOf(i),
      parent,
      parsed.kindOf(i),
      parsed.isExported(i),
      parsed.isDeclarationOnly(i),
    ];
    shapes.set(
      parsed.nameHashOf(i),
      `${shapes.get(parsed.nameHashOf(i)) ?? [role, parsed.namespaces]};${shape}`,
    );
  }
  return shapes;
}

function reexports({ imports }: ParsedFile): boolean {
  return imports.some(({ reexport }) => reexport);
}

const renamedExports = memoize(({ imports }: ParsedFile): readonly number[] =>
  imports.flatMap(({ reexport, names }) => reexport ? names.filter(({ alias }) => alias) : []).map((
    { name },
  ) => hashName(name))
);
