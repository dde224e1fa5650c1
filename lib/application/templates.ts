/** Templates have no grammar here, so what both they and code may write is found by its look. */

import { lineFinder } from "../base/text.ts";
import { hashName } from "../base/words.ts";
import type { Code } from "./code.ts";

const TEMPLATE = /\.(html?|erb|haml|slim|jinja2?|j2|twig|hbs|ejs|cshtml|razor|[hl]?eex|blade\.php|http)$/;
const TEMPLATE_COMMENT = /\{#.*?#\}|\{\{--[^]*?--\}\}|<%#[^]*?%>|<!--[^]*?-->/g;

export function isTemplate(path: string): boolean {
  return TEMPLATE.test(path);
}

/**
 * The matches of a pattern with the flag `g`, by its group `name`. In code, the index must have seen the
 * group `verb` on that line, so comments and strings are left out.
 */
export async function namesWrittenIn(
  code: Code,
  file: number,
  pattern: RegExp,
): Promise<{ name: string; line: number; column: number }[]> {
  const { path, parsed } = code.graph.files[file], written = await code.textOf(file) ?? "";
  if (written.search(pattern) < 0) return [];
  const text = isTemplate(path)
      ? written.replace(TEMPLATE_COMMENT, (comment) => comment.replace(/./g, " "))
      : written,
    lineOf = lineFinder(text);
  return [...text.matchAll(pattern)].flatMap(({ groups, index }) => {
    const { name, verb } = groups!, line = lineOf(index);
    const isMeant = isTemplate(path) || (verb && parsed.uses.linesOf(hashName(verb)).includes(line));
    return isMeant ? { name, line, column: index - text.lastIndexOf("\n", index) - 1 } : [];
  });
}
