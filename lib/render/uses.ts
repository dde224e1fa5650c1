/** Lists of uses. What a reader can do without is given by line number, so that the list stays shorter than grep's. */
import { fileNameOf, withoutExtension } from "../base/paths.ts";
import { listSome, oneLine, plural, showPath } from "../base/wording.ts";
import { roleOfPath } from "../model/file_role.ts";
import type { Section } from "./report.ts";

export interface FileUses {
  readonly path: string;
  readonly uses: readonly {
    readonly line: number;
    readonly text: string;
    /** The definition around it. */
    readonly symbol: string | null;
    readonly is_call: boolean;
    readonly is_import?: true;
    readonly evidence: string;
    /** Of a possible use, what stands before the dot. */
    readonly receiver?: string;
  }[];
}

/** In one file, and in one file of tests. */
const MOST_LINES_QUOTED = 4, MOST_TEST_LINES_QUOTED = 1;
const MOST_LINES_NUMBERED = 40;
const MOST_FILES_QUOTED = 20;
/** A common name must not fill the budget with guesses. */
const MOST_POSSIBLE_QUOTED = 6;
const MOST_POSSIBLE_FILES = 50;
const MOST_RECEIVERS = 6;
/** Fewer files are counted at a glance. */
const FEWEST_COUNTED = 4;

export function usesSection(
  title: string,
  files: readonly FileUses[],
  mostQuoted = MOST_FILES_QUOTED,
): Section {
  const count = files.reduce((sum, { uses }) => sum + uses.length, 0);
  return {
    heading: files.length < FEWEST_COUNTED
      ? title
      : `${title}: ${count.toLocaleString("en-US")} in ${plural(files.length, "file")}`,
    items: files.map((file, i) => i < mostQuoted ? quoted(file) : numbered(file)),
  };
}

export function possibleSection(title: string, files: readonly FileUses[]): Section {
  return {
    ...usesSection(title, files, MOST_POSSIBLE_QUOTED),
    limit: MOST_POSSIBLE_FILES,
    describeRest(from) {
      const uses = files.slice(from).flatMap(({ uses }) => uses);
      const counts = [...Map.groupBy(uses, ({ receiver }) => receiver)].filter(([receiver]) => receiver)
        .sort(([, a], [, b]) => b.length - a.length).map(([receiver, { length }]) =>
          `${length} on ${oneLine(receiver!)}`
        );
      return plural(uses.length, "line") + (counts.length > 0 ? `, ${listSome(counts, MOST_RECEIVERS)}` : "");
    },
  };
}

export function showNumbers(lines: readonly { readonly line: number }[]): string {
  return listSome(lines.map(({ line }) => line).sort((a, b) => a - b).map(String), MOST_LINES_NUMBERED);
}

function numbered({ path, uses }: FileUses): string {
  const receivers = [...new Set(uses.flatMap(({ receiver }) => receiver || []))];
  return `${showPath(path)}:${showNumbers(uses)}${
    receivers.length > 0 ? ` on ${oneLine(listSome(receivers, 2))}` : ""
  }`;
}

function quoted({ path, uses }: FileUses): string {
  const { imports = [], others = [] } = Object.groupBy(uses, (use) => use.is_import ? "imports" : "others");
  const most = roleOfPath(path) === "test" ? MOST_TEST_LINES_QUOTED : MOST_LINES_QUOTED;
  const alike = [...Map.groupBy(others, ({ text, symbol }) => `${symbol} ${text}`).values()];
  const stem = withoutExtension(fileNameOf(path)), rest = alike.slice(most).flat();
  const rows = alike.slice(0, most).sort(([a], [b]) => a.line - b.line).map((group, i, all) => {
    const [{ symbol, text }] = group, isNew = symbol && symbol !== all[i - 1]?.[0].symbol;
    const within = isNew
      ? ` in ${oneLine(symbol.startsWith(`${stem}.`) ? symbol.slice(stem.length + 1) : symbol, 80)}`
      : "";
    return ` ${showNumbers(group)}${within}: ${oneLine(text)}`;
  });
  return [
    showPath(path) + (imports.length > 0 ? `:${showNumbers(imports)} (import)` : ""),
    ...rows,
    ...rest.length > 0 ? [` also at ${showNumbers(rest)}`] : [],
  ].join("\n");
}
