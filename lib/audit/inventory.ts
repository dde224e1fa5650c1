/** Finds the locked packages of a repository, and accounts for every file and entry that gives none. */
import { decodeText } from "../base/encoding.ts";
import { messageOf, RepoloreError } from "../base/errors.ts";
import { roleOfPath } from "../model/file_role.ts";
import { type IndexedFile, indexOfPath } from "../index/indexed_file.ts";
import { below, extensionOf, folderOf, foldersUpFrom, isWithin, joinPath } from "../base/paths.ts";
import type { Problem } from "../model/problem.ts";
import { isSecretFile } from "../secrets/files.ts";
import type { Gaps } from "./gaps.ts";
import type { Entry } from "./lock_files/entry.ts";
import { canonicalName, type LockFormat, lockFormatOf, type Package } from "./lock_files/mod.ts";
import { listsPackages, manifestOf } from "./manifests.ts";
import { privateHostOf, type Registries, registriesFor, settingsOf } from "./registries.ts";

export interface Tree {
  /** Sorted by path. */
  readonly files: readonly IndexedFile[];
  readonly problems: readonly Problem[];
}

export interface Locked extends Package {
  readonly lockFiles: Set<string>;
  /** The folders whose code it is locked for. */
  readonly scopes: Set<string>;
  /** The registries other than the public one that it may come from, each with a lock file that says so. */
  readonly privateHosts: Map<string, string>;
  /** Whether its name may be sent: an entry names the public registry, or none points to another. */
  isPublic: boolean;
}

/** The repository path that a file means by `written`. Undefined when it lies outside. */
function pathFrom(file: string, written: string): string | undefined {
  return /^([/\\~]|[a-z]:)/i.test(written)
    ? undefined
    : joinPath(folderOf(file), written.replaceAll("\\", "/"));
}

export class Inventory {
  readonly packages = new Map<string, Locked>();
  /** Undefined for a file that could not be read. */
  readonly #entries = new Map<string, Entry[] | undefined>();
  readonly #statedPublic = new Set<Locked>();
  readonly #locks: (LockFormat & { names: Set<string> })[] = [];

  constructor(
    private readonly read: (path: string) => Promise<Uint8Array>,
    private readonly gaps: Gaps,
    private readonly mirrors: readonly string[] = [],
    private readonly signal?: AbortSignal,
  ) {}

  get lockFiles(): string[] {
    return [...this.#entries].flatMap(([path, entries]) => entries ? path : []);
  }

  async take({ files, problems }: Tree): Promise<void> {
    for (const { path, role } of files) {
      const format = role === "vendored" ? undefined : lockFormatOf(path);
      if (format) await this.#addLockFile(path, format);
    }
    const rest = files.filter(({ path }) => !this.#entries.has(path));
    await this.#compareManifests(rest.filter(({ role }) => role !== "vendored"));
    for (const { path, role } of rest) {
      if (role === "vendored") {
        if (lockFormatOf(path) || listsPackages(path)) this.gaps.add(path, "vendored files are not read");
      } else if (listsPackages(path) && !manifestOf(path)) {
        this.gaps.add(path, "this kind of file is not read");
      }
    }
    // What the listing left out. A name without an extension may be a folder.
    for (const { path, message } of problems) {
      if (path === undefined || indexOfPath(files, path) >= 0 || this.#entries.has(path)) continue;
      if (!extensionOf(path) || lockFormatOf(path) || manifestOf(path) || listsPackages(path)) {
        this.gaps.add(path, message);
      }
    }
  }

  async #parse<T>(path: string, parse: (text: string) => T, includedBy?: string): Promise<T | undefined> {
    try {
      const text = decodeText(await this.read(path));
      if (text === undefined) throw new Error("it is not text");
      // Its lines would be shown as names of packages.
      if (isSecretFile(path, text)) throw new Error("it looks like a file of secrets");
      if (/^(<{7}|>{7})(\s|$)/m.test(text)) throw new Error("it has merge-conflict markers");
      return parse(text);
    } catch (error) {
      this.signal?.throwIfAborted();
      const subject = includedBy ? `${includedBy} needs it, but it` : "it";
      this.gaps.add(path, `${subject} cannot be read (${messageOf(error).split("\n")[0]})`);
    }
  }

  /** What the settings at and above a lock file say. They are often ignored by git, so they are read by name. */
  async #registriesOf(lockFile: string): Promise<Registries> {
    const registries: Registries = [];
    for (const { name, read } of settingsOf(lockFile)) {
      const nearer = new Set<string>();
      for (const path of foldersUpFrom(folderOf(lockFile)).map((folder) => below(folder, name))) {
        try {
          const text = decodeText(await this.read(path));
          if (text === undefined) throw new Error("it is not text");
          const found = read(text).filter(([scope, url]) => url && !nearer.has(scope));
          for (const [scope] of found) nearer.add(scope);
          registries.push(...found);
        } catch (error) {
          this.signal?.throwIfAborted();
          if (error instanceof RepoloreError && error.code === "not_found") continue;
          // A parser's message could quote a token.
          this.gaps.add(path, "it cannot be read, so the registries that it names are not known");
          registries.push(["", "an unknown registry"]);
        }
      }
    }
    return registries;
  }

  async #addLockFile(first: string, format: LockFormat): Promise<void> {
    const { ecosystem, scope } = format;
    const names = new Set<string>(), registries = await this.#registriesOf(first);
    const pinned: { pack: Locked; path: string; registry?: string }[] = [];
    // A map visits what is added while it is walked, and each key once, which ends cycles.
    const queue = new Map([[first, { read: format.read, includedBy: "" }]]);
    for (const [path, { read, includedBy }] of queue) {
      if (!this.#entries.has(path)) this.#entries.set(path, await this.#parse(path, read, includedBy));
      for (const entry of this.#entries.get(path) ?? []) {
        if ("index" in entry) {
          registries.push(["", entry.index]);
          continue;
        }
        if ("include" in entry) {
          const target = pathFrom(path, entry.include);
          if (target) queue.set(target, { read: entry.read, includedBy: path });
          else this.gaps.add(entry.include, "it is no file in the repository", path);
          continue;
        }
        const name = canonicalName(ecosystem, entry.name);
        names.add(name);
        if ("reason" in entry) this.gaps.add(entry.name, entry.reason, path);
        else if ("folder" in entry) {
          const folder = pathFrom(path, entry.folder);
          if (folder === undefined || roleOfPath(`${folder}/_`) === "vendored") {
            this.gaps.add(entry.name, "from a folder that is vendored or outside the repository", path);
          }
        } else {
          const { version } = entry, key = `${ecosystem} ${name} ${version}`;
          const pack = this.packages.get(key) ??
            {
              ecosystem,
              name,
              version,
              lockFiles: new Set(),
              scopes: new Set(),
              privateHosts: new Map(),
              isPublic: true,
            };
          this.packages.set(key, pack);
          pack.lockFiles.add(path);
          pack.scopes.add(scope);
          pinned.push({ pack, path, registry: entry.registry });
        }
      }
    }
    for (const { pack, path, registry } of pinned) {
      const urls = registry ? [registry] : registriesFor(pack.name, registries);
      const hosts = urls.flatMap((url) => privateHostOf(url, this.mirrors) ?? []);
      for (const host of hosts) pack.privateHosts.set(host, path);
      if (registry && hosts.length === 0) this.#statedPublic.add(pack);
      pack.isPublic = this.#statedPublic.has(pack) || pack.privateHosts.size === 0;
    }
    if (this.#entries.get(first)) this.#locks.push({ ...format, names });
  }

  /** A lock file may be out of date, or be for another project than a manifest below it. */
  async #compareManifests(files: readonly IndexedFile[]): Promise<void> {
    const own = new Set<string>(), missing: [name: string, path: string][] = [];
    for (const { path } of files) {
      const manifest = manifestOf(path);
      if (!manifest) continue;
      const { ecosystem, read } = manifest;
      const locks = this.#locks.filter((lock) => lock.ecosystem === ecosystem && isWithin(path, lock.scope));
      if (locks.length === 0) this.gaps.add(path, "no lock file that can be read gives the exact versions");
      const declared = locks.length > 0 && read ? await this.#parse(path, read) : undefined;
      if (declared?.name) own.add(canonicalName(ecosystem, declared.name));
      for (const name of declared?.wanted.map((each) => canonicalName(ecosystem, each.name)) ?? []) {
        if (!locks.some(({ names }) => names.has(name))) missing.push([name, path]);
      }
    }
    for (const [name, path] of missing) if (!own.has(name)) this.gaps.add(name, "no lock file has it", path);
  }
}
