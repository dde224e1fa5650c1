import { setImmediate } from "node:timers/promises";
import { messageOf } from "../model/errors.ts";
import { FileFacts, packFacts } from "../model/facts.ts";
import { limitGarbage } from "../model/garbage.ts";
import { extractFacts, type ExtractJob, isThreadSpent } from "./extract.ts";
import { parserScript, WorkerPool, workersFor } from "./pool.ts";

/** Less than this is parsed sooner on the main thread than workers can start. */
const POOL_FROM_BYTES = 800_000;
const MOST_BYTES_IN_FLIGHT = 3_000_000;

/** Bytes travel as bare buffers: Deno looks at each element of a typed array in a message. */
export type PostedJob = Omit<ExtractJob, "bytes"> & { readonly bytes: ArrayBufferLike };

type Task = { job: ExtractJob; done(facts: FileFacts): void };

/** Extracts the facts of one batch of files: on workers if the batch turns out large, else on this thread. */
export class Extractor implements Disposable {
  #pool?: WorkerPool<PostedJob, ArrayBuffer>;
  readonly #held: Task[] = [];
  #bytesInFlight = 0;
  #onProgress?: () => void;

  /** `mostBytes` is the most that the batch can come to. */
  constructor(private readonly mostBytes: number, private readonly signal: AbortSignal) {
    signal.addEventListener("abort", this.#closePool);
  }

  /** Resolves when there is room for another job, not when this one is done. */
  async add(job: ExtractJob, done: (facts: FileFacts) => void): Promise<void> {
    this.#held.push({ job, done });
    this.#bytesInFlight += costOf(job);
    if (!this.#pool && this.#bytesInFlight < POOL_FROM_BYTES) return;
    for (const task of this.#held.splice(0)) this.#settle(task, this.#onWorker(task.job));
    await this.#drainTo(MOST_BYTES_IN_FLIGHT);
    limitGarbage();
  }

  async finish(): Promise<void> {
    for (const task of this.#held.splice(0)) {
      this.signal.throwIfAborted();
      await this.#settle(task, isThreadSpent() ? this.#onWorker(task.job) : extractFacts(task.job));
      await setImmediate();
    }
    await this.#drainTo(0);
  }

  async #onWorker(job: ExtractJob): Promise<Uint32Array> {
    const pool = this.#pool ??= new WorkerPool(parserScript(), workersFor(this.mostBytes));
    const { buffer, byteLength } = job.bytes;
    const bytes = buffer.byteLength === byteLength ? buffer : new Uint8Array(job.bytes).buffer;
    return new Uint32Array(await pool.run({ ...job, bytes }, costOf(job)));
  }

  async #settle({ job, done }: Task, result: Promise<Uint32Array>): Promise<void> {
    const words = await result
      .catch((error) =>
        packFacts({ content: "unread", problem: `could not be indexed: ${messageOf(error)}` })
      );
    if (!this.signal.aborted) done(new FileFacts(words));
    this.#bytesInFlight -= costOf(job);
    this.#onProgress?.();
  }

  async #drainTo(bytes: number): Promise<void> {
    while (this.#bytesInFlight > bytes) await new Promise<void>((resolve) => this.#onProgress = resolve);
    this.signal.throwIfAborted();
  }

  readonly #closePool = (): void => this.#pool?.close();

  [Symbol.dispose](): void {
    this.signal.removeEventListener("abort", this.#closePool);
    this.#closePool();
  }
}

/** Text without a grammar is only scanned, which is about ten times as fast. */
function costOf({ bytes, languageId }: ExtractJob): number {
  return 1 + (languageId === undefined ? Math.ceil(bytes.length / 10) : bytes.length);
}
