import type { BlobStore } from "./blob_store.ts";

/** A segment is stored as soon as it is this large, so interrupted work resumes from there. */
const SEGMENT_BYTES = 2_000_000;
const SMALL_SEGMENT_BYTES = SEGMENT_BYTES / 8;
const MOST_SMALL_SEGMENTS = 16;
/** Content that has left the tree is kept up to here, for switching between branches. */
const SPARE_BYTES = 4_000_000;
const CONTENTS = ".keys";

interface Segment {
  readonly name: string;
  /** Each key with its length in words, in the order that they are stored. */
  readonly contents: [key: string, length: number][];
  bytes: number;
  loading?: Promise<void>;
}

/**
 * Many small values by key, in append-only blobs. Each has its table of contents in a blob of its own, so a value
 * is read only with its segment.
 */
export class Segments {
  readonly #homes = new Map<string, Segment>();
  readonly #values = new Map<string, Uint32Array>();
  #stored: Segment[] = [];
  #open: Segment;

  private constructor(private readonly store: BlobStore, private readonly folder: string) {
    this.#open = this.#newSegment();
  }

  /** Segments of any other `version`, and halves that a killed process left, are deleted unread. */
  static async open(store: BlobStore, kind: string, version: string): Promise<Segments> {
    const names = new Set(await store.list(`${kind}/`));
    for (const name of names) {
      const twin = name.endsWith(CONTENTS) ? name.slice(0, -CONTENTS.length) : name + CONTENTS;
      if (!name.startsWith(`${kind}/${version}/`) || !names.has(twin)) store.delete(name);
    }
    return Segments.read(store, kind, version);
  }

  /** As `open`, and deletes nothing. */
  static async read(store: BlobStore, kind: string, version: string): Promise<Segments> {
    const segments = new Segments(store, `${kind}/${version}/`);
    const tables = (await store.list(segments.folder)).filter((name) => name.endsWith(CONTENTS));
    await Promise.all(tables.map(async (name) => {
      const bytes = await store.get(name);
      if (!bytes) return;
      const contents: Segment["contents"] = JSON.parse(new TextDecoder().decode(bytes));
      const segment = { name: name.slice(0, -CONTENTS.length), contents, bytes: 0 };
      for (const [key, length] of contents) {
        segment.bytes += 4 * length;
        segments.#homes.set(key, segment);
      }
      segments.#stored.push(segment);
    }));
    return segments;
  }

  keys(): Iterable<string> {
    return this.#homes.keys();
  }

  has(key: string): boolean {
    return this.#homes.has(key);
  }

  /** Undefined until it is loaded. */
  get(key: string): Uint32Array | undefined {
    return this.#values.get(key);
  }

  /** Keys whose segment is gone or damaged are forgotten. */
  async load(keys: Iterable<string>): Promise<void> {
    const absent = Iterator.from(keys).filter((key) => !this.#values.has(key));
    const homes = new Set(absent.map((key) => this.#homes.get(key)).filter((home) => home !== undefined));
    await Promise.all(Array.from(homes, (home) => home.loading ??= this.#load(home)));
  }

  /** Lets go of the values that can be loaded again. */
  unload(): void {
    for (const key of this.#values.keys()) if (this.#homes.get(key) !== this.#open) this.#values.delete(key);
  }

  add(key: string, value: Uint32Array): void {
    if (this.#homes.get(key) === this.#open) return;
    this.#values.set(key, value);
    this.#homes.set(key, this.#open);
    this.#open.contents.push([key, value.length]);
    this.#open.bytes += value.byteLength;
    if (this.#open.bytes >= SEGMENT_BYTES) this.save();
  }

  /** Stores what was added since the last save. */
  save(): void {
    const segment = this.#open, words = new Uint32Array(segment.bytes / 4);
    if (segment.contents.length === 0) return;
    let at = 0;
    for (const [key, length] of segment.contents) words.set(this.#values.get(key)!, (at += length) - length);
    this.store.put(segment.name, new Uint8Array(words.buffer));
    this.store.put(segment.name + CONTENTS, new TextEncoder().encode(JSON.stringify(segment.contents)));
    this.#stored.push(segment);
    this.#open = this.#newSegment();
  }

  /** Merges small segments, and drops unused values once there are too many. With all values loaded, it does so at once. */
  async compact(liveKeys: ReadonlySet<string>): Promise<void> {
    this.save();
    const liveIn = (segment: Segment) =>
      segment.contents.filter(([key]) => liveKeys.has(key) && this.#homes.get(key) === segment);
    const liveBytes = this.#stored.flatMap(liveIn).reduce((sum, [, length]) => sum + 4 * length, 0);
    const spareBytes = this.#stored.reduce((sum, { bytes }) => sum + bytes, 0) - liveBytes;
    const small = this.#stored.filter(({ bytes }) => bytes < SMALL_SEGMENT_BYTES);
    const chosen = spareBytes > Math.max(SPARE_BYTES, liveBytes / 2)
      ? this.#stored.filter((segment) => liveIn(segment).length < segment.contents.length)
      : small.length > MOST_SMALL_SEGMENTS
      ? small
      : [];
    const kept = chosen.flatMap(liveIn).map(([key]) => key);
    if (kept.some((key) => !this.#values.has(key))) await this.load(kept);
    for (const key of kept) if (this.#values.has(key)) this.add(key, this.#values.get(key)!);
    this.save();
    this.#remove(chosen);
  }

  /** Forgets everything, on disk too. */
  clear(): void {
    this.#remove([...this.#stored, this.#open]);
    this.#open = this.#newSegment();
  }

  #remove(segments: readonly Segment[]): void {
    this.#stored = this.#stored.filter((segment) => !segments.includes(segment));
    for (const segment of segments) {
      for (const [key] of segment.contents.filter(([key]) => this.#homes.get(key) === segment)) {
        this.#homes.delete(key);
        this.#values.delete(key);
      }
      this.store.delete(segment.name + CONTENTS);
      this.store.delete(segment.name);
    }
  }

  async #load(segment: Segment): Promise<void> {
    const bytes = await this.store.get(segment.name);
    segment.loading = undefined;
    if (bytes?.length !== segment.bytes) return this.#remove([segment]);
    const words = new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
    let at = 0;
    for (const [key, length] of segment.contents) {
      at += length;
      if (this.#homes.get(key) === segment) this.#values.set(key, words.subarray(at - length, at));
    }
  }

  #newSegment(): Segment {
    return { name: this.folder + crypto.randomUUID(), contents: [], bytes: 0 };
  }
}
