/** A notebook's cells, as `model/notebook.ts` writes them out, are Python but for IPython's own syntax. */
import type { Language } from "../language.ts";
import { blankRanges } from "../syntax.ts";
import { python } from "./mod.ts";

type Range = [start: number, end: number];

const CELL_START = /(?=^# %%(?: \[.*\])?$)/m;
/** A cell of another kernel, or one under a magic that does not run it as Python. */
const FOREIGN_CELL =
  /^# %%(?: \[(?!markdown|raw|heading)|\s*\n%%(?!(?:time|timeit|capture|prun|debug|python3?)\s))/;
const REST_OF_COMMAND = String.raw`(?:.*\\\n)*.*`;
/** The first group is what stands before it on its line. */
const IPYTHON_SYNTAX = new RegExp(
  String.raw`^([ \t]*(?:\w[\w, ]*=[ \t]*)?)(${
    [
      // What is timed is Python.
      String.raw`%time(?:it)? +(?=[a-z_])`,
      String.raw`(?:!(?!=)|%%?[a-z]|(?:pip|conda) install )${REST_OF_COMMAND}`,
      String.raw`\?\??[\w.]+$|[\w.]+\?\??$`,
    ].join("|")
  })`,
  "gim",
);

/** Whole cells that are not Python, and the commands in those that are. */
function foreignRanges(text: string): { cells: Range[]; commands: Range[] } {
  const cells: Range[] = [], commands: Range[] = [];
  let start = 0;
  for (const cell of text.split(CELL_START)) {
    if (FOREIGN_CELL.test(cell)) cells.push([start, start + cell.length]);
    else {
      for (const { 1: before, 2: command, index } of cell.matchAll(IPYTHON_SYNTAX)) {
        const from = start + index + before.length;
        // Such a line ends a string that began above it.
        const endsString = (command.match(/"""|'''/g)?.length ?? 0) % 2 === 1;
        if (!endsString) commands.push([from, from + command.length]);
      }
    }
    start += cell.length;
  }
  return { cells, commands };
}

function asPython(text: string): string {
  const { cells, commands } = foreignRanges(text);
  const blanked = blankRanges(text, [...cells, ...commands]);
  let source = "";
  // A command may be all of a block or of a value, so an expression takes its place.
  for (const [start, end] of commands) {
    source += blanked.slice(source.length, start) + (/[^\n]/.test(text[end] ?? "") ? "0;" : "0");
  }
  // A cell's marker is no comment on its first definition.
  return (source + blanked.slice(source.length)).replace(/^# %%$/gm, "    ");
}

export const notebook: Language = {
  ...python,
  id: "notebook",
  name: "Jupyter Notebook",
  extensions: [".ipynb"],
  interpreters: undefined,
  isTestPath: undefined,
  prepare: asPython,
  markupOf(text) {
    const { cells, commands } = foreignRanges(text);
    return { prose: [...cells, ...commands].sort((a, b) => a[0] - b[0]), imports: [], chains: () => [] };
  },
};
