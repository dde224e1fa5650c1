import { setImmediate } from "node:timers/promises";
import { limitGarbage } from "../base/garbage.ts";
import { failedParse, hasThreadCrashed, type Parse, type ParseJob, runJob } from "./extract.ts";
import { discard, type JobBatch, packJobs, unpackJobs, unpackResults } from "./threads/batch.ts";
import { type ParserPool, ParserThreads } from "./threads/parser_threads.ts";
import { workersFor } from "./threads/pool.ts";

/** Less than this is parsed sooner on the main thread than workers can start. */
const POOL_FROM_COST = 800_000;
const BATCH_COST = 100_000;
/** Loading a grammar and compiling its query. */
const GRAMMAR_COST = 300_000;
const MOST_COST_IN_FLIGHT = 3_000_000;
/** Little, since a run that someone waits for may have to queue behind it. */
const MOST_COST_IN_BACKGROUND = 2 * BATCH_COST;

type QueuedJob = { job: ParseJob; done(parse: Parse): void };

/** Parses one run of files: on workers if the run turns out large, else on this thread. */
export class Extractor implements Disposable {
  #pool?: ParserPool;
  /** The batches that have not been sent, each of one language. Only the last has room. */
  readonly #held: QueuedJob[][] = [];
  #room = 0;
  #costInFlight = 0;
  #onProgress?: () => void;

  /** `mostBytes` is the most that the run can come to. A run in the background keeps to one thread. */
  constructor(
    private readonly mostBytes: number,
    private readonly signal: AbortSignal,
    private readonly threads = new ParserThreads(),
    private readonly isBackground = false,
  ) {
    signal.addEventListener("abort", this.#wake);
  }

  /** Resolves when there is room for another job, not when this one is done. */
  async add(job: ParseJob, done: (parse: Parse) => void): Promise<void> {
    if (this.#room <= 0 || this.#held.at(-1)![0].job.languageId !== job.languageId) {
      this.#held.push([]);
      this.#room = BATCH_COST;
    }
    const cost = costOf(job);
    this.#held.at(-1)!.push({ job, done });
    this.#room -= cost;
    this.#costInFlight += cost;
    if (this.#room > 0 || (!this.threads.areRunning && this.#costInFlight < POOL_FROM_COST)) return;
    for (const batch of this.#held.splice(0)) this.#runOnWorker(batch);
    await this.#drainTo(this.isBackground ? MOST_COST_IN_BACKGROUND : MOST_COST_IN_FLIGHT);
    limitGarbage();
  }

  async finish(): Promise<void> {
    for (const batch of this.#held.splice(0)) {
      while (batch.length > 0 && !this.threads.areRunning && !hasThreadCrashed()) {
        this.signal.throwIfAborted();
        const task = batch.shift()!;
        this.#settle(task, await runJob(task.job));
        await setImmediate();
      }
      this.signal.throwIfAborted();
      this.#runOnWorker(batch);
    }
    await this.#drainTo(0);
  }

  #runOnWorker(tasks: readonly QueuedJob[]): void {
    if (tasks.length === 0) return;
    const batch = packJobs(tasks.map(({ job }) => job));
    // The jobs now point into the batch, so that the files' own bytes can be freed.
    this.#send(batch, unpackJobs(batch).map((job, i) => ({ ...tasks[i], job })));
  }

  /** A worker whose parser has crashed answers only up to that file, and the rest are sent again. */
  async #send(batch: JobBatch, tasks: readonly QueuedJob[]): Promise<void> {
    const [{ languageId }] = batch.jobs;
    const grammar = languageId === undefined ? undefined : { name: languageId, cost: GRAMMAR_COST };
    let results: Parse[];
    try {
      this.#pool ??= this.threads.hold(this.isBackground ? 1 : workersFor(this.mostBytes));
      const cost = tasks.reduce((sum, { job }) => sum + costOf(job), 0);
      results = unpackResults(await this.#pool.run(batch, cost, grammar, this.isBackground ? 1 : Infinity));
    } catch (error) {
      results = tasks.map(({ job }) => failedParse(job, error));
    }
    results.forEach((parse, i) => this.#settle(tasks[i], parse));
    this.#runOnWorker(tasks.slice(results.length));
    discard(batch);
  }

  #settle({ job, done }: QueuedJob, parse: Parse): void {
    if (!this.signal.aborted) done(parse);
    this.#costInFlight -= costOf(job);
    this.#wake();
  }

  async #drainTo(cost: number): Promise<void> {
    while (this.#costInFlight > cost && !this.signal.aborted) {
      await new Promise<void>((resolve) => this.#onProgress = resolve);
    }
    this.signal.throwIfAborted();
  }

  readonly #wake = (): void => this.#onProgress?.();

  [Symbol.dispose](): void {
    this.signal.removeEventListener("abort", this.#wake);
    if (this.#pool) this.threads.release(this.signal.aborted);
  }
}

/** About what a file costs beyond its bytes. */
const FILE_COST = 100;

/** In bytes of code. Text without a grammar is only scanned, which is ten times as fast, and syntax is slower. */
function costOf({ bytes, languageId, wantsSyntax }: ParseJob): number {
  return FILE_COST + Math.ceil(bytes.length * (wantsSyntax ? 3 : languageId === undefined ? 0.1 : 1));
}
