/** A type that lacks a method which the change added to its interface. */

import { nameOf } from "../../graph/definition_id.ts";
import type { Change } from "./change.ts";
import { cite, type Found, quote } from "./finding.ts";

export async function incompleteImplementers(
  { edits, references, graph, files, texts }: Change,
): Promise<Found[]> {
  const found: Found[] = [];
  for (const edit of edits.filter(({ isNew }) => !isNew)) {
    for (const { id, kind, change, name } of edit.definitions) {
      if (!id || change !== "added" || kind !== "method") continue;
      const { line, startLine, endLine, parent } = files[id.file].parsed.definitions[id.definition];
      const text = edit.lines.slice(startLine - 1, endLine).join("\n").replace(/\/\*[^]*?\*\/|\/\/.*/g, "");
      const isInInterface = parent >= 0 &&
        ["interface", "trait"].includes(files[id.file].parsed.kindOf(parent));
      const isRequired = /\babstract(method)?\b/.test(text) ||
        (isInInterface && !/[}]\s*$|\bend\s*$|\w\?[(<]|\) ?(: [^=]+)?= |^\s*(static|default)\b/.test(text));
      if (!isRequired || parent < 0) continue;
      for (const type of await references.lackingImplementers(id, texts.signal)) {
        const { path, parsed } = files[type.file];
        found.push({
          level: "broken",
          path,
          line: parsed.definitions[type.definition].line,
          message: `${quote(nameOf(graph, type))} lacks ${quote(name)}, which is new at ${cite(edit, line)}.`,
        });
      }
    }
  }
  return found;
}
