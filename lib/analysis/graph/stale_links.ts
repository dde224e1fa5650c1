import { memoize } from "../../model/collections.ts";
import type { FileFacts } from "../../model/facts.ts";
import type { IndexedFile } from "../../model/indexed_file.ts";
import { hashName } from "../../model/words.ts";

const MOST_CHANGED_NAMES = 200;

/**
 * The files whose links may differ between two states, or undefined when all may. A file's links depend on
 * its own facts, on the definers of the names that it uses, and on the project's structure.
 */
export function staleLinks(
  before: readonly IndexedFile[],
  after: readonly IndexedFile[],
): Set<number> | undefined {
  if (before.length !== after.length) return undefined;
  const stale = new Set<number>();
  const changedNames = new Set<number>();
  for (let i = 0; i < after.length; i++) {
    if (before[i] === after[i]) continue;
    if (structureOf(before[i]) !== structureOf(after[i])) return undefined;
    stale.add(i);
    const [old, now] = [shapesOf(before[i].facts), shapesOf(after[i].facts)];
    for (const name of new Set(old.keys()).union(now)) {
      if (old.get(name) !== now.get(name)) changedNames.add(name);
    }
    if (changedNames.size > MOST_CHANGED_NAMES) return undefined;
  }
  if (changedNames.size === 0) return stale;
  for (let i = 0; i < after.length; i++) {
    // A name that is re-exported under another reaches files that never spell it.
    if (renamedExports(after[i].facts).some((name) => changedNames.has(name))) return undefined;
    for (const name of changedNames) if (after[i].facts.uses.find(name) >= 0) stale.add(i);
  }
  return stale;
}

/** What other files' imports can depend on, definitions aside. */
function structureOf({ path, role, facts }: IndexedFile): string {
  const shared = facts.imports.filter(({ reexport, form }) => reexport || form);
  return JSON.stringify([
    path,
    role,
    facts.manifest,
    facts.namespaces,
    shared.map((each) => ({ ...each, line: 0 })),
  ]);
}

/** For each defined name, all that binding reads of its definitions. */
function shapesOf(facts: FileFacts): Map<number, string> {
  const shapes = new Map<number, string>();
  for (let i = 0; i < facts.definitionCount; i++) {
    const parent = facts.parentOf(i) < 0 ? 0 : facts.nameHashOf(facts.parentOf(i));
    const shape = [facts.keyOf(i), parent, facts.kindOf(i), facts.isExported(i), facts.isDeclarationOnly(i)];
    shapes.set(facts.nameHashOf(i), `${shapes.get(facts.nameHashOf(i)) ?? ""}${shape};`);
  }
  return shapes;
}

const NONE: readonly number[] = [];

const renamedExports = memoize(({ imports }: FileFacts): readonly number[] => {
  const renamed = imports.flatMap(({ reexport, names }) =>
    reexport ? names.filter(({ alias }) => alias) : []
  );
  return renamed.length === 0 ? NONE : renamed.map(({ name }) => hashName(name));
});
