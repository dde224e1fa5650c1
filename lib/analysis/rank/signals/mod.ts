import { centrality, churn, fanOut, heat, isAlive, isAside, isForeign, isTest, size } from "./priors.ts";
import {
  bestDefinition,
  coverage,
  definedWords,
  definesName,
  fileName,
  folderName,
  message,
  named,
  nearestCommits,
  partOfName,
  pastSubjects,
  scope,
  testText,
  text,
  topText,
  usesName,
} from "./words.ts";
import {
  besideFocus,
  besideLead,
  busyTest,
  changedWithFocusForTask,
  changesWithFocus,
  changesWithFocusFolder,
  changesWithLead,
  changesWithTestLead,
  definesLikeFocus,
  dependsLikeFocus,
  everChangedWithFocus,
  latelyChangedWithFocus,
  namedLikeFocus,
  nearFocus,
  nearFocusAndTask,
  packageIndexOfFocus,
  reachedFromFocus,
  sharesTaskNames,
  testsFocus,
  twiceRemovedFromFocus,
  twinOfFocus,
  twinOfLead,
  twinOfTestLead,
  usedByFocus,
  usedByLead,
  usesFocus,
  usesLead,
} from "./neighbours.ts";
import type { Signal } from "../query.ts";

export type Need = "task" | "focus";

export interface FileSignal {
  /** What a request must have for the signal to count. */
  readonly needs: readonly Need[];
  readonly signal: Signal;
}

function needing(needs: readonly Need[], signals: Record<string, Signal>): Record<string, FileSignal> {
  return Object.fromEntries(Object.entries(signals).map(([name, signal]) => [name, { needs, signal }]));
}

/** Every signal that ranks files, by the name of its weight. */
export const FILE_SIGNALS: Readonly<Record<string, FileSignal>> = {
  ...needing([], { churn, isAlive, heat, size, centrality, fanOut, isTest, isAside, isForeign }),
  ...needing(["task"], {
    text,
    topText,
    coverage,
    definedWords,
    bestDefinition,
    fileName,
    partOfName,
    folderName,
    scope,
    definesName,
    usesName,
    named,
    message,
    nearestCommits,
    pastSubjects,
    changesWithLead,
    usedByLead,
    usesLead,
    twinOfLead,
    besideLead,
    twinOfTestLead,
    changesWithTestLead,
  }),
  ...needing(["task", "focus"], { testText, nearFocusAndTask, changedWithFocusForTask, sharesTaskNames }),
  ...needing(["focus"], {
    changesWithFocus,
    everChangedWithFocus,
    usedByFocus,
    usesFocus,
    twinOfFocus,
    namedLikeFocus,
    besideFocus,
    nearFocus,
    definesLikeFocus,
    changesWithFocusFolder,
    // `explain` has released this name.
    packageIndex: packageIndexOfFocus,
    dependsLikeFocus,
    latelyChangedWithFocus,
    twiceRemovedFromFocus,
    busyTest,
    testsFocus,
    reachedFromFocus,
  }),
};
