import type { Article, Panel, Span } from "./data.ts";

/**
 * Takes apart what `renderReport` wrote. A Markdown parser would be wrong here: the answers quote names
 * such as `__init__.py` and commit subjects as they are, and those must stay text.
 */
export function articleOf(answer: string, isFile: (path: string) => boolean): Article {
  const intro: string[] = [], footer: string[] = [], warnings: string[] = [], panels: Panel[] = [];
  const lines = answer.split("\n");
  for (const [i, line] of lines.entries()) {
    const panel = panels.at(-1), entry = panel?.entries.at(-1);
    const omitted = /^\((\d+) more: .*\)$/.exec(line)?.[1];
    if (line === "" || line.startsWith("# ")) continue;
    if (line.startsWith("Warning: ")) warnings.push(line.slice("Warning: ".length));
    else if (line.startsWith("## ")) {
      panels.push({ heading: line.slice(3), notes: [], entries: [], omitted: 0 });
    } else if (!panel) intro.push(line);
    else if (omitted) panel.omitted += Number(omitted);
    else if (line.startsWith("- ")) {
      panel.entries.push({ spans: spansOf(line.slice(2), isFile), details: [] });
    } else if (entry && line.startsWith(" ")) entry.details.push(line.replace(/^ +([>-] )?/, ""));
    else if (lines[i - 1] === "") footer.push(line);
    else panel.notes.push(spansOf(line.replace(/^> /, ""), isFile));
  }
  return { intro: intro.join(" "), panels, footer: footer.join(" "), warnings };
}

function spansOf(text: string, isFile: (path: string) => boolean): Span[] {
  const spans: Span[] = [];
  for (const piece of text.split(/(`[^`]+`|[^\s`,:;()]+)/).filter(Boolean)) {
    const last = spans.at(-1);
    if (/^`[^`]+`$/.test(piece)) spans.push({ code: piece.slice(1, -1) });
    else if (isFile(piece)) spans.push({ path: piece });
    else if (typeof last === "string") spans[spans.length - 1] = last + piece;
    else spans.push(piece);
  }
  return spans;
}
