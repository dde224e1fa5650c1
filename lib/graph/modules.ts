import { append, lazy, memoize } from "../base/collections.ts";
import type { IndexedFile } from "../index/indexed_file.ts";
import { layoutOf } from "./layout.ts";
import type { Problem } from "../model/problem.ts";
import type { ImportResolver } from "../model/resolution.ts";
import type { Import } from "../model/tags.ts";
import { hashName } from "../base/words.ts";
import { languageById } from "../languages/mod.ts";
import { mayNameFiles, type NamedFile, namedFilesFinder } from "./named_files.ts";
import { createProjectView } from "./project_view.ts";
import type { SymbolTable } from "./symbol_table.ts";

export interface ResolvedImport {
  readonly imported: Import;
  /** Shared between all imports of one package. */
  readonly files: ReadonlySet<number>;
  readonly wholePackage: boolean;
}

const NO_FILES: ReadonlySet<number> = new Set();
const MOST_EXPOSED_FILES = 400;
const LONGEST_REEXPORT_CHAIN = 8;

export function importsEverything({ names }: Import): boolean {
  return names.length === 0 || names.some(({ name }) => name === "*");
}

/** The files of a repository as modules: what each imports, and what it re-exports. All of it lazily. */
export class Modules {
  readonly problems: Problem[] = [];
  readonly #view = lazy(() =>
    createProjectView(
      this.files.map((file, i) => new FileAsModule(file, i, this.symbols)),
      (path, message) => this.problems.push({ path, message }),
      layoutOf(this.files),
    )
  );
  readonly #indexByPath = lazy(() => layoutOf(this.files).positions());
  readonly #pathHashes: number[] = [];
  readonly #resolvers = new Map<string, ImportResolver | undefined>();
  readonly #exposed = new Map<number, readonly number[]>();
  readonly #reexports = new Map<number, Map<number, [file: number, nameHash: number][]>>();
  readonly #packageSet = memoize((paths: readonly string[]) => this.#toSet(paths));

  readonly #namedFiles = lazy(() => namedFilesFinder(this.#view()));

  constructor(readonly files: readonly IndexedFile[], readonly symbols: SymbolTable) {}

  pathHashOf(file: number): number {
    return this.#pathHashes[file] ??= hashName(this.files[file].path);
  }

  importsOf(file: number): ResolvedImport[] {
    return this.files[file].parsed.imports.map((imported) => this.resolve(file, imported));
  }

  /** What it names by a string or by convention. */
  namedBy(file: number): (NamedFile & { readonly file: number })[] {
    return (mayNameFiles(this.files[file]) ? this.#namedFiles()(this.files[file]) : [])
      .map((named) => ({ ...named, file: this.#indexByPath().get(named.path)! }));
  }

  siblingsOf(file: number): ReadonlySet<number> {
    const siblings = this.#resolverOf(file)?.siblings?.(this.files[file].path);
    return siblings ? this.#packageSet(siblings) : NO_FILES;
  }

  /** The file, and those whose every name it re-exports: by `export *`, or as a header that includes them. */
  exposedBy(file: number): readonly number[] {
    let exposed = this.#exposed.get(file);
    if (!exposed) {
      const reached = new Set([file]);
      for (const current of reached) {
        if (reached.size > MOST_EXPOSED_FILES) break;
        for (const target of this.reexportsOf(current).get(EVERY_NAME) ?? []) reached.add(target[0]);
      }
      this.#exposed.set(file, exposed = [...reached]);
    }
    return exposed;
  }

  /** For each name that a file re-exports, where it comes from and what it is called there. */
  reexportsOf(file: number): ReadonlyMap<number, readonly [file: number, nameHash: number][]> {
    let reexports = this.#reexports.get(file);
    if (reexports) return reexports;
    this.#reexports.set(file, reexports = new Map());
    for (const imported of this.files[file].parsed.imports) {
      if (!imported.reexport) continue;
      for (const target of this.resolve(file, imported).files) {
        if (importsEverything(imported)) append(reexports, EVERY_NAME, [target, EVERY_NAME]);
        for (const { name, alias = name } of imported.names) {
          if (name === "*") continue;
          append(reexports, hashName(alias), [target, hashName(name === "default" ? alias : name)]);
        }
      }
    }
    return reexports;
  }

  /** The symbols that importing a name from a file gives, through any re-exports. */
  lookUp(file: number, nameHash: number, depth = 0): number[] {
    const own = this.symbols.namedIn(nameHash, file);
    if (own.some((symbol) => this.symbols.isTopLevel(symbol))) {
      return own.filter((symbol) => this.symbols.isTopLevel(symbol));
    }
    if (depth > LONGEST_REEXPORT_CHAIN) return own;
    for (const exposed of this.exposedBy(file)) {
      const found = this.symbols.namedIn(nameHash, exposed).filter((symbol) =>
        this.symbols.isTopLevel(symbol)
      );
      if (found.length > 0) return found;
      for (const [origin, originalName] of this.reexportsOf(exposed).get(nameHash) ?? []) {
        const reexported = origin === file ? [] : this.lookUp(origin, originalName, depth + 1);
        if (reexported.length > 0) return reexported;
      }
    }
    // Java imports nested classes and static members by name.
    return own;
  }

  isLibrary(file: number, specifier: string): boolean {
    return this.#resolverOf(file)?.isLibrary?.(this.files[file].path, specifier) ?? true;
  }

  resolve(file: number, imported: Import): ResolvedImport {
    const resolution = this.#resolverOf(file)?.resolve(this.files[file].path, imported);
    if (!resolution?.files.length) return { imported, files: NO_FILES, wholePackage: false };
    const wholePackage = resolution.wholePackage ?? false;
    return {
      imported,
      files: wholePackage ? this.#packageSet(resolution.files) : this.#toSet(resolution.files),
      wholePackage,
    };
  }

  #toSet(paths: readonly string[]): ReadonlySet<number> {
    const indexes = new Set<number>();
    for (const path of paths) {
      const index = this.#indexByPath().get(path);
      if (index !== undefined) indexes.add(index);
    }
    return indexes;
  }

  #resolverOf(file: number): ImportResolver | undefined {
    const id = this.files[file].languageId;
    if (id === undefined) return undefined;
    if (!this.#resolvers.has(id)) this.#resolvers.set(id, languageById(id)?.createResolver(this.#view()));
    return this.#resolvers.get(id);
  }
}

export const EVERY_NAME = -1;

class FileAsModule {
  readonly path: string;

  constructor(
    private readonly file: IndexedFile,
    private readonly index: number,
    private readonly symbols: SymbolTable,
  ) {
    this.path = file.path;
  }

  get languageId(): string | undefined {
    return this.file.languageId;
  }

  get namespaces(): readonly string[] {
    return this.file.parsed.namespaces;
  }

  get imports(): readonly Import[] {
    return this.file.parsed.imports;
  }

  get manifest(): string | undefined {
    return this.file.parsed.manifest;
  }

  defines(name: string): boolean {
    return this.symbols.namedIn(hashName(name), this.index).length > 0;
  }
}
