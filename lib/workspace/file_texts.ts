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

interface Kept extends FileText {
  readonly file: IndexedFile;
  readonly bytes: number;
}

/** The bound is for the whole process, so only the repository that was read last keeps its texts. */
let keeper: FileTexts | undefined;

/** The text of indexed files, kept in memory up to a bound so that a repeated search reads no file. */
export class FileTexts {
  readonly #kept = new Map<string, Kept>();
  #bytes = 0;

  constructor(private readonly source: Source) {}

  /** Saves a turn of the event loop for each file. */
  kept(file: IndexedFile): FileText | undefined {
    const kept = this.#kept.get(file.path);
    return kept?.file === file ? kept : undefined;
  }

  async read(file: IndexedFile, signal?: AbortSignal): Promise<FileText> {
    const kept = this.kept(file);
    if (kept) return kept;
    const { path, facts } = file;
    if (facts.content === "binary" || looksSecret(path)) return this.#keep(file, undefined, 0);
    if (facts.content === "unread" && facts.problem && file.size > LIMITS.fileBytes) {
      return { isSecret: false, problem: facts.problem };
    }
    try {
      const bytes = await this.source.readListed(file, signal);
      return this.#keep(file, decodeText(bytes), bytes.length);
    } catch (error) {
      const isOwnFault = error instanceof RepoloreError && ["not_found", "unreadable"].includes(error.code);
      if (!isOwnFault) throw error;
      return { isSecret: false, problem: error.message.replace(`${path} `, "") };
    }
  }

  #keep(file: IndexedFile, text: string | undefined, size: number): FileText {
    // One character beyond Latin-1 makes the engine spend two bytes on each.
    const bytes = text === undefined ? 0 : text.length * (text.length === size ? 1 : 2);
    const entry = { file, text, bytes, isSecret: looksSecret(file.path, text) };
    if (keeper && keeper !== this) keeper.#forget();
    keeper = this;
    this.#bytes -= this.#kept.get(file.path)?.bytes ?? 0;
    this.#kept.delete(file.path);
    if (this.#bytes + bytes <= LIMITS.keptTextBytes) {
      this.#kept.set(file.path, entry);
      this.#bytes += bytes;
    }
    return entry;
  }

  #forget(): void {
    this.#kept.clear();
    this.#bytes = 0;
  }
}

export const textsOf = memoize(({ source }: Workspace) => new FileTexts(source));
