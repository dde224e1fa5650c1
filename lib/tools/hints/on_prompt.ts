import { isFiller, parseTask } from "../../analysis/rank/task.ts";
import { codeHint, type Hint } from "../../render/hints.ts";
import { loadTokenizer } from "../../render/tokens.ts";
import type { ToolContext } from "../frame/context.ts";
import { openRepository } from "../frame/repository.ts";
import { gatherCode } from "../map/find_code.ts";

const RESULTS_SHOWN = 3;

/** The likeliest code, when the prompt is about code and the ranker is confident, or leans to what the prompt names. */
export async function hintsOnPrompt(prompt: string, context: ToolContext): Promise<Hint[]> {
  if (!mayConcernCode(prompt)) return [];
  const repository = await openRepository(undefined, context);
  const { results, passages, confidence } = await gatherCode(repository, prompt, context, {
    resultsWithNotes: 0,
    isWork: true,
  });
  const isNamed = parseTask(prompt).names.includes(results[0]?.name.split(".").at(-1) ?? "");
  if (confidence === "low" || (confidence === "medium" && !isNamed)) return [];
  const found = {
    results: results.slice(0, RESULTS_SHOWN),
    passages: passages.filter(({ result }) => result === 0),
    confidence,
  };
  return [codeHint(found, await loadTokenizer())];
}

const LEAST_WORDS = 3;

/** Among all the words of a repository, "thanks" too has a best match. */
function mayConcernCode(prompt: string): boolean {
  // A client's own commands and notices.
  if (/^\s*(\/[\w:-]+(\s|$)|<[\w-]+>)/.test(prompt)) return false;
  const { names, paths, terms } = parseTask(prompt);
  const words = new Set(
    terms.map(({ word }) => word).filter((word) => !word.includes(" ") && !isFiller(word)),
  );
  return names.length > 0 || paths.length > 0 || words.size >= LEAST_WORDS;
}
