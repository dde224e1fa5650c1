import { basename } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Ignore } from "ignore";
import { readFailure, realFolder, realPathInside, relativeInside } from "../base/confine.ts";
import { RepoloreError } from "../base/errors.ts";
import { Pacer } from "../base/pacer.ts";
import { comparePaths, isWithin } from "../base/paths.ts";
import { readChanges } from "../git/changes.ts";
import { isSubmodule } from "../git/file_list.ts";
import { type FilesAtRevision, readFilesAt, sizesOf } from "../git/objects.ts";
import { findRepository, GitRepository, type GitUnavailable } from "../git/repository.ts";
import type { Environment } from "../git/run.ts";
import type { Changes } from "../model/change.ts";
import { LIMITS } from "../model/limits.ts";
import { describeProblem, type Problem } from "../model/problem.ts";
import { WorkTree } from "../model/work_tree.ts";
import { FileExaminer } from "./file_examiner.ts";
import { IgnoreFiles } from "./ignore_files.ts";
import { compilePatterns } from "./ignore_rules.ts";
import { joinChanges } from "./join_changes.ts";
import { exists, folderKey, PathFinder } from "./path_finder.ts";
import { type ChangeRequest, type FileEntry, type Listing, notAFile, type Source } from "./source.ts";

export interface LocalSourceOptions {
  /** Further patterns to leave out, in `.gitignore` syntax and relative to the root. */
  readonly exclude?: readonly string[] | (() => readonly string[]);
  readonly maxFiles?: number;
  /** Laid over the process's environment when git runs. */
  readonly env?: Environment;
}

const FILES_PER_BATCH = 256;

export async function openLocalSource(root: string, options: LocalSourceOptions = {}): Promise<LocalSource> {
  const real = checkedFolder(root);
  return new LocalSource(real, await findRepository(real, { env: options.env }), options);
}

function checkedFolder(root: string): string {
  const real = realFolder(root);
  try {
    if (Deno.statSync(real).isDirectory) return real;
  } catch (cause) {
    throw readFailure(root, cause);
  }
  throw new RepoloreError("invalid_argument", `${root} is a file. Give the folder of a project.`);
}

export class LocalSource implements Source {
  readonly label: string;
  readonly name: string;
  readonly #root: string;
  #exclude?: { patterns: string; matcher: Ignore };
  readonly #ignoreFiles = new IgnoreFiles();
  readonly #nested = new Map<string, GitRepository>();
  readonly #pacer = new Pacer();
  #git: GitRepository | GitUnavailable;
  #hadGitFolder: boolean;
  #lastListed: readonly FileEntry[] = [];

  constructor(
    readonly localRoot: string,
    git: GitRepository | GitUnavailable,
    private readonly options: LocalSourceOptions,
  ) {
    this.label = localRoot;
    this.name = basename(localRoot) || localRoot;
    this.#root = folderKey(localRoot);
    this.#git = git;
    this.#hadGitFolder = exists(`${this.#root}.git`);
  }

  /** `list` replaces it when a `.git` appears in the root or vanishes from it. */
  get git(): GitRepository | GitUnavailable {
    return this.#git;
  }

  async list(signal?: AbortSignal): Promise<Listing> {
    checkedFolder(this.localRoot);
    await this.#noticeGitFolder(signal);
    const files: FileEntry[] = [], problems: Problem[] = [], workTree = new WorkTree();
    const examiner = new FileExaminer(this.#root, problems);
    const finder = new PathFinder({
      root: this.#root,
      exclude: this.#excluded(),
      maxFiles: this.options.maxFiles ?? LIMITS.files,
      ignoreFiles: this.#ignoreFiles,
      pacer: this.#pacer,
      problems,
      workTree,
      signal,
    });
    const folders = [""];
    for (const folder of folders) {
      const finding = finder.find(folder, await this.#repositoryAt(folder, signal));
      const [paths, early] = await Promise.all([
        finding,
        folder === "" ? this.#examineEarly(signal) : undefined,
      ]);
      for (let i = 0; i < paths.length; i++) {
        if (i % FILES_PER_BATCH === 0) await this.#pacer.pace(signal);
        const entry = early?.get(paths[i]) ?? examiner.examine(paths[i]);
        if (entry === "folder") {
          const inner = `${paths[i]}/`;
          if (finder.leavesOutFolder(inner)) continue;
          const kind = await this.#kindOfFolder(inner, signal);
          if (kind) workTree[kind].push(paths[i]);
          if (kind === "repositories") folders.push(inner);
        } else if (entry) files.push(entry);
      }
    }
    this.#lastListed = files;
    const distinct = new Map(
      [...problems, ...workTree.problems].map((problem) => [describeProblem(problem), problem]),
    );
    return {
      files: files.sort((a, b) => comparePaths(a.path, b.path)),
      problems: [...distinct].sort(([a], [b]) => comparePaths(a, b)).map(([, problem]) => problem),
      workTree,
    };
  }

  /** Git lists a folder as one entry when it is a submodule or a repository, or has replaced a file. */
  async #kindOfFolder(folder: string, signal?: AbortSignal) {
    const path = folder.slice(0, -1);
    const hosts = [this.#git, ...this.#nested.values()].filter((git) => git instanceof GitRepository);
    const host = hosts.findLast(({ dir }) => relativeInside(dir, this.#root + path));
    if (!exists(`${this.#root}${folder}.git`)) {
      return host && await isSubmodule(host, relativeInside(host.dir, this.#root + path)!, signal)
        ? "emptySubmodules"
        : undefined;
    }
    const inner = await this.#repositoryAt(folder, signal);
    // Another work tree of the same repository is left out.
    return inner && inner.commonDir === host?.commonDir ? undefined : "repositories";
  }

  /** Most paths are those of the last listing, so they are looked at while git is still listing. */
  async #examineEarly(signal?: AbortSignal): Promise<Map<string, FileEntry>> {
    const examiner = new FileExaminer(this.#root, []), entries = new Map<string, FileEntry>();
    // One turn of the event loop lets git start.
    await setImmediate();
    for (const [i, last] of this.#lastListed.entries()) {
      if (i % FILES_PER_BATCH === 0) await this.#pacer.pace(signal);
      const entry = examiner.examine(last.path);
      // An unchanged file keeps its entry, so that a listing leaves little garbage.
      if (typeof entry === "object") entries.set(last.path, entry.stamp === last.stamp ? last : entry);
    }
    return entries;
  }

  async read(path: string, signal?: AbortSignal): Promise<Uint8Array> {
    await this.#pacer.pace(signal);
    return readRegularFile(realPathInside(this.localRoot, path), path);
  }

  async readListed(file: Pick<FileEntry, "path">, signal?: AbortSignal): Promise<Uint8Array> {
    await this.#pacer.pace(signal);
    return readRegularFile(this.#root + file.path, file.path);
  }

  #excluded(): Ignore | undefined {
    const { exclude = [] } = this.options;
    const patterns = typeof exclude === "function" ? exclude() : exclude;
    if (patterns.length === 0) return undefined;
    if (this.#exclude?.patterns !== patterns.join("\n")) {
      this.#exclude = { patterns: patterns.join("\n"), matcher: compilePatterns(patterns) };
    }
    return this.#exclude.matcher;
  }

  async changes(request: ChangeRequest): Promise<Changes> {
    await this.#noticeGitFolder(request.signal);
    const git = this.#git, { commit, signal } = request;
    if (!(git instanceof GitRepository)) {
      throw new RepoloreError("git_unavailable", `There is nothing to compare. ${git.unavailable}`);
    }
    if (commit !== undefined) return await readChanges(git, request);
    const [own, { workTree }] = await Promise.all([readChanges(git, request), this.list(signal)]);
    const nested = new Map<string, Changes>();
    for (const folder of workTree.repositories) {
      const inner = await this.#repositoryAt(`${folder}/`, signal);
      if (!inner) continue;
      // What is committed in a submodule is uncommitted here until its new commit is recorded.
      const link = joinChanges(own, nested, workTree).files.find(({ path }) => path === folder);
      const recorded = /^-Subproject commit (\w+)/m.exec(link?.patch ?? "")?.[1];
      const since = recorded && (await sizesOf(inner, [recorded], signal)).size > 0 ? recorded : undefined;
      nested.set(folder, await readChanges(inner, { ...request, since }));
    }
    return joinChanges(own, nested, workTree);
  }

  /** Files as they are on one side of some changes, each from the repository that holds it. */
  async readSide(
    { base, target, nestedBases }: Changes,
    side: "before" | "after",
    paths: readonly string[],
    signal?: AbortSignal,
  ): Promise<FilesAtRevision> {
    const files = new Map<string, Uint8Array>(), problems: Problem[] = [];
    const folders = [...nestedBases?.keys() ?? []];
    const groups = Map.groupBy(paths, (path) => folders.findLast((folder) => isWithin(path, folder)));
    for (const [folder, members] of groups) {
      const prefix = folder === undefined ? "" : `${folder}/`;
      const git = await this.#repositoryAt(prefix, signal),
        revision = side === "after" ? target : folder === undefined ? base : nestedBases!.get(folder);
      if (!git || revision === undefined) continue;
      const read = await readFilesAt(git, revision, members.map((path) => path.slice(prefix.length)), signal);
      for (const [path, bytes] of read.files) files.set(prefix + path, bytes);
      problems.push(...read.problems.map(({ path, message }) => ({ path: prefix + path, message })));
    }
    return { files, problems };
  }

  async #noticeGitFolder(signal?: AbortSignal): Promise<void> {
    const hasGitFolder = exists(`${this.#root}.git`);
    if (hasGitFolder === this.#hadGitFolder) return;
    this.#git = await findRepository(this.localRoot, { env: this.options.env, signal });
    this.#hadGitFolder = hasGitFolder;
  }

  async #repositoryAt(folder: string, signal?: AbortSignal): Promise<GitRepository | undefined> {
    if (folder === "") return this.#git instanceof GitRepository ? this.#git : undefined;
    const found = this.#nested.get(folder) ??
      await findRepository(this.#root + folder, { env: this.options.env, signal });
    if (!(found instanceof GitRepository) || found.prefix !== "") return undefined;
    this.#nested.set(folder, found);
    return found;
  }
}

/** Looks before it opens, because opening a pipe blocks. */
function readRegularFile(absolute: string, path: string): Uint8Array {
  try {
    const info = Deno.lstatSync(absolute);
    if (info.isDirectory) throw notAFile(path);
    if (!info.isFile) throw new RepoloreError("unreadable", `${path} is not a regular file.`);
    if (info.size > LIMITS.fileBytes) {
      const mebibytes = (bytes: number) => `${Math.ceil(bytes / 2 ** 20)} MiB`;
      throw new RepoloreError(
        "too_large",
        `${path} has ${mebibytes(info.size)}, and files over ${mebibytes(LIMITS.fileBytes)} are not read.`,
      );
    }
    return Deno.readFileSync(absolute);
  } catch (error) {
    throw readFailure(path, error);
  }
}
