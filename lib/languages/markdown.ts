/** Headings, which need no grammar. */

import { blocksIn, plainText } from "../base/markdown.ts";
import type { Definition, FileTags } from "../model/tags.ts";
import type { Language } from "./language.ts";
import { UNRESOLVED } from "./resolving.ts";

const MAX_TITLE = 200;

export const markdown: Language = {
  id: "markdown",
  name: "Markdown",
  family: "markdown",
  extensions: [".md", ".markdown", ".mdx"],
  grammar: readHeadings,
  queries: [],
  createResolver: () => ({ resolve: () => UNRESOLVED }),
};

function readHeadings(text: string): FileTags {
  const lines = text.trimEnd().split("\n");
  const definitions: { -readonly [Key in keyof Definition]: Definition[Key] }[] = [];
  const open: { level: number; index: number }[] = [];
  for (const { kind, level = 1, text: written, line, isQuoted } of blocksIn(text)) {
    const title = kind === "heading" && !isQuoted ? titleOf(written) : "";
    if (title === "") continue;
    while (open.length > 0 && open[open.length - 1].level >= level) {
      let endLine = line - 1;
      while (lines[endLine - 1].trim() === "") endLine--;
      definitions[open.pop()!.index].endLine = endLine;
    }
    const parent = open.at(-1)?.index ?? -1;
    open.push({ level, index: definitions.length });
    definitions.push({
      name: title,
      kind: "heading",
      parent,
      receiver: "",
      line,
      startLine: line,
      endLine: lines.length,
      // In a map, `#` starts a note.
      signature: `§ ${title}`,
      doc: "",
      exported: true,
      declarationOnly: false,
    });
  }
  return { definitions, imports: [], namespaces: [], prose: text === "" ? [] : [0, text.length] };
}

/** Without its anchor, and without the marks around code. */
function titleOf(written: string): string {
  return [...plainText(written).replace(/\{#[^}]*\}|`/g, "").trim()].slice(0, MAX_TITLE).join("");
}
