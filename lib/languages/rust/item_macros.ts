/** The grammar sees only tokens in `cfg_unix! { pub mod net; }`. Without the wrapper it sees the items. */

import { blankRanges } from "../syntax.ts";

/** Braces, and the comments and literals whose braces do not count. */
const TOKEN =
  /[{}]|\/\/.*|\/\*[^]*?(?:\*\/|$)|\bb?r(#*)"[^]*?(?:"\1|$)|"[^"\\]*(?:\\[^][^"\\]*)*"?|'\\?[{}"]'/g;
const LONGEST_OPENING = 120;
const OPENING = /(?<=\n[ \t]*)[\w:]+! ?$/;
/** What these hold is code to generate, and no part of this file. */
const TEMPLATE = /quote|stringify/;
const PREAMBLE = /(?:\s|\/\/.*\n|#!?\[(?:[^[\]{}]|\[[^[\]{}]*\])*\])*/y;
const ITEM =
  /(?:pub(?:\([^()]*\))? )?(?:(?:async |unsafe )*(?:(?:mod|use|fn|trait|type|const|extern) [\w"{:]|impl\b(?!<>))|(?:struct|enum) \w+ ?[<({;]|macro_rules! |\w+! ?\{)/y;

interface Block {
  /** What to blank out if the block closes: its head, up to and with the brace. */
  readonly head?: [start: number, end: number];
  /** In `cfg_if! { if #[cfg(unix)] {…} else {…} }`, where the head of the next branch starts. */
  nextBranch?: number;
}

export function unwrapItemMacros(text: string): string {
  if (!/! ?\{/.test(text)) return text;
  const ranges: [number, number][] = [];
  const open: Block[] = [];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === "{") open.push(blockAt(text, index, open.at(-1)));
    if (token !== "}") continue;
    const head = open.pop()?.head;
    if (head !== undefined) ranges.push(head, [index, index + 1]);
    const outer = open.at(-1);
    if (outer?.nextBranch !== undefined) outer.nextBranch = index + 1;
  }
  return blankRanges(text, ranges);
}

function blockAt(text: string, brace: number, outer: Block | undefined): Block {
  const inside = brace + 1;
  if (outer?.nextBranch !== undefined) return { head: [outer.nextBranch, inside] };
  if (text[brace - 1] !== "!" && text[brace - 2] !== "!") return {};
  const before = brace > LONGEST_OPENING
    ? text.slice(brace - LONGEST_OPENING, brace)
    : `\n${text.slice(0, brace)}`;
  const opening = OPENING.exec(before)?.[0];
  if (opening === undefined || TEMPLATE.test(opening)) return {};
  const head: Block["head"] = [brace - opening.length, inside];
  if (opening.includes("cfg_if!")) return { head, nextBranch: inside };
  return startsWithItem(text, inside) ? { head } : {};
}

function startsWithItem(text: string, offset: number): boolean {
  PREAMBLE.lastIndex = offset;
  PREAMBLE.test(text);
  ITEM.lastIndex = PREAMBLE.lastIndex;
  return ITEM.test(text);
}
