import { hashName, workOutTerms } from "../../base/words.ts";

const CELLS = 1 << 17;
/** A cell is a name's two hashes, and where its terms are. */
const CELL_WIDTH = 3;
const MOST_NAMES = CELLS * 0.75;
const ROOM_FOR_ONE_NAME = 100;

/**
 * The hashed search terms of the names that a thread has met, found by hash, so that no string is made. A name
 * goes by two hashes, so that a collision cannot make one file's terms depend on another's.
 */
export class KnownTerms {
  /** At each name's place, the number of its terms and then their hashes. */
  readonly terms = new Int32Array(4 * CELLS);
  readonly #cells = new Int32Array(CELLS * CELL_WIDTH);
  #names = 0;
  #end = 1;

  /** Forgets everything if need be. Places stay good until the next call. */
  makeRoomFor(names: number): void {
    if (this.#names + names <= MOST_NAMES && this.#end + names * ROOM_FOR_ONE_NAME <= this.terms.length) {
      return;
    }
    this.#cells.fill(0);
    this.#names = 0;
    this.#end = 1;
  }

  /** 0, where there are no terms, for a name that is not known. */
  placeOf(hash: number, check: number): number {
    return this.#cells[this.#cellOf(hash, check) + 2];
  }

  /** Returns the name's place. */
  learn(name: string, hash: number, check: number): number {
    const at = this.#cellOf(hash, check);
    if (this.#cells[at + 2] !== 0) return this.#cells[at + 2];
    const place = this.#end;
    const terms = workOutTerms(name);
    this.#names++;
    this.terms[this.#end++] = terms.length;
    for (const term of terms) this.terms[this.#end++] = hashName(term);
    this.#cells[at] = hash;
    this.#cells[at + 1] = check;
    return this.#cells[at + 2] = place;
  }

  #cellOf(hash: number, check: number): number {
    const cells = this.#cells;
    for (let cell = hash & (CELLS - 1);; cell = (cell + 1) & (CELLS - 1)) {
      const at = cell * CELL_WIDTH;
      if (cells[at + 2] === 0 || ((cells[at] ^ hash) | (cells[at + 1] ^ check)) === 0) return at;
    }
  }
}
