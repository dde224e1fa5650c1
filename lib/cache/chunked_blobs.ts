/**
 * Blobs of any size on Deno KV, whose values stop at 64 KiB. The keys:
 *   ["blob", name]               → the header, written last
 *   ["chunk", generation, index] → a checksum and up to CHUNK_BYTES of content
 *   ["loose", generation]        → the header of chunks that no blob owns, being written or being removed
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
const READ_TIMEOUT_MS = 2000;
const WRITE_TIMEOUT_MS = 10_000;

interface BlobHeader {
  /** The time of writing, a dash and a random id. */
  readonly generation: string;
  readonly size: number;
}

export class DamagedBlob extends Error {}

export class ChunkedBlobs {
  constructor(private readonly kv: Deno.Kv) {}

  async names(prefix: string): Promise<string[]> {
    const entries = await within(READ_TIMEOUT_MS, Array.fromAsync(this.kv.list({ prefix: ["blob"] })));
    return entries.map(({ key }) => String(key[1])).filter((name) => name.startsWith(prefix));
  }

  async read(name: string): Promise<Uint8Array | undefined> {
    const current = () => within(READ_TIMEOUT_MS, this.kv.get(["blob", name]));
    let entry = await current();
    // Another process may replace the blob while its chunks are read.
    for (let tries = 0; tries < 5 && entry.versionstamp !== null; tries++) {
      const header = parseHeader(entry.value);
      const bytes = header && await this.#readChunks(header).catch((cause) => {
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
    const header = { generation: `${Date.now()}-${crypto.randomUUID().slice(0, 8)}`, size: bytes.length };
    await commit(this.kv.atomic().set(["loose", header.generation], encodeHeader(header)));
    for (let index = 0; index < chunkCount(header);) {
      const batch = this.kv.atomic();
      for (const end = Math.min(index + CHUNKS_PER_WRITE, chunkCount(header)); index < end; index++) {
        const content = bytes.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES);
        const chunk = new Uint8Array(CHECKSUM_BYTES + content.length);
        new DataView(chunk.buffer).setUint32(0, crc32(content, index));
        chunk.set(content, CHECKSUM_BYTES);
        batch.set(["chunk", header.generation, index], chunk);
      }
      await commit(batch);
    }
    await this.#replace(name, header);
  }

  remove(name: string): Promise<void> {
    return this.#replace(name, undefined);
  }

  /** Removes the chunks that a killed process left behind. */
  async sweep(now: number = Date.now()): Promise<void> {
    const loose = await within(READ_TIMEOUT_MS, Array.fromAsync(this.kv.list({ prefix: ["loose"] })));
    for (const { value } of loose) {
      const header = parseHeader(value);
      if (header && now - parseInt(header.generation) > ABANDONED_AFTER_MS) await this.#discard(header);
    }
  }

  close(): void {
    this.kv.close();
  }

  async #readChunks(header: BlobHeader): Promise<Uint8Array | undefined> {
    const bytes = new Uint8Array(header.size);
    const prefix = ["chunk", header.generation];
    const chunks = this.kv.list({ prefix }, { batchSize: CHUNKS_PER_READ });
    let filled = 0;
    for (let index = 0; index < chunkCount(header); index++) {
      const next = chunks.next();
      const chunk = (await (index % CHUNKS_PER_READ === 0 ? within(READ_TIMEOUT_MS, next) : next)).value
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

  async #replace(name: string, header: BlobHeader | undefined): Promise<void> {
    while (true) {
      const entry = await within(WRITE_TIMEOUT_MS, this.kv.get(["blob", name]));
      const old = parseHeader(entry.value);
      const swap = this.kv.atomic().check(entry);
      if (header) swap.set(entry.key, encodeHeader(header)).delete(["loose", header.generation]);
      else swap.delete(entry.key);
      if (old) swap.set(["loose", old.generation], encodeHeader(old));
      if (await commit(swap)) return old && this.#discard(old);
    }
  }

  async #discard(header: BlobHeader): Promise<void> {
    let batch = this.kv.atomic();
    for (let index = 0; index < chunkCount(header); index++) {
      batch.delete(["chunk", header.generation, index]);
      if ((index + 1) % CHUNKS_PER_DELETE > 0) continue;
      await commit(batch);
      batch = this.kv.atomic();
    }
    await commit(batch.delete(["loose", header.generation]));
  }
}

async function commit(operation: Deno.AtomicOperation): Promise<boolean> {
  return (await retryWhileLocked(WRITE_TIMEOUT_MS, () => within(WRITE_TIMEOUT_MS, operation.commit()))).ok;
}

function chunkCount({ size }: BlobHeader): number {
  return Math.ceil(size / CHUNK_BYTES);
}

/** Raw bytes, because KV throws on reading a damaged value of any other type. */
function encodeHeader({ generation, size }: BlobHeader): Uint8Array {
  const body = `${generation} ${size}`;
  return new TextEncoder().encode(`${body} ${crc32(body)}`);
}

function parseHeader(value: unknown): BlobHeader | undefined {
  if (!(value instanceof Uint8Array)) return undefined;
  const [generation, size, checksum] = new TextDecoder().decode(value).split(" ");
  return checksum === String(crc32(`${generation} ${size}`)) ? { generation, size: Number(size) } : undefined;
}
