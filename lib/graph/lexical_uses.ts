import { hashName } from "../base/words.ts";
import { isCallableKind, isTypeKind } from "../model/tags.ts";
import type { DefinitionId } from "./definition_id.ts";
import type { Graph } from "./graph.ts";
import type { Callees, Mention } from "./references.ts";
import { type Binding, Scope } from "./scope.ts";

/** Uses by the lexical scan alone, for the languages and the definitions that the resolver cannot see. */
export class LexicalUses {
  readonly #scopes = new Map<number, Scope>();

  constructor(private readonly graph: Graph) {}

  mentions(file: number, spelling: string, target: DefinitionId): Mention[] {
    const { files, symbols, links } = this.graph, { parsed } = files[target.file];
    const key = parsed.keyOf(target.definition),
      isRenamed = spelling !== parsed.definitions[target.definition].name;
    const isTarget = (symbol: number) =>
      symbols.file[symbol] === target.file && parsed.keyOf(symbols.definition[symbol]) === key;
    return this.#bind(file, spelling).flatMap(({ line, form: { isCall }, binding }): Mention[] => {
      const sources = links[file].imports.filter((each) => each.line === line), isImport = sources.length > 0;
      const mention = { line, spelling, isCall, isImport };
      if (binding && this.#isSure(binding)) {
        return binding.symbols.some(isTarget)
          ? [{ ...mention, verdict: "bound", evidence: binding.evidence }]
          : [];
      }
      // A name that is imported under another binds to nothing on its own line, but the import says where it is from.
      const definers = sources.filter((each) => files[each.file].parsed.definesHash(hashName(spelling)));
      if (definers.length > 0 && parsed.ownerHashOf(target.definition) === 0) {
        return definers.some((each) => each.file === target.file)
          ? [{ ...mention, verdict: "bound", evidence: "import" }]
          : [];
      }
      const evidence = binding?.symbols.some(isTarget) ? binding.evidence : "unresolved";
      return isRenamed && evidence === "unresolved" ? [] : [{ ...mention, verdict: "possible", evidence }];
    });
  }

  unbound(file: number, name: string): { line: number; isMember: boolean }[] {
    return this.#bind(file, name).filter(({ binding }) => !binding).map(({ line, form }) => ({
      line,
      isMember: form.isMember,
    }));
  }

  calleesOf({ file, definition }: DefinitionId): Callees {
    const { files, symbols } = this.graph,
      { parsed } = files[file],
      { line: first, endLine } = parsed.definitions[definition];
    const known: Callees["known"][number][] = [], unknown: Callees["unknown"][number][] = [];
    for (const nameHash of parsed.uses.keys()) {
      const [namesake] = symbols.named(nameHash);
      if (namesake === undefined) continue;
      for (const { line, form } of parsed.uses.of(nameHash)) {
        if (!form.isCall || line < first || line > endLine) continue;
        const binding = this.#scopeOf(file).bind(nameHash, form);
        const symbol = binding && this.#isSure(binding)
          ? binding.symbols.find((each) => !symbols.isDeclaration(each)) ?? binding.symbols[0]
          : undefined;
        const id = {
          file: symbols.file[symbol ?? namesake],
          definition: symbols.definition[symbol ?? namesake],
        };
        const { name, kind } = files[id.file].parsed.definitions[id.definition];
        if (symbol !== undefined && (isCallableKind(kind) || isTypeKind(kind) || kind === "macro")) {
          known.push({ id, line, isDispatched: false });
        } else unknown.push({ name, line });
      }
    }
    return { known: known.sort((a, b) => a.line - b.line), unknown: unknown.sort((a, b) => a.line - b.line) };
  }

  /** Strong evidence, for definitions that differ only as overloads or as a prototype and its body. */
  #isSure({ evidence, symbols: bound }: Binding): boolean {
    const { files, symbols } = this.graph;
    const keys = new Set(
      bound.map((symbol) => files[symbols.file[symbol]].parsed.keyOf(symbols.definition[symbol])),
    );
    return evidence !== "member of a used type" && evidence !== "name only" && keys.size === 1;
  }

  #bind(file: number, name: string) {
    const nameHash = hashName(name), scope = this.#scopeOf(file);
    return this.graph.files[file].parsed.uses.of(nameHash).map((use) => ({
      ...use,
      binding: scope.bind(nameHash, use.form),
    }));
  }

  #scopeOf(file: number): Scope {
    if (!this.#scopes.has(file)) this.#scopes.set(file, new Scope(this.graph.modules, file));
    return this.#scopes.get(file)!;
  }
}
