import { entersGitFolder } from "../../base/confine.ts";
import { RepoloreError } from "../../base/errors.ts";
import { Pacer } from "../../base/pacer.ts";
import { fileNameOf, isWithin, joinPath } from "../../base/paths.ts";
import { SingleFlight } from "../../base/shared_task.ts";
import type { FilesAtRevision } from "../../git/objects.ts";
import type { Changes } from "../../model/change.ts";
import { readableBytes } from "../../model/notebook.ts";
import type { Problem } from "../../model/problem.ts";
import { WorkTree } from "../../model/work_tree.ts";
import type { Exclusions } from "../exclusions.ts";
import { type ChangeRequest, type FileEntry, type Listing, notAFile, type Source } from "../source.ts";
import { readRemoteChanges } from "./changes.ts";
import type { CommitFolders } from "./commit_folders.ts";
import { exclusionsOf, ruleFilesAbove, ruleFilesIn } from "./left_out.ts";
import { type RemoteRepository, SUBMODULE_MODE, SYMLINK_MODE } from "./remote_repository.ts";
import { isRegular, Snapshot } from "./snapshot.ts";

/** Past this many files of one commit, the archive of a repository up to this size is the cheaper way. */
const MANY_READS = 8;
const SMALL_ARCHIVE_BYTES = 64 * 2 ** 20;
const FAULTS_OF_A_FILE = ["unreadable", "too_large", "path_traversal"];

/** A ref of a repository on GitHub, or one folder of it, read without a clone. */
export class GitHubSource implements Source {
  readonly label: string;
  readonly name: string;
  readonly #pacer = new Pacer();
  readonly #prefix: string;
  /** An index that is running keeps to the commit that it listed, even when the ref moves. */
  readonly #listedIn = new WeakMap<object, Snapshot>();
  readonly #listing = new SingleFlight((signal) => this.#listNow(signal));
  #latest?: { snapshot: Snapshot; listing: Listing };
  #recentReads = { count: 0, until: 0 };

  constructor(
    private readonly remote: RemoteRepository,
    private readonly folders: CommitFolders,
    private readonly ref: string,
    private readonly folder = "",
  ) {
    this.label = `${remote.label}@${ref}${folder && `:${folder}`}`;
    this.name = fileNameOf(folder) || remote.name;
    this.#prefix = folder && `${folder}/`;
  }

  async list(signal?: AbortSignal): Promise<Listing> {
    const { files, problems, workTree } = await this.#listing.run(signal);
    return { files, problems: [...this.folders.problems.slice(0, 1), ...problems], workTree };
  }

  async #listNow(signal: AbortSignal): Promise<Listing> {
    const commit = await this.remote.pin(this.ref, signal);
    if (this.#latest?.snapshot.commit !== commit) {
      const snapshot = await Snapshot.open(this.remote, this.folders, commit, signal);
      this.#latest = { snapshot, listing: await this.#listingOf(snapshot, signal) };
    }
    return this.#latest.listing;
  }

  async read(written: string, signal?: AbortSignal): Promise<Uint8Array> {
    return readableBytes(written, await this.#readStored(written, signal));
  }

  async #readStored(written: string, signal?: AbortSignal): Promise<Uint8Array> {
    if (written.includes("\0")) {
      throw new RepoloreError("invalid_argument", "A path cannot hold a NUL character.");
    }
    const path = written.startsWith("/") ? undefined : joinPath(written);
    if (path === undefined || entersGitFolder(path)) {
      const fault = path === undefined ? "leads outside the repository" : "leads into .git";
      throw new RepoloreError(
        "path_traversal",
        `${written} ${fault}. Give the path of a file in ${this.label}.`,
      );
    }
    if (path === "") throw notAFile(path);
    (await this.#exclusions([path], [], signal)).refuse(path);
    const now = performance.now();
    if (now > this.#recentReads.until) {
      this.#recentReads = { count: 0, until: now + this.remote.client.limits.pinMs };
    }
    const isOneOfMany = ++this.#recentReads.count > MANY_READS;

    const commit = this.remote.pinned(this.ref);
    const snapshot = this.#latest?.snapshot.commit === commit ? this.#latest?.snapshot : undefined;
    const entry = snapshot?.byPath.get(this.#prefix + path);
    if (snapshot && entry && isRegular(entry)) {
      if (!isOneOfMany || snapshot.bytes > SMALL_ARCHIVE_BYTES) return await snapshot.readOne(entry, signal);
      return await snapshot.readInBulk(entry, signal).catch((error) => {
        if (error?.code !== "unreadable") throw error;
        return snapshot.readOne(entry, signal);
      });
    }
    const isAbsent = snapshot && !snapshot.entries.some((each) => isWithin(each.path, this.#prefix + path));
    const bytes = isAbsent
      ? undefined
      : await this.remote.contents(this.#prefix + path, commit ?? this.ref, signal);
    if (bytes) return bytes;
    // GitHub answers alike for a missing file, ref and repository. The pin tells them apart.
    await this.remote.pin(this.ref, signal);
    throw new RepoloreError("not_found", `${path} does not exist. Paths are relative to the root.`);
  }

  async readListed(file: Pick<FileEntry, "path">, signal?: AbortSignal): Promise<Uint8Array> {
    await this.#pacer.pace(signal);
    const snapshot = this.#listedIn.get(file) ?? this.#latest?.snapshot;
    const entry = snapshot?.byPath.get(this.#prefix + file.path);
    if (!snapshot || !entry) return await this.read(file.path, signal);
    return readableBytes(file.path, await snapshot.readInBulk(entry, signal));
  }

  async configuredLanguages(paths: readonly string[], signal?: AbortSignal): Promise<(string | undefined)[]> {
    const exclusions = await this.#exclusions(paths, [], signal);
    return paths.map((path) => exclusions.languageOf(path));
  }

  async changes(request: ChangeRequest): Promise<Changes> {
    const changes = await readRemoteChanges(this.remote, this.folders, this.ref, request);
    const inside = (path?: string) =>
      path?.startsWith(this.#prefix) ? path.slice(this.#prefix.length) : undefined;
    const files = changes.files.flatMap((file) => {
      const path = inside(file.path), oldPath = file.oldPath && (inside(file.oldPath) ?? `/${file.oldPath}`);
      return path === undefined ? [] : [{ ...file, path, oldPath }];
    });
    const problems: Problem[] = [];
    const exclusions = await this.#exclusions(files.map(({ path }) => path), problems, request.signal);
    const kept = exclusions.filter({ ...changes, files });
    return { ...kept, problems: [...kept.problems, ...problems] };
  }

  async readSide(
    { base, target }: Changes,
    side: "before" | "after",
    paths: readonly string[],
    signal?: AbortSignal,
  ): Promise<FilesAtRevision> {
    const commit = side === "after" ? target : base,
      files = new Map<string, Uint8Array>(),
      problems: Problem[] = [];
    if (commit === undefined) return { files, problems };
    const snapshot = paths.length > this.remote.client.limits.singleFiles
      ? await Snapshot.open(this.remote, this.folders, commit, signal).catch(unlessTooLarge)
      : undefined;
    for (const path of paths) {
      // A file that moved here from another folder has its old path from the top.
      const full = path.startsWith("/") ? path.slice(1) : this.#prefix + path,
        entry = snapshot?.byPath.get(full);
      try {
        const bytes =
          await (entry ? snapshot!.readInBulk(entry, signal) : this.remote.contents(full, commit, signal));
        if (bytes) files.set(path, readableBytes(path, bytes));
      } catch (error) {
        if (!(error instanceof RepoloreError && FAULTS_OF_A_FILE.includes(error.code))) throw error;
        problems.push({ path, message: error.message });
      }
    }
    return { files, problems };
  }

  /** The rules at this source's ref that bear on `paths`. */
  async #exclusions(
    paths: readonly string[],
    problems: Problem[],
    signal?: AbortSignal,
  ): Promise<Exclusions> {
    const isListed = await this.#listing.run(signal).catch(unlessTooLarge);
    const files = isListed ? await ruleFilesIn(this.#latest!.snapshot, signal) : await ruleFilesAbove(
      paths.map((path) => this.#prefix + path),
      this.remote,
      await this.remote.pin(this.ref, signal),
      signal,
    );
    return exclusionsOf(files, this.#prefix, problems);
  }

  async #listingOf(snapshot: Snapshot, signal?: AbortSignal): Promise<Listing> {
    const entries = snapshot.entries.filter(({ path }) => path.startsWith(this.#prefix));
    if (entries.length === 0 && this.folder !== "") {
      throw new RepoloreError("not_found", `${this.remote.label}@${this.ref} has no folder ${this.folder}.`);
    }
    const files: FileEntry[] = [], problems: Problem[] = [];
    const exclusions = exclusionsOf(await ruleFilesIn(snapshot, signal), this.#prefix, problems);
    problems.push(...exclusions.problems);
    for (const { path: full, mode, sha, size } of entries) {
      const path = full.slice(this.#prefix.length);
      if (mode === SYMLINK_MODE || exclusions.excludes(path)) continue;
      if (mode === SUBMODULE_MODE) problems.push({ path, message: "Left out: it is a submodule." });
      else {
        files.push({ path, size, stamp: sha, changedAt: 0, languageId: exclusions.languageOf(path) });
        this.#listedIn.set(files.at(-1)!, snapshot);
      }
    }
    return { files, problems, workTree: new WorkTree() };
  }
}

function unlessTooLarge(error: unknown): undefined {
  if (!(error instanceof RepoloreError && error.code === "too_large")) throw error;
}
