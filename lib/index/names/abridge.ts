import { hashName } from "../../base/words.ts";
import { isCallableKind } from "../../model/tags.ts";
import type { ParsedFile } from "../parsed_file.ts";

/**
 * The text without its imports, its doc comments, and the bodies of the functions that use none of the names. Lines
 * keep their numbers. Where every signature has types, that is enough to resolve those names, in a third of the time.
 */
export function abridge(text: string, parsed: ParsedFile, names: readonly string[]): string {
  const lines = ["", ...text.split("\n")],
    used = names.flatMap((name) => parsed.uses.linesOf(hashName(name)));
  for (const { line } of parsed.imports) {
    if (/^\s*(import|using) [^;]*;\s*$/.test(lines[line])) lines[line] = "";
  }
  let blankedTo = 0;
  for (const { kind, startLine, line, endLine } of parsed.peekDefinitions()) {
    if (line <= blankedTo) continue;
    const commentEnd = lines.slice(startLine, line).findIndex((each) => /^\s*\*\/\s*$/.test(each));
    if (/^\s*\/\*\*\s*$/.test(lines[startLine]) && commentEnd > 0) {
      lines.fill("", startLine, startLine + commentEnd + 1);
    }
    if (!isCallableKind(kind) || used.some((use) => startLine <= use && use <= endLine)) continue;
    const opening = line + lines.slice(line, endLine).findIndex((each) => each.includes("{"));
    if (opening < line || !/^[^{]*\{\s*$/.test(lines[opening]) || lines[endLine].trim() !== "}") continue;
    lines.fill("", opening + 1, blankedTo = endLine);
  }
  return lines.slice(1).join("\n");
}
