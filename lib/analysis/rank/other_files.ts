import type { Clues, Signal } from "./clues.ts";
import { changesWithFocus } from "./signals/neighbours.ts";
import { fileName, message, nearestCommits, text } from "./signals/words.ts";

/** Config, schemas and docs have no fitted weights: one is shown when a few plain signals add up to 1. */
export function evidenceFor(clues: Clues, file: number): number {
  const at = (signal: Signal) => clues.of(signal)[file];
  const byTask = clues.task.terms.length === 0
    ? 0
    : 0.6 * at(text) + 0.7 * at(fileName) + 0.3 * at(nearestCommits) + at(message);
  return byTask + (clues.focus.length === 0 ? 0 : 1.6 * at(changesWithFocus));
}
