/** One use of a name, packed into 32 bits: its line, a short hash of its qualifier, and how it is written. */

/** Written after `.`, `->` or `::`. */
export const MEMBER = 1;
/** Followed by `(`. */
export const CALL = 2;
/** Qualified by `self`, `this` or `super`. */
export const ON_SELF = 4;

const FLAG_BITS = 3;
const QUALIFIER_BITS = 9;
const LINE_SHIFT = FLAG_BITS + QUALIFIER_BITS;
export const LAST_USE_LINE = 2 ** (32 - LINE_SHIFT) - 1;

/** The short form of a qualifier's hash. It is never 0, which means "no named qualifier". */
export function qualifierTag(nameHash: number): number {
  return 1 + nameHash % (2 ** QUALIFIER_BITS - 1);
}

export function packUse(line: number, qualifier: number, flags: number): number {
  return (line << LINE_SHIFT | qualifier << FLAG_BITS | flags) >>> 0;
}

export function lineOfUse(use: number): number {
  return use >>> LINE_SHIFT;
}

export function qualifierOfUse(use: number): number {
  return use >>> FLAG_BITS & (2 ** QUALIFIER_BITS - 1);
}

/** The use without its line: uses of one name that share a form resolve alike. */
export function formOfUse(use: number): number {
  return use & (2 ** LINE_SHIFT - 1);
}

/** One term's count within one definition (-1: outside any), packed into 32 bits. */
export function packTermCount(definition: number, count: number, flags = 0): number {
  return (definition + 1) << 8 | flags | Math.min(count, 127);
}

/** The term is a word of that definition's own name. */
export const IN_NAME = 128;

export function definitionOfTerm(value: number): number {
  return (value >>> 8) - 1;
}

export function countOfTerm(value: number): number {
  return value & 127;
}
