import { hashName, workOutTerms } from "../model/words.ts";

const CELLS = 1 << 17;
/** A cell is a name's two hashes, and where its terms are. */
const CELL_WIDTH = 3;
const MOST_NAMES = CELLS * 0.75;
const ROOM_FOR_ONE_NAME = 256;

/** The hashed search terms of the names that a thread has met, found by hash, so that no string is made. */
export class KnownTerms {
  /** For each name, the number of its terms and then their hashes. Place 0 stays unused. */
  readonly terms = new Int32Array(4 * CELLS);
  readonly #cells = new Int32Array(CELLS * CELL_WIDTH);
  #names = 0;
  #end = 1;

  /**
   * The place in `terms` of the name from `start` to `end`, good until the next call. `check` is a second hash,
   * so that a collision cannot make one file's terms depend on another's.
   */
  placeOf(text: string, start: number, end: number, hash: number, check: number): number {
    const cells = this.#cells;
    for (let cell = hash & (CELLS - 1);; cell = (cell + 1) & (CELLS - 1)) {
      const at = cell * CELL_WIDTH;
      if (cells[at + 2] === 0) return this.#learn(text.slice(start, end), hash, check, at);
      if (cells[at] === hash && cells[at + 1] === check) return cells[at + 2];
    }
  }

  #learn(name: string, hash: number, check: number, at: number): number {
    if (++this.#names > MOST_NAMES || this.#end + ROOM_FOR_ONE_NAME > this.terms.length) {
      this.#cells.fill(0);
      this.#names = this.#end = 1;
      at = (hash & (CELLS - 1)) * CELL_WIDTH;
    }
    const place = this.#end;
    const terms = workOutTerms(name);
    this.terms[this.#end++] = terms.length;
    for (const term of terms) this.terms[this.#end++] = hashName(term);
    this.#cells[at] = hash;
    this.#cells[at + 1] = check;
    return this.#cells[at + 2] = place;
  }
}
