import { isCodeLanguage } from "../../index/indexed_file.ts";
import type { Refresh } from "../../workspace/indexer.ts";

/** Counts over the files of code in a language that is parsed. */
export function countSourceFiles(
  { state, parsed }: Refresh,
): { files: number; parsed: number; cached: number; definitions: number } {
  const counts = { files: 0, parsed: 0, cached: 0, definitions: 0 };
  for (const { path, languageId, facts } of state.files) {
    if (!isCodeLanguage(languageId)) continue;
    counts.files++;
    counts.definitions += facts.definitionCount;
    if (parsed.has(path)) counts.parsed++;
    else if (facts.content !== "unread") counts.cached++;
  }
  return counts;
}
