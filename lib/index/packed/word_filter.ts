/**
 * A Bloom filter over a text's words, as `grep -w` bounds them, with letter case and underscores aside. It tells which
 * files need to be read for a name in any spelling.
 */
import { HASH_SEED, hashEnd, hashStep } from "../../base/words.ts";

const UNDERSCORE = 95, LOWER_CASE = 32;
const IS_WORD = Uint8Array.from({ length: 128 }, (_, code) => +/\w/.test(String.fromCharCode(code)));

export function wordFilterOf(text: string): Uint32Array {
  // A text's vocabulary grows about so with its length, and this gives each word some 20 bits.
  const filter = new Uint32Array(Math.ceil(text.length ** 0.6 / 1.6));
  forEachWord(text, (hash) => filter[(hash >>> 8) % filter.length] |= bitsOf(hash));
  return filter;
}

/** A test that is false only for a text that lacks one of the words. */
export function probeForWords(words: string): (filter: Uint32Array) => boolean {
  const hashes: number[] = [];
  forEachWord(words, (hash) => hashes.push(hash));
  return (filter) =>
    filter.length > 0 && hashes.every((hash) => (~filter[(hash >>> 8) % filter.length] & bitsOf(hash)) === 0);
}

function forEachWord(text: string, visit: (hash: number) => void): void {
  for (let at = 0; at < text.length; at++) {
    const start = at;
    let hash = HASH_SEED | 0;
    for (let code; at < text.length && (code = text.charCodeAt(at)) < 128 && IS_WORD[code]; at++) {
      if (code !== UNDERSCORE) hash = hashStep(hash, code | LOWER_CASE);
    }
    if (at > start) visit(hashEnd(hash));
  }
}

/** A shift takes only the low five bits of its count. */
function bitsOf(hash: number): number {
  const mixed = Math.imul(hash, 0x9e3779b1);
  return 1 << (mixed >>> 27) | 1 << (mixed >>> 22) | 1 << (mixed >>> 17);
}
