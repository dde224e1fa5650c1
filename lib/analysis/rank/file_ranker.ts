import type { IndexedFile } from "../../index/indexed_file.ts";
import { isCodeLanguage } from "../../model/tags.ts";
import type { ParsedQuery } from "./query.ts";
import { FILE_SIGNALS } from "./signals/mod.ts";
import { FILE_WEIGHTS } from "./weights.ts";

export const SCENARIOS = ["task", "focus", "both"] as const;
export type Scenario = (typeof SCENARIOS)[number];
export type Weights = Readonly<Record<string, number>>;

/** Commit subjects seldom hold a path or a quoted message, so these cannot be fitted from them. */
export const SET_WEIGHTS: Weights = { named: 6, message: 3 };

export function scenarioOf({ task, focus }: ParsedQuery): Scenario {
  return focus.length === 0 ? "task" : task.terms.length === 0 ? "focus" : "both";
}

/** The signals that have something to work from in a scenario. */
export function signalsOf(scenario: Scenario): string[] {
  return Object.keys(FILE_SIGNALS).filter((name) =>
    FILE_SIGNALS[name].needs.every((need) => scenario === "both" || scenario === need)
  );
}

/** Files that the weights were fitted on: those with definitions to show. */
export function isCode({ languageId, role }: IndexedFile): boolean {
  return isCodeLanguage(languageId) && role !== "changelog";
}

export function weightsFor(scenario: Scenario): Weights {
  return { ...FILE_WEIGHTS[scenario], ...scenario === "focus" ? {} : SET_WEIGHTS };
}

/** For each file, the log of the odds that the work touches it, up to a constant. */
export function scoreFiles(
  parsedQuery: ParsedQuery,
  weights = weightsFor(scenarioOf(parsedQuery)),
): Float64Array {
  const scores = parsedQuery.zeros();
  for (const [name, weight] of Object.entries(weights)) {
    if (weight === 0) continue;
    const values = parsedQuery.of(FILE_SIGNALS[name].signal);
    for (let i = 0; i < scores.length; i++) scores[i] += weight * values[i];
  }
  return scores;
}
