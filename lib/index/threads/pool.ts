import process from "node:process";
import type { Worker } from "node:worker_threads";
import { messageOf } from "../../base/errors.ts";

/** A parser's garbage dies young. Left alone, V8 gives each thread 96 MB for it. */
const YOUNG_HEAP_MB = 24;

/** A worker sends this, after a reply, to be replaced by a fresh one. */
export const CRASHED = null;

/** What a worker must do once before jobs of one kind. A rare kind then stays with one worker. */
export interface SetUp {
  readonly name: string;
  readonly cost: number;
}

/** Runs jobs on worker threads. Each worker answers its jobs in order, one message for one. */
export class WorkerPool<Job, Result> {
  #threads: Thread<Result>[] = [];

  constructor(private readonly script: URL, size: number) {
    this.grow(size);
  }

  /** To `size` workers that have not failed. */
  grow(size: number): void {
    this.#threads = this.#threads.filter(({ load }) => load < Infinity);
    while (this.#threads.length < size) this.#threads.push(new Thread<Result>(this.script));
  }

  /** `cost` is any measure of the job's length; it keeps the first `most` workers evenly loaded. */
  run(job: Job, cost: number, setUp?: SetUp, most = Infinity): Promise<Result> {
    const extra = (thread: Thread<Result>) => setUp && !thread.setUps.has(setUp.name) ? setUp.cost : 0;
    const thread = this.#threads.slice(0, most).reduce((a, b) =>
      b.load + extra(b) < a.load + extra(a) ? b : a
    );
    const result = thread.run(job, cost + extra(thread));
    if (setUp) thread.setUps.add(setUp.name);
    return result;
  }

  /** Ends the workers, which is also the only way to free their WebAssembly memory. */
  close(): void {
    for (const thread of this.#threads) thread.stop(new Error("the parser threads were stopped"));
  }
}

class Thread<Result> {
  load = 0;
  readonly setUps = new Set<string>();
  #worker: Worker;
  readonly #waiting: {
    job: unknown;
    cost: number;
    resolve(result: Result): void;
    reject(error: Error): void;
  }[] = [];
  #failure?: Error;

  constructor(private readonly script: URL) {
    this.#worker = this.#start();
  }

  run(job: unknown, cost: number): Promise<Result> {
    if (this.#failure) return Promise.reject(this.#failure);
    this.load += cost;
    this.#worker.postMessage(job);
    return new Promise((resolve, reject) => this.#waiting.push({ job, cost, resolve, reject }));
  }

  stop(reason: Error): void {
    this.#failure ??= reason;
    this.load = Infinity;
    this.#worker.terminate();
    for (const { reject } of this.#waiting.splice(0)) reject(reason);
  }

  #start(): Worker {
    // Loaded here, since most processes never start a worker.
    const { Worker } = process.getBuiltinModule("node:worker_threads");
    const worker = new Worker(this.script, { resourceLimits: { maxYoungGenerationSizeMb: YOUNG_HEAP_MB } });
    worker.on("message", (data: Result | typeof CRASHED) => {
      if (worker !== this.#worker || this.#failure) return;
      if (data === CRASHED) return this.#replace();
      const finished = this.#waiting.shift();
      this.load -= finished?.cost ?? 0;
      finished?.resolve(data);
    });
    const fail = (reason: string) => {
      if (worker === this.#worker && !this.#failure) {
        this.stop(new Error(`a parser thread failed: ${reason}`));
      }
    };
    worker.on("error", (error) => fail(messageOf(error)));
    worker.on("exit", (code) => fail(`it ended with code ${code}`));
    return worker;
  }

  #replace(): void {
    const crashed = this.#worker;
    this.#worker = this.#start();
    crashed.terminate();
    for (const { job } of this.#waiting) this.#worker.postMessage(job);
  }
}

/** Each takes about 85 MB, and with more a first map would only wait for git's log. */
const MOST_WORKERS = 4;
const BYTES_PER_WORKER = 500_000;

/** A worker pays for its start-up, its grammar and its query only with enough to parse. */
export function workersFor(bytes: number): number {
  return Math.max(
    1,
    Math.min(navigator.hardwareConcurrency, MOST_WORKERS, Math.floor(bytes / BYTES_PER_WORKER)),
  );
}

export function parserScript(): URL {
  return new URL(import.meta.url.endsWith(".ts") ? "./worker.ts" : "./worker.js", import.meta.url);
}
