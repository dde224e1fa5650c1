/** Which tests bear on a file, without running them. */
import { groupBy, memoize } from "../../base/collections.ts";
import { fileNameOf, folderOf, foldersUpFrom, isWithin, withoutExtension } from "../../base/paths.ts";
import { wholeTermOf } from "../../base/words.ts";
import { neighboursOf } from "../../graph/edges.ts";
import type { Graph } from "../../graph/graph.ts";
import { type IndexedFile, indexOfPath } from "../../index/indexed_file.ts";
import { BULK_FILES, type History } from "../../model/history.ts";
import { type Definition, isCallableKind, isCodeLanguage } from "../../model/tags.ts";
import { couplingOf, MIN_SUPPORT } from "../history/coupling.ts";
import type { Confidence } from "./subject.ts";

const RECENT_COMMITS = 50;
const TESTED_SHARE = 0.25;
const TEST_AFFIX = /^[Tt]ests?_|[._-](tests?|spec|unittest)$|(?<=[a-z\d])(Tests?|IT|TestCase|Spec)$/;
const NOT_RUNNABLE = /(^|\/)(conftest\.py|__init__\.py|testdata\/|fixtures\/|__snapshots__\/|__mocks__\/)/;

export interface TestLink {
  readonly path: string;
  readonly evidence: string;
  readonly confidence: Confidence;
}

/** Tests in a language that is not parsed. */
const TEST_SCRIPT = /\.(tcl|t|phpt|feature|robot|caddyfiletest)$/;

export function isTestFunction({ kind, name, signature }: Definition): boolean {
  return kind === "test" ||
    (isCallableKind(kind) &&
      (/^(test|Test|Fuzz)/.test(name) || /@Test\b|\[(Fact|Test|Theory)\b/.test(signature)));
}

/** A file of tests, rather than their data, their helpers or their set-up. */
export function isRunnableTest({ role, path, parsed, languageId }: IndexedFile): boolean {
  if (role !== "test" || parsed.content !== "text" || parsed.lines === 0 || NOT_RUNNABLE.test(path)) {
    return false;
  }
  if (!isCodeLanguage(languageId)) return TEST_SCRIPT.test(path);
  // Cargo runs each file that is directly in `tests/`.
  return TEST_AFFIX.test(withoutExtension(fileNameOf(path))) || /(^|\/)tests\/[^/]+\.rs$/.test(path) ||
    parsed.definitions.some(isTestFunction);
}

const stemOf = (path: string) => withoutExtension(fileNameOf(path)).replace(TEST_AFFIX, "");

const byStem = memoize((files: readonly IndexedFile[]) =>
  groupBy(files.keys(), (i) => [wholeTermOf(stemOf(files[i].path))], (i) => i)
);

/** Rust keeps unit tests in the file that they test. */
export function holdsOwnTests({ parsed }: IndexedFile): boolean {
  return parsed.definitions.some(({ kind, name }) => kind === "module" && /^tests?$/.test(name));
}

/** The tests that bear the name of `file`, or of something in it, unless a file of that name is as near to them. */
export function testsNamedAfter({ files, dependencies }: Graph, file: number, name: string): number[] {
  const namesakes = byStem(files).get(wholeTermOf(name)) ?? [], { family } = files[file];
  return namesakes.filter((test) => {
    if (test === file || !isRunnableTest(files[test]) || (files[test].family ?? family) !== family) {
      return false;
    }
    const depthOf = (other: number) =>
      foldersUpFrom(folderOf(files[other].path)).filter((folder) => isWithin(files[test].path, folder))
        .length;
    const least = depthOf(file) + +neighboursOf(dependencies, test).includes(file);
    return !namesakes.some((other) =>
      other !== file && files[other].role === "source" && files[other].family === family &&
      depthOf(other) >= least
    );
  });
}

/** Its own tests, the tests named after it, and those that usually change with it. */
export function closeTestsOf(graph: Graph, history: History, file: number): TestLink[] {
  const { files } = graph, { path } = files[file], name = fileNameOf(path);
  const links: TestLink[] = [];
  if (holdsOwnTests(files[file])) links.push({ path, evidence: "holds its own tests", confidence: "high" });
  for (const test of testsNamedAfter(graph, file, stemOf(path))) {
    const isTied = folderOf(path) === folderOf(files[test].path) ||
      neighboursOf(graph.dependencies, test).includes(file);
    links.push({
      path: files[test].path,
      evidence: `named after ${name}`,
      confidence: isTied ? "high" : "medium",
    });
  }
  for (const { path: other, shared, seedCommits } of couplingOf(history, path)) {
    const test = indexOfPath(files, other);
    if (test < 0 || !isRunnableTest(files[test])) continue;
    const evidence = `changed in ${shared.length} of ${name}'s ${seedCommits} commits`;
    links.push({ path: other, evidence, confidence: "medium" });
  }
  return links;
}

/** End-to-end tests name no source file, and each change may extend another of them. */
function changesWithTests({ files }: Graph, history: History, path: string): boolean {
  const recent = history.ownCommitsOf(path).filter((commit) => history.sizeOf(commit) <= BULK_FILES).slice(
    0,
    RECENT_COMMITS,
  );
  const tested = recent.filter((commit) =>
    history.pathsOf(commit).some((other) => files[indexOfPath(files, other)]?.role === "test")
  );
  return tested.length >= Math.max(MIN_SUPPORT, recent.length * TESTED_SHARE);
}

/** Whether any test uses the file or is named after it, or its changes often come with tests. */
export function hasTests(graph: Graph, history: History, file: number): boolean {
  return neighboursOf(graph.dependents, file).some((user) => graph.files[user].role === "test") ||
    closeTestsOf(graph, history, file).length > 0 || changesWithTests(graph, history, graph.files[file].path);
}
