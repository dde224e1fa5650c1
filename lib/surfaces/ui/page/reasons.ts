/** The map's signals in plain words. One that is not here, such as a file's kind, is no reason to give. */
export const MEANINGS: Readonly<Record<string, string>> = {
  named: "the task names it",
  namedOutright: "the task names it",
  "best.lastFrame": "the traceback ends in it",
  citedCommits: "changed in a commit that the task cites",
  bestUnit: "one definition fits the task",
  "best.pairs": "has the task's phrases",
  "best.triples": "has the task's phrases",
  wordsInPath: "its path matches",
  namedLikeDocLead: "named like a matching document",
  text: "has the task's words",
  testText: "a test with the task's words",
  definedWords: "defines names with those words",
  bestDefinition: "one definition has those words together",
  definesName: "defines a name in the task",
  definesOutright: "defines a name in the task",
  usesName: "uses a name in the task",
  fileName: "its name matches",
  partOfName: "its name matches",
  folderName: "its folder's name matches",
  scope: "lies where the task's prefix points",
  pastSubjects: "its commits have those words",
  nearestCommits: "changed in similar commits",
  besideLead: "lies beside a top match",
  changesWithLead: "changes with a top match",
  usedByLead: "a top match uses it",
  usesLead: "uses a top match",
  changesWithTestLead: "changes with a matching test",
  besideFocus: "lies beside a named file",
  changesWithFocus: "changes with a named file",
  everChangedWithFocus: "changes with a named file",
  latelyChangedWithFocus: "changes with a named file",
  changedWithFocusForTask: "changes with a named file",
  changesWithFocusFolder: "changes with a named file's folder",
  definesLikeFocus: "defines the same names as a named file",
  dependsLikeFocus: "uses the same files as a named file",
  namedLikeFocus: "its name is like a named file's",
  twinOfFocus: "its name is like a named file's",
  testsFocus: "tests a named file",
  usesFocus: "uses a named file",
  usedByFocus: "a named file uses it",
  reachedFromFocus: "a named file leads to it",
  heat: "changed lately",
  churn: "changes often",
  size: "holds much code",
  pageRank: "much of the code rests on it",
  dependents: "many files use it",
  dependencies: "ties many files together",
  exercised: "tests or examples use it",
  shallow: "lies near the top",
  namesake: "named after the project or its folder",
  entry: "an entry point",
  behindEntry: "an entry point leads to it",
  contract: "declares a much used interface",
};

const REASONS_GIVEN = 3;
/** A signal that adds less than this share of the strongest one's amount would overstate. */
const LEAST_SHARE = 0.25;

/** The strongest first. */
export function reasonsOf(signals: Readonly<Record<string, number>>): string[] {
  const told = Object.entries(signals).filter(([name, amount]) => name in MEANINGS && amount > 0)
    .sort((a, b) => b[1] - a[1]);
  const strong = told.filter(([, amount]) => amount >= LEAST_SHARE * told[0][1]);
  return [...new Set(strong.map(([name]) => MEANINGS[name]))].slice(0, REASONS_GIVEN);
}
