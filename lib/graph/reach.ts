/**
 * A plain name such as `close` is used all over, but a definition of it means something only to the files that see
 * it or that spell its qualifier. This tells those from the rest, by the rules of `Scope`, erring towards "reached".
 */
import type { IndexedFile } from "../index/indexed_file.ts";
import { isTypeKind } from "../model/tags.ts";
import type { Modules, ResolvedImport } from "./modules.ts";
import { containerTagOf, MOST_DEFINERS_SCANNED, pathTags } from "./scope.ts";

export interface Edit {
  readonly old: IndexedFile;
  readonly now: IndexedFile;
}

/** `imports` are those of `file`. */
export type Reach = (file: number, imports: readonly ResolvedImport[]) => boolean;

const EVERY_USER: Reach = () => true;

/** Which users of a name the edits can reach. `sources` are the edited files, and those that re-export their names. */
export function reachOf(
  modules: Modules,
  nameHash: number,
  edits: readonly Edit[],
  sources: ReadonlySet<number>,
): Reach {
  const { symbols, files } = modules;
  const declared = new Set(
    symbols.named(nameHash).filter((symbol) => symbols.isDeclaration(symbol))
      .map((symbol) => files[symbols.file[symbol]].parsed.keyOf(symbols.definition[symbol])),
  );
  const qualifiers = new Set<number>();
  let definitions = 0;
  for (const file of edits.flatMap(({ old, now }) => [old, now])) {
    const { parsed } = file;
    for (let i = 0; i < parsed.definitionCount; i++) {
      if (parsed.nameHashOf(i) !== nameHash) continue;
      // These are found by name alone, or through a declaration, from anywhere.
      if (parsed.hasCompoundName(i) || isTypeKind(parsed.kindOf(i)) || declared.has(parsed.keyOf(i))) {
        return EVERY_USER;
      }
      for (const tag of [containerTagOf(parsed, i), ...pathTags(file)]) qualifiers.add(tag);
      definitions++;
    }
  }
  // How a name is looked up depends on how many definitions it has.
  const { start, end } = symbols.range(nameHash);
  const isNearCount = (limit: number) => Math.abs(end - start - limit) <= definitions;
  if (isNearCount(MOST_DEFINERS_SCANNED)) return EVERY_USER;
  const holdsSource = (group: ReadonlySet<number>) => !group.isDisjointFrom(sources);

  return (file, imports) =>
    holdsSource(modules.siblingsOf(file)) ||
    imports.some(({ files }) => holdsSource(files) || (files.size > 1 && isNearCount(files.size))) ||
    files[file].parsed.uses.of(nameHash).some(({ form }) => qualifiers.has(form.qualifier));
}
