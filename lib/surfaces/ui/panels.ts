import type { Report, Section } from "../../render/report.ts";
import { maskSecrets } from "../../secrets/mask.ts";
import type { Article, Entry, Panel, Span } from "./data.ts";

type IsFile = (path: string) => boolean;

/** A report as the page draws it. Text is masked before it is cut into spans, which could split a secret. */
export function articleOf(
  { intro = "", sections, footer = "" }: Report,
  isFile: IsFile,
): Omit<Article, "warnings"> {
  const shown = sections.filter(({ items, intro, whenEmpty }) => items.length > 0 || intro || whenEmpty);
  const panels = shown.map((section) => panelOf(section, isFile));
  return { intro: maskSecrets(intro), panels, footer: maskSecrets(footer) };
}

function panelOf(
  { heading = "", intro, items, limit = Infinity, whenEmpty }: Section,
  isFile: IsFile,
): Panel {
  const notes: Span[][] = [], entries: Entry[] = [];
  const texts = [intro, ...items.length > 0 ? items.slice(0, limit) : [whenEmpty]];
  // An item is a bullet with its details indented below it, or else a note.
  for (const line of maskSecrets(texts.join("\n")).split("\n").filter(Boolean)) {
    const entry = entries.at(-1);
    if (line.startsWith("- ")) entries.push({ spans: spansOf(line.slice(2), isFile), details: [] });
    else if (entry && line.startsWith(" ")) entry.details.push(line.replace(/^ +([>-] )?/, ""));
    else notes.push(spansOf(line.replace(/^> /, ""), isFile));
  }
  return { heading: maskSecrets(heading), notes, entries, omitted: Math.max(0, items.length - limit) };
}

/** Only code and paths are marked: a name such as `__init__.py` must stay text, as Markdown would not leave it. */
function spansOf(text: string, isFile: IsFile): Span[] {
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
