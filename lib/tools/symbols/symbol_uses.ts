import { importanceByCode } from "../../analysis/rank/file_importance.ts";
import { symbolAt } from "../../analysis/search/rank_hits.ts";
import type { Reference } from "../../graph/reference.ts";
import { excerptOf } from "../../render/lines.ts";
import type { FileUses } from "../../render/symbol.ts";
import type { RepoState } from "../../workspace/repo_state.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { ToolContext } from "../frame/context.ts";

/** References by file with the text of their lines: product code first, and then the more important file. */
export async function quoteUses(
  references: readonly Reference[],
  state: RepoState,
  workspace: Workspace,
  context: ToolContext,
): Promise<FileUses[]> {
  const { graph, files } = state, read = context.textReader(workspace, state);
  const importance = importanceByCode(graph), isSource = (file: number) => +(files[file].role === "source");
  const byFile = [...Map.groupBy(references, ({ file }) => file)]
    .sort(([a], [b]) => isSource(b) - isSource(a) || importance[b] - importance[a] || a - b);
  const quoted: FileUses[] = [];
  for (const [index, group] of byFile) {
    const file = files[index], { path } = file;
    const lines = (await read(index))?.split("\n", group.at(-1)!.line) ?? [];
    const uses = group.flatMap(({ line, spelling, isCall, evidence }) => {
      // The index knows names by their hashes, so only the text can confirm a use.
      const row = lines[line - 1] ?? "", column = row.indexOf(spelling);
      if (column < 0) return [];
      return {
        line,
        text: excerptOf(row, column).text,
        symbol: symbolAt(file, line) ?? null,
        is_call: isCall,
        evidence,
      };
    });
    if (uses.length > 0) quoted.push({ path, uses });
  }
  return quoted;
}
