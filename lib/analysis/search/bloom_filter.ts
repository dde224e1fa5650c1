/**
 * A Bloom filter over the pairs and triples of a text's characters, letter case aside. At about a sixth of the
 * text's size, it rules out most files for a literal search without their being kept or read.
 */
export type BloomFilter = Uint8Array;

const FEWEST_BITS = 2 ** 9;
const MOST_BITS = 2 ** 16;
const BEYOND_ASCII = 0x80;
/** The two other characters that match an ASCII letter when case is ignored. */
const KELVIN_SIGN = 0x212a;
const LONG_S = 0x17f;

export function bloomFilterOf(text: string): BloomFilter {
  const bits = Math.min(MOST_BITS, Math.max(FEWEST_BITS, 2 ** Math.ceil(Math.log2(text.length + 1))));
  const filter = new Uint8Array(bits >> 3), mask = bits - 1;
  for (let i = 0, recent = 0; i < text.length; i++) {
    const code = folded(text.charCodeAt(i));
    recent = (recent << 8 | code) & 0xffffff;
    const triple = hash(recent) & mask, pair = hash(recent & 0xffff) & mask;
    filter[triple >> 3] |= 1 << (triple & 7);
    filter[pair >> 3] |= 1 << (pair & 7);
    if (code === BEYOND_ASCII) filter[(hash(code) & mask) >> 3] |= 1 << (hash(code) & 7);
  }
  return filter;
}

/** A test that is false only for a text that cannot hold `literal`. */
export function probeFor(literal: string): (filter: BloomFilter) => boolean {
  const hashes: number[] = [];
  for (let i = 0, recent = 0; i < literal.length; i++) {
    const code = folded(literal.charCodeAt(i));
    recent = (recent << 8 | code) & 0xffffff;
    if (i >= 2) hashes.push(hash(recent));
    if (i >= 1) hashes.push(hash(recent & 0xffff));
    if (code === BEYOND_ASCII) hashes.push(hash(code));
  }
  return (filter) => hashes.every((each) => filter[each >> 3 & filter.length - 1] & 1 << (each & 7));
}

function folded(code: number): number {
  if (code < BEYOND_ASCII) return code | 0x20;
  return code === KELVIN_SIGN ? 0x6b : code === LONG_S ? 0x73 : BEYOND_ASCII;
}

function hash(gram: number): number {
  return Math.imul(gram, 0x9e3779b1) >>> 16;
}
