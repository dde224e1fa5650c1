import type { JobBatch, ResultBatch } from "./batch.ts";
import { parserScript, WorkerPool } from "./pool.ts";

export type ParserPool = WorkerPool<JobBatch, ResultBatch>;

/** Parser threads that runs may share. They outlast the last run by `lingerMs`, since new ones start cold. */
export class ParserThreads {
  #pool?: ParserPool;
  #runs = 0;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(private readonly lingerMs = 0) {}

  get areRunning(): boolean {
    return this.#pool !== undefined;
  }

  /** At least `size` of them, until `release`. */
  hold(size: number): ParserPool {
    clearTimeout(this.#timer);
    this.#runs++;
    this.#pool?.grow(size);
    return this.#pool ??= new WorkerPool(parserScript(), size);
  }

  /** What a cancelled run has sent is not worth finishing. */
  release(wasCancelled: boolean): void {
    if (--this.#runs > 0) return;
    if (wasCancelled || !this.#pool || this.lingerMs === 0) this.close();
    else this.#timer = setTimeout(() => this.close(), this.lingerMs);
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#pool?.close();
    this.#pool = undefined;
  }
}
