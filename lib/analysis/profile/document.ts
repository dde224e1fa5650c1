/** A README or a guide as a flat list of blocks. Other markups are eased into Markdown. */
import { blocksIn, labelsIn, plainText } from "../../base/markdown.ts";
import { countOf } from "../../base/text.ts";

export interface Block {
  readonly kind: "heading" | "paragraph" | "item" | "code";
  /** Without markup. Code keeps its lines. */
  readonly text: string;
  /** The same without what links say. */
  readonly unlinked: string;
  readonly line: number;
  /** A heading in HTML or in a quotation, which is large type and starts no section. */
  readonly isDisplay?: boolean;
}

type WordsOf = (markup: string) => Pick<Block, "text" | "unlinked">;

const CHARACTERS_READ = 60_000;
const HTML_BLOCK = /(<\/?(?:p|div|h\d|hr|table|t[dhr]|[uo]l|li|details|summary|pre|blockquote)\b[^<>]*>)/i;

export function blocksOf(path: string, written: string): Block[] {
  const start = written.slice(0, CHARACTERS_READ).replaceAll("\r\n", "\n").replaceAll("\r", " ");
  const defined = labelsIn(written);
  const wordsOf: WordsOf = (text) => ({
    text: plainText(text, { defined }),
    unlinked: plainText(text, { defined, areDropped: true }),
  });
  return blocksIn(/\.(md|markdown)$/i.test(path) ? start : asMarkdown(start))
    .flatMap(({ kind, text, line, isQuoted }): Block[] =>
      kind === "html"
        ? htmlBlocks(text, line, wordsOf)
        : [{ kind, line, isDisplay: isQuoted, ...kind === "code" ? { text, unlinked: "" } : wordsOf(text) }]
    );
}

/** The headings, links and directives of reStructuredText, AsciiDoc and RDoc, line for line. */
function asMarkdown(text: string): string {
  return text.replace(/^([~^*#"+])\1{3,}$/gm, "---")
    .replace(/^(={1,6}) /gm, (_, marks) => `${"#".repeat(marks.length)} `)
    .replace(/^(\.\. |\w+::|[ \t]*:[\w-]+:( |$)|\|\w[^|\n]*\|).*/gm, "")
    .replace(/`([^`<]+?)(?:\s<[^>]+>)?`_+/g, "[$1](link)");
}

function htmlBlocks(html: string, firstLine: number, wordsOf: WordsOf): Block[] {
  let line = firstLine;
  return html.split(HTML_BLOCK).flatMap((part, i, parts): Block[] => {
    const start = line + countOf("\n", /^\s*/.exec(part)![0]);
    line += countOf("\n", part);
    if (i % 2 === 1 || part.trim() === "") return [];
    const opener = parts[i - 1] ?? "";
    const isItem = /^<(li|t[dh]|pre|summary)/i.test(opener);
    const kind = /^<h\d/i.test(opener) ? "heading" : isItem ? "item" : "paragraph";
    return [{ kind, line: start, isDisplay: true, ...wordsOf(part) }];
  });
}
