/**
 * Counts byte-pair tokens from a `.tiktoken` file. gpt-tokenizer's own encoder gives the same counts, and is the
 * test oracle, but building its maps takes a third of a second and 60 MB in every new process.
 */
import { joinBytes } from "../base/collections.ts";
import { HASH_SEED, hashEnd, hashStep } from "../base/words.ts";

const SLOTS = 1 << 19;
const [NEWLINE, SPACE] = [10, 32];
const NO_RANK = 0x7fffffff;
const STARTS = SLOTS / 2 + 1;

/**
 * Each line of `file` is a token in base64, a space and its rank, in order of rank. The result is a `TokenTable`'s
 * slots, starts and bytes. A build stores it, which spares each process 35 ms.
 */
export function packTokenTable(file: Uint8Array): Uint8Array {
  const digits = new Int8Array(128).fill(-1);
  Array.from("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/").forEach((digit, value) =>
    digits[digit.charCodeAt(0)] = value
  );
  const slots = new Int32Array(SLOTS), starts = new Int32Array(STARTS), bytes = new Uint8Array(file.length);
  let size = 0;
  for (let at = 0, rank = 0; at < file.length; at++, rank++) {
    let hash = HASH_SEED;
    for (let bits = 0, held = 0; file[at] !== SPACE; at++) {
      if (digits[file[at]] < 0) continue;
      held = held << 6 | digits[file[at]];
      if ((bits += 6) >= 8) hash = hashStep(hash, bytes[size++] = held >> (bits -= 8) & 255);
    }
    starts[rank + 1] = size;
    let slot = hashEnd(hash) & (SLOTS - 1);
    while (slots[slot] !== 0) slot = (slot + 1) & (SLOTS - 1);
    slots[slot] = rank + 1;
    while (at < file.length && file[at] !== NEWLINE) at++;
  }
  return joinBytes([new Uint8Array(slots.buffer), new Uint8Array(starts.buffer), bytes.subarray(0, size)]);
}

export class TokenTable {
  /** Rank plus one, by hash. */
  readonly #slots: Int32Array;
  readonly #starts: Int32Array;
  /** Every token's bytes, in order of rank. */
  readonly #bytes: Uint8Array;

  constructor(packed: Uint8Array) {
    this.#slots = new Int32Array(packed.buffer, packed.byteOffset, SLOTS);
    this.#starts = new Int32Array(packed.buffer, packed.byteOffset + 4 * SLOTS, STARTS);
    this.#bytes = packed.subarray(4 * (SLOTS + STARTS));
  }

  /** The number of tokens in one pre-split piece: its bytes, merged pair by pair, the lowest rank first. */
  count(piece: Uint8Array): number {
    if (this.#rankOf(piece, 0, piece.length) !== NO_RANK) return 1;
    const cuts = Array.from({ length: piece.length + 1 }, (_, i) => i);
    const pairAt = (i: number) => i + 2 < cuts.length ? this.#rankOf(piece, cuts[i], cuts[i + 2]) : NO_RANK;
    const ranks = cuts.map((_, i) => pairAt(i));
    while (true) {
      let best = 0;
      for (let i = 1; i < ranks.length; i++) if (ranks[i] < ranks[best]) best = i;
      if (ranks[best] === NO_RANK) return cuts.length - 1;
      cuts.splice(best + 1, 1);
      ranks.splice(best + 1, 1);
      ranks[best] = pairAt(best);
      if (best > 0) ranks[best - 1] = pairAt(best - 1);
    }
  }

  #rankOf(piece: Uint8Array, start: number, end: number): number {
    let hash = HASH_SEED;
    for (let i = start; i < end; i++) hash = hashStep(hash, piece[i]);
    for (let slot = hashEnd(hash) & (SLOTS - 1); this.#slots[slot] !== 0; slot = (slot + 1) & (SLOTS - 1)) {
      const rank = this.#slots[slot] - 1;
      const from = this.#starts[rank];
      if (this.#starts[rank + 1] - from !== end - start) continue;
      let same = 0;
      while (start + same < end && piece[start + same] === this.#bytes[from + same]) same++;
      if (start + same === end) return rank;
    }
    return NO_RANK;
  }
}
