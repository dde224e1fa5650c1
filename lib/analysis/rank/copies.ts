import type { Graph } from "../../graph/graph.ts";

const FEWEST_DEFINITIONS = 30;
const FEWEST_ORIGINALS = 3;
const COPIED_SHARE = 0.7;
const MOST_DEFINERS = 6;

/** Whether a file is generated or vendored, or is a bundle: most of what it defines is in several smaller files too. */
export function isCopy({ files, symbols, links }: Graph, file: number): boolean {
  const { parsed, role, size } = files[file];
  if (role === "generated" || role === "vendored") return true;
  if (parsed.definitionCount < FEWEST_DEFINITIONS) return false;
  const originals = new Set<number>();
  let copied = 0;
  for (let i = 0; i < parsed.definitionCount; i++) {
    const { start, end } = symbols.range(parsed.nameHashOf(i));
    const original = end - start > MOST_DEFINERS
      ? undefined
      : symbols.file.subarray(start, end).find((other) =>
        files[other].role === "source" && files[other].size < size / 2 &&
        !links[file].imports.some((each) => each.file === other)
      );
    if (original === undefined) continue;
    originals.add(original);
    copied++;
  }
  return originals.size >= FEWEST_ORIGINALS && copied >= COPIED_SHARE * parsed.definitionCount;
}
