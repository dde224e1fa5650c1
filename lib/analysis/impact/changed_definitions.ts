/** From a file's diff to the definitions that it changes. */
import type { ParsedFile } from "../../index/parsed_file.ts";
import type { Hunk } from "../../model/change.ts";
import { type Definition, type DefinitionKind, isCallableKind, qualifiedName } from "../../model/tags.ts";

/** The most disruptive first. */
export const DEFINITION_CHANGES = ["removed", "signature changed", "changed", "added"] as const;

export interface DefinitionChange {
  /** Qualified, as in `Cart.total`. */
  readonly name: string;
  readonly kind: DefinitionKind;
  readonly change: (typeof DEFINITION_CHANGES)[number];
  /** The signature that is gone, where one changed. */
  readonly was?: string;
}

/** The numbers of a patch's removed and added lines. A blank line changes nothing. */
function editedLines(patch: string): { removed: number[]; added: number[] } {
  const removed: number[] = [], added: number[] = [];
  let oldLine = 0, newLine = 0;
  for (const line of patch.split("\n")) {
    const header = line[0] === "@" && /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    if (header) [oldLine, newLine] = [Number(header[1]), Number(header[2])];
    else if (line[0] !== "\\") {
      const isBlank = line.slice(1).trim() === "";
      if (line[0] === "-" && !isBlank) removed.push(oldLine);
      if (line[0] === "+" && !isBlank) added.push(newLine);
      if (line[0] !== "+") oldLine++;
      if (line[0] !== "-") newLine++;
    }
  }
  return { removed, added };
}

/** What others can call: a definition inside a function is part of that function, unless it handles a route. -1 stays -1. */
export function outerDefinition(parsed: ParsedFile, definition: number): number {
  let outer = definition;
  for (let at = definition; at >= 0; at = parsed.parentOf(at)) {
    if (parsed.kindOf(at) === "handler") return at;
    if (isCallableKind(parsed.kindOf(at))) outer = at;
  }
  return outer;
}

function byName(parsed: ParsedFile | undefined): Map<string, Definition[]> {
  const all = parsed?.definitions ?? [];
  const names = new Map<string, Definition[]>();
  all.forEach((definition, i) => {
    if (definition.kind === "extension" || outerDefinition(parsed!, i) !== i) return;
    const name = qualifiedName(all, i);
    names.set(name, [...names.get(name) ?? [], definition]);
  });
  return names;
}

/** `before` is absent for a new file, and `after` for a deleted one. */
export function changedDefinitions(
  patch: string,
  before: ParsedFile | undefined,
  after: ParsedFile | undefined,
): DefinitionChange[] {
  const { removed, added } = editedLines(patch);
  const edited = new Set<string>();
  for (const [parsed, lines] of [[after, added], [before, removed]] as const) {
    if (!parsed) continue;
    for (const line of lines) {
      const definition = outerDefinition(parsed, parsed.definitionAt(line));
      if (definition >= 0) edited.add(qualifiedName(parsed.definitions, definition));
    }
  }
  const old = byName(before), now = byName(after);
  const changes: DefinitionChange[] = [];
  for (const name of new Set([...now.keys(), ...old.keys()])) {
    const was = old.get(name), is = now.get(name);
    if (was && is && !edited.has(name)) continue;
    const lost = is && was?.find((a) => !is.some((b) => a.signature === b.signature));
    const change = !is ? "removed" : !was ? "added" : lost ? "signature changed" : "changed";
    changes.push({ name, kind: (is ?? was)![0].kind, change, ...lost && { was: lost.signature } });
  }
  return changes;
}

/** Where a range of lines was before the hunks; undefined when all of it is new. */
export function rangeBefore(
  hunks: readonly Hunk[],
  { start, end }: { start: number; end: number },
): { start: number; end: number } | undefined {
  const map = (line: number, isEnd: boolean) => {
    let shift = 0;
    for (const { oldStart, oldLines, newStart, newLines } of hunks) {
      if (line < newStart + (newLines === 0 ? 1 : 0)) break;
      if (line < newStart + newLines) {
        const first = oldLines === 0 ? oldStart + 1 : oldStart;
        return isEnd ? first + oldLines - 1 : first;
      }
      shift += oldLines - newLines;
    }
    return line + shift;
  };
  const range = { start: map(start, false), end: map(end, true) };
  return range.start <= range.end ? range : undefined;
}
