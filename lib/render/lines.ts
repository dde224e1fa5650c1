import { extensionOf } from "../base/paths.ts";
import { listSome, oneLine, showPath } from "../base/wording.ts";
import { isNotebookPath } from "../model/notebook.ts";

/** Lines of code as search hits and references cite them. */

export interface CitedLine {
  readonly line: number;
  readonly text: string;
  readonly symbol?: string | null;
  readonly before?: readonly string[];
  readonly after?: readonly string[];
}

const LONGEST_LINE = 240;
const LEAD = 60;
const MOST_SECRETS_NAMED = 12;

/** A line without its indent. Of a long one, the part around `column`, marked as clipped. */
export function excerptOf(line: string, column = 0): { text: string; clipped?: true } {
  const text = line.trim();
  if (text.length <= LONGEST_LINE) return { text };
  const start = column < LONGEST_LINE - LEAD ? 0 : column - LEAD, end = start + LONGEST_LINE;
  const part = line.slice(start, end).trim().toWellFormed();
  return { text: `${start > 0 ? "…" : ""}${part}${end < line.length ? "…" : ""} [clipped]`, clipped: true };
}

/** A file's lines in order, under their enclosing symbols. As in grep, `:` follows a hit and `-` its context. */
export function showLines(heading: string, cited: readonly CitedLine[]): string {
  const rows = [heading], hits = new Set(cited.map(({ line }) => line));
  let symbol: CitedLine["symbol"], last = 0;
  for (const each of cited.toSorted((a, b) => a.line - b.line)) {
    const { line, text, before = [], after = [] } = each;
    if (each.symbol && each.symbol !== symbol) rows.push(`  in ${oneLine(each.symbol, LONGEST_LINE)}`);
    symbol = each.symbol;
    for (const [i, row] of [...before, text, ...after].entries()) {
      const number = line - before.length + i;
      if (number > line && hits.has(number)) break;
      if (number <= last) continue;
      rows.push(`${symbol ? "    " : "  "}${number}${number === line ? ":" : "-"} ${oneLine(row)}`.trimEnd());
      last = number;
    }
  }
  return rows.join("\n");
}

export function secretsListed(paths: readonly string[]): string[] | undefined {
  if (paths.length === 0) return undefined;
  const rest = paths.length - MOST_SECRETS_NAMED;
  return [...paths.slice(0, MOST_SECRETS_NAMED), ...rest > 0 ? [`and ${rest} more`] : []];
}

export function secretsNotice(paths: readonly string[]): string | undefined {
  if (paths.length === 0) return undefined;
  return `Left out as likely secrets: ${listSome(paths.map(showPath), MOST_SECRETS_NAMED)}.`;
}

/** A file's name is other people's text, and a backtick in it would undo the fence. */
export function languageTag(path: string): string {
  // Its cells are shown, not its JSON.
  if (isNotebookPath(path)) return "";
  return /^\.(\w{1,12})$/.exec(extensionOf(path))?.[1] ?? "";
}
