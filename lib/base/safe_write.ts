/** The one writer of files. A write is whole or undone, and follows no link that a repository could have put in its way. */
import { basename, dirname, join, resolve } from "node:path";
import { RepoloreError } from "./errors.ts";
import { lstatIfPresent, reasonOf, relativeInside } from "./confine.ts";

/** Whether the links in a folder, given by its real path, are out of bounds. */
export type LinkGuard = (folder: string) => boolean;

/** A file to write. Without `guard`, links are followed. */
export interface Target {
  readonly path: string;
  readonly guard?: LinkGuard;
  /** Whether missing folders are made. */
  readonly makesFolders?: boolean;
}

const MOST_LINKS = 40;
const SAMPLE_BYTES = 4096;

/** A file of the repository whose real path is `root`. */
export function inRepository(root: string, path: string): Target {
  return {
    path: join(root, path),
    makesFolders: true,
    guard: (folder) => relativeInside(root, folder) !== undefined,
  };
}

/** Replaces the content in one step, keeping the file's permissions. */
export function replaceFile(target: Target, bytes: Uint8Array): void {
  writing(target, (path) => {
    const mode = lstatIfPresent(path)?.mode;
    withDraft(path, bytes, (draft) => {
      if (mode && Deno.build.os !== "windows") Deno.chmodSync(draft, mode & 0o777);
      Deno.renameSync(draft, path);
    });
  });
}

/** Makes the file appear whole, or returns false if it exists. */
export function createFile(target: Target, bytes: Uint8Array): boolean {
  return !lstatIfPresent(target.path) && writing(target, (path) =>
    withDraft(path, bytes, (draft) => {
      try {
        Deno.linkSync(draft, path);
      } catch (error) {
        if (error instanceof Deno.errors.AlreadyExists) return false;
        // Some file systems have no hard links. There the name is claimed first, then filled.
        Deno.openSync(path, { write: true, createNew: true }).close();
        Deno.renameSync(draft, path);
      }
      return true;
    }));
}

export function removeFile(target: Target): void {
  writing(target, Deno.removeSync);
}

/** Appends what `compose` makes of the file's first and last bytes, or on a failure leaves the file as it was. */
export function appendFile(
  target: Target,
  compose: (file: { size: number; head: Uint8Array; tail: Uint8Array }) => Uint8Array,
): void {
  writing(target, (path) => {
    using file = Deno.openSync(path, { read: true, append: true, create: true });
    // Without the lock, undoing this write could cut off another process's.
    file.lockSync(true);
    const { size } = file.statSync();
    const bytes = compose({
      size,
      head: readAt(file, 0),
      tail: readAt(file, Math.max(0, size - SAMPLE_BYTES)),
    });
    try {
      writeOnce(file, bytes);
    } catch (error) {
      Deno.truncateSync(path, size);
      throw error;
    }
    if (size === 0) syncFolder(dirname(path));
  });
}

/** The real path that a write goes to, whether or not anything is there yet. */
function follow(path: string, guard: LinkGuard | undefined, links = { left: MOST_LINKS }): string {
  if (dirname(path) === path) return path;
  const folder = follow(dirname(path), guard, links), here = join(folder, basename(path));
  if (!lstatIfPresent(here)?.isSymlink) return here;
  if (guard?.(folder)) {
    throw new RepoloreError(
      "path_traversal",
      `${here} is a symlink in a repository, and repolore does not write through one. Remove it, or name the file that it leads to.`,
    );
  }
  if (links.left-- === 0) throw new Error("it leads through too many symlinks");
  return follow(resolve(folder, Deno.readLinkSync(here)), guard, links);
}

function writing<T>({ path, guard, makesFolders }: Target, write: (realPath: string) => T): T {
  try {
    const real = follow(resolve(path), guard);
    if (lstatIfPresent(real)?.isFile === false) throw new Error("it is not a regular file");
    if (makesFolders) Deno.mkdirSync(dirname(real), { recursive: true });
    return write(real);
  } catch (cause) {
    if (cause instanceof RepoloreError) throw cause;
    throw new RepoloreError("write_failed", `${path} cannot be written: ${reasonOf(cause)}.`, { cause });
  }
}

function writeOnce(file: Deno.FsFile, bytes: Uint8Array): void {
  if (file.writeSync(bytes) < bytes.length) throw new Error("the disk is full");
  file.syncDataSync();
}

function readAt(file: Deno.FsFile, offset: number): Uint8Array {
  const bytes = new Uint8Array(SAMPLE_BYTES);
  file.seekSync(offset, Deno.SeekMode.Start);
  return bytes.subarray(0, file.readSync(bytes) ?? 0);
}

function withDraft<T>(path: string, bytes: Uint8Array, publish: (draft: string) => T): T {
  const draft = join(dirname(path), `.${crypto.randomUUID()}.tmp`);
  try {
    {
      using file = Deno.openSync(draft, { write: true, createNew: true });
      writeOnce(file, bytes);
    }
    const result = publish(draft);
    syncFolder(dirname(path));
    return result;
  } finally {
    if (lstatIfPresent(draft)) Deno.removeSync(draft);
  }
}

/** A new name is durable only once its folder is flushed. Windows cannot open a folder, and needs no such step. */
function syncFolder(folder: string): void {
  if (Deno.build.os === "windows") return;
  using handle = Deno.openSync(folder);
  handle.syncSync();
}
