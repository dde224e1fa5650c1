import { addTo, memoize } from "../../base/collections.ts";
import type { UseForm } from "../../index/packed/uses.ts";
import type { ParsedFile } from "../../index/parsed_file.ts";
import { isTypeKind } from "../../model/tags.ts";

/**
 * What can be an answer: a function, a constant, a type without its methods, or with a `definition` of -1 the
 * lines of a file outside all of them.
 */
export interface Unit {
  readonly file: number;
  readonly definition: number;
}

export const keyOfUnit = ({ file, definition }: Unit) => file * 2 ** 20 + definition + 1;

/** The unit that a definition belongs to: a field is part of its type. */
export function unitOfDefinition(parsed: ParsedFile, definition: number): number {
  if (definition < 0) return -1;
  const kind = parsed.kindOf(definition), parent = parsed.parentOf(definition);
  if (kind === "component" || kind === "template") return -1;
  const isField = kind === "field" || kind === "constant" || kind === "variable";
  return isField && parent >= 0 && isTypeKind(parsed.kindOf(parent)) ? parent : definition;
}

/** For each line, its unit. */
export const unitsByLine = memoize((parsed: ParsedFile): Int32Array => {
  const units = new Int32Array(parsed.lines + 2).fill(-1);
  parsed.definitions.forEach(({ startLine, endLine }, i) =>
    units.fill(unitOfDefinition(parsed, i), startLine, endLine + 1)
  );
  return units;
});

export function linesOf(parsed: ParsedFile, definition: number): number[] {
  const units = unitsByLine(parsed),
    { startLine = 1, endLine = parsed.lines } = parsed.definitions[definition] ?? {};
  return Array.from({ length: endLine - startLine + 1 }, (_, i) => startLine + i).filter((line) =>
    units[line] === definition
  );
}

/** A line that is neither is a comment, a string or blank. */
export const LINE = { mentions: 1, calls: 2 };

/** For each line, what it does with a name, or 0. */
export const codeLinesOf = memoize((parsed: ParsedFile): Uint8Array => {
  const lines = new Uint8Array(parsed.lines + 2);
  for (const name of parsed.uses.keys()) {
    for (const { line, form } of parsed.uses.of(name)) {
      lines[line] = Math.max(lines[line], form.isCall ? LINE.calls : LINE.mentions);
    }
  }
  return lines;
});

/** The units of a file by their definitions, with how many lines of code each has. */
export const sizesOfUnits = memoize((parsed: ParsedFile): ReadonlyMap<number, number> => {
  const units = unitsByLine(parsed), code = codeLinesOf(parsed), sizes = new Map<number, number>();
  for (let line = 1; line <= parsed.lines; line++) addTo(sizes, units[line], Math.sign(code[line]));
  return sizes;
});

/** The hashes of the names that each unit mentions, each as it is written there: as a call, if it is called. */
export const namesOfUnits = memoize(
  (parsed: ParsedFile): ReadonlyMap<number, ReadonlyMap<number, UseForm>> => {
    const units = unitsByLine(parsed), names = new Map<number, Map<number, UseForm>>();
    for (const nameHash of parsed.uses.keys()) {
      for (const { line, form } of parsed.uses.of(nameHash)) {
        if (!names.has(units[line])) names.set(units[line], new Map());
        const own = names.get(units[line])!;
        if (!own.get(nameHash)?.isCall) own.set(nameHash, form);
      }
    }
    return names;
  },
);
