import type { BlobStore } from "../cache/blob_store.ts";
import { Segments } from "../cache/segments.ts";
import { ParsedFile } from "../index/parsed_file.ts";

const KIND = "facts";

/** Parsed files by content key. Every answer needs them all, so all are loaded. */
export class ParseCache {
  readonly #files = new WeakMap<Uint32Array, ParsedFile>();

  private constructor(readonly segments: Segments) {}

  /** Segments of any other `version` are deleted unread. */
  static async load(store: BlobStore, version: string): Promise<ParseCache> {
    return ParseCache.#of(await Segments.open(store, KIND, version));
  }

  /** As `load`, and leaves other versions alone. */
  static async read(store: BlobStore, version: string): Promise<ParseCache> {
    return ParseCache.#of(await Segments.read(store, KIND, version));
  }

  static async #of(segments: Segments): Promise<ParseCache> {
    await segments.load(segments.keys());
    return new ParseCache(segments);
  }

  get(key: string): ParsedFile | undefined {
    const words = this.segments.get(key);
    if (words && !this.#files.has(words)) this.#files.set(words, new ParsedFile(words));
    return words && this.#files.get(words);
  }

  add(key: string, parsed: ParsedFile): void {
    this.#files.set(parsed.words, parsed);
    this.segments.add(key, parsed.words);
  }
}
