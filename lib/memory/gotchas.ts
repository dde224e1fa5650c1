import { type Gotcha, MEMORY_FOLDER } from "../model/memory.ts";
import type { Problem } from "../model/problem.ts";

export const GOTCHAS_FILE = `${MEMORY_FOLDER}/gotchas.md`;
export const GOTCHAS_HEADER = "# Gotchas\n\n_Traps that the code does not show._\n";

const DATED_ENTRY = /^[-*] [_*](\d{4}-\d\d-\d\d[^_*]*)[_*] (?:—|–|--?) ?(.*)$/s;
const CONFLICT_MARKER = /^(<{7} |={7}$|>{7} |\|{7} )/;
/** A merge of two new stores can leave a header below the first entries. */
const HEADER_LINE = /^(# Gotchas|_(Append short notes|Traps that).*_)\s*$/;

/** Further lines are indented, so that none can pass for an entry of its own. */
export function formatGotcha({ ts, note }: Gotcha): string {
  return `\n- _${ts}_ — ${note.replace(/\n(?=.)/g, "\n  ")}\n`;
}

/** Also takes what people write by hand: undated bullets and plain paragraphs. */
export function parseGotchas(lines: readonly string[]): { gotchas: Gotcha[]; problems: Problem[] } {
  const entries: { ts: string; lines: string[] }[] = [];
  const problems: Problem[] = [];
  lines.forEach((line, i) => {
    const open = entries.at(-1);
    const dated = DATED_ENTRY.exec(line);
    if (CONFLICT_MARKER.test(line)) {
      problems.push({
        path: GOTCHAS_FILE,
        message: `line ${i + 1} is a merge conflict marker; it was skipped and stays on disk`,
      });
    } else if (dated) entries.push({ ts: dated[1], lines: [dated[2]] });
    else if (/^[-*] /.test(line) && (!open?.ts || open.lines.at(-1) === "")) {
      entries.push({ ts: "", lines: [line.slice(2)] });
    } else if (HEADER_LINE.test(line)) return;
    else if (open) open.lines.push(line.replace(/^ {2}/, ""));
    else if (line.trim() !== "") entries.push({ ts: "", lines: [line] });
  });
  const gotchas = entries.map(({ ts, lines }) => ({ ts, note: lines.join("\n").trim() }));
  return {
    gotchas: [...new Map(gotchas.map((gotcha) => [gotcha.ts + gotcha.note, gotcha])).values()],
    problems,
  };
}
