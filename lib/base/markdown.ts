/** The reader of Markdown. It goes line by line, since the first map reads every page and a full parser is slow. */

export interface Block {
  readonly kind: "heading" | "paragraph" | "item" | "code" | "html";
  /** With its inline markup, and without the marks that open it. */
  text: string;
  /** Where the text starts. */
  readonly line: number;
  /** A heading's, from 1. */
  readonly level?: number;
  readonly isQuoted: boolean;
}

const FRONT_MATTER = /^(---|\+\+\+)\n(?=\S)[^]*?\n\1(?=\n|$)/;
const QUOTE = /^(?: {0,3}> ?){1,20}/;
const MARGIN = /^( *)((?:(?:[-*+]|\d{1,9}[.)]) {1,4}){0,20})/;
const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/;
const UNDERLINE = /^ {0,3}(?:=+|-{2,})[ \t]*$/;
/** A rule, the target of a reference, or nothing. */
const NO_TEXT = /^(?:[-*_ ]*$|\[[^\]]+\]: *\S+(?: +["'(].*)? *$)/;
const TABLE_RULE = /^(?=[-|: ]+$)(?=.*\|).*-/;
const HTML_START =
  /^<(?:\/?(?:p|div|h\d|hr|table|t[dhr]|[uo]l|li|details|summary|pre|blockquote|center)\b|[^>:=]*(?:=[^>]*)?>\s*$)/i;
const UNSHOWN = /^<(?:!--|(style|script)\b)/i;

export function blocksIn(text: string): Block[] {
  const blocks: Block[] = [], lines = text.split("\n");
  /** The columns at which the text of the open list items starts. */
  const items: number[] = [];
  /** The block that a line may continue. A table's rows go to one that is thrown away. */
  let open: Block | undefined;
  let at = FRONT_MATTER.exec(text)?.[0].split("\n").length ?? 0, isQuoted = false;

  const add = (kind: Block["kind"], text: string, first = at, level?: number) =>
    blocks[blocks.push({ kind, text, line: first + 1, level, isQuoted }) - 1];
  const hasNext = () => at + 1 < lines.length && (!isQuoted || QUOTE.test(lines[at + 1]));
  /** Moves to the last line before one that `ends`, and gives the lines passed without their `margin`. */
  function takeUntil(ends: (line: string) => boolean, margin: number): string[] {
    const taken: string[] = [];
    for (; hasNext(); at++) {
      const next = isQuoted ? lines[at + 1].replace(QUOTE, "") : lines[at + 1];
      if (ends(next)) break;
      taken.push(margin > 0 ? next.replace(/^[ \t]*/, (blanks) => blanks.slice(margin)) : next);
    }
    return taken;
  }

  for (; at < lines.length; at++) {
    isQuoted = QUOTE.test(lines[at]);
    const line = lines[at].replace(QUOTE, "").replace(/^\t+/, (tabs) => "    ".repeat(tabs.length));
    const previous = isQuoted && !open?.isQuoted ? undefined : open;
    open = undefined;
    if (line.trim() === "") continue;
    const [margin, { length: indent }, marks] = MARGIN.exec(line)!, rest = line.slice(margin.length);
    while (indent < (items.at(-1) ?? 0)) items.pop();
    const isIndented = indent >= (items.at(-1) ?? 0) + 4, first = at;
    if (marks && !isIndented) items.push(margin.length);
    const [fence] = FENCE.exec(rest) ?? [], [, hashes, title] = /^(#{1,6})[ \t]+(.*)/.exec(rest) ?? [];
    const unshown = UNSHOWN.exec(rest);
    if (fence) {
      const isClosing = (next: string) => next.trim().startsWith(fence) && /^[`~]+$/.test(next.trim());
      add("code", takeUntil(isClosing, margin.length).join("\n"), first + 1);
      if (hasNext()) at++;
    } else if (isIndented && !previous) {
      const more = takeUntil((next) => /^ {0,3}[^ \t]/.test(next.slice(items.at(-1))), indent);
      add("code", [line.trimStart(), ...more].join("\n").trimEnd(), first);
    } else if (unshown) {
      const end = unshown[1] ? `</${unshown[1]}>` : "-->";
      while (at < lines.length && !lines[at].includes(end)) at++;
      const after = lines[at]?.slice(lines[at].indexOf(end) + end.length).trim();
      if (previous?.kind === "html") (open = previous).text += "\n".repeat(at - first + 1) + (after ?? "");
      else if (after) open = add("html", after);
    } else if (hashes && !isIndented) {
      add(marks ? "item" : "heading", title.replace(/(^| )#+\s*$/, ""), at, hashes.length);
    } else if (previous?.kind === "paragraph" && previous === blocks.at(-1) && UNDERLINE.test(line)) {
      blocks[blocks.length - 1] = { ...previous, kind: "heading", level: line.includes("=") ? 1 : 2 };
    } else if (previous?.kind === "paragraph" && TABLE_RULE.test(rest)) {
      const header = previous.text.lastIndexOf("\n");
      if (header >= 0) previous.text = previous.text.slice(0, header);
      else if (previous === blocks.at(-1)) blocks.pop();
      open = { ...previous };
    } else if (NO_TEXT.test(rest)) continue;
    else if (
      previous?.kind === "html" || (previous && (!marks || isIndented) && !/^<\/?(p|div|h\d)\b/.test(rest))
    ) {
      (open = previous).text += `\n${rest}`;
    } else {open = add(
        HTML_START.test(rest) ? "html" : items.length > 0 ? "item" : "paragraph",
        marks ? rest.replace(/^\[[ x]\] /i, "") : rest,
      );}
  }
  return blocks;
}

/** Inline markup takes more than linear time, and nothing quotes more than this. */
const LONGEST_TEXT = 4000;
const INLINE = new RegExp(
  [
    /\\(?<escaped>[ -/:-@[-`{-~])/,
    /(?<!`)(?<ticks>`+)(?!`)(?<code>.*?[^`])\k<ticks>(?!`)/,
    /(?<image>!?)\[(?<label>(?:[^[\]]|\[[^[\]]*\])*)\](?<target>\((?:[^()]|\([^()]*\))*\)|\[[^\]]*\])?/,
    /<a\b[^<>]*>(?<anchor>.*?)<\/a>|<(?<address>(?:https?:|[\w.+-]+@)[^\s<>]*)>|(?<bare>https?:\/\/[^\s<]*[^\s<.,)])/,
    // A name such as `__init__` is no emphasis.
    /(?<mark>\*{1,3}|~~|\b(?!__[a-z]+__)_{1,3})(?<stressed>(?!\k<mark>)\S(?:.*?[^\s\\])??)\k<mark>(?!(?<=_)\w)/,
    /&(?<entity>#?\w+);/,
    // The `<T>` of a generic type is no tag.
    /<!--.*?(?:-->|$)|<\/?(?<tag>[a-z][a-z\d]*|[A-Z]{2,})(?:\s[^<>]*|\/)?>/,
  ].map(({ source }) => source).join("|"),
  "g",
);
const ENTITIES = new Map(
  Object.entries({
    amp: "&",
    lt: "<",
    gt: ">",
    quot: '"',
    "#39": "'",
    nbsp: " ",
    middot: "·",
    mdash: "—",
    ndash: "–",
  }),
);

interface Links {
  /** The labels that the page gives a target, in lower case. Other brackets are only brackets. */
  readonly defined?: ReadonlySet<string>;
  readonly areDropped?: boolean;
}

export function labelsIn(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/(?<=^ {0,3}\[)[^\]\n]+(?=\]:)/gm));
}

/** The words of inline markup, without images. */
export function plainText(written: string, { defined, areDropped }: Links = {}): string {
  const link = (words: string) => areDropped ? "" : words;
  const plain = (text: string): string =>
    text.replace(INLINE, (all, ...rest) => {
      const { escaped, code, image, label, target, anchor, address, bare, stressed, entity, tag } = rest.at(
        -1,
      );
      if (code) return `\`${code.trim()}\``;
      if (label !== undefined) {
        return image
          ? ""
          : target || defined?.has(label.toLowerCase())
          ? link(plain(label))
          : `[${plain(label)}]`;
      }
      if (anchor ?? address ?? bare) return link(anchor ? plain(anchor) : address ?? bare);
      if (entity) return ENTITIES.get(entity) ?? all;
      return escaped ?? (stressed ? plain(stressed) : /^br$/i.test(tag) ? " " : "");
    });
  return plain(written.slice(0, LONGEST_TEXT).replace(/\s+/g, " ")).replace(/ +/g, " ").trim();
}
