import type { Evidence } from "./evidence.ts";
import { Field } from "./signals.ts";
import { linesOfUnits } from "./units.ts";

/** Each file's lines, the first at index 0. A file that could not be read is absent. */
export type FileLines = ReadonlyMap<number, readonly string[]>;

export function filesToRead(evidence: Evidence): number[] {
  return [...new Set(evidence.candidates().map(({ file }) => file))];
}

export function fieldOf(evidence: Evidence, lines: FileLines): Field {
  const texts = evidence.candidates().map(({ file, definition }) =>
    linesOfUnits(evidence.parsedQuery.files[file].parsed).get(definition)!.map((line) =>
      lines.get(file)?.[line - 1] ?? ""
    ).join("\n")
  );
  return new Field(evidence, texts);
}
