import type { ParsedFile } from "../index/parsed_file.ts";
import type { IndexedFile } from "../index/indexed_file.ts";
import { ANY_FAMILY, DEFINITION_KINDS, isTypeKind } from "../model/tags.ts";

/** Kinds that code never refers to by name. */
const IS_UNNAMED = DEFINITION_KINDS.map((kind) =>
  kind === "test" || kind === "heading" || kind === "extension"
);
const IS_TYPE = DEFINITION_KINDS.map(isTypeKind);

/** What binding asks of a symbol most. Its file's family is in the bits above these, where 0 is any. */
const TOP_LEVEL = 1, TYPE = 2, COMPOUND = 4, DECLARATION = 8, EXPORTED = 16, IN_TEST = 32;
const FAMILY_SHIFT = 6;
const MOST_CHECKED = 1000;

function traitsOf(parsed: ParsedFile, i: number): number {
  return (parsed.ownerHashOf(i) === 0 ? TOP_LEVEL : 0) | (IS_TYPE[parsed.kindIndexOf(i)] ? TYPE : 0) |
    (parsed.hasCompoundName(i) ? COMPOUND : 0) | (parsed.isDeclarationOnly(i) ? DECLARATION : 0) |
    (parsed.isExported(i) ? EXPORTED : 0);
}

/** Every definition by name. A symbol is a position in the table; those of one name are adjacent, by file. */
export class SymbolTable {
  /** For each symbol, its file and its index among that file's definitions. */
  readonly file: Int32Array;
  readonly definition: Int32Array;
  readonly #names: Int32Array;
  readonly #starts: Int32Array;
  /** Copied from the files, since the symbols of one name lie all over them. */
  readonly #traits: Uint16Array;
  readonly #traitsOfFile: Uint16Array;

  constructor(files: readonly IndexedFile[]) {
    const total = files.reduce((sum, { parsed }) => sum + parsed.definitionCount, 0);
    const capacity = 2 ** Math.ceil(Math.log2(total * 1.5 + 2));
    this.#names = new Int32Array(capacity).fill(-1);
    this.#starts = new Int32Array(capacity + 1);
    this.file = new Int32Array(total);
    this.definition = new Int32Array(total);
    this.#traits = new Uint16Array(total);
    this.#traitsOfFile = new Uint16Array(files.length);

    const slots = new Int32Array(total);
    const starts = this.#starts;
    let at = 0;
    for (const { parsed } of files) at = this.#count(parsed, slots, at);
    for (let slot = 0; slot < capacity; slot++) starts[slot + 1] += starts[slot];
    // Each name's start now marks its end, and moves back as its symbols are placed, the last first.
    const families: (string | undefined)[] = [ANY_FAMILY];
    for (let file = files.length - 1; file >= 0; file--) {
      const { parsed, family, role } = files[file];
      if (!families.includes(family)) families.push(family);
      this.#traitsOfFile[file] = families.indexOf(family) << FAMILY_SHIFT | (role === "test" ? IN_TEST : 0);
      this.#place(file, parsed, slots, at -= parsed.definitionCount);
    }
  }

  #count(parsed: ParsedFile, slots: Int32Array, at: number): number {
    for (let i = 0; i < parsed.definitionCount; i++) {
      const nameHash = parsed.nameHashOf(i);
      const slot = slots[at + i] = IS_UNNAMED[parsed.kindIndexOf(i)] ? -1 : this.#probe(nameHash);
      if (slot < 0) continue;
      this.#names[slot] = nameHash;
      this.#starts[slot]++;
    }
    return at + parsed.definitionCount;
  }

  #place(file: number, parsed: ParsedFile, slots: Int32Array, at: number): void {
    for (let i = parsed.definitionCount - 1; i >= 0; i--) {
      if (slots[at + i] < 0) continue;
      const symbol = --this.#starts[slots[at + i]];
      this.file[symbol] = file;
      this.definition[symbol] = i;
      this.#traits[symbol] = this.#traitsOfFile[file] | traitsOf(parsed, i);
    }
  }

  has(nameHash: number): boolean {
    return this.#names[this.#probe(nameHash)] >= 0;
  }

  mayNameTopLevelType(nameHash: number): boolean {
    const slot = this.#probe(nameHash);
    for (let symbol = this.#starts[slot]; symbol < this.#starts[slot + 1]; symbol++) {
      if (symbol - this.#starts[slot] > MOST_CHECKED || (this.isType(symbol) && this.isTopLevel(symbol))) {
        return true;
      }
    }
    return false;
  }

  /** The symbols of a name run from `start` up to, not including, `end`. */
  range(nameHash: number): { start: number; end: number } {
    const slot = this.#probe(nameHash);
    return { start: this.#starts[slot], end: this.#starts[slot + 1] };
  }

  named(nameHash: number): number[] {
    const { start, end } = this.range(nameHash);
    return Array.from({ length: end - start }, (_, i) => start + i);
  }

  namedIn(nameHash: number, file: number, into: number[] = []): number[] {
    const { start, end } = this.range(nameHash);
    let low = start;
    let high = end;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.file[middle] < file) low = middle + 1;
      else high = middle;
    }
    while (low < end && this.file[low] === file) into.push(low++);
    return into;
  }

  isTopLevel(symbol: number): boolean {
    return (this.#traits[symbol] & TOP_LEVEL) !== 0;
  }

  isType(symbol: number): boolean {
    return (this.#traits[symbol] & TYPE) !== 0;
  }

  isCompound(symbol: number): boolean {
    return (this.#traits[symbol] & COMPOUND) !== 0;
  }

  isDeclaration(symbol: number): boolean {
    return (this.#traits[symbol] & DECLARATION) !== 0;
  }

  /** Exported, and not by a test. */
  isPublic(symbol: number): boolean {
    return (this.#traits[symbol] & (EXPORTED | IN_TEST)) === EXPORTED;
  }

  /** A file uses names of its own family of languages, and only a test uses those of a test. */
  isUsableIn(symbol: number, file: number): boolean {
    const definer = this.#traits[symbol], user = this.#traitsOfFile[file];
    const family = user >> FAMILY_SHIFT;
    return (family === 0 || family === definer >> FAMILY_SHIFT) && (definer & IN_TEST & ~user) === 0;
  }

  #probe(nameHash: number): number {
    const mask = this.#names.length - 1;
    let slot = nameHash & mask;
    while (this.#names[slot] >= 0 && this.#names[slot] !== nameHash) slot = (slot + 1) & mask;
    return slot;
  }
}
