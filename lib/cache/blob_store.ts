import type { Problem } from "../model/problem.ts";

/** Named blobs for one repository. No method throws: a blob that cannot be read whole is absent. */
export interface BlobStore {
  get(name: string): Promise<Uint8Array | undefined>;
  /** The names that start with `prefix`, sorted. */
  list(prefix: string): Promise<string[]>;
  /** Queues a write and returns at once. Readers see the old blob or the new one, never a mixture. */
  put(name: string, bytes: Uint8Array): void;
  /** Queues a deletion, in order with the writes. */
  delete(name: string): void;
  /** Resolves when everything queued has been written, or has failed. */
  flush(): Promise<void>;
  /** Flushes for a short while, then gives up on what is left. */
  close(): Promise<void>;
  /** Why the cache was rebuilt, or is not being kept. */
  problems(): readonly Problem[];
}
