import { append, lazy } from "../../base/collections.ts";
import { Pacer } from "../../base/pacer.ts";
import { hashName } from "../../base/words.ts";
import { languageById } from "../../languages/mod.ts";
import type { NameRules } from "../../languages/name_rules.ts";
import type { FileSyntax, Scope } from "../../model/syntax.ts";
import type { Graph } from "../graph.ts";
import { layoutOf } from "../layout.ts";
import { Calls } from "./calls.ts";
import { PartialRules } from "./partial_rules.ts";
import { Collections } from "./collections.ts";
import { Extensions } from "./extensions.ts";
import { Hierarchy } from "./hierarchy.ts";
import { Imports } from "./imports.ts";
import { Inference } from "./inference.ts";
import { Lookup } from "./lookup.ts";
import { Namespaces } from "./namespaces.ts";
import type { Resolver } from "./resolver.ts";

/** Undefined for a file that cannot be read or parsed. */
export type SyntaxReader = (
  files: readonly number[],
  signal?: AbortSignal,
) => Promise<(FileSyntax | undefined)[]>;

const NOT_LOADED = new Error("The resolver needs a file that is not loaded.");

function isDone(work: () => void): boolean {
  try {
    work();
    return true;
  } catch (error) {
    if (error !== NOT_LOADED) throw error;
    return false;
  }
}

/**
 * Works out what names mean in one state of a repository. It asks for a file's syntax only when a question leads there, and
 * keeps its conclusions no longer than that state, so no edit can leave one stale.
 */
export class LazyResolver implements Resolver {
  readonly lookup: Lookup = new Lookup(this);
  readonly imports: Imports = new Imports(this);
  readonly namespaces: Namespaces = new Namespaces(this);
  readonly extensions: Extensions = new Extensions(this);
  readonly hierarchy: Hierarchy = new Hierarchy(this);
  readonly inference: Inference = new Inference(this);
  readonly calls: Calls = new Calls(this);
  readonly collections: Collections = new Collections(this);
  readonly partialRules: PartialRules = new PartialRules(this);
  readonly #loaded = new Map<number, FileSyntax | undefined>();
  readonly #wanted = new Set<number>();
  readonly #pacer = new Pacer();

  constructor(readonly graph: Graph, private readonly read: SyntaxReader) {}

  async map<T, R>(items: readonly T[], work: (item: T) => R, signal?: AbortSignal): Promise<R[]> {
    const results = new Array<R>(items.length);
    for (let waiting = [...items.keys()]; waiting.length > 0;) {
      const later: number[] = [];
      for (const i of waiting) {
        if (!isDone(() => results[i] = work(items[i]))) later.push(i);
        if (this.#pacer.isDue) await this.#pacer.pace(signal);
      }
      waiting = later;
      const wanted = [...this.#wanted], syntaxes = wanted.length > 0 ? await this.read(wanted, signal) : [];
      wanted.forEach((file, i) => {
        if (!this.#loaded.has(file)) this.#loaded.set(file, syntaxes[i]);
        this.#wanted.delete(file);
      });
    }
    return results;
  }

  syntaxOf(file: number): FileSyntax | undefined {
    return this.syntaxOfAll([file]).at(0);
  }

  syntaxOfAll(files: Iterable<number>): FileSyntax[] {
    const known = [...files].filter((file) => this.rulesOfFile(file));
    const absent = known.filter((file) => !this.#loaded.has(file));
    for (const file of absent) this.#wanted.add(file);
    if (absent.length > 0) throw NOT_LOADED;
    return known.flatMap((file) => this.#loaded.get(file) ?? []);
  }

  isDefined(name: string): boolean {
    return this.graph.symbols.has(hashName(name));
  }

  fileOf({ file }: Scope): number {
    return this.#positions().get(file.path)!;
  }

  rulesOf(scope: Scope): NameRules {
    return this.rulesOfFile(this.fileOf(scope))!;
  }

  rulesOfFile(file: number): NameRules | undefined {
    return languageById(this.graph.files[file].languageId ?? "")?.names;
  }

  readonly #positions = lazy(() => layoutOf(this.graph.files).positions());

  readonly extenders = lazy(() => {
    const extenders = new Map<number, number[]>();
    this.graph.files.forEach(({ parsed }, file) => {
      const names = new Set<number>();
      for (let i = 0; i < parsed.definitionCount; i++) {
        if (parsed.kindOf(i) === "extension") names.add(parsed.nameHashOf(i));
        else if (parsed.parentOf(i) < 0 && parsed.ownerHashOf(i) !== 0) names.add(parsed.ownerHashOf(i));
      }
      for (const name of names) append(extenders, name, file);
    });
    return extenders;
  });
}
