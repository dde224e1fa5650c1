/** The reads and writes under everything in this folder. Paths are relative to the repository's real root. */
import { isUtf8 } from "node:buffer";
import { dirname, join } from "node:path";
import { RepoloreError } from "../model/errors.ts";
import { LIMITS } from "../model/limits.ts";
import { decodeText, utf16OrderOf } from "../model/text.ts";
import { isAbsence, readFailure, realPathInside, reasonOf } from "../source/confine.ts";

const NEWLINE = 10;

/** Undefined when there is no such file. */
export function readBytes(root: string, path: string): Uint8Array | undefined {
  try {
    const real = realPathInside(root, path);
    const { isFile, size } = Deno.statSync(real);
    if (!isFile) throw new RepoloreError("unreadable", `${path} is not a regular file.`);
    if (size > LIMITS.memoryFileBytes) {
      throw new RepoloreError(
        "too_large",
        `${path} is over ${LIMITS.memoryFileBytes / 2 ** 20} MiB. Move old entries out of it.`,
      );
    }
    return Deno.readFileSync(real);
  } catch (error) {
    const failure = readFailure(path, error);
    if (failure.code === "not_found") return undefined;
    throw failure;
  }
}

/** Many hands append to these files, so a torn or oddly encoded line must not spoil the others. */
export function decodeLines(bytes: Uint8Array): string[] {
  const whole = utf16OrderOf(bytes) || isUtf8(bytes) ? decodeText(bytes) : undefined;
  if (whole !== undefined) return whole.split("\n").map((line) => line.replace(/^\ufeff/, ""));
  const lines: string[] = [];
  for (let start = 0, end = 0; end >= 0; start = end + 1) {
    end = bytes.indexOf(NEWLINE, start);
    const line = bytes.subarray(start, end < 0 ? undefined : end).filter((byte) => byte !== 0);
    lines.push(decodeText(line)?.replace(/\n$/, "") ?? "\ufffd");
  }
  return lines;
}

/** In the encoding and with the line ends of the file that starts with `sample`. */
export function encodeLike(sample: Uint8Array, text: string): Uint8Array {
  const order = utf16OrderOf(sample);
  const newline = sample.indexOf(NEWLINE);
  const written = sample[newline - (order ? 2 : 1)] === 13 ? text.replaceAll("\n", "\r\n") : text;
  if (!order) return new TextEncoder().encode(written);
  const view = new DataView(new ArrayBuffer(written.length * 2));
  for (let i = 0; i < written.length; i++) view.setUint16(i * 2, written.charCodeAt(i), order === "le");
  return new Uint8Array(view.buffer);
}

/** The absolute path, with its folders made. No step of it may be a symlink, which could lead anywhere. */
function writablePath(root: string, path: string): string {
  const segments = path.split("/");
  segments.forEach((_, i) => {
    const step = segments.slice(0, i + 1).join("/");
    const isLast = i === segments.length - 1;
    const info = lstatIfPresent(join(root, step));
    if (info?.isSymlink) {
      throw new RepoloreError(
        "path_traversal",
        `${step} is a symlink, and repolore does not write through one. Replace it.`,
      );
    }
    if (info && !(isLast ? info.isFile : info.isDirectory)) {
      throw new RepoloreError(
        "write_failed",
        `${step} is not a ${isLast ? "regular file" : "folder"}. Move it away.`,
      );
    }
    if (!info && !isLast) Deno.mkdirSync(join(root, step), { recursive: true });
  });
  return join(root, path);
}

export function lstatIfPresent(absolute: string): Deno.FileInfo | undefined {
  try {
    return Deno.lstatSync(absolute);
  } catch (error) {
    if (isAbsence(error)) return undefined;
    throw error;
  }
}

function writing<T>(path: string, write: () => T): T {
  try {
    return write();
  } catch (cause) {
    if (cause instanceof RepoloreError) throw cause;
    throw new RepoloreError("write_failed", `${path} cannot be written: ${reasonOf(cause)}.`, { cause });
  }
}

function writeOnce(file: Deno.FsFile, bytes: Uint8Array): void {
  if (file.writeSync(bytes) < bytes.length) throw new Error("only a part was written; the disk may be full");
  file.syncDataSync();
}

function readAt(file: Deno.FsFile, offset: number, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  file.seekSync(offset, Deno.SeekMode.Start);
  return bytes.subarray(0, file.readSync(bytes) ?? 0);
}

/** Appends whole lines in one write, which the system keeps apart from other processes' appends. */
export function appendLines(root: string, path: string, text: string): void {
  writing(path, () => {
    const absolute = writablePath(root, path);
    using file = Deno.openSync(absolute, { read: true, append: true, create: true });
    const { size } = file.statSync();
    if (size + text.length * 3 > LIMITS.memoryFileBytes) {
      throw new RepoloreError(
        "too_large",
        `${path} is full at ${LIMITS.memoryFileBytes / 2 ** 20} MiB. Move old entries out of it.`,
      );
    }
    const sample = readAt(file, 0, 4096);
    const newline = encodeLike(sample, "\n").slice(utf16OrderOf(sample) ? -2 : -1);
    const ending = readAt(file, Math.max(0, size - newline.length), newline.length);
    const isOpenEnded = size > 0 && !newline.every((byte, i) => byte === ending[i]);
    writeOnce(file, encodeLike(sample, isOpenEnded ? `\n${text}` : text));
    if (size === 0) syncFolder(dirname(absolute));
  });
}

/** Makes the file appear whole, or returns false if it exists. */
export function createFile(root: string, path: string, text: string): boolean {
  return writing(path, () => {
    if (lstatIfPresent(join(root, path))) return false;
    const absolute = writablePath(root, path);
    return withDraft(absolute, new TextEncoder().encode(text), (draft) => {
      try {
        Deno.linkSync(draft, absolute);
      } catch (error) {
        if (error instanceof Deno.errors.AlreadyExists) return false;
        // Some file systems have no hard links. There the name is claimed first, then filled.
        Deno.openSync(absolute, { write: true, createNew: true }).close();
        Deno.renameSync(draft, absolute);
      }
      return true;
    });
  });
}

/** Replaces the content in one step, keeping the file's permissions. */
export function replaceFile(root: string, path: string, bytes: Uint8Array): void {
  writing(path, () => {
    const absolute = writablePath(root, path);
    const mode = lstatIfPresent(absolute)?.mode;
    withDraft(absolute, bytes, (draft) => {
      if (mode && Deno.build.os !== "windows") Deno.chmodSync(draft, mode & 0o777);
      Deno.renameSync(draft, absolute);
    });
  });
}

function withDraft<T>(absolute: string, bytes: Uint8Array, publish: (draft: string) => T): T {
  const draft = join(dirname(absolute), `.${crypto.randomUUID()}.tmp`);
  try {
    {
      using file = Deno.openSync(draft, { write: true, createNew: true });
      writeOnce(file, bytes);
    }
    const result = publish(draft);
    syncFolder(dirname(absolute));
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
