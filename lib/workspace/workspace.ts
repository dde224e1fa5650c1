import { SharedTask } from "../base/shared_task.ts";
import { type BlobStore, openBlobStore } from "../cache/mod.ts";
import type { MemberRepository } from "../git/member_repository.ts";
import type { GitRepository, GitUnavailable } from "../git/repository.ts";
import type { History } from "../model/history.ts";
import type { Problem } from "../model/problem.ts";
import { LocalSource, type NestedRepository } from "../source/local_source.ts";
import type { Source } from "../source/source.ts";
import { Histories } from "./histories.ts";
import { Indexer, type Refresh } from "./indexer.ts";
import { type Pause, Syntaxes } from "./syntaxes.ts";

export interface RefreshOptions {
  readonly signal?: AbortSignal;
  /** Forget the cache and parse everything. */
  readonly full?: boolean;
  /** When the caller was asked, by `performance.now()`. A listing begun since then serves; by default, none does. */
  readonly since?: number;
  /** After this long, answer with what is ready; indexing goes on. */
  readonly waitMs?: number;
  readonly onProgress?: (done: number, total: number) => void;
}

const PARTIAL_RETRY_MS = 100;
/** As a share of `waitMs`. */
const GRACE = 0.25;
const REMOTE = {
  unavailable: "A repository read from GitHub has no history here. Clone it to ask about its past.",
};

/** One tree, which may hold several repositories, with everything that is kept about it between calls. */
export class Workspace {
  readonly syntaxes: Syntaxes;
  readonly #indexer: Indexer;
  readonly #closing = new AbortController();
  #filling: Promise<void> = Promise.resolve();
  #filled?: object;
  readonly #listeners = new Set<(done: number, total: number) => void>();
  #store?: Promise<BlobStore>;
  #openStore?: BlobStore;
  #histories?: Histories;
  #busy = 0;
  #usedAt = performance.now();
  #running?: SharedTask<Refresh>;
  #queued?: { task: SharedTask<Refresh>; options: { full: boolean; since: number } };

  /** A past state of a tree is given the `syntaxes` of the present one, which has most of its files. */
  constructor(readonly source: Source, private readonly cacheRoot?: string, syntaxes?: Syntaxes) {
    this.#indexer = new Indexer(source, () => this.store());
    this.syntaxes = syntaxes ?? new Syntaxes(source, () => this.store(), () => this.#indexer.files ?? []);
  }

  get git(): GitRepository | GitUnavailable {
    return this.source instanceof LocalSource ? this.source.git : REMOTE;
  }

  /** The repositories that git can read, as of the last listing: the tree's own, then those inside it. */
  get members(): readonly MemberRepository[] {
    return this.source instanceof LocalSource ? this.source.members : [];
  }

  /** The repository that holds a file, as of the last listing. */
  memberOf(path: string): MemberRepository | undefined {
    return this.source instanceof LocalSource ? this.source.memberOf(path) : undefined;
  }

  /** For paths that git gives, and no listing has filtered: whether the rules, as of now, leave one out. */
  excluder(): (path: string) => boolean {
    const exclusions = this.source instanceof LocalSource ? this.source.exclusions() : undefined;
    return (path) => exclusions?.excludes(path) ?? false;
  }

  /** The clones and submodules inside the tree, by a listing that began no earlier than `since`. */
  async nestedRepositories(since: number, signal?: AbortSignal): Promise<readonly NestedRepository[]> {
    return this.source instanceof LocalSource ? await this.source.nestedRepositories(since, signal) : [];
  }

  /** How long it is since its index or its history was last worked on; -1 while they are. */
  get idleMs(): number {
    return this.#busy > 0 ? -1 : performance.now() - this.#usedAt;
  }

  async #working<T>(work: Promise<T>): Promise<T> {
    this.#busy++;
    try {
      return await work;
    } finally {
      this.#busy--;
      this.#usedAt = performance.now();
    }
  }

  get cacheProblems(): readonly Problem[] {
    return this.#openStore?.problems() ?? [];
  }

  store(): Promise<BlobStore> {
    return this.#store ??= openBlobStore(this.source.label, { root: this.cacheRoot })
      .then((store) => this.#openStore = store);
  }

  /**
   * The history up to the commits checked out now. It is the same object for as long as they stay.
   * By default it takes the repositories that the last listing found.
   */
  async history(signal?: AbortSignal, listedSince = 0): Promise<History> {
    const store = await this.store();
    const nested = this.nestedRepositories(listedSince, signal);
    return await this.#working((this.#histories ??= new Histories(store)).read(this.git, nested, signal));
  }

  /** The repository as it is now: every edit saved before this call is in the result. */
  async refresh(
    { signal, full = false, since = performance.now(), waitMs, onProgress }: RefreshOptions = {},
  ): Promise<Refresh> {
    const task = this.#nextRefresh(full, since);
    let timer: ReturnType<typeof setTimeout> | undefined;
    const lastMoment = performance.now() + (waitMs ?? 0) * (1 + GRACE);
    const partial = new Promise<Refresh>((resolve) => {
      const answer = () => {
        // An answer from a part costs time and memory too, so an index that is about to end gets a little longer.
        const isNearlyDone = this.#indexer.remainingMs() < lastMoment - performance.now();
        const ready = isNearlyDone ? undefined : this.#indexer.partial();
        if (ready) {
          task.wait().catch(() => {}); // The next call starts over, and meets the same failure itself.
          resolve(ready);
        } else timer = setTimeout(answer, PARTIAL_RETRY_MS);
      };
      if (waitMs !== undefined) timer = setTimeout(answer, waitMs);
    });
    if (onProgress) this.#listeners.add(onProgress);
    try {
      return await Promise.race([task.wait(signal), partial]);
    } finally {
      clearTimeout(timer);
      if (onProgress) this.#listeners.delete(onProgress);
    }
  }

  /** A refresh that has begun may have missed an edit, so new callers share the one after it. */
  #nextRefresh(full: boolean, since: number): SharedTask<Refresh> {
    if (this.#queued && !this.#queued.task.cancelled) {
      this.#queued.options.full ||= full;
      this.#queued.options.since = Math.max(this.#queued.options.since, since);
      return this.#queued.task;
    }
    const options = { full, since };
    const earlier = this.#queued?.task ?? this.#running;
    const task: SharedTask<Refresh> = new SharedTask(async (signal) => {
      await Promise.allSettled([earlier?.result]);
      if (this.#queued?.task === task) this.#queued = undefined;
      this.#running = task;
      signal.throwIfAborted();
      if (options.full) await this.syntaxes.clear();
      return await this.#working(this.#indexer.refresh(options, signal, (done, total) => {
        for (const listener of this.#listeners) listener(done, total);
      }));
    });
    this.#queued = { task, options };
    return task;
  }

  /** Builds the syntax that no answer has needed yet, so that none has to wait for it. */
  fillSyntax(pause: Pause): Promise<void> {
    const { signal } = this.#closing;
    return this.#filling = this.#filling.then(async () => {
      const { files } = this.#indexer;
      if (!files || files === this.#filled || signal.aborted) return;
      this.#filled = files;
      await this.#working(this.syntaxes.fill(files, pause, signal));
    }).catch((error) => {
      // An answer that needs the file meets the same failure, and reports it.
      if (!signal.aborted) console.error(error);
    });
  }

  /** Stops any indexing, and stores what there is. */
  async close(): Promise<void> {
    const tasks = [this.#running, this.#queued?.task];
    for (const task of tasks) task?.cancel();
    this.#closing.abort();
    await Promise.allSettled([this.#filling, ...tasks.map((task) => task?.result)]);
    this.#indexer.save();
    await this.syntaxes.close(this.#indexer.files);
    await (await this.#store)?.close();
  }
}
