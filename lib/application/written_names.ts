import { lazy } from "../base/collections.ts";
import { lineFinder } from "../base/text.ts";
import { hashName } from "../base/words.ts";
import type { Code } from "./code.ts";

/**
 * The matches of a pattern with the flag `g`, by its group `name`. It finds what code and templates write alike. The
 * index must have seen the group `verb` used on that line, so comments and prose are left out.
 */
export async function namesWrittenIn(
  code: Code,
  file: number,
  pattern: RegExp,
): Promise<{ name: string; line: number; column: number }[]> {
  const { uses } = code.graph.files[file].parsed,
    text = await code.textOf(file) ?? "",
    lineOf = lazy(() => lineFinder(text));
  return [...text.matchAll(pattern)].flatMap(({ groups, index }) => {
    const { name, verb } = groups!, line = lineOf()(index);
    return uses.linesOf(hashName(verb)).includes(line)
      ? { name, line, column: index - text.lastIndexOf("\n", index) - 1 }
      : [];
  });
}
