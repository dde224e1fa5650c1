import { Buffer } from "node:buffer";
import { memoize } from "../base/collections.ts";
import { decodeText } from "../base/encoding.ts";
import { RepoloreError } from "../base/errors.ts";
import type { IndexedFile } from "../index/indexed_file.ts";
import { LIMITS } from "../model/limits.ts";
import { mostBytesOf } from "../model/notebook.ts";
import { LFS_POINTER } from "../model/work_tree.ts";
import { isSecretFile } from "../secrets/files.ts";
import { maskFile } from "../secrets/mask.ts";
import type { Source } from "../source/source.ts";
import type { Workspace } from "./workspace.ts";

export interface FileText {
  /** With its secrets masked. Undefined for a binary or a secret file, and for one that cannot be read. */
  readonly text?: string;
  /** True for a file that is nothing but secrets. */
  readonly isSecret: boolean;
  /** Why it cannot be read. */
  readonly problem?: string;
}

interface Kept {
  readonly file: IndexedFile;
  /** The text in UTF-8. V8 lets its heap grow to a multiple of what lives there, and bytes lie outside it. */
  readonly bytes: Uint8Array;
}

const utf8 = new TextDecoder();

/** The bound is for the whole process, so only the repository that was read last keeps its files. */
let keeper: WeakRef<FileTexts> | undefined;

/** The text of indexed files, kept in memory up to a bound so that a repeated search reads no file. */
export class FileTexts {
  readonly #kept = new Map<string, Kept>();
  #size = 0;

  constructor(private readonly source: Source) {}

  /** Saves a turn of the event loop for each file. */
  kept(file: IndexedFile): FileText | undefined {
    const kept = this.#kept.get(file.path);
    return kept?.file === file ? { text: utf8.decode(kept.bytes), isSecret: false } : undefined;
  }

  async read(file: IndexedFile, signal?: AbortSignal): Promise<FileText> {
    const kept = this.kept(file);
    if (kept) return kept;
    const { path, parsed } = file;
    if (isSecretFile(path)) return { isSecret: true };
    if (parsed.content === "pointer") return { isSecret: false, problem: LFS_POINTER };
    if (parsed.content === "binary") return { isSecret: false, problem: parsed.problem };
    if (file.size > mostBytesOf(path)) return { isSecret: false, problem: parsed.problem };
    try {
      const bytes = await this.source.readListed(file, signal);
      const written = decodeText(bytes);
      if (written === undefined) return { isSecret: false };
      // The index has looked for secrets, unless it has not seen this content.
      const isClean = !parsed.hasSecrets && parsed.content !== "unread" && bytes.length === file.size;
      if (!isClean && isSecretFile(path, written)) return { isSecret: true };
      const text = isClean ? written : await maskFile(path, written);
      this.#keep({ file, bytes: utf8.decode(bytes) === text ? bytes : Buffer.from(text) });
      return { text, isSecret: false };
    } catch (error) {
      const isOwnFault = error instanceof RepoloreError && ["not_found", "unreadable"].includes(error.code);
      if (!isOwnFault) throw error;
      return { isSecret: false, problem: error.message.replace(`${path} `, "") };
    }
  }

  #keep(entry: Kept): void {
    const other = keeper?.deref(), { path } = entry.file;
    if (other !== this) {
      if (other) other.#forget();
      keeper = new WeakRef(this);
    }
    this.#size -= this.#kept.get(path)?.bytes.length ?? 0;
    this.#kept.delete(path);
    if (this.#size + entry.bytes.length > LIMITS.keptTextBytes) return;
    this.#kept.set(path, entry);
    this.#size += entry.bytes.length;
  }

  #forget(): void {
    this.#kept.clear();
    this.#size = 0;
  }
}

export const textsOf = memoize(({ source }: Workspace) => new FileTexts(source));
