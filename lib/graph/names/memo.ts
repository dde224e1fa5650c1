const DEEPEST = 400;
let depth = 0;

/** Remembers one result per key. Work that needs its own result, or goes too deep, gets the fallback. */
export class Memo<K, V> {
  readonly #results = new Map<K, V>();
  readonly #running = new Set<K>();

  constructor(private readonly fallback: V) {}

  of(key: K, compute: () => V): V {
    if (this.#results.has(key)) return this.#results.get(key)!;
    if (this.#running.has(key) || depth > DEEPEST) return this.fallback;
    const result = this.guard(key, compute);
    this.#results.set(key, result);
    return result;
  }

  forget(key: K): void {
    this.#results.delete(key);
  }

  /** As `of`, without remembering. */
  guard(key: K, compute: () => V): V {
    if (this.#running.has(key) || depth > DEEPEST) return this.fallback;
    this.#running.add(key);
    depth++;
    try {
      return compute();
    } finally {
      depth--;
      this.#running.delete(key);
    }
  }
}
