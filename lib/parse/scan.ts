/**
 * One lexical pass over a file, which gives the names it uses and its search terms. The parse says where
 * comments and strings are; capturing every identifier in the query instead would cost a third more, and
 * would miss the names inside macros and syntax errors.
 */
import type { Lexicon } from "../languages/language.ts";
import { lazy } from "../model/collections.ts";
import type { Definition } from "../model/tags.ts";
import {
  CALL,
  countOfTerm,
  definitionOfTerm,
  IN_NAME,
  LAST_USE_LINE,
  MEMBER,
  ON_SELF,
  packTermCount,
  packUse,
  qualifierTag,
} from "../model/use.ts";
import { HASH_SEED, hashEnd, hashName, hashStep } from "../model/words.ts";
import { KnownTerms } from "./known_terms.ts";
import { PostingsBuilder } from "./postings_builder.ts";

export interface Scan {
  readonly uses: Uint32Array;
  readonly terms: Uint32Array;
  readonly termTotals: Uint32Array;
}

const hashesOf = (names: string): ReadonlySet<number> => new Set(names.split(" ").map(hashName));
const SELF_NAMES = hashesOf("self this Self super cls $this");
const KEYWORDS = hashesOf(
  "as async await break case catch char class const continue def else export extends false final finally fn " +
    "for from func function if import in int let mut new nil None null package private protected pub public " +
    "return self static struct this throw throws true try var void while",
);

const [NEWLINE, SPACE, OPEN, DASH, DOT, COLON, GREATER, DOLLAR] = Array.from(
  "\n (-.:>$",
  (c) => c.charCodeAt(0),
);
const ASCII_NAME_CHARS = Uint8Array.from(
  { length: 128 },
  (_, code) => +/[\w$]/.test(String.fromCharCode(code)),
);
const OTHER_NAME_CHAR = /[\p{L}\p{N}\p{M}]/u;

function isNameChar(code: number): boolean {
  return code < 128 ? ASCII_NAME_CHARS[code] === 1 : OTHER_NAME_CHAR.test(String.fromCharCode(code));
}

const tables = lazy(() => ({
  known: new KnownTerms(),
  uses: new PostingsBuilder(),
  terms: new PostingsBuilder(),
}));

/** For each line, the innermost definition that holds it, plus one. */
function ownersByLine(definitions: readonly Definition[], lines: number): Uint32Array {
  const owners = new Uint32Array(lines + 2);
  definitions.forEach(({ startLine, endLine }, i) => owners.fill(i + 1, startLine, endLine + 1));
  return owners;
}

/** Where the `.`, `->` or `::` before a name starts, or -1. */
function accessorBefore(text: string, start: number): number {
  const last = text.charCodeAt(start - 1);
  const before = text.charCodeAt(start - 2);
  if (last === DOT) return before === DOT ? -1 : start - 1;
  return (last === GREATER && before === DASH) || (last === COLON && before === COLON) ? start - 2 : -1;
}

function countTerm(terms: PostingsBuilder, term: number, definition: number, flags: number): void {
  const list = terms.listOf(term);
  const last = terms.lastOf(list);
  if (last !== 0 && definitionOfTerm(last) === definition) {
    terms.replaceLast(list, packTermCount(definition, countOfTerm(last) + 1, flags | last & IN_NAME));
  } else terms.push(list, packTermCount(definition, 1, flags));
}

/** Names inside the `prose` ranges are terms but not uses. */
export function scanText(
  text: string,
  lines: number,
  definitions: readonly Definition[],
  prose: readonly number[],
  { sigil, tail, message, call }: Lexicon = {},
): Scan {
  const { known, uses, terms } = tables();
  uses.clear();
  terms.clear();
  const termTotals = new Uint32Array(definitions.length + 1);
  const owners = ownersByLine(definitions, lines);
  const definedAt = new Set(definitions.map(({ name, line }) => line * 2 ** 31 + hashName(name)));
  const hasDefinition = new Uint8Array(lines + 2);
  for (const { line } of definitions) hasDefinition[line] = 1;
  let line = 1;
  let range = 0;
  let previousEnd = -1;
  let previousHash = 0;

  for (let at = 0; at < text.length;) {
    let code = text.charCodeAt(at);
    if (!isNameChar(code)) {
      if (code === NEWLINE) line++;
      at++;
      continue;
    }
    const markedStart = at;
    if (code === DOLLAR && sigil && endOfMatch(sigil, text, at) >= 0) code = text.charCodeAt(++at);
    const start = at;
    const isNumber = code >= 48 && code <= 57;
    let hash = HASH_SEED;
    let check = 0;
    do {
      hash = hashStep(hash, code);
      check = (Math.imul(check, 33) + code) | 0;
    } while (++at < text.length && isNameChar(code = text.charCodeAt(at)));
    for (const end = tail ? endOfMatch(tail, text, at) : -1; at < end; code = text.charCodeAt(++at)) {
      hash = hashStep(hash, code);
      check = (Math.imul(check, 33) + code) | 0;
    }
    hash = hashEnd(hash);

    while (range < prose.length && prose[range + 1] <= start) range += 2;
    const isProse = range < prose.length && prose[range] <= start;
    const isOwnName = !isProse && hasDefinition[line] === 1 && definedAt.delete(line * 2 ** 31 + hash);

    // Short numbers are status and error codes that people search for; long ones are data.
    if (!isNumber || at - start <= 4) {
      const place = known.placeOf(text, start, at, hash, check);
      const count = known.terms[place];
      for (let i = 1; i <= count; i++) {
        countTerm(terms, known.terms[place + i], owners[line] - 1, isOwnName ? IN_NAME : 0);
      }
      termTotals[owners[line]] += count;
    }

    if (isNumber || isProse || line > LAST_USE_LINE) continue;
    const isMessage = message !== undefined && endOfMatch(message, text, start) >= 0;
    const accessor = isMessage ? start - 1 : accessorBefore(text, markedStart);
    if (!isOwnName && (accessor >= 0 || !KEYWORDS.has(hash))) {
      const isQualified = accessor >= 0 &&
        (accessor === previousEnd || isOptionalMark(text, previousEnd, accessor));
      const isCall = code === OPEN || (code === SPACE && text.charCodeAt(at + 1) === OPEN) || isMessage ||
        (call !== undefined && endOfMatch(call, text, start) >= 0);
      const flags = (accessor >= 0 ? MEMBER : 0) | (isCall ? CALL : 0) |
        (isQualified && SELF_NAMES.has(previousHash) ? ON_SELF : 0);
      const use = packUse(line, isQualified ? qualifierTag(previousHash) : 0, flags);
      const list = uses.listOf(hash);
      if (uses.lastOf(list) !== (use | 0)) uses.push(list, use);
    }
    previousEnd = at;
    previousHash = hash;
  }
  return { uses: uses.pack(), terms: terms.pack(), termTotals };
}

function endOfMatch(sticky: RegExp, text: string, at: number): number {
  sticky.lastIndex = at;
  return sticky.test(text) ? sticky.lastIndex : -1;
}

/** The `?` of `a?.b`, the `!` of `a!.b`, or the `&` of `a&.b`. */
function isOptionalMark(text: string, at: number, accessor: number): boolean {
  return accessor === at + 1 && "?!&".includes(text[at]);
}
