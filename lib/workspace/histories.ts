import type { BlobStore } from "../cache/blob_store.ts";
import { JoinedHistory } from "../git/history/joined_history.ts";
import { HISTORY_BLOB } from "../git/history/shared_logs.ts";
import { HistoryReader } from "../git/history_reader.ts";
import type { GitRepository, GitUnavailable } from "../git/repository.ts";
import type { History, MemberHistory } from "../model/history.ts";
import type { NestedRepository } from "../source/local_source.ts";
import { cacheVersion } from "./fingerprint.ts";

/** Each reader runs git, and a folder may hold hundreds of clones. */
const READERS_AT_ONCE = 4;

/** Keeps the history of a tree: its own repository's, joined with those of the repositories inside it. */
export class Histories {
  readonly #readers = new Map<string, HistoryReader>();
  #joined?: JoinedHistory;

  constructor(private readonly store: BlobStore) {}

  /** The same object for as long as no repository has changed. */
  async read(
    git: GitRepository | GitUnavailable,
    finding: Promise<readonly NestedRepository[]>,
    signal?: AbortSignal,
  ): Promise<History> {
    const [own, nested] = await Promise.all([this.#readOne({ folder: "", git }, signal), finding]);
    if (nested.length === 0) return own.history;
    const members = [own];
    for (let at = 0; at < nested.length; at += READERS_AT_ONCE) {
      const batch = nested.slice(at, at + READERS_AT_ONCE);
      members.push(...await Promise.all(batch.map((each) => this.#readOne(each, signal))));
    }
    const last = this.#joined?.members;
    const isSame = last?.length === members.length &&
      members.every(({ folder, history }, i) => folder === last[i].folder && history === last[i].history);
    return isSame ? this.#joined! : this.#joined = new JoinedHistory(members);
  }

  async #readOne({ folder, git }: NestedRepository, signal?: AbortSignal): Promise<MemberHistory> {
    if (this.#readers.get(folder)?.git !== git) {
      const blob = `${HISTORY_BLOB} ${folder}`.trim();
      this.#readers.set(folder, new HistoryReader(git, this.store, blob, cacheVersion()));
    }
    return { folder, history: await this.#readers.get(folder)!.read(signal) };
  }
}
