import type { ParsedQuery, Signal } from "./query.ts";
import { changesWithFocus } from "./signals/neighbours.ts";
import { fileName, message, nearestCommits, text } from "./signals/words.ts";

/** Config, schemas and docs have no fitted weights: one is shown when a few plain signals add up to 1. */
export function evidenceFor(parsedQuery: ParsedQuery, file: number): number {
  const at = (signal: Signal) => parsedQuery.of(signal)[file];
  const byTask = parsedQuery.task.terms.length === 0
    ? 0
    : 0.6 * at(text) + 0.7 * at(fileName) + 0.3 * at(nearestCommits) + at(message);
  return byTask + (parsedQuery.focus.length === 0 ? 0 : 1.6 * at(changesWithFocus));
}
