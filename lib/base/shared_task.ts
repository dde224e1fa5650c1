/** One piece of work that several callers wait for. It is cancelled when the last of them has cancelled. */
export class SharedTask<T> {
  readonly result: Promise<T>;
  readonly #controller = new AbortController();
  #waiters = 0;

  constructor(work: (signal: AbortSignal) => Promise<T>) {
    this.result = work(this.#controller.signal);
    // Each waiter gets the failure; with none left it is nobody's concern.
    this.result.catch(() => {});
  }

  get cancelled(): boolean {
    return this.#controller.signal.aborted;
  }

  /** A waiter with no signal, or one that never aborts, keeps the work going. */
  wait(signal?: AbortSignal): Promise<T> {
    this.#waiters++;
    if (!signal) return this.result;
    return new Promise((resolve, reject) => {
      const leave = () => {
        if (--this.#waiters === 0) this.cancel();
        reject(signal.reason);
      };
      if (signal.aborted) return leave();
      signal.addEventListener("abort", leave, { once: true });
      this.result.then(resolve, reject).finally(() => signal.removeEventListener("abort", leave));
    });
  }

  cancel(): void {
    this.#controller.abort();
  }
}

/** Callers that come while the work is under way share it. A later one starts it again. */
export class SingleFlight<T> {
  #task?: SharedTask<T>;

  constructor(private readonly work: (signal: AbortSignal) => Promise<T>) {}

  run(signal?: AbortSignal): Promise<T> {
    if (!this.#task || this.#task.cancelled) {
      const task: SharedTask<T> = new SharedTask((shared) =>
        this.work(shared).finally(() => {
          if (this.#task === task) this.#task = undefined;
        })
      );
      this.#task = task;
    }
    return this.#task.wait(signal);
  }
}
