import type { Lexicon } from "../../languages/language.ts";
import { HASH_SEED, hashEnd, hashStep } from "../../base/words.ts";

/** The most names that one `read` gives. */
export const BATCH = 512;
/** The codes stand this far into their array, with zeros on both sides, so that no look around a name is out of bounds. */
export const MARGIN = 2;

const NEWLINE = 10, DOLLAR = 36;
const UNKNOWN = 0, NAME_CHAR = 1, OTHER_CHAR = 2;
const NAME_CHARACTER = /[\p{L}\p{N}\p{M}_$]/u;

/** Finds the names and numbers of a text, a batch at a time, as rows of parallel arrays. */
export class NameReader {
  /** Where each name starts, before and after any sigil, and where it ends. */
  readonly marks = new Int32Array(BATCH);
  readonly starts = new Int32Array(BATCH);
  readonly ends = new Int32Array(BATCH);
  readonly lines = new Int32Array(BATCH);
  readonly hashes = new Int32Array(BATCH);

  /** V8 has many forms of string, and compiles a loop again for each that it meets; an array has one. */
  codes = new Uint16Array(1 << 16);
  readonly #classes = new Uint8Array(1 << 16);
  #text = "";
  #length = 0;
  #sigil: RegExp | undefined;
  #tail: RegExp | undefined;
  #at = 0;
  #line = 1;

  start(text: string, { sigil, tail }: Lexicon): void {
    const size = text.length + 2 * MARGIN;
    if (this.codes.length < size) this.codes = new Uint16Array(2 * size);
    copyCodes(text, this.codes, this.#classes);
    this.codes.fill(0, MARGIN + text.length, size);
    [this.#text, this.#length, this.#sigil, this.#tail] = [text, text.length, sigil, tail];
    this.#at = 0;
    this.#line = 1;
  }

  /** Fills the arrays, and returns how many rows they hold: 0 at the end of the text. */
  read(): number {
    const { codes } = this, classes = this.#classes, length = this.#length;
    let at = this.#at, line = this.#line, count = 0;
    while (at < length && count < BATCH) {
      const code = codes[MARGIN + at];
      if (classes[code] !== NAME_CHAR) {
        line += +(code === NEWLINE);
        at++;
        continue;
      }
      this.marks[count] = at;
      if (this.#sigil !== undefined && code === DOLLAR && endOfMatch(this.#sigil, this.#text, at) >= 0) at++;
      this.starts[count] = at++;
      while (classes[codes[MARGIN + at]] === NAME_CHAR) at++;
      if (this.#sigil !== undefined) at = this.#beforeSigil(this.starts[count] + 1, at);
      if (this.#tail !== undefined) at = Math.max(at, endOfMatch(this.#tail, this.#text, at));
      let hash = HASH_SEED | 0;
      for (let i = this.starts[count]; i < at; i++) hash = hashStep(hash, codes[MARGIN + i]);
      this.ends[count] = at;
      this.lines[count] = line;

      this.hashes[count++] = hashEnd(hash);
    }
    this.#at = at;
    this.#line = line;
    return count;
  }

  /** In `cart$total`, the mark ends one name and starts the next. */
  #beforeSigil(start: number, end: number): number {
    for (let at = start; at < end; at++) {
      if (this.codes[MARGIN + at] === DOLLAR && endOfMatch(this.#sigil!, this.#text, at) >= 0) return at;
    }
    return end;
  }
}

function copyCodes(text: string, codes: Uint16Array, classes: Uint8Array): void {
  for (let at = 0; at < text.length; at++) {
    const code = codes[MARGIN + at] = text.charCodeAt(at);
    if (classes[code] === UNKNOWN) classes[code] = NAME_CHARACTER.test(text[at]) ? NAME_CHAR : OTHER_CHAR;
  }
}

export function endOfMatch(sticky: RegExp, text: string, at: number): number {
  sticky.lastIndex = at;
  return sticky.test(text) ? sticky.lastIndex : -1;
}
