import { Postings } from "./postings.ts";

/** How a use of a name is written. Uses of one name that share a form resolve alike, and share this object. */
export interface UseForm {
  /** After `.`, `->` or `::`. */
  readonly isMember: boolean;
  /** Followed by `(`. */
  readonly isCall: boolean;
  /** Qualified by `self`, `this` or `super`. */
  readonly isOnSelf: boolean;
  /** Declares a parameter or a local variable. Only languages without rules for names mark these. */
  readonly isLocal: boolean;
  /** The `qualifierTag` of the name before it, or 0. */
  readonly qualifier: number;
}

export interface NameUse {
  readonly line: number;
  readonly form: UseForm;
}

// A use is 32 bits: its line, its qualifier's tag, and these flags.
export const MEMBER = 1, CALL = 2, ON_SELF = 4;
/** Only a member is on self, so that bit alone is free to mean this. */
export const LOCAL = ON_SELF;
const FLAG_BITS = 3;
const QUALIFIER_BITS = 9;
const LINE_SHIFT = FLAG_BITS + QUALIFIER_BITS;
const FORM_MASK = 2 ** LINE_SHIFT - 1;
export const LAST_USE_LINE = 2 ** (32 - LINE_SHIFT) - 1;

/** The short form of a qualifier's hash. It is never 0. */
export function qualifierTag(nameHash: number): number {
  return 1 + nameHash % (2 ** QUALIFIER_BITS - 1);
}

export function packUse(line: number, qualifier: number, flags: number): number {
  return (line << LINE_SHIFT | qualifier << FLAG_BITS | flags) >>> 0;
}

const forms = new Array<UseForm | undefined>(FORM_MASK + 1).fill(undefined);

function unpackUse(use: number): NameUse {
  const form = forms[use & FORM_MASK] ??= {
    isMember: (use & MEMBER) !== 0,
    isCall: (use & CALL) !== 0,
    isOnSelf: (use & (MEMBER | ON_SELF)) === (MEMBER | ON_SELF),
    isLocal: (use & (MEMBER | LOCAL)) === LOCAL,
    qualifier: (use & FORM_MASK) >>> FLAG_BITS,
  };
  return { line: use >>> LINE_SHIFT, form };
}

/** The names that one file's code mentions, by their hashes. */
export class Uses extends Postings {
  /** In order of line. */
  of(nameHash: number): NameUse[] {
    return this.valuesOf(nameHash, unpackUse);
  }

  linesOf(nameHash: number): number[] {
    return this.valuesOf(nameHash, (use) => use >>> LINE_SHIFT);
  }
}
