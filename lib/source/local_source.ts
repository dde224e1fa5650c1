import { basename } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Ignore } from "ignore";
import { exists, readFailure, realFolder, realPathInside, relativeInside } from "../base/confine.ts";
import { RepoloreError, WrongKind } from "../base/errors.ts";
import { Pacer } from "../base/pacer.ts";
import { comparePaths, holderOf } from "../base/paths.ts";
import { clip } from "../base/text.ts";
import { listSome, showPath } from "../base/wording.ts";
import { readChanges } from "../git/changes.ts";
import { isSubmodule, mayHoldRepositories } from "../git/file_list.ts";
import { MemberRepository } from "../git/member_repository.ts";
import { type FilesAtRevision, sizesOf } from "../git/objects.ts";
import { findRepository, GitRepository, type GitUnavailable } from "../git/repository.ts";
import { hasCommits, namesHash } from "../git/revisions.ts";
import type { Environment } from "../git/run.ts";
import { type Changes, INDEX, WORK_TREE } from "../model/change.ts";
import { LIMITS } from "../model/limits.ts";
import { mostBytesOf, readableBytes } from "../model/notebook.ts";
import { describeProblem, type Problem } from "../model/problem.ts";
import { WorkTree } from "../model/work_tree.ts";
import type { Exclusions } from "./exclusions.ts";
import { FileExaminer } from "./file_examiner.ts";
import { IgnoreFiles } from "./ignore_files.ts";
import { compilePatterns } from "./ignore_rules.ts";
import { changesBelow, joinChanges } from "./join_changes.ts";
import { localExclusions } from "./local_exclusions.ts";
import { folderKey, PathFinder } from "./path_finder.ts";
import { type ChangeRequest, type FileEntry, type Listing, notAFile, type Source } from "./source.ts";

export interface LocalSourceOptions {
  /** Further patterns to leave out, in `.gitignore` syntax and relative to the root. */
  readonly exclude?: readonly string[] | (() => readonly string[]);
  readonly maxFiles?: number;
  /** Laid over the process's environment when git runs. */
  readonly env?: Environment;
}

/** A clone or an initialised submodule inside a tree. */
export interface NestedRepository {
  readonly folder: string;
  readonly git: GitRepository | GitUnavailable;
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
  throw new WrongKind("folder", "invalid_argument", `${root} is a file. Give the folder of a project.`);
}

export class LocalSource implements Source {
  readonly label: string;
  readonly name: string;
  readonly #root: string;
  #exclude?: { patterns: string; matcher: Ignore };
  readonly #ignoreFiles = new IgnoreFiles();
  /** Every folder that has been asked about, by its path with a final slash. */
  readonly #opened = new Map<string, GitRepository | GitUnavailable>();
  /** As of the last listing; outer ones first. */
  #nested: readonly NestedRepository[] = [];
  #listing?: { readonly startedAt: number; readonly result: Promise<Listing | undefined> };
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

  get members(): MemberRepository[] {
    return [{ folder: "", git: this.#git }, ...this.#nested]
      .flatMap(({ folder, git }) => git instanceof GitRepository ? [new MemberRepository(folder, git)] : []);
  }

  memberOf(path: string): MemberRepository | undefined {
    const { folder, git } = holderOf(this.#nested, path) ?? { folder: "", git: this.#git };
    return git instanceof GitRepository ? new MemberRepository(folder, git) : undefined;
  }

  /** `since` is as for `list`. A call that needs no files does not list an ordinary repository for this. */
  async nestedRepositories(since: number, signal?: AbortSignal): Promise<readonly NestedRepository[]> {
    // A refresh that was asked for at the same moment gets to start its listing.
    await setImmediate();
    const git = this.#git, isListed = this.#listing !== undefined && this.#listing.startedAt >= since;
    if (
      !isListed && git instanceof GitRepository && git.prefix === "" &&
      !await mayHoldRepositories(git, signal)
    ) {
      return this.#nested = [];
    }
    await this.list(signal, since).catch((error) => {
      // Whatever needs the files is refused by its own listing, and the rest can do with one repository.
      if (!(error instanceof RepoloreError && error.code === "too_large")) throw error;
    });
    return this.#nested;
  }

  async list(signal?: AbortSignal, since = Infinity): Promise<Listing> {
    // One that failed may only have been cancelled by its own caller.
    const shared = this.#listing && this.#listing.startedAt >= since && await this.#listing.result;
    if (shared) return shared;
    const startedAt = performance.now(), listing = this.#listNow(signal);
    this.#listing = { startedAt, result: listing.catch(() => undefined) };
    return await listing;
  }

  async #listNow(signal?: AbortSignal): Promise<Listing> {
    checkedFolder(this.localRoot);
    await this.#noticeGitFolder(signal);
    const files: FileEntry[] = [], problems: Problem[] = [], workTree = new WorkTree();
    const examiner = new FileExaminer(this.#root, problems);
    const exclusions = this.exclusions(problems);
    problems.push(...exclusions.problems);
    const finder = new PathFinder({
      root: this.#root,
      exclusions,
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
          if (finder.leavesOut(inner)) continue;
          const kind = await this.#kindOfFolder(inner, signal);
          if (kind) workTree[kind].push(paths[i]);
          if (kind === "repositories") folders.push(inner);
        } else if (entry) {
          const languageId = exclusions.languageOf(entry.path);
          files.push(entry.languageId === languageId ? entry : { ...entry, languageId });
        }
      }
    }
    this.#lastListed = files;
    this.#nested = workTree.repositories.sort(comparePaths).map((folder) => ({
      folder,
      git: this.#opened.get(`${folder}/`)!,
    }));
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
    const hosts = [this.#git, ...this.#opened.values()].filter((git) => git instanceof GitRepository);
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
    const real = realPathInside(this.localRoot, path);
    this.exclusions().refuse(relativeInside(this.localRoot, real)!);
    return readRegularFile(real, path);
  }

  async readListed(file: Pick<FileEntry, "path">, signal?: AbortSignal): Promise<Uint8Array> {
    await this.#pacer.pace(signal);
    return readRegularFile(this.#root + file.path, file.path);
  }

  configuredLanguages(paths: readonly string[]): Promise<(string | undefined)[]> {
    const exclusions = this.exclusions();
    return Promise.resolve(paths.map((path) => exclusions.languageOf(path)));
  }

  /** What the repository's own rules leave out, as of now. */
  exclusions(problems: Problem[] = []): Exclusions {
    return localExclusions(this.#root, this.#ignoreFiles, problems);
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
    const problems: Problem[] = [],
      changes = this.exclusions(problems).filter(await this.#allChanges(request));
    return { ...changes, problems: [...changes.problems, ...problems] };
  }

  async #allChanges(request: ChangeRequest): Promise<Changes> {
    await this.#noticeGitFolder(request.signal);
    const git = this.#git, { commit, signal } = request;
    if (commit !== undefined) {
      const member = await this.#memberWith(commit, signal);
      return changesBelow(member.folder, await readChanges(member.git, request));
    }
    const [own, { workTree }] = await Promise.all([
      git instanceof GitRepository
        ? readChanges(git, request)
        : { base: undefined, target: request.staged ? INDEX : WORK_TREE, files: [], problems: [] },
      this.list(signal),
    ]);
    this.#requireMembers();
    const nested = new Map<string, Changes>(), unread: Problem[] = [];
    for (const { folder, git: inner } of this.#nested) {
      if (!(inner instanceof GitRepository)) {
        unread.push({ path: folder, message: `Its changes are unknown. ${inner.unavailable}` });
        continue;
      }
      // What is committed in a submodule is uncommitted here until its new commit is recorded.
      const link = joinChanges(own, nested, workTree).files.find(({ path }) => path === folder);
      const recorded = /^-Subproject commit (\w+)/m.exec(link?.patch ?? "")?.[1];
      const since = recorded && (await sizesOf(inner, [recorded], signal)).size > 0 ? recorded : undefined;
      nested.set(folder, await readChanges(inner, { ...request, since }));
    }
    return joinChanges({ ...own, problems: [...own.problems, ...unread] }, nested, workTree);
  }

  #requireMembers(): MemberRepository[] {
    const git = this.#git, { members } = this;
    if (members.length > 0 || git instanceof GitRepository) return members;
    throw new RepoloreError("git_unavailable", `There is nothing to compare. ${git.unavailable}`);
  }

  /** The repository that a commit or a range means. In a tree that is one itself, only a hash can mean another. */
  async #memberWith(commit: string, signal?: AbortSignal): Promise<MemberRepository> {
    const own = this.memberOf("");
    if (own && (!namesHash(commit) || await hasCommits(own.git, commit, signal))) return own;
    await this.list(signal);
    const nested = this.#requireMembers().filter(({ folder }) => folder !== ""),
      found: MemberRepository[] = [];
    for (const member of nested) if (await hasCommits(member.git, commit, signal)) found.push(member);
    if (found.length === 1) return found[0];
    if (found.length === 0 && own) return own;
    const names = (members: readonly MemberRepository[]) =>
      listSome(members.map(({ folder }) => showPath(folder)), 12);
    const asked = JSON.stringify(clip(commit, 80));
    throw found.length === 0
      ? new RepoloreError(
        "not_found",
        `There is no ${asked} in any repository here: ${names(nested)}. Give a branch, a tag or a hash.`,
      )
      : new RepoloreError(
        "invalid_argument",
        `${asked} is in several repositories here: ${
          names(found)
        }. Pass one of these folders as path, or give a hash that only one has.`,
      );
  }

  /** Files as they are on one side of some changes, each from the repository that holds it. */
  async readSide(
    { base, target, nestedBases }: Changes,
    side: "before" | "after",
    paths: readonly string[],
    signal?: AbortSignal,
  ): Promise<FilesAtRevision> {
    const files = new Map<string, Uint8Array>(), problems: Problem[] = [];
    const members = this.members.filter(({ folder }) => folder === "" || nestedBases?.has(folder));
    for (const [member, own] of Map.groupBy(paths, (path) => holderOf(members, path))) {
      const revision = side === "after" ? target : member?.folder ? nestedBases!.get(member.folder) : base;
      if (!member || revision === undefined) continue;
      const read = await member.readFilesAt(revision, own, signal);
      for (const [path, bytes] of read.files) files.set(path, bytes);
      problems.push(...read.problems);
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
    const known = this.#opened.get(folder);
    if (known instanceof GitRepository) return known;
    let found = await findRepository(this.#root + folder, { env: this.options.env, signal });
    if (found instanceof GitRepository && found.prefix !== "") {
      found = { unavailable: "Its .git is no repository." };
    }
    // The same failure stays the same object, and so does what is derived from it.
    if (found instanceof GitRepository || found.unavailable !== known?.unavailable) {
      this.#opened.set(folder, found);
    }
    return found instanceof GitRepository ? found : undefined;
  }
}

/** Looks before it opens, because opening a pipe blocks. */
function readRegularFile(absolute: string, path: string): Uint8Array {
  try {
    const info = Deno.lstatSync(absolute);
    if (info.isDirectory) throw notAFile(path);
    if (!info.isFile) throw new WrongKind("file", "unreadable", `${path} is not a regular file.`);
    if (info.size > mostBytesOf(path)) {
      const mebibytes = (bytes: number) => `${Math.ceil(bytes / 2 ** 20)} MiB`;
      throw new RepoloreError(
        "too_large",
        `${path} has ${mebibytes(info.size)}, and files over ${mebibytes(mostBytesOf(path))} are not read.`,
      );
    }
    return readableBytes(path, Deno.readFileSync(absolute));
  } catch (error) {
    throw readFailure(path, error);
  }
}
