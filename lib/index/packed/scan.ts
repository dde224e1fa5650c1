/**
 * One lexical pass over a file, which gives the names it uses and its search terms. The parse says where
 * comments and strings are; capturing every identifier in the query instead would cost a third more, and
 * would miss the names inside macros and syntax errors.
 */
import { lazy, remembered } from "../../base/collections.ts";
import { hashName, workOutTerms } from "../../base/words.ts";
import type { Lexicon } from "../../languages/language.ts";
import type { Definition, FileTags } from "../../model/tags.ts";
import { KEYWORDS, SELF_NAMES } from "../keywords.ts";
import { BATCH, endOfMatch, MARGIN, NameReader } from "./name_reader.ts";
import { PostingsBuilder } from "./postings_builder.ts";
import { IN_NAME, isSameOwner, withOccurrence } from "./terms.ts";
import { CALL, LAST_USE_LINE, LOCAL, MEMBER, ON_SELF, packUse, qualifierTag } from "./uses.ts";

export interface Scan {
  readonly uses: Uint32Array;
  readonly terms: Uint32Array;
  readonly termTotals: Uint32Array;
  readonly nameTerms: Uint32Array;
}

type Regions = Pick<FileTags, "prose" | "locals">;

const SPACE = 32, BANG = 33, AMPERSAND = 38, OPEN = 40, DASH = 45, DOT = 46;
const ZERO = 48, NINE = 57, COLON = 58, GREATER = 62, QUESTION = 63;
/** Short numbers are status and error codes that people search for; long ones are data. */
const LONGEST_NUMBER = 4;
const IS_PROSE = 1, IS_NUMBER = 2, IS_DATA = 4, IS_OWN_NAME = 8, IS_LOCAL = 16;
const NO_TERMS = hashName("");

const termHashesOf = remembered((name) => workOutTerms(name).map(hashName));

/** Names inside the `prose` ranges are terms but not uses. */
export function scanText(
  text: string,
  lines: number,
  definitions: readonly Definition[],
  regions: Regions,
  lexicon: Lexicon = {},
): Scan {
  return scanner().scan(text, lines, definitions, regions, lexicon);
}

const scanner = lazy(() => new Scanner());

/**
 * Each step is a short loop over one batch of names, on typed arrays. As one loop it would be compiled anew for
 * every kind of input, which took longer than the scan of a thousand files.
 */
class Scanner {
  readonly #names = new NameReader();

  readonly #uses = new PostingsBuilder();
  readonly #terms = new PostingsBuilder();
  /** Per name of the batch. */
  readonly #flags = new Uint8Array(BATCH);

  #range = 0;
  #local = 0;
  #previousEnd = -1;
  #previousHash = 0;

  scan(
    text: string,
    lines: number,
    definitions: readonly Definition[],
    { prose, locals = [] }: Regions,
    lexicon: Lexicon,
  ): Scan {
    this.#names.start(text, lexicon);
    this.#uses.clear();
    this.#terms.clear();
    this.#range = this.#local = this.#previousHash = 0;
    this.#previousEnd = -1;
    // An empty range past the end stops every search.
    const ranges = new Int32Array(prose.length + 2).fill(text.length + 1, prose.length);
    ranges.set(prose);
    const owners = ownersByLine(definitions, lines);
    const ownNames = new OwnNames(definitions, lines);
    const termTotals = new Uint32Array(definitions.length + 1);
    for (let count; (count = this.#names.read()) > 0;) {
      this.#classify(count, ranges, ownNames);
      this.#markLocals(count, locals);
      this.#countTerms(count, text, owners, termTotals);
      this.#noteUses(count, text, lexicon.message, lexicon.call);
    }
    const nameTerms = new Uint32Array(definitions.map(({ name }) => termHashesOf(name).at(-1) ?? NO_TERMS));
    return { uses: this.#uses.pack(), terms: this.#terms.pack(), termTotals, nameTerms };
  }

  #classify(count: number, ranges: Int32Array, ownNames: OwnNames): void {
    const { codes, starts, ends, lines, hashes } = this.#names;
    for (let i = 0; i < count; i++) {
      const start = starts[i], first = codes[MARGIN + start];
      while (ranges[this.#range + 1] <= start) this.#range += 2;
      const isProse = ranges[this.#range] <= start;
      const isLong = ends[i] - start > LONGEST_NUMBER;
      this.#flags[i] = (isProse ? IS_PROSE : ownNames.take(lines[i], hashes[i]) ? IS_OWN_NAME : 0) |
        (first < ZERO || first > NINE ? 0 : isLong ? IS_NUMBER | IS_DATA : IS_NUMBER);
    }
  }

  #markLocals(count: number, locals: readonly number[]): void {
    for (let i = 0; i < count && this.#local < locals.length; i++) {
      for (; locals[this.#local] <= this.#names.starts[i]; this.#local++) this.#flags[i] |= IS_LOCAL;
    }
  }

  #countTerms(count: number, text: string, owners: Uint32Array, totals: Uint32Array): void {
    const { starts, ends, lines } = this.#names, terms = this.#terms;
    for (let i = 0; i < count; i++) {
      if (this.#flags[i] & IS_DATA) continue;
      const hashes = termHashesOf(text.slice(starts[i], ends[i])), owner = owners[lines[i]];
      const flags = this.#flags[i] & IS_OWN_NAME ? IN_NAME : 0;
      totals[owner] += hashes.length;
      for (const hash of hashes) {
        const list = terms.listOf(hash);
        const last = terms.lastOf(list), next = withOccurrence(last, owner, flags);
        if (last !== 0 && isSameOwner(last, next)) terms.replaceLast(list, next);
        else terms.push(list, next);
      }
    }
  }

  #noteUses(count: number, text: string, message?: RegExp, call?: RegExp): void {
    const { codes, marks, starts, ends, lines, hashes } = this.#names;
    for (let i = 0; i < count; i++) {
      if (this.#flags[i] & (IS_NUMBER | IS_PROSE) || lines[i] > LAST_USE_LINE) continue;
      const isMessage = message !== undefined && endOfMatch(message, text, starts[i]) >= 0;
      const accessor = isMessage ? starts[i] - 1 : accessorBefore(codes, marks[i]);
      if (!(this.#flags[i] & IS_OWN_NAME) && (accessor >= 0 || !KEYWORDS.has(hashes[i]))) {
        const isCall = opensArguments(codes, ends[i]) || isMessage ||
          (call !== undefined && endOfMatch(call, text, starts[i]) >= 0);
        this.#addUse(hashes[i], lines[i], accessor, this.#flags[i] & IS_LOCAL ? LOCAL : isCall ? CALL : 0);
      }
      this.#previousEnd = ends[i];
      this.#previousHash = hashes[i];
    }
  }

  #addUse(hash: number, line: number, accessor: number, form: number): void {
    const isQualified = accessor >= 0 && isJoined(this.#names.codes, this.#previousEnd, accessor);
    const flags = (accessor >= 0 ? MEMBER : 0) | form |
      (isQualified && SELF_NAMES.has(this.#previousHash) ? ON_SELF : 0);
    const use = packUse(line, isQualified ? qualifierTag(this.#previousHash) : 0, flags) | 0;
    const list = this.#uses.listOf(hash);
    if (this.#uses.lastOf(list) !== use) this.#uses.push(list, use);
  }
}

/** The names that a file defines, by line. */
class OwnNames {
  readonly #hasAny: Uint8Array;
  readonly #left = new Set<number>();

  constructor(definitions: readonly Definition[], lines: number) {
    this.#hasAny = new Uint8Array(lines + 2);
    for (const { name, line } of definitions) {
      this.#hasAny[line] = 1;
      this.#left.add(line * 2 ** 31 + hashName(name));
    }
  }

  /** True only the first time: a second mention on that line is a use. */
  take(line: number, hash: number): boolean {
    return this.#hasAny[line] === 1 && this.#left.delete(line * 2 ** 31 + hash);
  }
}

/** For each line, the innermost definition that holds it, plus one. */
function ownersByLine(definitions: readonly Definition[], lines: number): Uint32Array {
  const owners = new Uint32Array(lines + 2);
  definitions.forEach(({ startLine, endLine }, i) => owners.fill(i + 1, startLine, endLine + 1));
  return owners;
}

/** Where the `.`, `->` or `::` before a name starts, or -1. */
function accessorBefore(codes: Uint16Array, start: number): number {
  const last = codes[MARGIN + start - 1], before = codes[MARGIN + start - 2];
  const isPair = +(last === GREATER) & +(before === DASH) | +(last === COLON) & +(before === COLON);
  const width = 2 * isPair + (+(last === DOT) & +(before !== DOT));
  return width === 0 ? -1 : start - width;
}

function opensArguments(codes: Uint16Array, end: number): boolean {
  return codes[MARGIN + end + +(codes[MARGIN + end] === SPACE)] === OPEN;
}

/** Whether an accessor follows a name directly, or after the mark in `a?.b`, `a!.b` or `a&.b`. */
function isJoined(codes: Uint16Array, end: number, accessor: number): boolean {
  const next = codes[MARGIN + end];
  const marks = +(next === QUESTION) | +(next === BANG) | +(next === AMPERSAND);
  return accessor === end || accessor === end + marks;
}
