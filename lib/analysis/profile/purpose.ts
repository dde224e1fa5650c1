/** What a project says about itself. It is quoted, never composed. */
import { termsOfText } from "../../base/words.ts";

export interface Quote {
  readonly text: string;
  readonly path: string;
  readonly line?: number;
}

const PARAGRAPHS_WEIGHED = 4;
const LINES_READ = 150;
const SHORTEST = 25;
const LONGEST = 420;
/** Lists, tables, directives, link targets, alerts, and indented code. */
const NOT_PROSE = /^(\s*([-*+] |\d+\. |\||\.\. |:\w+:|\[[^\]]+\]: |>\s*\[!|(im\w+|\w+)::)| {4}[^\s<]|\t)/;
const HEADING = /^(#{1,6}|={1,6}) |^\s*<h\d.*<\/h\d>\s*$/;
const UNDERLINE = /^([=\-~^*#])\1{2,}\s*$/;
const DEFINING = /\b(is|are|provides|lets|helps|makes|allows|enables)\b/;
const ASIDE =
  /\b(this (readme|document)|visit|please|licen[cs]ed|sponsor|tidelift|commercial support|click|see the|table of contents)\b/i;
/** News of a release names the project too, but with a version. */
const VERSION = /\b(v?\d+\.(\d+\.\d+|x)|what's new|breaking changes?)\b/i;

/** The README's paragraph that says what the project is: early, naming it, and defining it. */
export function quoteReadme(path: string, text: string, names: readonly string[]): Quote | undefined {
  const own = new Set(names.flatMap(termsOfText));
  const scored = paragraphsOf(text).slice(0, PARAGRAPHS_WEIGHED).map((paragraph, place) => {
    const opening = paragraph.text.slice(0, 120);
    const isNamed = termsOfText(opening).some((term) => own.has(term));
    const isAside = ASIDE.test(opening) || (VERSION.test(opening) && !DEFINING.test(opening));
    return {
      ...paragraph,
      score: +isNamed + +DEFINING.test(opening) - 2 * +isAside - 0.55 * place,
    };
  });
  const [best] = scored.sort((a, b) => b.score - a.score);
  return best && best.score > -1 ? { text: wholeSentences(best.text), path, line: best.line } : undefined;
}

function paragraphsOf(text: string): { text: string; line: number }[] {
  const blank = (match: string) => match.replace(/[^\n]/g, "");
  const lines = text.split("\n", LINES_READ).map((line) => line.slice(0, 4 * LONGEST)).join("\n")
    .replace(/^---\n[^]*?\n---\n/, blank)
    .replace(/<!--[^]*?(-->|$)|(```|~~~)[^]*?(\2|$)|<h(\d)[^]*?<\/h\4>/g, blank).split("\n");
  const paragraphs: { text: string; line: number }[] = [];
  const isBreak = (i: number) =>
    lines[i].trim() === "" || HEADING.test(lines[i]) || UNDERLINE.test(lines[i]) ||
    UNDERLINE.test(lines[i + 1] ?? "");
  for (let start = 0, end = 0; start < lines.length; start = Math.max(end, start + 1)) {
    for (end = start; end < lines.length && !isBreak(end);) end++;
    if (end === start || NOT_PROSE.test(lines[start])) continue;
    const written = lines.slice(start, end).map((line) => line.replace(/^> ?/, "")).join(" ");
    const unlinked = plain(written.replace(/<a\b.*?<\/a>/g, "").replace(IMAGE, "").replace(LINK, ""));
    // A row of links has no words of its own.
    if (unlinked.replace(/\P{L}/gu, "").length >= SHORTEST / 2 && plain(written).length >= SHORTEST) {
      paragraphs.push({ text: plain(written), line: start + 1 });
    }
  }
  return paragraphs;
}

const IMAGE = /!\[[^\]]*\](\([^)]*\)|\[[^\]]*\])?/g;
const LINK = /\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])?/g;

function plain(markup: string): string {
  return markup.replace(IMAGE, "").replace(LINK, "$1").replace(/`([^`<]+?) <[^>]+>`_+/g, "$1")
    .replace(/<\/?[a-z][^>]*>|&nbsp;|\*+|(?<!\w)_|_(?!\w)/gi, "").replace(/\s+/g, " ").trim();
}

function wholeSentences(text: string): string {
  if (text.length <= LONGEST) return text;
  return /^.*[.!?。](?=\s)/u.exec(text.slice(0, LONGEST))?.[0] ?? `${text.slice(0, LONGEST).toWellFormed()}…`;
}
