import { importanceByCode } from "../../analysis/rank/importance.ts";
import { symbolAt } from "../../analysis/search/rank_hits.ts";
import { likelihoodOf, receiverAt } from "../../analysis/uses/likelihood.ts";
import type { Texts } from "../../analysis/uses/word_lines.ts";
import type { DefinitionId } from "../../graph/definition_id.ts";
import type { Graph } from "../../graph/graph.ts";
import type { Reference } from "../../graph/reference.ts";
import { isTemplateLanguage } from "../../model/tags.ts";
import { excerptOf } from "../../render/lines.ts";
import type { FileUses } from "../../render/uses.ts";

export type Quotable = Pick<Reference, "file" | "line" | "spelling" | "isCall" | "isImport" | "evidence">;

/**
 * Uses by file with the text of their lines: product code first, and then the more important file. With `guessedOf`,
 * the uses that are likeliest to be of those definitions come first.
 */
export async function quoteUses(
  references: readonly Quotable[],
  graph: Graph,
  { read }: Texts,
  guessedOf?: readonly DefinitionId[],
): Promise<FileUses[]> {
  const { files } = graph, importance = importanceByCode(graph);
  const likelihood = guessedOf
    ? likelihoodOf(graph, guessedOf)
    : (file: number) => +(files[file].role === "source");
  const quoted = [];
  for (const [file, group] of Map.groupBy(references, ({ file }) => file)) {
    const lines = (await read(file))?.split("\n") ?? [];
    const uses = group.flatMap(({ line, spelling, isCall, isImport, evidence }) => {
      const row = lines[line - 1] ?? "", column = columnOf(row, spelling);
      // The scan knows names by their hashes, so only the text can confirm a use.
      if (column < 0 && !row.replaceAll("-", "").toLowerCase().includes(spelling.toLowerCase())) return [];
      const receiver = guessedOf && receiverAt(row, column),
        symbol = isTemplateLanguage(files[file].languageId) ? null : symbolAt(files[file], line) ?? null;
      const use = {
        line,
        text: excerptOf(row, column).text,
        symbol,
        is_call: isCall,
        is_import: isImport || undefined,
        evidence,
        receiver,
      };
      return { use, score: likelihood(file, receiver ?? "") };
    }).sort((a, b) => b.score - a.score || a.use.line - b.use.line);
    if (uses.length > 0) quoted.push({ file, score: uses[0].score, uses: uses.map(({ use }) => use) });
  }
  return quoted.sort((a, b) =>
    b.score - a.score || importance[b.file] - importance[a.file] || a.file - b.file
  )
    .map(({ file, uses }) => ({ path: files[file].path, uses }));
}

function columnOf(row: string, name: string): number {
  let column = row.indexOf(name);
  while (column >= 0 && /\w/.test((row[column - 1] ?? "") + (row[column + name.length] ?? ""))) {
    column = row.indexOf(name, column + 1);
  }
  return column < 0 ? row.indexOf(name) : column;
}
