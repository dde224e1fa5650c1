import type { IndexedFile } from "../../model/indexed_file.ts";
import type { DefinitionKind } from "../../model/tags.ts";

/** Kinds that code never refers to by name. */
const UNNAMED_KINDS: ReadonlySet<DefinitionKind> = new Set(["test", "heading", "extension"]);

/** Every definition by name. A symbol is a position in the table; those of one name are adjacent, by file. */
export class SymbolTable {
  /** For each symbol, its file and its index among that file's definitions. */
  readonly file: Int32Array;
  readonly definition: Int32Array;
  readonly #names: Int32Array;
  readonly #starts: Int32Array;

  constructor(files: readonly IndexedFile[]) {
    const total = files.reduce((sum, { facts }) => sum + facts.definitionCount, 0);
    const capacity = 2 ** Math.ceil(Math.log2(total * 1.5 + 2));
    this.#names = new Int32Array(capacity).fill(-1);
    this.#starts = new Int32Array(capacity + 1);
    this.file = new Int32Array(total);
    this.definition = new Int32Array(total);

    const slots = new Int32Array(total).fill(-1);
    let at = 0;
    for (const { facts } of files) {
      for (let i = 0; i < facts.definitionCount; i++, at++) {
        if (UNNAMED_KINDS.has(facts.kindOf(i))) continue;
        const slot = slots[at] = this.#probe(facts.nameHashOf(i));
        this.#names[slot] = facts.nameHashOf(i);
        this.#starts[slot + 1]++;
      }
    }
    for (let slot = 0; slot < capacity; slot++) this.#starts[slot + 1] += this.#starts[slot];
    const next = this.#starts.slice();
    at = 0;
    files.forEach(({ facts }, file) => {
      for (let i = 0; i < facts.definitionCount; i++, at++) {
        if (slots[at] < 0) continue;
        const symbol = next[slots[at]]++;
        this.file[symbol] = file;
        this.definition[symbol] = i;
      }
    });
  }

  has(nameHash: number): boolean {
    return this.#names[this.#probe(nameHash)] >= 0;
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

  #probe(nameHash: number): number {
    const mask = this.#names.length - 1;
    let slot = nameHash & mask;
    while (this.#names[slot] >= 0 && this.#names[slot] !== nameHash) slot = (slot + 1) & mask;
    return slot;
  }
}
