import { append } from "../../base/collections.ts";
import type { Graph } from "../../graph/graph.ts";
import { indexOfPath } from "../../index/indexed_file.ts";
import type { History } from "../../model/history.ts";
import { qualifiedName } from "../../model/tags.ts";
import type { Dependent } from "./dependents.ts";
import { byConfidence, type SubjectFile } from "./subject.ts";
import { closeTestsOf, isRunnableTest, isTestFunction, type TestLink } from "./tests_of.ts";

export function testsToRun(
  graph: Graph,
  history: History,
  subjects: readonly SubjectFile[],
  dependents: readonly Dependent[],
): TestToRun[] {
  const links = new Map<string, TestLink[]>();
  for (const { path, file, patch } of subjects.filter(({ file }) => file >= 0)) {
    if (isRunnableTest(graph.files[file])) {
      const evidence = patch === undefined ? "asked about" : "part of the change";
      append(links, path, { path, evidence, confidence: "high" });
    } else if (graph.files[file].role === "source") {
      for (const link of closeTestsOf(graph, history, file)) append(links, link.path, link);
    }
  }
  for (const { path, depth, imports, uses: [use], confidence } of dependents) {
    if (!isRunnableTest(graph.files[indexOfPath(graph.files, path)])) continue;
    if (depth > 1 && links.has(path)) continue;
    const evidence = use && (use.confidence !== "low" || !imports)
      ? `${
        use.evidence === "override" ? "overrides" : use.confidence === "low" ? "may use" : "uses"
      } ${use.name} at line ${use.line}`
      : `${imports?.line ? "imports" : "uses"} ${imports?.path}${
        imports?.line ? ` at line ${imports.line}` : ""
      }`;
    append(
      links,
      path,
      depth > 1
        ? { path, evidence: `${evidence}, which depends on it`, confidence: use ? "medium" : "low" }
        : { path, evidence, confidence },
    );
  }
  return Array.from(links.values(), (all) => ({ ...all.toSorted(byConfidence)[0], all }))
    .sort((a, b) => byConfidence(a, b) || b.all.length - a.all.length)
    .map(({ all, ...best }) => ({
      ...best,
      ...functionsReaching(graph, best.path, subjects, dependents),
      evidence: all.slice(0, 3).map(({ evidence }) => evidence).join("; "),
    }));
}

export interface TestToRun extends TestLink {
  /** The tests in the file that reach the change. Absent when any of them may. */
  readonly functions?: readonly { readonly name: string; readonly line: number }[];
}

function functionsReaching(
  { files }: Graph,
  path: string,
  subjects: readonly SubjectFile[],
  dependents: readonly Dependent[],
): Pick<TestToRun, "functions"> {
  const { parsed, role } = files[indexOfPath(files, path)], { definitions } = parsed;
  const own = dependents.filter((each) => each.path === path);
  if (role !== "test" || own.some(({ imports }) => imports) || subjects.some((each) => each.path === path)) {
    return {};
  }
  const tests = own.flatMap(({ uses }) => uses).filter(({ confidence }) => confidence !== "low").map(
    ({ line }) => {
      let at = parsed.definitionAt(line);
      while (at >= 0 && !isTestFunction(definitions[at])) at = definitions[at].parent;
      return at;
    },
  );
  // A use in a fixture or a helper may serve every test.
  if (tests.length === 0 || tests.includes(-1)) return {};
  const nameOf = (at: number) =>
    definitions[at].kind === "test" ? definitions[at].name : qualifiedName(definitions, at);
  return {
    functions: [...new Set(tests)].sort((a, b) => a - b).map((at) => ({
      name: nameOf(at),
      line: definitions[at].line,
    })),
  };
}
