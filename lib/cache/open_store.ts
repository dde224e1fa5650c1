import { Buffer } from "node:buffer";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { destinationOf } from "../base/confine.ts";
import { replaceFile } from "../base/safe_write.ts";
import { messageOf } from "../base/errors.ts";
import type { Problem } from "../model/problem.ts";
import type { BlobStore } from "./blob_store.ts";
import { ChunkedBlobs } from "./chunked_blobs.ts";
import { DiskStore, notKept } from "./disk_store.ts";
import { MARKER_FILE, pruneCaches } from "./housekeeping.ts";
import { cacheFolder, cacheRoot } from "./location.ts";
import { MemoryStore } from "./memory_store.ts";
import { isLockError, retryWhileLocked, within } from "./timeouts.ts";
import { awaitUnlocked, checkSound } from "./sqlite_checks.ts";

/** Rises when the layout of keys or chunks changes. */
const LAYOUT_VERSION = 1;
export const DATABASE_NAME = `cache-v${LAYOUT_VERSION}.sqlite3`;
const OPEN_PATIENCE_MS = 1000;
const WRITE_LOCK_PATIENCE_MS = 5000;

/** For each cache root, the hour in which this process last pruned it. */
const lastPruned = new Map<string, number>();

export interface StoreOptions {
  /** In place of `cacheRoot()`. */
  readonly root?: string;
  /** How long to wait for another process's lock. */
  readonly lockPatienceMs?: number;
}

/** `repositoryKey` is a source's label. It never throws: without a usable disk the store is in memory. */
export async function openBlobStore(repositoryKey: string, options: StoreOptions = {}): Promise<BlobStore> {
  let folder = "the user's cache folder";
  try {
    folder = cacheFolder(repositoryKey, options.root ?? cacheRoot());
    if (isAbsolute(repositoryKey) && liesWithin(folder, repositoryKey)) {
      throw new Error("it would be inside the repository");
    }
    prepareFolder(folder, repositoryKey);
    const file = join(folder, DATABASE_NAME);
    const patience = options.lockPatienceMs ?? OPEN_PATIENCE_MS;
    const problems: Problem[] = [];
    try {
      if (lastPruned.get(dirname(folder)) !== new Date().getHours()) pruneCaches(dirname(folder));
      lastPruned.set(dirname(folder), new Date().getHours());
    } catch (error) {
      problems.push({ message: `Old caches could not be removed: ${messageOf(error)}` });
    }
    const blobs = await openChecked(file, patience).catch((error) => {
      if (isLockError(error)) throw error;
      for (const suffix of ["-wal", "-shm", ""]) removeIfPresent(file + suffix);
      problems.push({ message: `The cache was damaged (${messageOf(error)}), and is rebuilt.` });
      return openChecked(file, patience);
    });
    return new DiskStore(blobs, file, options.lockPatienceMs ?? WRITE_LOCK_PATIENCE_MS, problems);
  } catch (error) {
    return new MemoryStore([notKept(folder, error)]);
  }
}

async function openChecked(file: string, patienceMs: number): Promise<ChunkedBlobs> {
  await awaitUnlocked(file, patienceMs);
  await checkSound(file, patienceMs);
  const kv = await retryWhileLocked(patienceMs, () => within(3 * OPEN_PATIENCE_MS, Deno.openKv(file)));
  const blobs = new ChunkedBlobs(kv);
  try {
    // A damaged key passes SQLite's check, and fails only when KV reads it.
    await blobs.names("");
    return blobs;
  } catch (error) {
    blobs.close();
    throw error;
  }
}

/** Its write also proves that the folder is writable, before a failure could be taken for damage. */
function prepareFolder(folder: string, repositoryKey: string): void {
  Deno.mkdirSync(folder, { recursive: true, mode: 0o700 });
  replaceFile({ path: join(folder, MARKER_FILE) }, Buffer.from(`${repositoryKey}\n`));
  for (const { name } of Deno.readDirSync(folder)) {
    if (Number(/^cache-v(\d+)\./.exec(name)?.[1]) < LAYOUT_VERSION) removeIfPresent(join(folder, name));
  }
}

function removeIfPresent(path: string): void {
  try {
    Deno.removeSync(path, { recursive: true });
  } catch (error) {
    if (!(error instanceof Deno.errors.NotFound)) throw error;
  }
}

function liesWithin(path: string, folder: string): boolean {
  const way = relative(destinationOf(folder), destinationOf(path));
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}
