/**
 * A table from hashed keys to lists of numbers, laid out in one stretch of a Uint32Array as
 * `count, keys (sorted), starts (count + 1), values`. It is read where it lies, with no decoding.
 */
export class Postings {
  readonly size: number;
  readonly #keysAt: number;
  readonly #startsAt: number;
  readonly #valuesAt: number;

  constructor(readonly words: Uint32Array, at: number) {
    this.size = words[at];
    this.#keysAt = at + 1;
    this.#startsAt = this.#keysAt + this.size;
    this.#valuesAt = this.#startsAt + this.size + 1;
  }

  /** The slot of a key, or -1. */
  find(key: number): number {
    let low = 0;
    let high = this.size - 1;
    while (low <= high) {
      const middle = (low + high) >> 1;
      const found = this.words[this.#keysAt + middle];
      if (found === key) return middle;
      if (found < key) low = middle + 1;
      else high = middle - 1;
    }
    return -1;
  }

  keyAt(slot: number): number {
    return this.words[this.#keysAt + slot];
  }

  /** Where a slot's values start in `words`. They end where the next slot's start. */
  startOf(slot: number): number {
    return this.#valuesAt + this.words[this.#startsAt + slot];
  }

  valuesOf(key: number): Uint32Array {
    const slot = this.find(key);
    return slot < 0 ? NO_VALUES : this.words.subarray(this.startOf(slot), this.startOf(slot + 1));
  }
}

const NO_VALUES = new Uint32Array(0);

export const NO_POSTINGS: Uint32Array = Uint32Array.of(0, 0);
