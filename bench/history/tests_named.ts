/**
 * `deno run -A bench/history/tests_named.ts CLONE…`: given only the code of a commit that also edited existing tests,
 * as an uncommitted change, is one of those test files among the first three that `get_impact` names?
 */
import { basename, join } from "node:path";
import { roleOfPath } from "../../lib/model/file_role.ts";
import { isCodePath } from "../../lib/languages/mod.ts";
import { checkOut, git, moveTo, temporaryFolder } from "../support/checkout.ts";
import { openTools } from "../support/in_process.ts";
import { mean, printTable } from "../support/measure.ts";

const CASES = 25;
const MOST_FILES = 12;

/** The newest commits of that kind, the oldest first. */
function casesOf(clone: string) {
  return git(
    clone,
    "log",
    "--no-merges",
    "--no-renames",
    "--diff-filter=M",
    "--name-only",
    "--format=%x00%H",
    "-2000",
  )
    .split("\0").slice(1).map((record) => {
      const [commit, ...paths] = record.split("\n").filter(Boolean), code = paths.filter(isCodePath);
      const { source = [], test = [] } = Object.groupBy(code, roleOfPath);
      return { commit, source, test };
    })
    .filter(({ source, test }) =>
      source.length > 0 && test.length > 0 && source.length + test.length <= MOST_FILES
    )
    .slice(0, CASES).reverse();
}

const rows: [string, number, string][] = [];
for (const clone of Deno.args) {
  using scratch = temporaryFolder();
  const cases = casesOf(clone),
    root = checkOut(clone, `${cases[0].commit}^`, join(scratch.path, "repo")),
    hits: number[] = [];
  await using tools = openTools(root, join(scratch.path, "cache"));
  for (const { commit, source, test } of cases) {
    moveTo(root, `${commit}^`);
    git(root, "checkout", commit, "--", ...source);
    const { tests }: { tests: { path: string }[] } = JSON.parse(
      await tools.call("get_impact", { format: "json", token_budget: 50_000 }),
    );
    const named = tests.slice(0, 3).map(({ path }) => path);
    hits.push(+named.some((path) => test.includes(path)));
    if (!hits.at(-1)) console.error(`${commit.slice(0, 8)} of ${source} edited ${test}; named: ${named}`);
  }
  rows.push([basename(clone), hits.length, mean(hits).toFixed(2)]);
}
printTable(["Repository", "Commits", "Among the first three"], rows);
