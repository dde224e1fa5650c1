/** A commit's archive, unpacked into one file. No entry's name is ever used as a path on disk. */
import { createHash } from "node:crypto";
import { crc32 } from "node:zlib";
import { collectBytes } from "../../base/collections.ts";
import { ignoringAbsence } from "../../base/confine.ts";
import { RepoloreError } from "../../base/errors.ts";
import type { RemoteRepository, TreeEntry } from "./remote_repository.ts";

/** Where each blob lies in the file, by its hash. */
export type Extents = Record<string, readonly [start: number, length: number, checksum: number]>;

/** Keeps the entries that `wanted` lists by path, if their content is what the tree says. */
export async function downloadArchive(
  remote: RemoteRepository,
  commit: string,
  wanted: ReadonlyMap<string, TreeEntry>,
  into: string,
  signal?: AbortSignal,
): Promise<Extents> {
  const { createTarDecoder } = await import("modern-tar");
  const { client } = remote;
  return await client.get(`${remote.route}/tarball/${commit}`, { signal }, async ({ body }) => {
    using file = Deno.openSync(into, { write: true, create: true, truncate: true });
    const extents: Extents = {};
    let unpacked = 0, written = 0;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, controller) {
        if ((unpacked += chunk.length) > client.limits.archiveBytes) throw archiveTooLarge(remote);
        controller.enqueue(chunk);
      },
    });
    const entries = ReadableStream.from(body as AsyncIterable<Uint8Array<ArrayBuffer>>)
      .pipeThrough(new DecompressionStream("gzip")).pipeThrough(counter)
      .pipeThrough(createTarDecoder({ strict: true }));
    for await (const { path, bytes } of filesIn(entries, wanted, remote)) {
      const entry = wanted.get(path)!;
      if (entry.sha in extents || !isContentOf(entry, bytes)) continue;
      for (let at = 0; at < bytes.length;) at += file.writeSync(bytes.subarray(at));
      extents[entry.sha] = [written, bytes.length, crc32(bytes)];
      written += bytes.length;
    }
    return extents;
  });
}

async function* filesIn(
  entries: ReadableStream<
    { header: { name: string; type?: string; size: number }; body: ReadableStream<Uint8Array> }
  >,
  wanted: ReadonlyMap<string, TreeEntry>,
  { label }: RemoteRepository,
): AsyncGenerator<{ path: string; bytes: Uint8Array }> {
  try {
    for await (const { header, body } of entries) {
      const path = header.name.slice(header.name.indexOf("/") + 1);
      // Carriage returns can at most double a file.
      const isWanted = header.type === "file" && header.size <= 2 * (wanted.get(path)?.size ?? -1);
      if (isWanted) yield { path, bytes: (await collectBytes(body, Infinity))! };
      else await body.cancel();
    }
  } catch (cause) {
    if (cause instanceof RepoloreError) throw cause;
    throw new RepoloreError("network", `The archive of ${label} is damaged or cut short. Try again.`, {
      cause,
    });
  }
}

export function archiveTooLarge({ label, client }: RemoteRepository): RepoloreError {
  return new RepoloreError(
    "too_large",
    `${label} unpacks to more than ${
      Math.ceil(client.limits.archiveBytes / 2 ** 20)
    } MiB. Clone it, or read single files.`,
  );
}

export function blobHash(bytes: Uint8Array): string {
  return createHash("sha1").update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

/** An archive rewrites files marked `export-subst`. Line ends that it changes do no harm. */
function isContentOf({ sha, size }: TreeEntry, bytes: Uint8Array): boolean {
  const stored = bytes.length === size
    ? bytes
    : bytes.filter((byte, i) => byte !== 0x0d || bytes[i + 1] !== 0x0a);
  return blobHash(stored) === sha;
}

/** Undefined when the file is gone or damaged. */
export function readExtent(path: string, [start, length, checksum]: Extents[string]): Uint8Array | undefined {
  return ignoringAbsence(() => {
    using file = Deno.openSync(path);
    const bytes = new Uint8Array(length);
    file.seekSync(start, Deno.SeekMode.Start);
    for (let at = 0; at < length;) at += file.readSync(bytes.subarray(at)) ?? length;
    return crc32(bytes) === checksum ? bytes : undefined;
  });
}
