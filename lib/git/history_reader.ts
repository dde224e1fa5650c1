import { Buffer } from "node:buffer";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import { messageOf } from "../base/errors.ts";
import { SharedTask } from "../base/shared_task.ts";
import type { BlobStore } from "../cache/blob_store.ts";
import { emptyHistory, type History, indexSubjects } from "../model/history.ts";
import { type CommitLog, decodeLog, encodeLog } from "./history/commit_log.ts";
import { type Conventions, readConventions } from "./history/conventions.ts";
import { readCredits } from "./history/credits.ts";
import { type Digest, IndexedHistory } from "./history/indexed_history.ts";
import { traceLineage } from "./history/lineage.ts";
import { readLog } from "./history/read_log.ts";
import { HISTORY_BLOB, offerLog, relatedLogs } from "./history/shared_logs.ts";
import type { GitRepository, GitUnavailable } from "./repository.ts";
import { shallowBoundaries } from "./shallow.ts";

const NO_COMMITS = emptyHistory("The repository has no commits yet.");

/** The one reader of a repository's history. */
export class HistoryReader {
  #log?: CommitLog;
  #last?: { readonly key: string; readonly history: History };
  #turn: Promise<unknown> = Promise.resolve();

  constructor(
    readonly git: GitRepository | GitUnavailable,
    private readonly store: BlobStore,
    private readonly blob = HISTORY_BLOB,
    /** Of the code that works out a digest. */
    private readonly version = "",
  ) {}

  /**
   * The same object for as long as nothing has changed. It rejects only when cancelled: any other failure
   * gives an empty history with the reason. Calls take turns, so concurrent ones share one read.
   */
  read(signal?: AbortSignal): Promise<History> {
    const result = this.#turn.then(() => this.#readNow(signal));
    this.#turn = Promise.allSettled([result]);
    return new SharedTask(() => result).wait(signal);
  }

  async #readNow(signal?: AbortSignal): Promise<History> {
    signal?.throwIfAborted();
    const { git } = this;
    if ("unavailable" in git) {
      return (this.#last ??= { key: "", history: emptyHistory(git.unavailable) }).history;
    }
    try {
      const head = await git.head(signal);
      if (head === undefined) return NO_COMMITS;
      const boundaries = shallowBoundaries(git), conventions = readConventions(git);
      const key = JSON.stringify([head, boundaries, conventions]);
      if (this.#last?.key !== key) {
        const log = this.#log = await this.#logOf(git, head, boundaries, signal);
        this.#last = { key, history: await this.#indexed(git, log, conventions, key, signal) };
      }
      return this.#last.history;
    } catch (error) {
      signal?.throwIfAborted();
      return emptyHistory(`History cannot be read: ${messageOf(error)}`);
    }
  }

  async #indexed(
    git: GitRepository,
    log: CommitLog,
    conventions: Conventions,
    state: string,
    signal?: AbortSignal,
  ): Promise<History> {
    // Two logs of one head may number their paths and authors differently, as after a rewrite.
    const numbering = [log.changes, log.authorIds, log.present].map((column) =>
      crc32(new Uint8Array(column.slice().buffer))
    );
    const key = Buffer.from(
      `${[this.version, Deno.version.v8, git.prefix, log.paths.length, numbering, state]}\n`,
    );
    const name = `digest of ${this.blob}`, stored = await this.store.get(name);
    const historyOf = (digest: Digest) => new IndexedHistory(log, digest, conventions, git.prefix);
    if (stored && key.equals(stored.subarray(0, key.length))) {
      return historyOf(deserialize(stored.subarray(key.length)));
    }
    const credits = await readCredits(git, conventions.mailmap, log, signal), lineage = traceLineage(log);
    const history = historyOf({ credits, lineage }), subjects = indexSubjects(history);
    this.store.put(name, Buffer.concat([key, serialize({ credits, lineage, subjects } satisfies Digest)]));
    return Object.assign(history, { subjects });
  }

  async #logOf(git: GitRepository, head: string, boundaries: string[], signal?: AbortSignal) {
    // Deepening a clone gives known commits new parents.
    const ifSameCut = (log?: CommitLog) =>
      log && String(log.boundaries) === String(boundaries) ? log : undefined;
    const own = ifSameCut(this.#log ?? await cachedLog(this.store, this.blob));
    if (own?.hashes.at(-1) === head) return own;
    const earlier = own ?? await this.store.borrow(
      await relatedLogs(this.store, git, signal),
      async (lender, { name }) => ifSameCut(await cachedLog(lender, name)),
    );
    const log = earlier?.hashes.at(-1) === head
      ? earlier
      : await readLog(git, head, boundaries, earlier, signal);
    this.store.put(this.blob, encodeLog(log));
    offerLog(this.store, this.blob, git, log);
    return log;
  }
}

async function cachedLog(store: BlobStore, name: string): Promise<CommitLog | undefined> {
  const bytes = await store.get(name);
  try {
    return bytes && decodeLog(bytes);
  } catch {
    // The store has verified the bytes, so they are another version's. Git has the same commits.
    return undefined;
  }
}
