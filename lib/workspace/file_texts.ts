import { memoize } from "../model/collections.ts";
import { RepoloreError } from "../model/errors.ts";
import type { IndexedFile } from "../model/indexed_file.ts";
import { LIMITS } from "../model/limits.ts";
import { looksSecret } from "../model/secret_files.ts";
import { decodeText } from "../model/text.ts";
import type { Source } from "../source/source.ts";
import type { Workspace } from "./workspace.ts";

export interface FileText {
  /** Undefined for a binary file, and for one that cannot be read. */
  readonly text?: string;
  readonly isSecret: boolean;
  /** Why it cannot be read. */
  readonly problem?: string;
}

interface Kept {
  readonly file: IndexedFile;
  /** Not strings: the engine lets its heap grow to a multiple of what lives there, and bytes lie outside it. */
  readonly bytes: Uint8Array;
  /** True for UTF-8 that needs no mending, which decodes four times faster without the checks. */
  readonly isPlain: boolean;
  readonly isSecret: boolean;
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
    if (kept?.file !== file) return undefined;
    return { text: kept.isPlain ? utf8.decode(kept.bytes) : decodeText(kept.bytes), isSecret: kept.isSecret };
  }

  async read(file: IndexedFile, signal?: AbortSignal): Promise<FileText> {
    const kept = this.kept(file);
    if (kept) return kept;
    const { path, facts } = file;
    if (looksSecret(path)) return { isSecret: true };
    if (facts.content === "binary") return { isSecret: false };
    if (file.size > LIMITS.fileBytes) return { isSecret: false, problem: facts.problem };
    try {
      const bytes = await this.source.readListed(file, signal);
      const text = decodeText(bytes), isSecret = looksSecret(path, text);
      this.#keep({ file, bytes, isSecret, isPlain: text === utf8.decode(bytes) });
      return { text, isSecret };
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
