import { join } from "node:path";
import { advise } from "../../base/advice.ts";
import { ignoringAbsence, reasonOf } from "../../base/confine.ts";
import { RepoloreError } from "../../base/errors.ts";
import { replaceFile } from "../../base/safe_write.ts";
import { SingleFlight } from "../../base/shared_task.ts";
import { hasBinaryExtension, roleOfPath } from "../../model/file_role.ts";
import { LIMITS } from "../../model/limits.ts";
import { archiveTooLarge, blobHash, downloadArchive, type Extents, readExtent } from "./archive.ts";
import { parseJson } from "./client.ts";
import type { CommitFolders } from "./commit_folders.ts";
import { type RemoteRepository, SUBMODULE_MODE, SYMLINK_MODE, type TreeEntry } from "./remote_repository.ts";

const TREE_FILE = "tree-v1.json";
const EXTENTS_FILE = "extents-v1.json";
const ARCHIVE_FILE = "archive-v1";

export function isRegular({ mode }: TreeEntry): boolean {
  return mode !== SYMLINK_MODE && mode !== SUBMODULE_MODE;
}

/** The files of one commit, fetched when first wanted and kept on disk. */
export class Snapshot {
  readonly byPath: ReadonlyMap<string, TreeEntry>;
  readonly bytes: number;
  #extents?: Extents;
  readonly #download = new SingleFlight((signal) => this.#unpack(signal));
  #rescued?: ReadonlySet<string>;

  private constructor(
    private readonly remote: RemoteRepository,
    private readonly folders: CommitFolders,
    private folder: string,
    readonly commit: string,
    readonly entries: readonly TreeEntry[],
  ) {
    this.byPath = new Map(entries.map((entry) => [entry.path, entry]));
    this.bytes = entries.reduce((sum, { size }) => sum + size, 0);
    this.#extents = loadJson(join(folder, EXTENTS_FILE)) as Extents | undefined;
  }

  static async open(remote: RemoteRepository, folders: CommitFolders, commit: string, signal?: AbortSignal) {
    const folder = folders.open(commit), stored = loadJson(join(folder, TREE_FILE));
    const entries = Array.isArray(stored) ? stored as TreeEntry[] : await remote.tree(commit, signal);
    const snapshot = new Snapshot(remote, folders, folder, commit, entries);
    if (entries !== stored) snapshot.#store(TREE_FILE, new TextEncoder().encode(JSON.stringify(entries)));
    return snapshot;
  }

  /** The content, if it needs no request. */
  kept({ sha, size }: TreeEntry): Uint8Array | undefined {
    if (size === 0) return new Uint8Array();
    const extent = this.#extents?.[sha];
    if (extent) return readExtent(join(this.folder, ARCHIVE_FILE), extent);
    const bytes = ignoringAbsence(() => Deno.readFileSync(join(this.folder, sha)));
    return bytes && blobHash(bytes) === sha ? bytes : undefined;
  }

  /** At the cost of at most one request. */
  async readOne(entry: TreeEntry, signal?: AbortSignal): Promise<Uint8Array> {
    const kept = this.kept(entry);
    if (kept) return kept;
    const bytes = await this.remote.blob(entry, signal);
    this.#store(entry.sha, bytes);
    return bytes;
  }

  /** For one of many: the first downloads the archive. */
  async readInBulk(entry: TreeEntry, signal?: AbortSignal): Promise<Uint8Array> {
    const kept = this.kept(entry);
    if (kept) return kept;
    // An archive that lists the file and cannot give it was deleted or damaged since.
    if (!this.#extents || entry.sha in this.#extents) this.#extents = await this.#download.run(signal);
    if (entry.sha in this.#extents! || !isArchived(entry)) return await this.readOne(entry, signal);

    this.#rescued ??= new Set(
      this.entries.filter((each) => isArchived(each) && !(each.sha in this.#extents!))
        .sort((a, b) => +(roleOfPath(b.path) === "source") - +(roleOfPath(a.path) === "source"))
        .slice(0, this.remote.client.limits.singleFiles).map(({ sha }) => sha),
    );
    const omitted = `${entry.path} is not in GitHub's archive (export-ignore)`;
    if (!this.#rescued.has(entry.sha)) {
      throw new RepoloreError("unreadable", `${omitted}. ${advise("project_get_file can read it.")}`);
    }
    return await this.readOne(entry, signal).catch((error) => {
      if (error?.code !== "rate_limited") throw error;
      throw new RepoloreError("unreadable", `${omitted}, and ${error.message}`);
    });
  }

  async #unpack(signal: AbortSignal): Promise<Extents> {
    if (this.bytes > this.remote.client.limits.archiveBytes) throw archiveTooLarge(this.remote);
    const wanted = new Map(this.entries.filter(isArchived).map((entry) => [entry.path, entry]));
    this.folder = this.folders.open(this.commit);
    this.folders.makeRoom(wanted.values().reduce((sum, { size }) => sum + size, 0), this.folder);
    const partial = join(this.folder, `${ARCHIVE_FILE}.${crypto.randomUUID()}`);
    try {
      const extents = await downloadArchive(this.remote, this.commit, wanted, partial, signal);
      Deno.renameSync(partial, join(this.folder, ARCHIVE_FILE));
      this.#store(EXTENTS_FILE, new TextEncoder().encode(JSON.stringify(extents)));
      return extents;
    } catch (cause) {
      ignoringAbsence(() => Deno.removeSync(partial));
      if (cause instanceof RepoloreError || signal.aborted) throw cause;
      throw new RepoloreError(
        "write_failed",
        `The archive cannot be stored in ${this.folder}: ${reasonOf(cause)}.`,
      );
    }
  }

  #store(name: string, bytes: Uint8Array): void {
    try {
      this.folder = this.folders.open(this.commit);
      this.folders.makeRoom(bytes.length, this.folder);
      replaceFile({ path: join(this.folder, name) }, bytes);
    } catch (error) {
      this.folders.problems.push({
        message: `A download is not kept in ${this.folder}: ${reasonOf(error)}.`,
      });
    }
  }
}

/** Whether a search or an index would read the file. */
function isArchived(entry: TreeEntry): boolean {
  return isRegular(entry) && entry.size > 0 && entry.size <= LIMITS.fileBytes &&
    !hasBinaryExtension(entry.path);
}

function loadJson(path: string): unknown {
  const value = ignoringAbsence(() => parseJson(Deno.readFileSync(path)));
  return typeof value === "object" ? value ?? undefined : undefined;
}
