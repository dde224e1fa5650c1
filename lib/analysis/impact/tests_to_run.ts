/** The test files for a change, by how likely each is to run it. */

import { folderOf, foldersUpFrom, isWithin, withoutExtension } from "../../base/paths.ts";
import { termsOfText } from "../../base/words.ts";
import { nameOf } from "../../graph/definition_id.ts";
import type { CallGraph } from "../../graph/references.ts";
import { type IndexedFile, indexOfPath } from "../../index/indexed_file.ts";
import type { History } from "../../model/history.ts";
import { qualifiedName } from "../../model/tags.ts";
import { type Dependent, MOST_TRACED } from "./dependents.ts";
import { byConfidence, type Confidence, type SubjectFile } from "./subject.ts";
import { reachOfTests, type TestReach } from "./test_reach.ts";
import { closeTestsOf, isRunnableTest, isTestFunction, type TestLink } from "./tests_of.ts";

export interface TestToRun extends TestLink {
  /** The tests in the file that reach the change. Absent when any of them may. */
  readonly functions?: readonly { readonly name: string; readonly line: number }[];
}

interface Reason extends TestLink {
  readonly chance: number;
  /** The lines that reach the change, where calls are the reason. */
  readonly lines?: readonly number[];
  readonly isWholeFile?: boolean;
}

/** A name or a shared history says less than a call. */
const CHANCE_IF_CLOSE: Record<Confidence, number> = { high: 0.2, medium: 0.05, low: 0.01 };
const CHANCE_IF_IMPORTED: Record<Confidence, number> = { high: 0.5, medium: 0.1, low: 0.02 };
/** The weight that a chain keeps for each folder of the changed file that the test is outside of. */
const PER_FOLDER = 0.65;
const IF_NAMED_ALIKE = 1.6;

export async function testsToRun(
  references: CallGraph,
  history: History,
  subjects: readonly SubjectFile[],
  dependents: readonly Dependent[],
  signal?: AbortSignal,
): Promise<TestToRun[]> {
  const { graph } = references, { files } = graph;
  const byFile = subjects.filter(({ file }) => file >= 0).flatMap(({ path, file, patch }): Reason[] => {
    const evidence = patch === undefined ? "asked about" : "part of the change";
    return isRunnableTest(files[file])
      ? [{ path, evidence, confidence: "high", chance: Infinity, isWholeFile: true }]
      : files[file].role === "source"
      ? closeTestsOf(graph, history, file).map((link) => ({
        ...link,
        chance: CHANCE_IF_CLOSE[link.confidence],
      }))
      : [];
  });
  const origins = subjects.filter(({ file }) => file >= 0 && !isRunnableTest(files[file]))
    .flatMap(({ definitions }) => definitions.flatMap(({ id }) => id ?? [])).slice(0, MOST_TRACED);
  const byCall = Map.groupBy(await reachOfTests(references, origins, signal), ({ file }) => file).values()
    .map((reach) => reasonOfCalls(references, reach));
  const byDependence = dependents.filter(({ path }) => isRunnableTest(files[indexOfPath(files, path)]))
    .flatMap(reasonsOfDependent);

  return Array.from(
    Map.groupBy([...byFile, ...byCall, ...byDependence], ({ path }) => path),
    ([path, all]) => {
      const file = files[indexOfPath(files, path)], reasons = all.sort((a, b) => b.chance - a.chance || 0);
      const test = {
        path,
        evidence: reasons.slice(0, 3).map(({ evidence }) => evidence).join("; "),
        confidence: all.toSorted(byConfidence)[0].confidence,
        functions: all.some(({ isWholeFile }) => isWholeFile) ? undefined : testsAround(file, all),
      };
      return { test, chance: all.reduce((sum, { chance }) => sum + chance, 0) };
    },
  ).sort((a, b) => b.chance - a.chance || 0).map(({ test }) => test);
}

function reasonOfCalls({ graph }: CallGraph, reach: readonly TestReach[]): Reason {
  const { path } = graph.files[reach[0].file], terms = new Set(termsOfText(withoutExtension(path)));
  const weighed = reach.map((each) => {
    const outside = foldersUpFrom(folderOf(graph.files[each.origin.file].path))
      .filter((folder) => !isWithin(path, folder)).length;
    const isAlike = termsOfText(nameOf(graph, each.origin)).some((term) => terms.has(term));
    return {
      ...each,
      chance: each.chance * PER_FOLDER ** Math.min(outside, 2) * (isAlike ? IF_NAMED_ALIKE : 1),
    };
  }).sort((a, b) => b.chance - a.chance);
  const [{ name, line, steps, verdict, chance }] = weighed,
    sure = reach.filter((each) => each.verdict === "bound" || each.verdict === "dispatched");
  return {
    path,
    evidence:
      (verdict === "named"
        ? `named after ${name}`
        : `${verdict === "possible" ? "may use" : "uses"} ${name} at line ${line}`) +
      (steps > 1 ? ", which depends on it" : ""),
    confidence: verdict === "possible" ? "low" : steps === 1 && verdict === "bound" ? "high" : "medium",
    // Each further line is another try at the branch that leads there.
    chance: chance * (1 + Math.log(reach.length) / 20),
    lines: sure.map((each) => each.line),
  };
}

/** What calls do not show: an import of a whole file, an override, a use of what is gone. */
function reasonsOfDependent({ path, depth, imports, uses, confidence }: Dependent): Reason[] {
  const tail = depth > 1 ? ", which depends on it" : "", reasons: Reason[] = [];
  const use = uses.find(({ evidence }) => ["override", "subtype", "removed name"].includes(evidence));
  if (use) {
    const verb = use.evidence === "override" ? "overrides" : use.confidence === "low" ? "may use" : "uses";
    const evidence = `${verb} ${use.name} at line ${use.line}`, chance = CHANCE_IF_IMPORTED[use.confidence];
    reasons.push({ path, evidence, confidence: use.confidence, chance, lines: [use.line] });
  }
  if (imports) {
    const evidence =
      (imports.line ? `imports ${imports.path} at line ${imports.line}` : `uses ${imports.path}`) + tail;
    const level = depth > 1 ? "low" : confidence;
    reasons.push({ path, evidence, confidence: level, chance: CHANCE_IF_IMPORTED[level], isWholeFile: true });
  }
  return reasons;
}

function testsAround({ parsed, role }: IndexedFile, reasons: readonly Reason[]): TestToRun["functions"] {
  const { definitions } = parsed;
  const tests = reasons.flatMap(({ lines = [] }) => lines).map((line) => {
    let at = parsed.definitionAt(line);
    while (at >= 0 && !isTestFunction(definitions[at])) at = definitions[at].parent;
    return at;
  });
  // A use in a fixture or a helper may serve every test.
  if (role !== "test" || tests.length === 0 || tests.includes(-1)) return undefined;
  return [...new Set(tests)].sort((a, b) => a - b).map((at) => ({
    name: definitions[at].kind === "test" ? definitions[at].name : qualifiedName(definitions, at),
    line: definitions[at].line,
  }));
}
