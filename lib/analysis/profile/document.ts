/** A README or a guide as a flat list of blocks. Only a Markdown parser is at hand, so other markups are eased into it. */
import { Lexer, type MarkedToken, type Token } from "marked";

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

/** The parser's time is not linear, so these bound what it is given. */
const CHARACTERS_READ = 60_000;
const LONGEST_LINE = 2000;
const DEEPLY_NESTED = /^(?:(?:>|[-*+] |\d+\. ) *){12}/;
const MOST_OPEN_BRACKETS = 4;
const HTML_BLOCK = /(<\/?(?:p|div|h\d|hr|table|t[dhr]|[uo]l|li|details|summary|pre|blockquote)\b[^>]*>)/i;
const ENTITIES: Readonly<Record<string, string>> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  "#39": "'",
  nbsp: " ",
  middot: "·",
  mdash: "—",
  ndash: "–",
};

export function blocksOf(path: string, written: string): Block[] {
  const text = written.slice(0, CHARACTERS_READ).split(/\r?\n/)
    .map((line) => line.slice(0, LONGEST_LINE).replaceAll("\r", " ")).map((line) =>
      isTangled(line) ? "" : line
    ).join("\n")
    .replace(/^---\n[^]*?\n---\n/, blank);
  const markdown = /\.(md|markdown)$/i.test(path) ? text : asMarkdown(text);
  const lexer = new Lexer();
  return flatten(lexer.lex(markdown), markdown, 1, lexer);
}

const isTangled = (line: string) =>
  DEEPLY_NESTED.test(line) || line.split("[").length - line.split("]").length > MOST_OPEN_BRACKETS;
const blank = (text: string) => text.replace(/[^\n]/g, "");
const breaksIn = (text: string) => blank(text).length;

/** The headings, links and directives of reStructuredText, AsciiDoc and RDoc, line for line. */
function asMarkdown(text: string): string {
  return text.replace(/^([~^*#"+])\1{3,}$/gm, "---")
    .replace(/^(={1,6}) /gm, (_, marks) => `${"#".repeat(marks.length)} `)
    .replace(/^(\.\. |\w+::|[ \t]*:[\w-]+:( |$)|\|\w[^|\n]*\|).*/gm, "")
    .replace(/`([^`<]+?)(?:\s<[^>]+>)?`_+/g, "[$1](link)");
}

function flatten(tokens: readonly Token[], source: string, firstLine: number, lexer: Lexer): Block[] {
  let offset = 0, line = firstLine;
  return (tokens as MarkedToken[]).flatMap((token): Block[] => {
    const start = Math.max(offset, source.indexOf(token.raw.split("\n", 1)[0], offset));
    line += breaksIn(source.slice(offset, start));
    offset = start;
    const blocks = blocksOfToken(token, line, lexer);
    // Moved by lines, since a nested token's own text has lost its indentation.
    for (let left = breaksIn(token.raw); left > 0 && source.includes("\n", offset); left--, line++) {
      offset = source.indexOf("\n", offset) + 1;
    }
    return blocks;
  });
}

function blocksOfToken(token: MarkedToken, line: number, lexer: Lexer): Block[] {
  switch (token.type) {
    case "heading":
    case "paragraph":
    case "text":
      return [{ kind: token.type === "heading" ? "heading" : "paragraph", line, ...wordsOf(token.tokens) }];
    case "code":
      return [{ kind: "code", text: token.text, unlinked: "", line: line + +!token.codeBlockStyle }];
    case "blockquote":
      return flatten(token.tokens, token.text, line, lexer).map((block) => ({ ...block, isDisplay: true }));
    case "list":
      return flatten(token.items, token.raw, line, lexer);
    case "list_item":
      return flatten(token.tokens, token.text, line, lexer)
        .map((block) => block.kind === "code" ? block : { ...block, kind: "item" });
    case "html":
      return htmlBlocks(
        token.raw.replace(/<!--[^]*?(-->|$)|<(style|script)\b[^]*?<\/\2>/gi, blank),
        line,
        lexer,
      );
    default:
      return [];
  }
}

function htmlBlocks(html: string, firstLine: number, lexer: Lexer): Block[] {
  let line = firstLine;
  return html.split(HTML_BLOCK).flatMap((part, i, parts): Block[] => {
    const start = line + breaksIn(/^\s*/.exec(part)![0]);
    line += breaksIn(part);
    if (i % 2 === 1 || part.trim() === "") return [];
    const opener = parts[i - 1] ?? "";
    const kind = /^<h\d/i.test(opener)
      ? "heading"
      : /^<(li|t[dh]|pre|summary)/i.test(opener)
      ? "item"
      : "paragraph";
    return [{ kind, line: start, isDisplay: true, ...wordsOf(lexer.inlineTokens(part.trim())) }];
  });
}

function wordsOf(tokens: readonly Token[] = []): Pick<Block, "text" | "unlinked"> {
  let text = "", unlinked = "", inAnchor = false;
  const add = (words: string, inLink: boolean) => {
    text += words;
    if (!inLink && !inAnchor) unlinked += words;
  };
  const visit = (token: MarkedToken, inLink: boolean) => {
    if (token.type === "image") return;
    if (token.type === "html") {
      if (/^<\/?a\b/i.test(token.raw)) inAnchor = token.raw[1] !== "/";
      if (/^<\/?br/i.test(token.raw)) add(" ", false);
    } else if (token.type === "codespan") add(`\`${token.text}\``, inLink);
    else if ("tokens" in token && token.tokens) {
      for (const each of token.tokens) visit(each as MarkedToken, inLink || token.type === "link");
    } else add("text" in token ? token.text : " ", inLink);
  };
  for (const token of tokens) visit(token as MarkedToken, false);
  return { text: tidy(text), unlinked: tidy(unlinked) };
}

/** A reference whose target lies past what was read is still a badge or a link. */
function tidy(text: string): string {
  return text.replace(/!\[[^\]]*\](\[[^\]]*\])?/g, "").replace(/\[([^\]]*)\]\[[^\]]*\]/g, "$1")
    .replace(/&(#?\w+);/g, (all, name) => Object.hasOwn(ENTITIES, name) ? ENTITIES[name] : all)
    .replace(/\s+/g, " ").trim();
}
