/** Finds and reads the coverage reports that a project's own tests have left. No test is ever run. */
import { join } from "node:path";
import {
  type Coverage,
  type FileCoverage,
  fileReported,
  type ReportTotals,
} from "../analysis/coverage/coverage.ts";
import type { ReportedLines } from "../analysis/coverage/formats.ts";
import { lstatIfPresent, readBytes } from "../base/confine.ts";
import { decodeText } from "../base/encoding.ts";
import { readConfig } from "../config/read_config.ts";
import { memoize } from "../base/collections.ts";
import { messageOf } from "../base/errors.ts";
import { fileNameOf, folderOf, joinPath } from "../base/paths.ts";
import type { Problem } from "../model/problem.ts";
import type { RepoState } from "./repo_state.ts";
import type { Workspace } from "./workspace.ts";

/** Reports are usually ignored by git, so they are looked for by name, beside each manifest. */
const USUAL_PLACES = [
  ...["", "coverage/"].flatMap((folder) =>
    [
      "lcov.info",
      "coverage.lcov",
      "coverage-final.json",
      "coverage.xml",
      "cobertura.xml",
      "cobertura-coverage.xml",
      "coverage.cobertura.xml",
      "jacoco.xml",
    ]
      .map((name) => folder + name)
  ),
  ...["cov.lcov", "coverage.info", "coverage.out", "cover.out"],
  "target/site/jacoco/jacoco.xml",
  "build/reports/jacoco/test/jacocoTestReport.xml",
];
const MANIFEST =
  /^(package\.json|deno\.jsonc?|pyproject\.toml|go\.mod|Cargo\.toml|pom\.xml|.*\.gradle(\.kts)?|.*\.csproj)$/;
const MOST_MODULES = 300;

const parsed = memoize((_: Workspace) => new Map<string, { stamp: string; reported: ReportedLines }>());

function findReports(root: string, { files }: RepoState): { path: string; near: string }[] {
  const { coverage } = readConfig(root);
  if (coverage.length > 0) return coverage.map((path) => ({ path, near: folderOf(folderOf(path)) }));
  const modules = new Set([
    "",
    ...files.filter(({ path, role }) => role === "config" && MANIFEST.test(fileNameOf(path))).map((
      { path },
    ) => folderOf(path)),
  ]);
  return [...modules].slice(0, MOST_MODULES).flatMap((near) => {
    const present = new Set(Array.from(Deno.readDirSync(join(root, near)), ({ name }) => name.toLowerCase()));
    return USUAL_PLACES.filter((place) => present.has(place.split("/")[0])).flatMap((place) => {
      const path = joinPath(near, place)!;
      const folder = lstatIfPresent(join(root, folderOf(path)))?.isDirectory
        ? Array.from(Deno.readDirSync(join(root, folderOf(path))))
        : [];
      return folder.filter(({ name }) => name.toLowerCase() === fileNameOf(path).toLowerCase()).map((
        { name },
      ) => ({ path: joinPath(folderOf(path), name)!, near }));
    });
  });
}

async function readReport(
  workspace: Workspace,
  root: string,
  path: string,
): Promise<{ reported: ReportedLines; measuredAt: number }> {
  const info = joinPath(path) === undefined ? undefined : lstatIfPresent(join(root, path));
  if (!info) throw new Error("it does not exist in the repository");
  const stamp = `${info.size} ${info.mtime?.getTime()} ${info.ctime?.getTime()}`;
  let known = parsed(workspace).get(path);
  if (known?.stamp !== stamp) {
    const { parseCoverage } = await import("../analysis/coverage/formats.ts");
    known = { stamp, reported: parseCoverage(decodeText(readBytes(root, path) ?? new Uint8Array(0)) ?? "") };
    parsed(workspace).set(path, known);
  }
  return { reported: known.reported, measuredAt: info.mtime?.getTime() ?? 0 };
}

/** Empty where there is no report. Where two cover a file, the newer one counts. */
export async function readCoverage(
  workspace: Workspace,
  state: RepoState,
): Promise<Coverage & { problems: Problem[] }> {
  const root = workspace.source.localRoot;
  const coverage = {
    reports: [] as ReportTotals[],
    byPath: new Map<string, FileCoverage>(),
    problems: [] as Problem[],
  };
  if (root === undefined) return coverage;
  for (const { path, near } of findReports(root, state)) {
    try {
      const { reported, measuredAt } = await readReport(workspace, root, path);
      const totals = { path, lines: 0, covered: 0, files: reported.size, unmatchedFiles: 0, staleFiles: 0 };
      for (const [written, lines] of reported) {
        const covered = lines.values().reduce((sum, hasRun) => sum + +hasRun, 0);
        const file = fileReported(state.files, written, near);
        const isStale = file !== undefined &&
          (lstatIfPresent(join(root, file))?.mtime?.getTime() ?? 0) > measuredAt;
        totals.lines += lines.size;
        totals.covered += covered;
        totals.staleFiles += +isStale;
        if (file === undefined) totals.unmatchedFiles++;
        else if (measuredAt > (coverage.byPath.get(file)?.measuredAt ?? -1)) {
          coverage.byPath.set(file, { lines, covered, measuredAt, isStale });
        }
      }
      coverage.reports.push(totals);
    } catch (error) {
      coverage.problems.push({ path, message: `this coverage report was not used: ${messageOf(error)}` });
    }
  }
  return coverage;
}
