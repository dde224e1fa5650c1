/** What a change touches beyond its own lines. */
import { comparePaths } from "../../base/paths.ts";
import type { CallGraph } from "../../graph/references.ts";
import { indexOfPath } from "../../index/indexed_file.ts";
import type { History } from "../../model/history.ts";
import { DEFINITION_CHANGES } from "./changed_definitions.ts";
import type { CompanionRow } from "./companion_row.ts";
import { companionsLeftOut } from "./companions.ts";
import { type Dependent, traceDependents, type UseCount } from "./dependents.ts";
import { byConfidence, type SubjectDefinition, type SubjectFile } from "./subject.ts";
import { type TestCommand, testCommands } from "./test_commands.ts";
import { testsToRun, type TestToRun } from "./tests_to_run.ts";

/** It has no counts when it was not followed. */
export interface ImpactedDefinition extends Omit<SubjectDefinition, "id">, Partial<UseCount> {
  readonly path: string;
  /** Today's line; absent when it no longer exists. */
  readonly line?: number;
}

export interface Impact {
  readonly definitions: readonly ImpactedDefinition[];
  readonly direct: readonly Dependent[];
  readonly indirect: readonly Dependent[];
  readonly companions: readonly CompanionRow[];
  readonly tests: readonly TestToRun[];
  readonly testCommands: readonly TestCommand[];
  readonly notFollowed: {
    readonly definitions: number;
    readonly callers: number;
  };
}

/** With `isCheck`, it leaves out what a check does not show: the callers of callers, and companions. */
export async function impactOf(
  references: CallGraph,
  history: History,
  subjects: readonly SubjectFile[],
  signal?: AbortSignal,
  isCheck = false,
): Promise<Impact> {
  const { graph } = references;
  const isTest = ({ file }: SubjectFile) => +(graph.files[file]?.role === "test");
  const urgency = ({ change }: SubjectDefinition) => change ? DEFINITION_CHANGES.indexOf(change) : 0;
  const order = subjects.flatMap((subject) => subject.definitions.map((each) => [subject, each] as const))
    .filter(([, { kind }]) => kind !== "test" && kind !== "heading" && kind !== "module")
    .sort(([fileA, a], [fileB, b]) => isTest(fileA) - isTest(fileB) || urgency(a) - urgency(b));
  const reach = await traceDependents(references, subjects, order, signal, isCheck ? 1 : undefined);
  const usesOf = (definition: SubjectDefinition) => reach.useCounts.get(definition)?.uses ?? -1;
  order.sort(([fileA, a], [fileB, b]) =>
    isTest(fileA) - isTest(fileB) || urgency(a) - urgency(b) || usesOf(b) - usesOf(a)
  );
  const isBroken = ({ imports, uses, confidence }: Dependent) =>
    +(!!imports?.isBroken ||
      (confidence !== "low" && uses.some(({ evidence }) => evidence === "removed name")));
  const isUntouched = ({ uses }: Dependent) => +(uses.length === 0 || uses.some(({ touched }) => !touched));
  const isSource = ({ path }: Dependent) => +(graph.files[indexOfPath(graph.files, path)].role === "source");
  const weightOf = ({ uses }: Dependent) => uses.filter(({ confidence }) => confidence !== "low").length;
  const ranked = (dependents: readonly Dependent[]) =>
    dependents.toSorted((a, b) =>
      isBroken(b) - isBroken(a) || isUntouched(b) - isUntouched(a) || a.depth - b.depth ||
      byConfidence(a, b) ||
      isSource(b) - isSource(a) || weightOf(b) - weightOf(a) || comparePaths(a.path, b.path)
    );
  const direct = ranked(reach.direct), indirect = ranked(reach.indirect);
  const tests = await testsToRun(references, history, subjects, [...direct, ...indirect], signal);
  return {
    definitions: order.map(([{ path }, definition]) => {
      const { id, ...rest } = definition;
      const line = id && graph.files[id.file].parsed.definitions[id.definition].line;
      return { path, line, ...rest, ...reach.useCounts.get(definition) };
    }),
    direct,
    indirect,
    companions: isCheck ? [] : companionsLeftOut(graph, history, subjects),
    tests,
    testCommands: testCommands(graph.files, tests),
    notFollowed: {
      definitions: reach.untraced,
      callers: reach.untracedCallers,
    },
  };
}
