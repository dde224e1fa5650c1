/** The source files and what each uses, as plain data from which the command and the page draw their graphs. */
import { folderOf } from "../../base/paths.ts";
import { forEachEdge } from "../../graph/edges.ts";
import type { Graph } from "../../graph/graph.ts";
import { BULK_FILES, type Commit, type History } from "../../model/history.ts";
import { isFormatting } from "../history/commit_kind.ts";
import { MIN_SUPPORT } from "../history/coupling.ts";
import { isSourceCode } from "../rank/structure.ts";
import { type ImportCycle, importCyclesOf } from "../risk/cycles.ts";

/** Languages in which the files of a folder use each other without an import. */
const PACKAGE_LANGUAGES: readonly unknown[] = ["go", "java", "kotlin", "scala", "csharp", "swift", "php"];
/** Below this, a dependency rests on a name alone. */
const SURE_WEIGHT = 0.8;

/** A file is named by its position in `files`. */
export interface FileGraph {
  readonly files: readonly { path: string; lines: number; uses: readonly number[] }[];
  readonly cycles: readonly ImportCycle[];
  /** The files of each commit that changed several, less bulk changes and formatting. */
  readonly commits: readonly (readonly number[])[];
  /** The same for bulk changes and formatting, which are counted but tie nothing together. */
  readonly sweeps: readonly (readonly number[])[];
  /** How many commits it takes to say that two parts change together. */
  readonly fewestCommits: number;
}

export async function fileGraphOf(graph: Graph, history: History): Promise<FileGraph> {
  const sources = graph.files.flatMap((file, i) => isSourceCode(file) ? [i] : []);
  const positionOf = new Map(sources.map((file, position) => [graph.files[file].path, position]));
  const positionsOf = (paths: readonly string[]) => paths.flatMap((path) => positionOf.get(path) ?? []);
  const filesOf = (commits: readonly Commit[]) =>
    commits.map((commit) => positionsOf(history.pathsOf(commit))).filter((files) => files.length >= 2);
  const { focused = [], sweeps = [] } = Object.groupBy(
    history.commits,
    (commit) => history.sizeOf(commit) > BULK_FILES || isFormatting(commit) ? "sweeps" : "focused",
  );
  return {
    files: sources.map((file) => ({
      path: graph.files[file].path,
      lines: graph.files[file].parsed.lines,
      uses: positionsOf(filesUsedBy(graph, file).map((used) => graph.files[used].path)),
    })),
    cycles: await importCyclesOf(graph),
    commits: filesOf(focused),
    sweeps: filesOf(sweeps),
    fewestCommits: MIN_SUPPORT,
  };
}

function filesUsedBy({ files, links, dependencies }: Graph, file: number): number[] {
  const used = new Set(links[file].imports.map((link) => link.file));
  if (PACKAGE_LANGUAGES.includes(files[file].languageId)) {
    const folder = folderOf(files[file].path);
    forEachEdge(dependencies, file, (target, weight) => {
      if (weight >= SURE_WEIGHT && folderOf(files[target].path) === folder) used.add(target);
    });
  }
  used.delete(file);
  return [...used];
}
