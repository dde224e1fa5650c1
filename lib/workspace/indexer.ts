import { NOT_UTF8 } from "../base/encoding.ts";
import type { BlobStore } from "../cache/blob_store.ts";
import { loadStamps, saveStamps, type Stamp } from "../cache/stamps.ts";
import type { EarlierGraph, Graph } from "../graph/graph.ts";
import { layoutOf } from "../graph/layout.ts";
import type { IndexedFile } from "../index/indexed_file.ts";
import { describeProblem, type Problem } from "../model/problem.ts";
import type { WorkTree } from "../model/work_tree.ts";
import type { Listing, Source } from "../source/source.ts";
import { type BorrowedIndex, borrowIndex, offerIndex } from "./borrowed_index.ts";
import { cacheVersion } from "./fingerprint.ts";
import { IndexRun } from "./index_run.ts";
import { ParseCache } from "./parse_cache.ts";
import { RepoState } from "./repo_state.ts";
import { fetchLinks, saveLinks, unpackLinks } from "./stored_links.ts";

/** A state, and how it differs from the one before. */
export interface Refresh {
  readonly state: RepoState;
  readonly workTree: WorkTree;
  /** The paths whose content was new to the cache. */
  readonly parsed: ReadonlySet<string>;
  readonly moved: number;
  readonly deleted: number;
  /** Paths whose cached parse no longer holds. */
  readonly invalidated: number;
}

/** Stamps, links and the parse of an edit only save a little work each, so they are stored in batches. */
const SAVE_DELAY_MS = 5000;
const FEW_FILES = 20;
/** Once there is an index, less than this is parsed sooner than another folder's cache is opened. */
const BORROW_BYTES = 1_000_000;

interface Stored {
  readonly store: BlobStore;
  readonly cache: ParseCache;
  readonly stamps: Map<string, Stamp>;
}

/** Keeps the index of one source. It runs one refresh at a time; `Workspace` sees to that. */
export class Indexer {
  #stored?: Promise<Stored>;
  #state?: RepoState;
  #run?: { run: IndexRun; listing: Listing };
  #saveParsed?: () => void;
  #saveStamps?: () => void;
  #saveLinks?: () => void;
  /** The files whose links the cache held at the start. */
  #linked?: WeakRef<readonly IndexedFile[]>;
  #saveTimer?: ReturnType<typeof setTimeout>;

  constructor(private readonly source: Source, private readonly store: () => Promise<BlobStore>) {}

  async refresh(
    { full, since }: { full: boolean; since: number },
    signal: AbortSignal,
    onProgress: (done: number, total: number) => void,
  ): Promise<Refresh> {
    // The listing comes first, so that a refused tree leaves no cache behind.
    const listing = await this.source.list(signal, since);
    const { store, cache, stamps } = await (this.#stored ??= this.#load());
    let invalidated = 0;
    if (full) {
      invalidated = stamps.size;
      cache.segments.clear();
      stamps.clear();
      this.#state = undefined;
    }
    const before = this.#state;
    const run = new IndexRun(this.source, listing.files, { cache, stamps, files: before?.files ?? [] });
    this.#run = { run, listing };
    let loan: Promise<BorrowedIndex | undefined> | undefined;
    const borrow = async (key: string) =>
      (await (loan ??= borrowIndex(store, cacheVersion(), listing.files)))?.parsed.get(key);
    const mayBorrow = !full && (stamps.size === 0 || run.staleBytes > BORROW_BYTES);
    try {
      await run.complete(signal, onProgress, mayBorrow ? borrow : undefined);
    } finally {
      this.#run = undefined;
      // An edit's parse waits with the stamps; after more work than that, nothing is put at risk.
      if (!before || run.parsed.size > FEW_FILES) cache.segments.save();
    }

    const earlier = before ??
      (full ? undefined : await this.#storedGraph(store, run.files, cache, await loan));
    const isSame = before?.files.length === run.files.length &&
      run.files.every((file, i) => file === before.files[i]);
    const problems = [...listing.problems, ...problemsOf(run)];
    const state = this.#state = isSame && sameProblems(problems, before.problems)
      ? before
      : new RepoState(isSame ? before.files : run.files, problems, 0, earlier, this.#linkSaver(store));

    const gone = isSame ? [] : goneFrom(state, before, stamps);
    const counts = isSame ? NO_CHANGES : countChanges(stamps, run.stamps, gone);
    if (!isSame || run.parsed.size > 0) {
      this.#saveParsed = this.#parsedSaver(cache);
      if (before) this.#saveSoon();
    }
    if (updateStamps(stamps, run.stamps, gone)) {
      this.#saveStamps = this.#stampSaver(store, stamps);
      if (before) this.#saveSoon();
    }
    if (!before) this.save();
    return {
      state,
      workTree: listing.workTree,
      parsed: run.parsed,
      ...counts,
      invalidated: invalidated + counts.invalidated,
    };
  }

  /** As of the last refresh that ended. */
  get files(): readonly IndexedFile[] | undefined {
    return this.#state?.files;
  }

  remainingMs(): number {
    return this.#run?.run.remainingMs() ?? Infinity;
  }

  /** What the running refresh has so far; undefined while it is still listing. */
  partial(): Refresh | undefined {
    if (!this.#run) return undefined;
    const { run, listing: { problems, workTree } } = this.#run;
    const state = new RepoState([...run.files], [...problems, ...problemsOf(run)], run.pending);
    return { state, workTree, parsed: new Set(run.parsed), ...NO_CHANGES };
  }

  /** Queues whatever has not been stored yet. */
  save(): void {
    clearTimeout(this.#saveTimer);
    this.#saveParsed?.();
    this.#saveStamps?.();
    this.#saveLinks?.();
    this.#saveParsed = this.#saveStamps = this.#saveLinks = undefined;
    this.#saveTimer = undefined;
  }

  // These are methods so that their closures hold on to no earlier state.
  #parsedSaver(cache: ParseCache): () => void {
    return () => {
      // A running refresh has parsed files that are in no state yet.
      if (this.#run || !this.#state) cache.segments.save();
      else cache.segments.compact(new Set(this.#state.files.map((file) => file.contentKey)));
    };
  }

  #stampSaver(store: BlobStore, stamps: ReadonlyMap<string, Stamp>): () => void {
    return () => {
      saveStamps(store, cacheVersion(), stamps);
      if (this.#state) offerIndex(store, cacheVersion(), this.#state.files);
    };
  }

  /** Links name their files by content, so another folder's serve as well as this one's older ones. */
  async #storedGraph(
    store: BlobStore,
    files: readonly IndexedFile[],
    cache: ParseCache,
    loan?: BorrowedIndex,
  ): Promise<(() => EarlierGraph | undefined) | undefined> {
    if (loan?.links) return unpackLinks.bind(undefined, loan.links, cacheVersion(), files, loan.parsed);
    const bytes = await fetchLinks(store);
    return bytes && this.#unpacker(bytes, files, cache);
  }

  #unpacker(
    bytes: Uint8Array,
    files: readonly IndexedFile[],
    cache: ParseCache,
  ): () => EarlierGraph | undefined {
    return () => {
      const graph = unpackLinks(bytes, cacheVersion(), files, cache);
      const isCurrent = graph?.files.length === files.length &&
        graph.files.every((file, i) => file === files[i]);
      if (isCurrent) this.#linked = new WeakRef(files);
      return graph;
    };
  }

  #linkSaver(store: BlobStore): (graph: Graph) => void {
    return (graph) => {
      if (this.#linked?.deref() === graph.files) return;
      this.#saveLinks = () => saveLinks(store, cacheVersion(), graph);
      this.#saveSoon();
    };
  }

  #saveSoon(): void {
    this.#saveTimer ??= setTimeout(() => this.save(), SAVE_DELAY_MS);
  }

  async #load(): Promise<Stored> {
    const store = await this.store();
    const [cache, stamps] = await Promise.all([
      ParseCache.load(store, cacheVersion()),
      loadStamps(store, cacheVersion()),
    ]);
    return { store, cache, stamps };
  }
}

const NO_CHANGES = { moved: 0, deleted: 0, invalidated: 0 };

function problemsOf({ files }: IndexRun): Problem[] {
  return files.filter(({ parsed }) => parsed.problem || parsed.isLegacyEncoded).map((
    { path, parsed: { problem } },
  ) => problem ? { path, message: problem } : { path, message: NOT_UTF8, onlyIfShown: true });
}

function sameProblems(a: readonly Problem[], b: readonly Problem[]): boolean {
  return a.length === b.length && a.every((problem, i) => describeProblem(problem) === describeProblem(b[i]));
}

/** The paths that have a stamp and are no longer there. */
function goneFrom(
  state: RepoState,
  before: RepoState | undefined,
  stamps: ReadonlyMap<string, Stamp>,
): string[] {
  const layout = layoutOf(state.files);
  if (before && layoutOf(before.files) === layout) return [];
  return stamps.keys().filter((path) => !layout.positions().has(path)).toArray();
}

function countChanges(
  before: ReadonlyMap<string, Stamp>,
  taken: ReadonlyMap<string, Stamp>,
  gonePaths: readonly string[],
): typeof NO_CHANGES {
  const gone = Map.groupBy(gonePaths, (path) => before.get(path)!.contentKey);
  let moved = 0;
  let edited = 0;
  for (const [path, { contentKey }] of taken) {
    const earlier = before.get(path);
    if (earlier) edited += +(earlier.contentKey !== contentKey);
    else if (gone.get(contentKey)?.pop() !== undefined) moved++;
  }
  const deleted = gone.values().reduce((sum, paths) => sum + paths.length, 0);
  return { moved, deleted, invalidated: edited + deleted };
}

/** Returns whether anything changed. */
function updateStamps(
  stamps: Map<string, Stamp>,
  taken: ReadonlyMap<string, Stamp>,
  gone: readonly string[],
): boolean {
  for (const path of gone) stamps.delete(path);
  let changed = gone.length > 0;
  for (const [path, stamp] of taken) {
    const earlier = stamps.get(path);
    changed ||= earlier?.stamp !== stamp.stamp || earlier.contentKey !== stamp.contentKey;
    stamps.set(path, stamp);
  }
  return changed;
}
