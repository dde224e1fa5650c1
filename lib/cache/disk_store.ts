import { messageOf } from "../base/errors.ts";
import type { Problem } from "../model/problem.ts";
import type { BlobStore } from "./blob_store.ts";
import { type ChunkedBlobs, DamagedBlob } from "./chunked_blobs.ts";
import { Stalled, within } from "./timeouts.ts";
import { awaitUnlocked } from "./sqlite_checks.ts";

const CLOSE_PATIENCE_MS = 10_000;

export function notKept(where: string, error: unknown): Problem {
  return {
    message: `The cache in ${where} is not being kept (${messageOf(error)}), so the next start is slower. ` +
      "Set REPOMAP_CACHE_DIR to a writable folder outside the repository.",
  };
}

/** Queues writes to the database, and carries on in memory once the database fails. */
export class DiskStore implements BlobStore {
  /** What is not on disk yet. No bytes means a deletion. */
  readonly #unwritten = new Map<string, { readonly bytes?: Uint8Array }>();
  #queue: Promise<void> = Promise.resolve();
  #usable = true;
  #swept = false;
  #closing?: Promise<void>;

  constructor(
    private readonly blobs: ChunkedBlobs,
    private readonly file: string,
    private readonly lockPatienceMs: number,
    private readonly found: Problem[],
  ) {}

  async get(name: string): Promise<Uint8Array | undefined> {
    const change = this.#unwritten.get(name);
    if (change || !this.#usable) return change?.bytes && new Uint8Array(change.bytes);
    try {
      return await this.blobs.read(name);
    } catch (error) {
      if (error instanceof DamagedBlob) {
        this.found.push({ message: `The cache entry "${name}" was damaged, and is rebuilt.` });
        if (!this.#unwritten.has(name)) this.delete(name);
      } else this.#giveUp(error);
      return undefined;
    }
  }

  async list(prefix: string): Promise<string[]> {
    // Taken first, because a write that lands during the read leaves the map.
    const changes = [...this.#unwritten];
    const names = new Set<string>();
    try {
      if (this.#usable) { for (const name of await this.blobs.names(prefix)) names.add(name); }
    } catch (error) {
      this.#giveUp(error);
    }
    for (const [name, { bytes }] of changes) {
      if (bytes && name.startsWith(prefix)) names.add(name);
      else names.delete(name);
    }
    return [...names].sort();
  }

  put(name: string, bytes: Uint8Array): void {
    this.#enqueue(name, { bytes });
  }

  delete(name: string): void {
    this.#enqueue(name, {});
  }

  flush(): Promise<void> {
    return this.#queue;
  }

  close(): Promise<void> {
    return this.#closing ??= within(CLOSE_PATIENCE_MS, this.#queue)
      .catch((error) => this.#giveUp(error instanceof Stalled ? "writing took too long" : error))
      .then(() => {
        this.#usable = false;
        this.blobs.close();
      });
  }

  problems(): readonly Problem[] {
    return this.found;
  }

  #enqueue(name: string, change: { readonly bytes?: Uint8Array }): void {
    this.#unwritten.set(name, change);
    this.#queue = this.#queue.then(async () => {
      if (!this.#usable) return;
      // The answer that caused the write goes out first.
      await new Promise((resume) => setTimeout(resume));
      await awaitUnlocked(this.file, this.lockPatienceMs);
      if (!this.#swept) await this.blobs.sweep();
      this.#swept = true;
      await (change.bytes ? this.blobs.write(name, change.bytes) : this.blobs.remove(name));
      if (this.#unwritten.get(name) === change) this.#unwritten.delete(name);
    }).catch((error) => this.#giveUp(error));
  }

  #giveUp(error: unknown): void {
    if (this.#usable) this.found.push(notKept(this.file, error));
    this.#usable = false;
  }
}
