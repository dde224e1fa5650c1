/**
 * Links only the files that a change can affect. A file's links depend on its own facts, on where its imports
 * lead, on what those files pass on, and on the definers of the names that it uses.
 */
import { append, memoize } from "../../model/collections.ts";
import type { FileFacts } from "../../model/facts.ts";
import type { IndexedFile } from "../../model/indexed_file.ts";
import { hashName } from "../../model/words.ts";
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
  if (changes.some(({ old, now }) => old?.facts.manifest !== now?.facts.manifest)) return undefined;
  const names = new Set<number>();
  for (const change of changes) if (addChangedNames(change, names) > MOST_CHANGED_NAMES) return undefined;

  const stale = new Set(changes.flatMap(({ now, index }) => now ? [index] : []));
  const reshaped = changes.filter(({ old, now }) => !old || !now || outlineOf(old) !== outlineOf(now));
  /** Files that pass on something else than they did. */
  const exporters = new Set(reshaped.flatMap(({ now, index }) => now ? [index] : []));
  const usesChangedName = ({ uses }: FileFacts) => names.values().some((name) => uses.find(name) >= 0);
  for (let i = 0; i < files.length && names.size + reshaped.length > 0; i++) {
    const { facts, languageId } = files[i];
    if (languageId === undefined || earlier[i] < 0) continue;
    if (usesChangedName(facts)) stale.add(i);
    if (!stale.has(i) && reshaped.length === 0) continue;
    const hasMoved = resolutionOf(modules, i) !== before.links[earlier[i]].resolution;
    if (hasMoved) stale.add(i);
    // A name that is passed on under another reaches files that never spell it.
    if (
      stale.has(i) && passesOn(facts) && (hasMoved || renamedExports(facts).some((name) => names.has(name)))
    ) exporters.add(i);
  }

  if (exporters.size > 0) {
    const importers = new Map<number, number[]>();
    before.links.forEach(({ imports }, old) =>
      imports.forEach(({ file }) => append(importers, later[file], later[old]))
    );
    for (const exporter of exporters) {
      for (const importer of importers.get(exporter)?.filter((file) => file >= 0) ?? []) {
        stale.add(importer);
        if (passesOn(files[importer].facts)) exporters.add(importer);
      }
    }
  }
  const isShifted = changes.some(({ old, now }) => !old || !now);
  return files.map((_, i) => {
    if (stale.has(i)) return linkFile(modules, i);
    return isShifted ? renumbered(before.links[earlier[i]], later) : before.links[earlier[i]];
  });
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

/** What other files' imports can depend on, definitions aside. */
function outlineOf({ role, facts }: IndexedFile): string {
  const shared = facts.imports.filter(({ reexport, form }) => reexport || form);
  return JSON.stringify([role, facts.namespaces, shared.map((each) => ({ ...each, line: 0 }))]);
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
  const { facts, role } = file;
  for (let i = 0; i < facts.definitionCount; i++) {
    const parent = facts.parentOf(i) < 0 ? 0 : facts.nameHashOf(facts.parentOf(i));
    const shape = [facts.keyOf(i), parent, facts.kindOf(i), facts.isExported(i), facts.isDeclarationOnly(i)];
    shapes.set(
      facts.nameHashOf(i),
      `${shapes.get(facts.nameHashOf(i)) ?? [role, facts.namespaces]};${shape}`,
    );
  }
  return shapes;
}

function passesOn({ imports }: FileFacts): boolean {
  return imports.some(({ reexport }) => reexport);
}

const renamedExports = memoize(({ imports }: FileFacts): readonly number[] =>
  imports.flatMap(({ reexport, names }) => reexport ? names.filter(({ alias }) => alias) : []).map((
    { name },
  ) => hashName(name))
);
