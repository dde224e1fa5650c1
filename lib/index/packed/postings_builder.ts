const FIRST_CAPACITY = 4096;

/**
 * Gathers the lists of one file after another, and packs them as `Postings` reads them. It works in arrays
 * that it keeps, since a map of lists for every file would be most of a parser thread's garbage.
 */
export class PostingsBuilder {
  /** Open addressing: a list's number plus one, by its key. */
  #table = new Int32Array(2 * FIRST_CAPACITY);
  #keys = new Int32Array(FIRST_CAPACITY);
  #lengths = new Int32Array(FIRST_CAPACITY);
  #lastEntries = new Int32Array(FIRST_CAPACITY);
  #listCount = 0;
  /** Each entry is a value and the list that it belongs to. */
  #values = new Int32Array(FIRST_CAPACITY);
  #lists = new Int32Array(FIRST_CAPACITY);
  #entryCount = 0;

  /** The number of a key's list, which starts empty. A key has at most 31 bits. */
  listOf(key: number): number {
    const cell = this.#cellOf(key);
    return this.#table[cell] === 0 ? this.#addList(key, cell) : this.#table[cell] - 1;
  }

  /** As a signed number; 0 for an empty list. */
  lastOf(list: number): number {
    return this.#lengths[list] === 0 ? 0 : this.#values[this.#lastEntries[list]];
  }

  replaceLast(list: number, value: number): void {
    this.#values[this.#lastEntries[list]] = value;
  }

  push(list: number, value: number): void {
    if (this.#entryCount === this.#values.length) {
      this.#values = doubled(this.#values);
      this.#lists = doubled(this.#lists);
    }
    this.#values[this.#entryCount] = value;
    this.#lists[this.#entryCount] = list;
    this.#lastEntries[list] = this.#entryCount++;
    this.#lengths[list]++;
  }

  clear(): void {
    // Newest first, so that each key is still found by way of the older ones.
    while (this.#listCount > 0) this.#table[this.#cellOf(this.#keys[--this.#listCount])] = 0;
    this.#entryCount = 0;
  }

  pack(): Uint32Array {
    const count = this.#listCount;
    const startsAt = 1 + count;
    const valuesAt = startsAt + count + 1;
    const words = new Uint32Array(valuesAt + this.#entryCount);
    words[0] = count;
    words.set(this.#keys.subarray(0, count), 1);
    words.subarray(1, startsAt).sort();
    const nextPlaces = new Int32Array(count);
    for (let slot = 0; slot < count; slot++) {
      const list = this.listOf(words[1 + slot]);
      nextPlaces[list] = valuesAt + words[startsAt + slot];
      words[startsAt + slot + 1] = words[startsAt + slot] + this.#lengths[list];
    }
    for (let entry = 0; entry < this.#entryCount; entry++) {
      words[nextPlaces[this.#lists[entry]]++] = this.#values[entry];
    }
    return words;
  }

  #cellOf(key: number): number {
    const table = this.#table, mask = table.length - 1;
    let cell = key & mask;
    while (table[cell] !== 0 && this.#keys[table[cell] - 1] !== key) cell = (cell + 1) & mask;
    return cell;
  }

  #addList(key: number, cell: number): number {
    const list = this.#listCount++;
    this.#keys[list] = key;
    this.#lengths[list] = 0;
    this.#table[cell] = list + 1;
    if (this.#listCount === this.#keys.length) this.#grow();
    return list;
  }

  #grow(): void {
    this.#keys = doubled(this.#keys);
    this.#lengths = doubled(this.#lengths);
    this.#lastEntries = doubled(this.#lastEntries);
    this.#table = new Int32Array(2 * this.#table.length);
    for (let list = 0; list < this.#listCount; list++) this.#table[this.#cellOf(this.#keys[list])] = list + 1;
  }
}

function doubled(values: Int32Array): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(2 * values.length);
  larger.set(values);
  return larger;
}
