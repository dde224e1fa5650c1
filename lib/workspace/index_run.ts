import { messageOf, RepoloreError } from "../base/errors.ts";
import { createHash } from "../base/hashing.ts";
import type { Stamp } from "../cache/stamps.ts";
import { withComponentNamed } from "../index/component.ts";
import type { ParseJob } from "../index/extract.ts";
import { Extractor } from "../index/extractor.ts";
import type { IndexedFile } from "../index/indexed_file.ts";
import { packParsed, ParsedFile } from "../index/parsed_file.ts";
import { isManifestPath, languageById, languageOf } from "../languages/mod.ts";
import { hasBinaryExtension } from "../model/file_role.ts";
import { mostBytesOf } from "../model/notebook.ts";
import { fileKindOf } from "../secrets/files.ts";
import type { FileEntry, Source } from "../source/source.ts";
import type { ParseCache } from "./parse_cache.ts";
import { roleOf, settleScriptRoles } from "./roles.ts";

/** File systems round their times, so an edit this soon after another can leave the same stamp. */
const UNSETTLED_MS = 2500;
const RARE_BYTES = 200_000;
const BINARY = new ParsedFile(packParsed({ content: "binary" }));
const WAITING = new ParsedFile(packParsed({ content: "unread" }));

export interface Known {
  readonly cache: Pick<ParseCache, "get" | "add">;
  readonly stamps: ReadonlyMap<string, Stamp>;
  /** The last state's files, sorted by path. An unchanged file keeps its object. */
  readonly files: readonly IndexedFile[];
}

export function jobFor(path: string, bytes: Uint8Array, configuredId?: string): ParseJob {
  return {
    bytes,
    languageId: languageOf(path, configuredId)?.id,
    isManifest: isManifestPath(path),
    kind: fileKindOf(path),
  };
}

export function contentKeyOf({ bytes, languageId = "", isManifest, kind }: ParseJob): string {
  const digest = createHash("sha256").update(bytes).digest("base64").slice(0, 22);
  return `${digest}${isManifest ? "+" : " "}${languageId}${kind ? ` ${kind.syntax} ${kind.holds}` : ""}`;
}

/** A file that is given another language has to be read again. */
function stampOf({ stamp, languageId }: FileEntry): string {
  return languageId ? `${stamp} ${languageId}` : stamp;
}

/** One pass that brings every listed file up to date. */
export class IndexRun {
  /** One per entry. A file that is still waiting is empty. */
  readonly files: IndexedFile[] = [];
  /** The stamps that this run has taken. */
  readonly stamps = new Map<string, Stamp>();
  /** The files whose content had to be parsed. */
  readonly parsed = new Set<string>();
  pending = 0;
  readonly #startedAt = performance.now();
  readonly #stale: number[] = [];
  readonly #earlier: (IndexedFile | undefined)[] = [];

  constructor(
    private readonly source: Source,
    private readonly entries: readonly FileEntry[],
    private readonly known: Known,
  ) {
    let at = 0;
    entries.forEach((entry, i) => {
      while (at < known.files.length && known.files[at].path < entry.path) at++;
      const earlier = this.#earlier[i] = known.files[at]?.path === entry.path ? known.files[at] : undefined;
      const stamp = known.stamps.get(entry.path);
      const key = stamp?.stamp === stampOf(entry) ? stamp.contentKey : undefined;
      const parsed = key === undefined
        ? undefined
        : earlier?.contentKey === key
        ? earlier.parsed
        : known.cache.get(key);
      if (key !== undefined && parsed) this.#set(i, key, parsed);
      else if (hasBinaryExtension(entry.path) && !entry.languageId) this.#set(i, "binary", BINARY);
      else if (entry.size > mostBytesOf(entry.path)) {
        this.#skip(i, `larger than ${mostBytesOf(entry.path) / 2 ** 20} MiB, so not read`);
      } else {
        this.#set(i, "waiting", WAITING);
        this.#stale.push(i);
      }
    });
    this.pending = this.#stale.length;
  }

  /** The size of the files that have to be read. */
  get staleBytes(): number {
    return this.#stale.reduce((sum, i) => sum + this.entries[i].size, 0);
  }

  /** `borrow` is asked for content that the cache lacks, before it is parsed. */
  async complete(
    signal: AbortSignal,
    onProgress: (done: number, total: number) => void,
    borrow?: (contentKey: string) => Promise<ParsedFile | undefined>,
  ): Promise<void> {
    const total = this.#stale.length;
    using extractor = new Extractor(this.staleBytes, signal);
    const sharing = new Map<string, number[]>();
    const finished = () => onProgress(total - --this.pending, total);

    for (const i of this.#byUrgency()) {
      signal.throwIfAborted();
      const entry = this.entries[i];
      const isSettled = Date.now() - entry.changedAt > UNSETTLED_MS;
      let bytes: Uint8Array;
      try {
        bytes = await this.source.readListed(entry, signal);
      } catch (error) {
        signal.throwIfAborted();
        if (
          error instanceof RepoloreError && !["not_found", "unreadable", "too_large"].includes(error.code)
        ) throw error;
        this.#skip(i, messageOf(error).replace(`${entry.path} `, ""));
        finished();
        continue;
      }
      const job = jobFor(entry.path, bytes, entry.languageId), contentKey = contentKeyOf(job);
      const settle = (index: number, parsed: ParsedFile) => {
        this.#set(index, contentKey, parsed);
        finished();
      };
      this.stamps.set(entry.path, { stamp: isSettled ? stampOf(entry) : "", contentKey });
      let cached = this.known.cache.get(contentKey);
      if (!cached && borrow) {
        cached = await borrow(contentKey);
        if (cached) this.known.cache.add(contentKey, cached);
      }
      if (!cached || sharing.has(contentKey)) this.parsed.add(entry.path);
      if (cached) settle(i, cached);
      else if (sharing.has(contentKey)) sharing.get(contentKey)!.push(i);
      else {
        sharing.set(contentKey, [i]);
        await extractor.add(job, ({ words, hasFailed }) => {
          const parsed = new ParsedFile(words);
          if (!hasFailed) this.known.cache.add(contentKey, parsed);
          for (const index of sharing.get(contentKey)!) settle(index, parsed);
        });
      }
    }
    await extractor.finish();
    settleScriptRoles(this.files);
  }

  /** At the pace so far. */
  remainingMs(): number {
    const done = this.#stale.length - this.pending;
    return done === 0 ? Infinity : (performance.now() - this.#startedAt) * this.pending / done;
  }

  /**
   * Source first, so that an answer from a part of the index shows the part that matters; within that, by language.
   * Rare languages come last of all: V8 spends up to a second on each grammar, and the run need not wait.
   */
  #byUrgency(): number[] {
    const bytesOf = (group: readonly number[]) => group.reduce((sum, i) => sum + this.entries[i].size, 0);
    const languages = [...Map.groupBy(this.#stale, (i) => this.files[i].languageId).values()]
      .sort((a, b) => bytesOf(b) - bytesOf(a));
    const common = languages.filter((group) => bytesOf(group) >= RARE_BYTES);
    const [usual, rare] = [common.flat(), languages.slice(common.length).flat()];
    const isUrgent = (i: number) => this.files[i].role === "source" || isManifestPath(this.files[i].path);
    return [...usual.filter(isUrgent), ...usual.filter((i) => !isUrgent(i)), ...rare];
  }

  #skip(i: number, problem: string): void {
    this.#set(i, `unread ${problem}`, new ParsedFile(packParsed({ content: "unread", problem })));
  }

  #set(i: number, contentKey: string, parsed: ParsedFile): void {
    const { path, size, languageId } = this.entries[i];
    const earlier = this.#earlier[i];
    if (
      earlier?.contentKey === contentKey && earlier.size === size && earlier.parsed.content === parsed.content
    ) {
      this.files[i] = earlier;
      return;
    }
    const language = parsed.scriptLanguageId
      ? languageById(parsed.scriptLanguageId)
      : languageOf(path, languageId);
    const role = roleOf(path, parsed, language);
    this.files[i] = {
      path,
      size,
      contentKey,
      role,
      languageId: language?.id,
      family: language?.family,
      parsed: withComponentNamed(parsed, path),
    };
  }
}
