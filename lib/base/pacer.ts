import { setImmediate } from "node:timers";

const SLICE_MS = 15;

/** Synchronous file calls are several times cheaper than asynchronous ones; this keeps a run of them polite. */
export class Pacer {
  #sliceEnd = performance.now() + SLICE_MS;
  #pause?: Promise<void>;

  get isDue(): boolean {
    return performance.now() >= this.#sliceEnd;
  }

  /** Lets the event loop turn once the time slice is used up. */
  async pace(signal?: AbortSignal): Promise<void> {
    if (this.isDue) {
      await (this.#pause ??= new Promise<void>((resume) =>
        setImmediate(() => {
          this.#pause = undefined;
          this.#sliceEnd = performance.now() + SLICE_MS;
          resume();
        })
      ));
    }
    signal?.throwIfAborted();
  }
}
