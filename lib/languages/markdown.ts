/** Headings, read line by line: they need no grammar. */

import type { Definition, FileTags } from "../model/tags.ts";
import type { Language } from "./language.ts";
import { UNRESOLVED } from "./resolving.ts";
import { blank } from "./syntax.ts";

const MAX_TITLE = 200;
const FRONT_MATTER = /^(---|\+\+\+)\n(?=\S)[^]*?\n\1(?=\n|$)/;
const FENCE = /^\s*(?:(?:[-*+]|\d+\.) +)?(`{3,}(?!.*`)|~{3,})/;
const HASH_HEADING = /^ {0,3}(#{1,6})[ \t]+(.*)/;
const UNDERLINE = /^ {0,3}(?:=+|-{2,})[ \t]*$/;
const NO_PARAGRAPH = /^(?: {4}|\t| {0,3}(?:[-*+] |\d+[.)] |[>|<#]|[-=*_ ]*$))/;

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
  const lines = text.replace(FRONT_MATTER, blank).trimEnd().split("\n");
  const definitions: { -readonly [Key in keyof Definition]: Definition[Key] }[] = [];
  const open: { level: number; index: number }[] = [];
  for (const { level, title, line } of headingsIn(lines)) {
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

function* headingsIn(lines: readonly string[]): Generator<{ level: number; title: string; line: number }> {
  /** Tells the line that ends the code block or comment that is open. */
  let isClosing: ((line: string) => boolean) | undefined;
  for (const [index, line] of lines.entries()) {
    if (isClosing) {
      if (isClosing(line)) isClosing = undefined;
      continue;
    }
    const fence = FENCE.exec(line)?.[1];
    if (fence) isClosing = (next) => next.trim().startsWith(fence) && /^[`~]+$/.test(next.trim());
    else if (line.startsWith("<!--") && !line.includes("-->")) isClosing = (next) => next.includes("-->");
    else {
      const [, hashes, written] = HASH_HEADING.exec(line) ?? [];
      const isUnderlined = UNDERLINE.test(lines[index + 1] ?? "") && !NO_PARAGRAPH.test(line);
      const title = hashes || isUnderlined ? plainTitle(written ?? line) : "";
      if (title === "") continue;
      yield { level: hashes?.length ?? (lines[index + 1].includes("=") ? 1 : 2), title, line: index + 1 };
    }
  }
}

/** Without closing hashes, anchors, badges, the targets of links, and marks of emphasis. */
function plainTitle(written: string): string {
  const title = written.slice(0, 10 * MAX_TITLE)
    .replace(
      /!\[[^\]]*\](?:\([^)]*\)|\[[^\]]*\])|\{#[^}]*\}|<\/?(?:a|img|br|span|sup|small|code)\b[^>]*>/g,
      "",
    )
    .replace(/\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])/g, "$1")
    .replace(/\*\*|`/g, "").replace(/\s+/g, " ").replace(/(?:^| )#+ ?$/, "").trim();
  return [...title].slice(0, MAX_TITLE).join("");
}
