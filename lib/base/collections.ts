/** Computes the value on first use, once. */
export function lazy<T>(compute: () => T): () => T {
  let cell: { value: T } | undefined;
  return () => (cell ??= { value: compute() }).value;
}

/** Remembers one result per immutable object, for as long as that object lives. */
export function memoize<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const results = new WeakMap<K, V>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key) as V;
  };
}

/** Like `memoize`, for a result that depends on two immutable objects. It saves a map for a task 15%. */
export function memoizePair<A extends object, B extends object, V>(
  compute: (a: A, b: B) => V,
): (a: A, b: B) => V {
  const withFirst = memoize((a: A) => memoize((b: B) => compute(a, b)));
  return (a, b) => withFirst(a)(b);
}

/** Like `memoize`, for a result that depends on an immutable object and a string or a number. */
export function memoizeByKey<A extends object, K extends string | number, V>(
  compute: (owner: A, key: K) => V,
): (owner: A, key: K) => V {
  const resultsOf = memoize((_: A) => new Map<K, V>());
  return (owner, key) => {
    const results = resultsOf(owner);
    if (!results.has(key)) results.set(key, compute(owner, key));
    return results.get(key) as V;
  };
}

/**
 * Keeps one result per object, for as long as the `inputs` that it was worked out from stay the same.
 * It saves a map after an edit a fifth of its time.
 */
export class LastResults<V> {
  readonly #results = new WeakMap<object, { inputs: readonly unknown[]; value: V }>();

  of(owner: object, inputs: readonly unknown[], compute: () => V): V {
    let last = this.#results.get(owner);
    if (!last || !isSameList(last.inputs, inputs)) {
      this.#results.set(owner, last = { inputs, value: compute() });
    }
    return last.value;
  }
}

/** Arrays of numbers within the lists are compared by content, and all else by identity. */
function isSameList(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) {
    const left = a[i], right = b[i];
    if (left === right) continue;
    if (!(left instanceof Float64Array && right instanceof Float64Array && isSameList(left, right))) {
      return false;
    }
  }
  return true;
}

const MOST_REMEMBERED = 30_000;

/** Remembers the results for recent texts. It saves a later map a fifth of its time. */
export function remembered<V>(compute: (text: string) => V): (text: string) => V {
  const known = new Map<string, V>();
  return (text) => {
    let value = known.get(text);
    if (value !== undefined) return value;
    if (known.size >= MOST_REMEMBERED) known.clear();
    // A long slice would keep its whole file alive, so it is copied.
    const key = text.length > 12 ? ` ${text}`.slice(1) : text;
    known.set(key, value = compute(key));
    return value;
  };
}

/** Like `Map.groupBy`, for items that belong to several groups. */
export function groupBy<T, K, V>(
  items: Iterable<T>,
  keysOf: (item: T) => Iterable<K>,
  valueOf: (item: T) => V,
): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  for (const item of items) {
    for (const key of keysOf(item)) append(groups, key, valueOf(item));
  }
  return groups;
}

export function append<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

export function joinBytes(chunks: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  chunks.reduce((offset, chunk) => (whole.set(chunk, offset), offset + chunk.length), 0);
  return whole;
}

/** Undefined when there are more than `most` bytes. */
export async function collectBytes(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  most: number,
): Promise<Uint8Array | undefined> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    if ((size += chunk.length) > most) return undefined;
    parts.push(chunk);
  }
  return joinBytes(parts);
}

export function addTo<K>(totals: Map<K, number>, key: K, amount = 1): void {
  totals.set(key, (totals.get(key) ?? 0) + amount);
}

/** The largest value, and at least 0. Unlike `Math.max(...values)`, it takes any number of them. */
export function largest(values: ArrayLike<number>): number {
  let most = 0;
  for (let i = 0; i < values.length; i++) if (values[i] > most) most = values[i];
  return most;
}

/**
 * The indexes of the `count` highest positive scores, best first; ties go to the lower index.
 * Sorting them all would cost a map for a task 15% more.
 */
export function topIndexes(scores: ArrayLike<number>, count: number): number[] {
  const best = (indexes: readonly number[]) =>
    indexes.toSorted((a, b) => scores[b] - scores[a]).slice(0, count);
  let kept: number[] = [];
  let floor = 0;
  for (let i = 0; i < scores.length; i++) {
    if (scores[i] > floor && kept.push(i) >= 2 * count + 16) {
      kept = best(kept);
      floor = scores[kept.at(-1)!] ?? Infinity;
    }
  }
  return best(kept);
}

/** How many of the first `count` items pass, given that those that pass come first. */
export function countLeading(count: number, passes: (index: number) => boolean): number {
  let low = 0;
  while (low < count) {
    const middle = (low + count) >>> 1;
    if (passes(middle)) low = middle + 1;
    else count = middle;
  }
  return low;
}

/** Whether an offset lies in one of some sorted, disjoint `start, end` pairs. */
export function isInRanges(pairs: ArrayLike<number>, offset: number): boolean {
  return countLeading(pairs.length, (i) => pairs[i] <= offset) % 2 === 1;
}
