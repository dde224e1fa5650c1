import { planMap } from "../../analysis/map/plan.ts";
import { renderRepoMap } from "../../render/repo_map.ts";
import type { Tokenizer } from "../../render/tokens.ts";
import type { Repository } from "../frame/repository.ts";

const FILES_PLANNED = 12;

/** The code that best matches a question, as a map that is drawn once its budget is known. */
export function relevantCode(
  { state, history }: Repository,
  question: string,
): (budget: number, tokenizer: Tokenizer) => string {
  const request = { role: "implementer", task: question, focus: [], changed: [] } as const;
  const { files } = planMap(state.graph, history, request, FILES_PLANNED);
  return (budget, tokenizer) => renderRepoMap(files, { budget, lineNumbers: true, tokenizer }).text;
}
