import { addTo, lazy } from "../base/collections.ts";
import type { IndexedFile } from "../index/indexed_file.ts";
import { describeProblem, type Problem } from "../model/problem.ts";
import { type Edges, forEachEdge, joinRows, reverse } from "./edges.ts";
import { type FileLinks, linkFile } from "./links.ts";
import { Modules } from "./modules.ts";
import { nameUsersFinder } from "./name_users.ts";
import { type Linked, relink } from "./relink.ts";
import { SymbolTable } from "./symbol_table.ts";

export interface EarlierGraph extends Linked {
  readonly problems: readonly Problem[];
}

/** Who uses what. Files are named by their position in `files`. */
export class Graph {
  readonly symbols: SymbolTable;
  readonly modules: Modules;
  readonly links: readonly FileLinks[];
  /** From each file to those that it depends on. */
  readonly dependencies: Edges;
  readonly problems: readonly Problem[];
  /** The files whose code has the name. */
  readonly usersOf: (name: string) => readonly number[];
  readonly #dependents = lazy(() => reverse(this.dependencies));

  /** With `previous`, only the files that a change can affect are linked again; the result is the same. */
  constructor(readonly files: readonly IndexedFile[], previous?: EarlierGraph) {
    this.symbols = new SymbolTable(files);
    this.usersOf = nameUsersFinder(files);
    this.modules = new Modules(files, this.symbols);
    const relinked = previous && relink(this.modules, previous);
    this.links = relinked ?? files.map((_, i) => linkFile(this.modules, i));
    this.dependencies = joinRows(this.links);
    const problems = [...relinked ? previous.problems : [], ...this.modules.problems];
    this.problems = [...new Map(problems.map((problem) => [describeProblem(problem), problem])).values()];
  }

  get dependents(): Edges {
    return this.#dependents();
  }

  /** The files that import `file`, with the line of each import. */
  importersOf(file: number): { file: number; line: number }[] {
    const importers: { file: number; line: number }[] = [];
    forEachEdge(this.dependents, file, (user) => {
      const link = this.links[user].imports.find((each) => each.file === file);
      if (link) importers.push({ file: user, line: link.line });
    });
    return importers;
  }

  /** How much `users` use each definition of `file`, by `ParsedFile.keyOf`. */
  usageOf(
    file: number,
    users: Iterable<number>,
    weightOf: (user: number) => number = () => 1,
  ): Map<number, number> {
    const usage = new Map<number, number>();
    for (const user of users) {
      const weight = weightOf(user);
      if (weight === 0) continue;
      const { symbolFiles, symbolKeys, symbolWeights } = this.links[user];
      for (let row = symbolFiles.indexOf(file); row >= 0; row = symbolFiles.indexOf(file, row + 1)) {
        addTo(usage, symbolKeys[row], weight * symbolWeights[row]);
      }
    }
    return usage;
  }
}
