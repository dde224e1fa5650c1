import { type DefinitionId, findReferences, isResolved, type Reference } from "../../graph/references.ts";
import type { Graph } from "../../graph/graph.ts";
import type { Scope } from "../../graph/scope.ts";
import { nameOf } from "../../analysis/impact/named_definitions.ts";
import { importanceByCode } from "../../analysis/rank/file_importance.ts";
import { symbolAt } from "../../analysis/search/rank_hits.ts";
import { append } from "../../base/collections.ts";
import { textsOf } from "../../workspace/file_texts.ts";
import type { RepoState } from "../../workspace/repo_state.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { ToolContext } from "../frame/context.ts";
import { excerptOf } from "../files/show_lines.ts";

export interface QuotedUse {
  readonly line: number;
  readonly text: string;
  /** The definition around it. */
  readonly symbol: string | null;
  readonly is_call: boolean;
  readonly evidence: Reference["evidence"];
}

export interface FileUses {
  readonly path: string;
  /** The definition that they resolve to, where the name has several. */
  readonly of?: string;
  readonly uses: readonly QuotedUse[];
}

/** The uses of some definitions of one name, by file, the most important first. */
export async function usesOf(
  targets: readonly DefinitionId[],
  { graph, files }: RepoState,
  workspace: Workspace,
  context: ToolContext,
): Promise<{ resolved: FileUses[]; nameOnly: FileUses[] }> {
  const scopes = new Map<number, Scope>(), seen = new Set<string>();
  const found = targets.flatMap((target) =>
    findReferences(graph, target, scopes).flatMap((use) => settleImport(graph, use, target) ?? []).map((
      use,
    ) => ({ use, target }))
  );
  const byFile = new Map<number, typeof found>();
  // A line that resolves to one of the definitions is no guess for the others.
  for (const each of found.sort((a, b) => +isResolved(b.use) - +isResolved(a.use))) {
    const place = `${each.use.file}:${each.use.line}`;
    if (!seen.has(place)) append(byFile, each.use.file, each);
    seen.add(place);
  }

  const { name } = files[targets[0].file].parsed.definitions[targets[0].definition];
  const importance = importanceByCode(graph);
  const labelOf = (id: DefinitionId) => `${nameOf(graph, id)} in ${files[id.file].path}`;
  const resolved: FileUses[] = [], nameOnly: FileUses[] = [];
  for (const [index, all] of [...byFile].sort(([a], [b]) => importance[b] - importance[a] || a - b)) {
    const file = files[index], { path } = file;
    const { text, problem } = await textsOf(workspace).read(file, context.signal);
    if (problem) context.report([{ path, message: problem }]);
    const lines = text?.split("\n") ?? [];
    const spellings = file.parsed.imports.flatMap(({ names }) =>
      names.flatMap((each) => each.name === name && each.alias || [])
    );
    for (
      const [target, group] of Map.groupBy(all, ({ use, target }) => isResolved(use) ? target : undefined)
    ) {
      const uses = group.flatMap(({ use: { line, isCall, evidence } }): QuotedUse[] => {
        // The index knows names by their hashes, so only the text can confirm a use.
        const row = lines[line - 1] ?? "";
        const column = Math.max(...[name, ...spellings].map((each) => row.indexOf(each)));
        if (column < 0) return [];
        const shown = excerptOf(row, column).text;
        return [{ line, text: shown, symbol: symbolAt(file, line) ?? null, is_call: isCall, evidence }];
      });
      if (uses.length === 0) continue;
      if (!target) nameOnly.push({ path, uses });
      else resolved.push({ path, of: targets.length > 1 ? labelOf(target) : undefined, uses });
    }
  }
  return { resolved, nameOnly };
}

/** A name imported under an alias binds to nothing on its own line, but the import says where it comes from. */
function settleImport(graph: Graph, use: Reference, target: DefinitionId): Reference | undefined {
  const sources = isResolved(use)
    ? []
    : graph.links[use.file].imports.filter(({ line }) => line === use.line);
  const { parsed } = graph.files[target.file], nameHash = parsed.nameHashOf(target.definition);
  const definers = sources.filter(({ file }) => graph.files[file].parsed.definesHash(nameHash));
  if (definers.length === 0) return use;
  if (!definers.some(({ file }) => file === target.file)) return undefined;
  return parsed.ownerHashOf(target.definition) === 0 ? { ...use, evidence: "import" } : use;
}
