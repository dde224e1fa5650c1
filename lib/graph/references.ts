import { hashName } from "../base/words.ts";
import type { Graph } from "./graph.ts";
import { type Evidence, Scope } from "./scope.ts";

/** A definition, by its file and its index among that file's definitions. */
export interface DefinitionId {
  readonly file: number;
  readonly definition: number;
}

export interface Reference {
  readonly file: number;
  readonly line: number;
  /** The definition around the use, or -1. */
  readonly within: number;
  readonly isCall: boolean;
  /** "unresolved": the name is the same, and nothing says what it means there. */
  readonly evidence: Evidence | "unresolved";
}

export function isResolved({ evidence }: Reference): boolean {
  return evidence !== "name only" && evidence !== "unresolved";
}

/**
 * The uses of a definition and of its overloads, by file and line. Uses that resolve to another definition of
 * the name are left out. Pass one `scopes` map to a series of calls to share the work.
 */
export function findReferences(
  graph: Graph,
  target: DefinitionId,
  scopes = new Map<number, Scope>(),
): Reference[] {
  const { parsed, family } = graph.files[target.file];
  const { name } = parsed.definitions[target.definition];
  const key = parsed.keyOf(target.definition);
  const isTarget = (symbol: number) =>
    graph.symbols.file[symbol] === target.file && parsed.keyOf(graph.symbols.definition[symbol]) === key;
  if (name.startsWith("#")) return privateUses(graph, target.file, name);
  const ownName = hashName(name);
  const references: Reference[] = [];

  graph.files.forEach((user, file) => {
    if (user.family !== family || !user.parsed.uses.has(ownName)) return;
    const scope = scopes.get(file) ?? new Scope(graph.modules, file);
    scopes.set(file, scope);
    const aliases = user.parsed.imports.flatMap(({ names }) =>
      names.flatMap((each) => each.name === name && each.alias || [])
    );
    const byLine = new Map<number, Reference>();
    for (const nameHash of new Set([ownName, ...aliases.map(hashName)])) {
      for (const { line, form } of user.parsed.uses.of(nameHash)) {
        const binding = scope.bind(nameHash, form);
        if (binding ? !binding.symbols.some(isTarget) : nameHash !== ownName || byLine.has(line)) continue;
        const evidence = binding?.evidence ?? "unresolved";
        byLine.set(line, {
          file,
          line,
          within: user.parsed.definitionAt(line),
          isCall: form.isCall,
          evidence,
        });
      }
    }
    for (const reference of [...byLine.values()].sort((a, b) => a.line - b.line)) references.push(reference);
  });
  return references;
}

/** JavaScript's `#name` is indexed without its mark, and only its own file can use it. */
function privateUses({ files }: Graph, file: number, name: string): Reference[] {
  const { parsed } = files[file];
  const declared = parsed.definitions.filter((each) => each.name === name || each.name === name.slice(1));
  // With a public twin of the name, the index cannot tell whose use it is.
  const evidence = declared.every((each) => each.name === name) ? "same file" : "unresolved";
  const uses = new Map(
    parsed.uses.of(hashName(name.slice(1))).map(({ line, form }) => [line, form]),
  );
  return [...uses].filter(([line]) => !declared.some((each) => each.line === line))
    .map(([line, use]) => ({
      file,
      line,
      within: parsed.definitionAt(line),
      isCall: use.isCall,
      evidence,
    }));
}
