import type { Problem } from "../model/problem.ts";
import type { BlobStore } from "./blob_store.ts";

/** A store that lasts as long as the process. */
export class MemoryStore implements BlobStore {
  readonly #blobs = new Map<string, Uint8Array>();

  constructor(private readonly reasons: readonly Problem[] = []) {}

  get(name: string): Promise<Uint8Array | undefined> {
    const bytes = this.#blobs.get(name);
    return Promise.resolve(bytes && new Uint8Array(bytes));
  }

  list(prefix: string): Promise<string[]> {
    return Promise.resolve([...this.#blobs.keys()].filter((name) => name.startsWith(prefix)).sort());
  }

  put(name: string, bytes: Uint8Array): void {
    this.#blobs.set(name, bytes);
  }

  delete(name: string): void {
    this.#blobs.delete(name);
  }

  flush(): Promise<void> {
    return Promise.resolve();
  }

  close(): Promise<void> {
    return Promise.resolve();
  }

  problems(): readonly Problem[] {
    return this.reasons;
  }
}
