/**
 * Blobs of any size on Deno KV, whose values stop at 64 KiB. The keys:
 *   ["blob", name]               → the manifest, written last
 *   ["chunk", generation, index] → a checksum and up to CHUNK_BYTES of content
 *   ["loose", generation]        → the manifest of chunks that no blob owns, being written or being removed
 */
import { crc32 } from "node:zlib";
import { isLockError, retryWhileLocked, within } from "./timeouts.ts";

const CHUNK_BYTES = 60_000;
const CHECKSUM_BYTES = 4;
/** One atomic write holds 800 KiB or 1,000 mutations. */
const CHUNKS_PER_WRITE = 13;
const CHUNKS_PER_DELETE = 200;
const CHUNKS_PER_READ = 250;
const ABANDONED_AFTER_MS = 10 * 60_000;
const READ_PATIENCE_MS = 2000;
const WRITE_PATIENCE_MS = 10_000;

interface Manifest {
  /** The time of writing, a dash and a random id. */
  readonly generation: string;
  readonly size: number;
}

export class DamagedBlob extends Error {}

export class ChunkedBlobs {
  constructor(private readonly kv: Deno.Kv) {}

  async names(prefix: string): Promise<string[]> {
    const entries = await within(READ_PATIENCE_MS, Array.fromAsync(this.kv.list({ prefix: ["blob"] })));
    return entries.map(({ key }) => String(key[1])).filter((name) => name.startsWith(prefix));
  }

  async read(name: string): Promise<Uint8Array | undefined> {
    const current = () => within(READ_PATIENCE_MS, this.kv.get(["blob", name]));
    let entry = await current();
    // Another process may replace the blob while its chunks are read.
    for (let tries = 0; tries < 5 && entry.versionstamp !== null; tries++) {
      const manifest = parseManifest(entry.value);
      const bytes = manifest && await this.#readChunks(manifest).catch((cause) => {
        throw isLockError(cause) ? cause : new DamagedBlob("a chunk cannot be read", { cause });
      });
      if (bytes) return bytes;
      const before = entry.versionstamp;
      entry = await current();
      if (entry.versionstamp === before) throw new DamagedBlob();
    }
    return undefined;
  }

  async write(name: string, bytes: Uint8Array): Promise<void> {
    const manifest = { generation: `${Date.now()}-${crypto.randomUUID().slice(0, 8)}`, size: bytes.length };
    await commit(this.kv.atomic().set(["loose", manifest.generation], encodeManifest(manifest)));
    for (let index = 0; index < chunkCount(manifest);) {
      const batch = this.kv.atomic();
      for (const end = Math.min(index + CHUNKS_PER_WRITE, chunkCount(manifest)); index < end; index++) {
        const content = bytes.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES);
        const chunk = new Uint8Array(CHECKSUM_BYTES + content.length);
        new DataView(chunk.buffer).setUint32(0, crc32(content, index));
        chunk.set(content, CHECKSUM_BYTES);
        batch.set(["chunk", manifest.generation, index], chunk);
      }
      await commit(batch);
    }
    await this.#replace(name, manifest);
  }

  remove(name: string): Promise<void> {
    return this.#replace(name, undefined);
  }

  /** Removes the chunks that a killed process left behind. */
  async sweep(now: number = Date.now()): Promise<void> {
    const loose = await within(READ_PATIENCE_MS, Array.fromAsync(this.kv.list({ prefix: ["loose"] })));
    for (const { value } of loose) {
      const manifest = parseManifest(value);
      if (manifest && now - parseInt(manifest.generation) > ABANDONED_AFTER_MS) await this.#discard(manifest);
    }
  }

  close(): void {
    this.kv.close();
  }

  async #readChunks(manifest: Manifest): Promise<Uint8Array | undefined> {
    const bytes = new Uint8Array(manifest.size);
    const prefix = ["chunk", manifest.generation];
    const chunks = this.kv.list({ prefix }, { batchSize: CHUNKS_PER_READ });
    let filled = 0;
    for (let index = 0; index < chunkCount(manifest); index++) {
      const next = chunks.next();
      const chunk = (await (index % CHUNKS_PER_READ === 0 ? within(READ_PATIENCE_MS, next) : next)).value
        ?.value;
      if (!(chunk instanceof Uint8Array) || chunk.length <= CHECKSUM_BYTES) return undefined;
      const content = chunk.subarray(CHECKSUM_BYTES);
      const checksum = new DataView(chunk.buffer, chunk.byteOffset).getUint32(0);
      if (checksum !== crc32(content, index) || filled + content.length > bytes.length) return undefined;
      bytes.set(content, filled);
      filled += content.length;
    }
    return filled === bytes.length ? bytes : undefined;
  }

  async #replace(name: string, manifest: Manifest | undefined): Promise<void> {
    while (true) {
      const entry = await within(WRITE_PATIENCE_MS, this.kv.get(["blob", name]));
      const old = parseManifest(entry.value);
      const swap = this.kv.atomic().check(entry);
      if (manifest) swap.set(entry.key, encodeManifest(manifest)).delete(["loose", manifest.generation]);
      else swap.delete(entry.key);
      if (old) swap.set(["loose", old.generation], encodeManifest(old));
      if (await commit(swap)) return old && this.#discard(old);
    }
  }

  async #discard(manifest: Manifest): Promise<void> {
    let batch = this.kv.atomic();
    for (let index = 0; index < chunkCount(manifest); index++) {
      batch.delete(["chunk", manifest.generation, index]);
      if ((index + 1) % CHUNKS_PER_DELETE > 0) continue;
      await commit(batch);
      batch = this.kv.atomic();
    }
    await commit(batch.delete(["loose", manifest.generation]));
  }
}

async function commit(operation: Deno.AtomicOperation): Promise<boolean> {
  return (await retryWhileLocked(WRITE_PATIENCE_MS, () => within(WRITE_PATIENCE_MS, operation.commit()))).ok;
}

function chunkCount({ size }: Manifest): number {
  return Math.ceil(size / CHUNK_BYTES);
}

/** Raw bytes, because KV throws on reading a damaged value of any other type. */
function encodeManifest({ generation, size }: Manifest): Uint8Array {
  const body = `${generation} ${size}`;
  return new TextEncoder().encode(`${body} ${crc32(body)}`);
}

function parseManifest(value: unknown): Manifest | undefined {
  if (!(value instanceof Uint8Array)) return undefined;
  const [generation, size, checksum] = new TextDecoder().decode(value).split(" ");
  return checksum === String(crc32(`${generation} ${size}`)) ? { generation, size: Number(size) } : undefined;
}
