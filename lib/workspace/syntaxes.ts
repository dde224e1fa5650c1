import { lazy } from "../base/collections.ts";
import { RepoloreError } from "../base/errors.ts";
import { Pacer } from "../base/pacer.ts";
import type { BlobStore } from "../cache/blob_store.ts";
import { Segments } from "../cache/segments.ts";
import { Extractor } from "../index/extractor.ts";
import type { IndexedFile } from "../index/indexed_file.ts";
import { unpackSyntax } from "../index/names/packed_syntax.ts";
import { languageById } from "../languages/mod.ts";
import { LIMITS } from "../model/limits.ts";
import type { Problem } from "../model/problem.ts";
import type { FileSyntax } from "../model/syntax.ts";
import type { Source } from "../source/source.ts";
import { cacheVersion } from "./fingerprint.ts";
import { contentKeyOf, jobFor } from "./index_run.ts";

/** The syntax of a tree's files: built once for each content, in the parser threads when there is much, and stored. */
export class Syntaxes {
  /** What is unpacked outlasts edits to other files, until there is too much. Then this is replaced. */
  kept = new WeakMap<IndexedFile, FileSyntax | undefined>();
  #keptBytes = 0;
  readonly #problems = new Map<string, Problem>();
  #isOpen = false;
  readonly #segments = lazy(async () => {
    this.#isOpen = true;
    return Segments.open(await this.store(), "syntax", cacheVersion());
  });

  constructor(private readonly source: Source, private readonly store: () => Promise<BlobStore>) {}

  /** The files that were asked for and could not be read or parsed. */
  get problems(): Problem[] {
    return [...this.#problems.values()];
  }

  /** Undefined for a file that only the lexical scan can speak for. */
  async read(files: readonly IndexedFile[], signal?: AbortSignal): Promise<(FileSyntax | undefined)[]> {
    const { kept } = this, segments = await this.#segments(), pacer = new Pacer();
    const wanted = files.filter((file) => !kept.has(file) && hasSyntax(file));
    const keep = (file: IndexedFile, words: Uint32Array) => {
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
    await this.#build(wanted.filter((_, i) => !stored[i]), signal, keep);
    return files.map((file) => kept.get(file));
  }

  /** Builds and stores what is missing, on one thread, so that answers go on beside it. */
  async fill(files: readonly IndexedFile[], signal?: AbortSignal): Promise<void> {
    const segments = await this.#segments();
    const missing = files.filter((file) =>
      !segments.has(file.contentKey) && hasSyntax(file) && languageById(file.languageId!)!.names
    );
    await this.#build(missing, signal, () => {}, 1);
    await this.save(files);
    if (missing.length > 0) segments.unload();
  }

  /** For the start of an answer. Lets go of all that is unpacked, if it has grown past the limit. */
  async trim(): Promise<void> {
    if (this.#keptBytes <= LIMITS.keptSyntaxBytes) return;
    [this.kept, this.#keptBytes] = [new WeakMap(), 0];
    (await this.#segments()).unload();
  }

  async save(files?: readonly IndexedFile[]): Promise<void> {
    if (!this.#isOpen) return;
    const segments = await this.#segments();
    if (files) await segments.compact(new Set(files.map(({ contentKey }) => contentKey)));
    else segments.save();
  }

  async clear(): Promise<void> {
    (await this.#segments()).clear();
  }

  async #build(
    files: readonly IndexedFile[],
    signal = new AbortController().signal,
    done: (file: IndexedFile, words: Uint32Array) => void,
    mostWorkers?: number,
  ): Promise<void> {
    const segments = await this.#segments();
    using extractor = new Extractor(files.reduce((sum, { size }) => sum + size, 0), signal, mostWorkers);
    for (const file of [...Map.groupBy(files, ({ languageId }) => languageId).values()].flat()) {
      const bytes = await this.source.readListed(file, signal).catch((error) => {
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

/** A file that the index could not parse has a warning already. */
function hasSyntax({ languageId = "", parsed }: IndexedFile): boolean {
  return typeof languageById(languageId)?.grammar === "string" && !parsed.problem &&
    parsed.content !== "unread";
}
