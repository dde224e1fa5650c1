import { lazy } from "../base/collections.ts";
import { RepoloreError } from "../base/errors.ts";
import { Pacer } from "../base/pacer.ts";
import type { BlobStore } from "../cache/blob_store.ts";
import { Segments } from "../cache/segments.ts";
import { Extractor } from "../index/extractor.ts";
import type { IndexedFile } from "../index/indexed_file.ts";
import { unpackSyntax } from "../index/names/packed_syntax.ts";
import { ParserThreads } from "../index/threads/parser_threads.ts";
import { languageById } from "../languages/mod.ts";
import { LIMITS } from "../model/limits.ts";
import type { Problem } from "../model/problem.ts";
import type { FileSyntax } from "../model/syntax.ts";
import type { Source } from "../source/source.ts";
import { cachesLike } from "./borrowed_index.ts";
import { cacheVersion } from "./fingerprint.ts";
import { contentKeyOf, jobFor } from "./index_run.ts";

const KIND = "syntax";
/** Less than this is built sooner than another folder's cache is opened. */
const BORROW_BYTES = 100_000;
/** In bulk, no more than this many files' syntax is held at a time. */
const FILES_HELD = 500;
/** The resolver asks for files in waves, as each leads it to more. */
const LINGER_MS = 2000;

/** What work in the background has to wait for, if anything. */
export type Pause = () => Promise<void> | undefined;
type Take = (file: IndexedFile, words: Uint32Array) => void;

/** The syntax of a tree's files: built once for each content, in the parser threads when there is much, and stored. */
export class Syntaxes {
  /** What is unpacked outlasts edits to other files, until there is too much. Then this is replaced. */
  kept = new WeakMap<IndexedFile, FileSyntax | undefined>();
  #keptBytes = 0;
  readonly #problems = new Map<string, Problem>();
  #isOpen = false;
  #mayBorrow = true;
  readonly #threads = new ParserThreads(LINGER_MS);
  readonly #segments = lazy(async () => {
    this.#isOpen = true;
    return Segments.open(await this.store(), KIND, cacheVersion());
  });

  constructor(
    private readonly source: Source,
    private readonly store: () => Promise<BlobStore>,
    private readonly tree: () => readonly IndexedFile[],
  ) {}

  /** The files that were asked for and could not be read or parsed. */
  get problems(): Problem[] {
    return [...this.#problems.values()];
  }

  /** Undefined for a file that only the lexical scan can speak for. `source` may be a past state of the tree. */
  async read(
    files: readonly IndexedFile[],
    signal?: AbortSignal,
    source = this.source,
  ): Promise<(FileSyntax | undefined)[]> {
    const { kept } = this, segments = await this.#segments(), pacer = new Pacer();
    const wanted = files.filter((file) => !kept.has(file) && hasSyntax(file));
    const keep: Take = (file, words) => {
      if (kept.has(file)) return;
      const syntax = unpackSyntax(words, file.path);
      if ("problem" in syntax) this.#report(file, syntax.problem);
      else this.#problems.delete(file.path);
      kept.set(file, "problem" in syntax ? undefined : syntax);
      this.#keptBytes += file.size;
    };
    await segments.load(wanted.map(({ contentKey }) => contentKey));
    const stored = wanted.map(({ contentKey }) => segments.get(contentKey));
    for (const [i, words] of stored.entries()) {
      if (words) keep(wanted[i], words);
      await pacer.pace(signal);
    }
    await this.#build(wanted.filter((_, i) => !stored[i]), source, signal, keep);
    return files.map((file) => kept.get(file));
  }

  /** Builds and stores what is missing, on one thread. */
  async fill(files: readonly IndexedFile[], pause: Pause, signal?: AbortSignal): Promise<void> {
    const segments = await this.#segments();
    const missing = files.filter((file) =>
      !segments.has(file.contentKey) && hasSyntax(file) && languageById(file.languageId!)!.names
    );
    let count = 0;
    await this.#build(
      missing,
      this.source,
      signal,
      () => ++count % FILES_HELD === 0 && segments.unload(),
      pause,
    );
    await this.#save(files);
    if (missing.length > 0) segments.unload();
  }

  /** For the start of an answer. Lets go of all that is unpacked, if it has grown past the limit. */
  async trim(): Promise<void> {
    if (this.#keptBytes <= LIMITS.keptSyntaxBytes) return;
    [this.kept, this.#keptBytes] = [new WeakMap(), 0];
    (await this.#segments()).unload();
  }

  async #save(files?: readonly IndexedFile[]): Promise<void> {
    if (!this.#isOpen) return;
    const segments = await this.#segments();
    if (files) await segments.compact(new Set(files.map(({ contentKey }) => contentKey)));
    else segments.save();
  }

  async close(files?: readonly IndexedFile[]): Promise<void> {
    this.#threads.close();
    await this.#save(files);
  }

  /** For a full refresh, after which nothing comes from any cache. */
  async clear(): Promise<void> {
    this.#mayBorrow = false;
    (await this.#segments()).clear();
  }

  /** Copies what the cache of a worktree or a clone has of these, and gives the rest. */
  async #borrow(
    files: readonly IndexedFile[],
    signal: AbortSignal,
    done: Take,
  ): Promise<readonly IndexedFile[]> {
    if (!this.#mayBorrow || sizeOf(files) < BORROW_BYTES) return files;
    const store = await this.store(),
      segments = await this.#segments(),
      left = new Set(files),
      pacer = new Pacer();
    await store.borrow(cachesLike(store, cacheVersion(), this.tree()), async (lender) => {
      const lent = await Segments.read(lender, KIND, cacheVersion());
      const offered = [...left].filter(({ contentKey }) => lent.has(contentKey));
      for (let at = 0; at < offered.length; at += FILES_HELD) {
        const batch = offered.slice(at, at + FILES_HELD);
        await lent.load(batch.map(({ contentKey }) => contentKey));
        for (const file of batch) {
          const words = lent.get(file.contentKey)?.slice();
          if (!words) continue;
          left.delete(file);
          segments.add(file.contentKey, words);
          done(file, words);
          await pacer.pace(signal);
        }
        lent.unload();
      }
      return sizeOf([...left]) < BORROW_BYTES || undefined;
    });
    return [...left];
  }

  async #build(
    wanted: readonly IndexedFile[],
    source: Source,
    signal = new AbortController().signal,
    done: Take,
    pause?: Pause,
  ): Promise<void> {
    const segments = await this.#segments(), files = await this.#borrow(wanted, signal, done);
    using extractor = new Extractor(sizeOf(files), signal, this.#threads, !!pause);
    for (const file of [...Map.groupBy(files, ({ languageId }) => languageId).values()].flat()) {
      await pause?.();
      // An answer may have needed it meanwhile.
      if (pause && segments.has(file.contentKey)) continue;
      const bytes = await source.readListed(file, signal).catch((error) => {
        if (!(error instanceof RepoloreError && ["not_found", "unreadable"].includes(error.code))) {
          throw error;
        }
        this.#report(file, error.message.replace(`${file.path} `, ""));
      });
      if (!bytes) continue;
      // The file may have changed since it was indexed, so the key is that of what was read.
      const job = jobFor(file.path, bytes, file.parsed.scriptLanguageId ? undefined : file.languageId),
        key = contentKeyOf(job);
      await extractor.add(
        { ...job, languageId: file.languageId, wantsSyntax: true },
        ({ words, hasFailed }) => {
          if (!hasFailed) segments.add(key, words);
          done(file, words);
        },
      );
    }
    await extractor.finish();
  }

  #report({ path }: IndexedFile, cause: string): void {
    this.#problems.set(path, {
      path,
      message: `its names are matched by their look alone: ${cause}`,
      onlyIfShown: true,
    });
  }
}

function sizeOf(files: readonly IndexedFile[]): number {
  return files.reduce((sum, { size }) => sum + size, 0);
}

/** A file that the index could not parse has a warning already. */
function hasSyntax({ languageId = "", parsed }: IndexedFile): boolean {
  return typeof languageById(languageId)?.grammar === "string" && !parsed.problem &&
    parsed.content !== "unread";
}
