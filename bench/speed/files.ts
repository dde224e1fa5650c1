/**
 * Search and reading on a real checkout: `deno run -A bench/speed/files.ts [--github] [--check-only] PATH`.
 * It exits with 1 when a search disagrees with `git grep`, or GitHub's answers with the checkout's.
 */
import { isUtf8 } from "node:buffer";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { searchFiles } from "../../lib/tools/files/search_files.ts";
import { ToolContext } from "../../lib/tools/frame/context.ts";
import { stage } from "../../scripts/build.ts";
import { GitHubServer } from "../../tests/support/github_server.ts";
import { git, temporaryFolder } from "../support/checkout.ts";
import { openTools } from "../support/in_process.ts";
import { printTable, showMs, sideBySide, timed } from "../support/measure.ts";
import { startServer } from "../support/server.ts";

/** Rare, common, punctuated and absent. No timed run repeats an earlier run's query. */
const QUERIES = [
  "deprecated",
  "TODO",
  "timeout",
  "return null",
  "->",
  "http://",
  "utf-8",
  "[0]",
  "charset",
  "é",
  "no such text",
  "private key",
  "cache",
  "listener",
  "assert",
];

const { values, positionals: [path] } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { github: { type: "boolean" }, "check-only": { type: "boolean" } },
});
if (!path) throw new Error("Usage: deno run -A bench/speed/files.ts [--github] [--check-only] PATH");
const root = Deno.realPathSync(path);
using scratch = temporaryFolder();
const cache = join(scratch.path, "cache");

function gitGrep(query: string): Uint8Array {
  const args = ["grep", "-zniIF", "-e", query];
  return new Deno.Command("git", { args, cwd: root, env: { LC_ALL: "C.UTF-8" } }).outputSync().stdout;
}

async function timeSearchAndRead(): Promise<void> {
  await stage(join(scratch.path, "dist"));
  const file_path = git(root, "ls-files", "README*").split("\n")[0];
  await using server = await startServer(join(scratch.path, "dist", "main.js"), root, cache);
  const read = () => server.call("project_get_file", { file_path });
  const firstRead = await timed(read), secondRead = await timed(read);
  const indexing = timed(() => server.call("refresh_cache"));
  await new Promise((resolve) => setTimeout(resolve, 1000));
  const readWhileIndexing = await timed(read), index = await indexing;
  await server.call("get_repo_map");
  const memoryBefore = server.peakMemory();
  const firstSearch = await timed(() => server.call("project_search", { query: "warm" }));
  let next = 0;
  const { ours, floor } = await sideBySide(
    QUERIES.length,
    (run) => server.call("project_search", { query: QUERIES[run] }),
    () => gitGrep(QUERIES[next++]),
  );
  const regex = await timed(() =>
    server.call("project_search", { query: "time(out|r)\\w*\\(", regex: true })
  );
  const pack = await timed(() => server.call("project_overview"));
  printTable(["Work", "Time"], [
    ["First read of a file, in a new process with no index", showMs(firstRead)],
    ["Second read", showMs(secondRead)],
    ["A read one second into indexing", showMs(readWhileIndexing)],
    ["The first index, for comparison", showMs(index)],
    ["First search", showMs(firstSearch)],
    ["Later searches, median", `${showMs(ours)}: ${(ours / floor).toFixed(2)}× git grep's ${showMs(floor)}`],
    ["A regular expression", showMs(regex)],
    ["A pack", showMs(pack)],
    ["Peak memory after the index and a map", `${Math.round(memoryBefore ?? NaN)} MB`],
    ["Peak memory after all of these", `${Math.round(server.peakMemory() ?? NaN)} MB`],
  ]);
}

async function compareWithGitGrep(): Promise<boolean> {
  await using tools = openTools(root, cache);
  const workspace = await tools.session.open(), { state } = await workspace.refresh();
  let lines = 0, faults = 0, inSecrets = 0, decoded = 0;
  for (const query of QUERIES) {
    const found = await searchFiles(
      workspace,
      { query, count: Infinity },
      new ToolContext(tools.session, {}),
    );
    const ours = new Set(
      found.hits.flatMap(({ found, index }) => index < 0 ? [] : `${found.file.path}:${found.lines[index]}`),
    );
    const rows = new TextDecoder().decode(gitGrep(query)).split("\n").map((row) => row.split("\0", 2))
      .filter(([path]) => state.indexOf(path) >= 0);
    const theirs = new Set(
      rows.filter(([path]) => !found.secrets.includes(path)).map((row) => row.join(":")),
    );
    const unlike = [...ours.symmetricDifference(theirs)];
    const differing = unlike.filter((place) =>
      !ours.has(place) || isUtf8(Deno.readFileSync(join(root, place.replace(/:\d+$/, ""))))
    );
    decoded += unlike.length - differing.length;
    if (differing.length > 0) {
      console.log(
        `${query}: ${
          differing.slice(0, 5).map((place) => `${ours.has(place) ? "+" : "-"}${place}`).join(" ")
        }`,
      );
    }
    lines += theirs.size;
    inSecrets += rows.length - theirs.size;
    faults += differing.length;
  }
  console.log(
    `${QUERIES.length} searches: ${faults} of ${lines} lines differ from git grep's; ${inSecrets} more lie in files named as secrets; ${decoded} more are found in files that are not UTF-8.`,
  );
  return faults === 0;
}

async function compareWithGitHub(): Promise<boolean> {
  await using server = new GitHubServer(root);
  await using local = openTools(root, cache);
  await using remote = openTools(
    "https://github.com/octo/shop",
    cache,
    server.client({ limits: { pinMs: Infinity } }),
  );
  const { state } = await (await local.session.open()).refresh();
  const names = state.files.flatMap(({ role, parsed }) =>
    role === "source" ? parsed.definitions.slice(0, 1) : []
  )
    .filter(({ kind }) => kind !== "test" && kind !== "heading" && kind !== "extension").map(({ name }) =>
      name
    );
  const calls: [string, object][] = [
    ["project_list_files", {}],
    ...QUERIES.map((query): [string, object] => ["project_search", { query }]),
    ...[...new Set(names)].map((name): [string, object] => ["find_symbol", { name, include_body: true }]),
    ["get_repo_map", { history: false, token_budget: 8000, format: "markdown" }],
  ];
  let faults = 0;
  for (const [name, more] of calls) {
    const args = { token_budget: 1e6, ...more };
    if (await local.call(name, args) === await remote.call(name, args)) continue;
    console.log(`Differs: ${name} ${JSON.stringify(more)}`);
    faults++;
  }
  console.log(
    `Through GitHub: ${faults} of ${calls.length} answers differ; ${server.requests.length} requests.`,
  );
  return faults === 0;
}

if (!values["check-only"]) await timeSearchAndRead();
const results = [await compareWithGitGrep(), !values.github || await compareWithGitHub()];
if (results.includes(false)) Deno.exitCode = 1;
