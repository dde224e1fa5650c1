import { append, memoize } from "../base/collections.ts";
import { fileNameOf, folderOf, withoutExtension } from "../base/paths.ts";
import { hashName } from "../base/words.ts";
import type { IndexedFile } from "../index/indexed_file.ts";
import { qualifierTag, type UseForm } from "../index/packed/uses.ts";
import type { ParsedFile } from "../index/parsed_file.ts";
import { isTemplateLanguage } from "../model/tags.ts";
import { EVERY_NAME, importsEverything, type Modules, type ResolvedImport } from "./modules.ts";
import type { SymbolTable } from "./symbol_table.ts";

/** Why a use is taken to mean a definition, strongest first. */
export const EVIDENCE = [
  "same file",
  "import",
  "same package",
  "member of a used type",
  "name only",
] as const;
export type LinkEvidence = (typeof EVIDENCE)[number];

export interface Binding {
  readonly symbols: readonly number[];
  readonly evidence: LinkEvidence;
}

/** Past this many definers of a name, it is looked up in the files in scope rather than the other way round. */
const MOST_DEFINERS_SCANNED = 48;
export const MOST_PACKAGE_FILES_SCANNED = 256;
/** A use that could mean definitions in more files than this says nothing about any of them. */
const MOST_FILES_BOUND = 4;

/** The qualifiers under which code may name a file without importing it: its stem and its folder. */
const pathTags = memoize(({ path }: IndexedFile) =>
  [withoutExtension(fileNameOf(path)), fileNameOf(folderOf(path))].map((name) => qualifierTag(hashName(name)))
);

/** The qualifier tag of the type or namespace around a definition, or -1. */
function containerTagOf(parsed: ParsedFile, definition: number): number {
  const parent = parsed.parentOf(definition);
  const container = parsed.ownerHashOf(definition) || (parent < 0 ? 0 : parsed.nameHashOf(parent));
  return container ? qualifierTag(container) : -1;
}

/** What one file can see, and so what each name in it most likely means. It is quick, and infers no types. */
export class FileView {
  readonly imports: readonly ResolvedImport[];
  readonly #symbols: SymbolTable;
  /** Names imported one by one. An empty list marks a name that comes from outside the repository. */
  readonly #named = new Map<number, number[]>();
  /** Imports by the qualifier that code would use for them. */
  readonly #qualified = new Map<number, ResolvedImport[]>();
  /** Files whose top-level names are all in view. */
  readonly #opened = new Set<number>();
  readonly #packages: ReadonlySet<number>[] = [];
  readonly #siblings: ReadonlySet<number>;
  /** Files whose types this file has to do with, and so whose members it may call. */
  readonly #used = new Set<number>();
  /** A template names members with no receiver, and calls with no brackets. */
  readonly #isTemplate: boolean;

  constructor(private readonly modules: Modules, private readonly file: number) {
    this.#symbols = modules.symbols;
    this.imports = modules.importsOf(file);
    this.#siblings = modules.siblingsOf(file);
    this.#isTemplate = isTemplateLanguage(modules.files[file].languageId);
    for (const resolved of this.imports) this.#addImport(resolved);
    if (this.#siblings.size > 0 || this.#packages.length > 0) this.#noteUsedTypes();
  }

  mayBind(nameHash: number): boolean {
    return this.#symbols.has(nameHash) || this.#named.has(nameHash);
  }

  bind(nameHash: number, use: UseForm): Binding | undefined {
    const binding = use.isMember ? this.#bindMember(nameHash, use) : this.#bindBare(nameHash, use);
    return binding && this.#withBodies(binding);
  }

  #addImport(resolved: ResolvedImport): void {
    const { imported, files, wholePackage } = resolved;
    const qualifiers = imported.names.map(({ name, alias }) => alias ?? name);
    if (importsEverything(imported)) {
      qualifiers.push(/([\w$]+)(\/v\d+)?\W*$/.exec(imported.specifier)?.[1] ?? "");
      if (wholePackage) this.#packages.push(files);
      else for (const target of files) this.#open(target);
    } else if (!wholePackage) { for (const target of files) this.#used.add(target); }
    for (const name of qualifiers) append(this.#qualified, qualifierTag(hashName(name)), resolved);
    for (const { name, alias = name } of imported.names) {
      if (name === "*") continue;
      this.#addName(hashName(alias), this.#lookUpIn(files, hashName(name === "default" ? alias : name)));
    }
  }

  #open(target: number): void {
    for (const exposed of this.modules.exposedBy(target)) {
      if (this.#opened.has(exposed)) continue;
      this.#opened.add(exposed);
      this.#used.add(exposed);
      for (const nameHash of this.modules.reexportsOf(exposed).keys()) {
        if (nameHash === EVERY_NAME || !this.modules.files[this.file].parsed.uses.has(nameHash)) continue;
        const symbols = this.modules.lookUp(exposed, nameHash);
        if (symbols.length > 0) this.#addName(nameHash, symbols);
      }
    }
  }

  #addName(nameHash: number, symbols: number[]): void {
    if (!this.#named.get(nameHash)?.length) this.#named.set(nameHash, symbols);
    for (const symbol of symbols) this.#used.add(this.#symbols.file[symbol]);
  }

  #lookUpIn(files: ReadonlySet<number>, nameHash: number): number[] {
    const { start, end } = this.#symbols.range(nameHash);
    const found: number[] = [];
    if (files.size > 1 && end - start < files.size) {
      for (let symbol = start; symbol < end; symbol++) {
        if (files.has(this.#symbols.file[symbol]) && this.#symbols.isTopLevel(symbol)) {
          found.push(symbol);
        }
      }
    } else if (files.size <= MOST_PACKAGE_FILES_SCANNED) {
      for (const file of files) found.push(...this.modules.lookUp(file, nameHash));
    }
    return files.size > 1 ? found.filter((symbol) => this.#symbols.isTopLevel(symbol)) : found;
  }

  #noteUsedTypes(): void {
    const { uses } = this.modules.files[this.file].parsed;
    for (const nameHash of uses.keys()) {
      if (!this.#symbols.mayNameTopLevelType(nameHash) || this.#named.has(nameHash)) continue;
      for (const symbol of this.#inView(nameHash)) {
        if (this.#symbols.isType(symbol) && this.#symbols.isTopLevel(symbol)) {
          this.#used.add(this.#symbols.file[symbol]);
        }
      }
    }
  }

  #lastName = -1;
  #lastInView: number[] = [];

  /** The symbols of a name in this file and in every file that it can see. */
  #inView(nameHash: number): number[] {
    if (nameHash === this.#lastName) return this.#lastInView;
    const symbols = this.#symbols;
    const { start, end } = symbols.range(nameHash);
    let found: number[] = [];
    if (end - start <= MOST_DEFINERS_SCANNED) {
      for (let symbol = start; symbol < end; symbol++) {
        if (this.#sees(symbols.file[symbol])) found.push(symbol);
      }
    } else {
      symbols.namedIn(nameHash, this.file, found);
      for (const files of [this.#used, this.#siblings, ...this.#packages]) {
        if (files !== this.#used && files.size > MOST_PACKAGE_FILES_SCANNED) continue;
        for (const file of files) symbols.namedIn(nameHash, file, found);
      }
      if (found.length > 1) found = [...new Set(found)].sort((a, b) => a - b);
    }
    this.#lastName = nameHash;
    return this.#lastInView = found.filter((symbol) => this.#symbols.isUsableIn(symbol, this.file));
  }

  #sees(file: number): boolean {
    return file === this.file || this.#used.has(file) || this.#siblings.has(file) || this.#isInPackages(file);
  }

  #isInPackages(file: number): boolean {
    for (const files of this.#packages) if (files.has(file)) return true;
    return false;
  }

  #bindBare(nameHash: number, use: UseForm): Binding | undefined {
    const imported = this.#named.get(nameHash);
    if (imported) return imported.length > 0 ? { symbols: imported, evidence: "import" } : undefined;
    const inView = this.#inView(nameHash);
    if (inView.length === 0) return this.#bindByName(nameHash, use);
    const isTopLevel = (symbol: number) => this.#symbols.isTopLevel(symbol);
    return this.#pick(inView, "same file", (symbol, file) => file === this.file && isTopLevel(symbol)) ??
      this.#pick(
        inView,
        "same file",
        (symbol, file) => file === this.file && (use.isCall ? true : this.#symbols.isType(symbol)),
      ) ??
      this.#pick(
        inView,
        "same package",
        (symbol, file) => this.#siblings.has(file) && (this.#isTemplate || isTopLevel(symbol)),
      ) ??
      this.#pick(
        inView,
        "import",
        (symbol, file) => isTopLevel(symbol) && (this.#opened.has(file) || this.#isInPackages(file)),
      ) ??
      this.#pick(inView, "same file", (_, file) => file === this.file) ??
      // An inherited method or nested type needs no qualifier in Java, C# and C++.
      this.#pick(
        inView,
        "member of a used type",
        (symbol, file) =>
          this.#used.has(file) && !isTopLevel(symbol) &&
          (use.isCall ? this.#symbols.isCompound(symbol) : this.#symbols.isType(symbol)),
      ) ??
      this.#bindByName(nameHash, use);
  }

  #bindMember(nameHash: number, use: UseForm): Binding | undefined {
    const { qualifier } = use;
    const inView = this.#inView(nameHash);
    const isMember = (symbol: number) => !this.#symbols.isTopLevel(symbol);
    if (use.isOnSelf) {
      const own = this.#pick(inView, "same file", (symbol, file) => file === this.file && isMember(symbol));
      if (own) return own;
    }
    const byType = this.#pick(inView, "import", (symbol) => this.#containerTag(symbol) === qualifier);
    if (byType) return byType;
    const imports = this.#qualified.get(qualifier) ?? [];
    for (const { files } of imports) {
      const symbols = this.#lookUpIn(files, nameHash).filter((symbol) => !isMember(symbol));
      if (symbols.length > 0) return { symbols, evidence: "import" };
    }
    // Qualifier tags can collide, so an outside qualifier rules out only names that could be chance.
    const isForeign = imports.length > 0 && imports.every(({ files }) => files.size === 0);
    const fits = (symbol: number) => isMember(symbol) && (!isForeign || this.#symbols.isCompound(symbol));
    return this.#pick(
      inView,
      "member of a used type",
      (symbol, file) => (file === this.file || this.#used.has(file)) && fits(symbol),
    ) ??
      this.#pick(
        inView,
        "member of a used type",
        (symbol) => fits(symbol) && this.#symbols.isCompound(symbol),
      ) ??
      (isForeign ? undefined : this.#bindByName(nameHash, use));
  }

  /** The last resort: the name is defined in one file only, and is unlikely to match by chance. */
  #bindByName(nameHash: number, use: UseForm): Binding | undefined {
    const { start, end } = this.#symbols.range(nameHash);
    if (end === start || end - start > MOST_DEFINERS_SCANNED) return undefined;
    const { qualifier } = use;
    const symbols: number[] = [];
    for (let symbol = start; symbol < end; symbol++) {
      if (!this.#symbols.isPublic(symbol) || !this.#symbols.isUsableIn(symbol, this.file)) continue;
      const isPlausible = this.#symbols.isTopLevel(symbol)
        ? use.isMember
          ? pathTags(this.modules.files[this.#symbols.file[symbol]]).includes(qualifier)
          : this.#symbols.isType(symbol) ||
            ((use.isCall || this.#isTemplate) && this.#symbols.isCompound(symbol))
        : use.isMember && (this.#symbols.isCompound(symbol) || this.#containerTag(symbol) === qualifier);
      if (isPlausible) symbols.push(symbol);
    }
    if (symbols.length === 0) return undefined;
    const bodies = symbols.filter((symbol) => !this.#symbols.isDeclaration(symbol));
    const chosen = bodies.length > 0 ? bodies : symbols;
    return this.#countFiles(chosen) === 1 ? { symbols: chosen, evidence: "name only" } : undefined;
  }

  /** A use that reaches a C prototype also means the function behind it. */
  #withBodies(binding: Binding): Binding {
    if (!binding.symbols.every((symbol) => this.#symbols.isDeclaration(symbol))) return binding;
    const symbols = this.#symbols;
    const declared = binding.symbols[0];
    const header = this.#parsedOf(declared);
    const { start, end } = symbols.range(header.nameHashOf(symbols.definition[declared]));
    const bodies: number[] = [];
    for (let symbol = start; symbol < end && end - start <= MOST_DEFINERS_SCANNED; symbol++) {
      const isSame = this.#parsedOf(symbol).keyOf(symbols.definition[symbol]) ===
        header.keyOf(symbols.definition[declared]);
      if (isSame && !this.#symbols.isDeclaration(symbol) && this.#symbols.isUsableIn(symbol, this.file)) {
        bodies.push(symbol);
      }
    }
    const stemOf = (symbol: number) => pathTags(this.modules.files[symbols.file[symbol]])[0];
    const twins = bodies.filter((symbol) => stemOf(symbol) === stemOf(declared));
    const chosen = twins.length > 0 ? twins : bodies;
    if (this.#countFiles(chosen) > MOST_FILES_BOUND) return binding;
    return { ...binding, symbols: [...binding.symbols, ...chosen] };
  }

  #pick(
    candidates: readonly number[],
    evidence: LinkEvidence,
    fits: (symbol: number, file: number) => boolean,
  ): Binding | undefined {
    let symbols: number[] | undefined;
    for (const symbol of candidates) {
      if (fits(symbol, this.#symbols.file[symbol])) (symbols ??= []).push(symbol);
    }
    return symbols && this.#countFiles(symbols) <= MOST_FILES_BOUND ? { symbols, evidence } : undefined;
  }

  #countFiles(symbols: readonly number[]): number {
    const { file } = this.#symbols;
    let count = 0;
    for (let i = 0; i < symbols.length; i++) {
      if (i === 0 || file[symbols[i]] !== file[symbols[i - 1]]) count++;
    }
    return count;
  }

  #containerTag(symbol: number): number {
    return containerTagOf(this.#parsedOf(symbol), this.#symbols.definition[symbol]);
  }

  #parsedOf(symbol: number): ParsedFile {
    return this.modules.files[this.#symbols.file[symbol]].parsed;
  }
}
