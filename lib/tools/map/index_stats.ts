import { isCodeLanguage } from "../../model/tags.ts";
import type { Refresh } from "../../workspace/indexer.ts";

/** Counts over the files of code in a language that is parsed. */
export function countSourceFiles(
  { state, parsed: parsedNow }: Refresh,
): { files: number; parsed: number; cached: number; definitions: number } {
  const counts = { files: 0, parsed: 0, cached: 0, definitions: 0 };
  for (const { path, languageId, parsed } of state.files) {
    if (!isCodeLanguage(languageId)) continue;
    counts.files++;
    counts.definitions += parsed.definitionCount;
    if (parsedNow.has(path)) counts.parsed++;
    else if (parsed.content !== "unread") counts.cached++;
  }
  return counts;
}
