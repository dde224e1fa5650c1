import { memoize } from "../base/collections.ts";
import type { Graph } from "../graph/graph.ts";
import type { SyntaxReader } from "../graph/names/resolver.ts";
import { References } from "../graph/references.ts";
import type { IndexedFile } from "../index/indexed_file.ts";
import { abridge } from "../index/names/abridge.ts";
import { readSyntax } from "../index/names/read_syntax.ts";
import { languageById } from "../languages/mod.ts";
import { LIMITS } from "../model/limits.ts";
import type { FileSyntax } from "../model/syntax.ts";
import { textsOf } from "./file_texts.ts";
import type { Workspace } from "./workspace.ts";

/** Parses files for the resolver when it asks. A file's syntax outlasts edits to other files. */
export class SyntaxCache<Reader> {
  #syntaxes = new WeakMap<IndexedFile, Promise<FileSyntax | undefined>>();
  #readers = new WeakMap<Graph, Reader>();
  #bytes = 0;

  constructor(
    private readonly workspace: Workspace,
    private readonly build: (graph: Graph, read: SyntaxReader) => Reader,
    private readonly options = { withLiterals: false },
  ) {}

  readerOf(graph: Graph): Reader {
    if (this.#bytes > LIMITS.keptSyntaxBytes) {
      [this.#syntaxes, this.#readers, this.#bytes] = [new WeakMap(), new WeakMap(), 0];
    }
    if (!this.#readers.has(graph)) {
      this.#readers.set(graph, this.build(graph, (file, names) => this.#read(graph.files[file], names)));
    }
    return this.#readers.get(graph)!;
  }

  #read(file: IndexedFile, names?: readonly string[]): Promise<FileSyntax | undefined> {
    if (!this.#syntaxes.has(file)) {
      if (names) return this.#parse(file, names);
      const reading = this.#parse(file);
      this.#syntaxes.set(file, reading);
      reading.catch(() => this.#syntaxes.delete(file));
    }
    return this.#syntaxes.get(file)!;
  }

  /** A file that the index could not parse has a warning already, and is left to the lexical scan. */
  async #parse(file: IndexedFile, names?: readonly string[]): Promise<FileSyntax | undefined> {
    if (file.parsed.problem || file.parsed.content === "unread") return undefined;
    const { text } = await textsOf(this.workspace).read(file);
    if (text === undefined) return undefined;
    const language = languageById(file.languageId!)!;
    if (names && language.names!.isStatic) {
      return await readSyntax(language, file.path, abridge(text, file.parsed, names));
    }
    this.#bytes += text.length;
    return await readSyntax(language, file.path, text, this.options);
  }
}

const cacheOf = memoize((workspace: Workspace) =>
  new SyntaxCache(workspace, (graph, read) => new References(graph, read))
);

export function referencesOf(workspace: Workspace, graph: Graph): References {
  return cacheOf(workspace).readerOf(graph);
}
