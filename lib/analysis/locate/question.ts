import type { ParsedQuery } from "../rank/query.ts";

const MOST_WORDS = 12;

/** A few words are all meant, so the answer is where they are. A symptom's words may be far from its cause. */
export function isQuestion({ task }: ParsedQuery): boolean {
  return task.body === "" && task.paths.length === 0 && task.title.split(/\s+/).length <= MOST_WORDS;
}
