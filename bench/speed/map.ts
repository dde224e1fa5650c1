/** `deno task bench REPO`: times the staged bundle over MCP on a copy of REPO, each time beside its floor. */
import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileNameOf, withoutExtension } from "../../lib/base/paths.ts";
import { stage } from "../../scripts/build.ts";
import { checkOut, temporaryFolder } from "../support/checkout.ts";
import { renamingEdits } from "../support/edits.ts";
import {
  bareGit,
  bareLog,
  bareParseAndQuery,
  bundleEmptyServer,
  listAndStat,
  parsedFiles,
} from "../support/floors.ts";
import { median, type Pair, printTable, showMs, sideBySide, timed } from "../support/measure.ts";
import { type RunningServer, startServer, untilIdle, wholeMap } from "../support/server.ts";

const RUNS = 9;
const FIRST_MAP_RUNS = 3;
const TOOL_RUNS = 3;
const TASK = "fix the error when a request is closed twice after a timeout";

const REPORT = `Closing a request twice after a timeout throws

### What happened
When the client disconnects while an asynchronous response is being written, the timeout handler and the
error handler both call \`close()\`. The second call fails, and the connection never returns to the pool.

### Steps to reproduce
1. Set a read timeout of one second, and start a slow download.
2. Cancel it from the client while the body is streaming.

\`\`\`
IllegalStateException: The response has already been committed
    at Response.flushBuffer(Response.java:212)
    at AsyncRequest.onTimeout(AsyncRequest.java:148)
\`\`\`

### Expected behavior
The second \`close()\` does nothing, and the listeners are told once.`;

if (Deno.args.length !== 1) {
  console.error("Usage: deno task bench REPO   (a git clone; it is not changed)");
  Deno.exit(2);
}

using scratch = temporaryFolder();
const root = checkOut(Deno.args[0], "HEAD", join(scratch.path, "repo"));
await stage(join(scratch.path, "dist"));
const cache = join(scratch.path, "cache");
const start = (script = join(scratch.path, "dist/main.js")) => startServer(script, root, cache);
const rows: string[][] = [];
const rowOf = (
  work: string,
  floorName: string,
  { ours, floor }: Pair,
) => [work, showMs(ours), floorName, showMs(floor), (ours / floor).toFixed(2)];
const addRow = (...cells: Parameters<typeof rowOf>) => rows.push(rowOf(...cells));

const sources = parsedFiles(root);

async function timeWarmCalls(server: RunningServer): Promise<void> {
  const map = () => server.call("get_repo_map");
  const list = () => listAndStat(root);
  const close = () => server.call("find_symbol", { name: "close" });
  addRow(
    "First `find_symbol` of a common name, with no syntax yet",
    "next map",
    await sideBySide(1, close, map),
  );
  await untilIdle(server);
  addRow("Next map", "list and stat", await sideBySide(RUNS, map, list));
  const taskMap = (run: number) => server.call("get_repo_map", { task: `${TASK} ${run}` });
  addRow("Next map with a task", "list and stat", await sideBySide(RUNS, taskMap, list));
  const find = (run: number) => server.call("find_code", { query: `${REPORT} ${run}` });
  addRow("`find_code` with a report", "list and stat", await sideBySide(RUNS, find, list));
  const edits = await renamingEdits(sources, RUNS);
  addRow("Map after one edit", "next map", await sideBySide(RUNS, map, map, (run) => edits[run]()));
  const ask = (run: number) => server.call("find_code", { query: `request timeout handling ${run}` });
  addRow("`find_code` with a question", "list and stat", await sideBySide(RUNS, ask, list));
  for (let file = 1; file < 10; file++) (await renamingEdits(sources, 1, 0.75 + file / 100))[0]();
  const check = () => server.call("get_impact", { check: true });
  addRow("Findings for a ten-file change", "list and stat", await sideBySide(RUNS, check, list));
}

/** Each tool's repeated answer. All but those that read one file check the whole tree for edits first. */
async function timeEveryTool(server: RunningServer): Promise<void> {
  const [{ path }] = JSON.parse(await server.call("get_repo_map", { explain: true })).explanation;
  const name = withoutExtension(fileNameOf(path));
  const list = ["list and stat", () => listAndStat(root)] as const;
  const ping = ["hello", () => server.call("hello")] as const;
  const calls = [
    ["refresh_cache", {}, list],
    ["find_symbol", { name: "close", include_references: true }, list],
    ["analyze_repo", {}, list],
    ["get_snapshot", {}, list],
    ["get_history", {}, list],
    ["repo_summary", {}, list],
    ["risk_report", {}, list],
    ["why_is_this_weird", { file_path: path }, list],
    ["get_impact", { files: [path] }, list],
    ["ask_repo", { question: `Who owns ${path}?` }, list],
    ["add_fact", { claim: `About ${name}`, file: path }, ping],
    ["add_gotcha", { note: "A trap" }, ping],
    ["add_decision", { title: "A choice" }, ping],
    ["get_repo_memory", { task: name }, list],
    ["list_facts", {}, list],
    ["project_map", {}, list],
    ["project_list_files", {}, list],
    ["project_overview", {}, list],
    ["project_search", { query: "deadline" }, ["git grep", () => bareGit(root, "grep", "-iInF", "deadline")]],
    ["project_get_file", { file_path: path }, ping],
    ["project_get_files", { file_paths: [path] }, ping],
    ["project_diff", {}, ["git status", () => bareGit(root, "status", "--porcelain")]],
  ] as const;
  for (const [tool, args, [floorName, floor]] of calls) {
    await server.call(tool, args);
    addRow(`\`${tool}\``, floorName, await sideBySide(TOOL_RUNS, () => server.call(tool, args), floor));
  }
  const id = /=(\w+)/.exec(await server.call("add_fact", { claim: "To confirm" }))![1];
  addRow(
    "`update_fact`",
    ping[0],
    await sideBySide(TOOL_RUNS, () => server.call("update_fact", { id, action: "confirm" }), ping[1]),
  );
}

const rounds = [];
for (let round = 1; round <= FIRST_MAP_RUNS; round++) {
  const parse = await timed(() => bareParseAndQuery(sources));
  const log = await bareLog(root);
  rmSync(cache, { recursive: true, force: true });
  await using server = await start();
  const pair = { ours: await timed(() => wholeMap(server)), floor: parse + log.ms };
  const memory = server.peakMemory();
  if (round === FIRST_MAP_RUNS) await timeWarmCalls(server);
  rounds.push({ ...pair, parse, log, memory });
}
const firstMap = rounds.toSorted((a, b) => a.ours / a.floor - b.ours / b.floor)[FIRST_MAP_RUNS >> 1];
rows.unshift(rowOf("First map, history included", "parse and query, plus git log", firstMap));

async function timeStart(
  script: string | undefined,
  then?: (server: RunningServer) => Promise<unknown>,
): Promise<number> {
  const started = performance.now();
  await using server = await start(script);
  await then?.(server);
  return performance.now() - started;
}

const emptyServer = await bundleEmptyServer(scratch.path);
const starts = { warm: [] as number[], ours: [] as number[], empty: [] as number[] };
for (let run = 0; run < 5; run++) {
  starts.warm.push(await timeStart(undefined, (server) => server.call("get_repo_map")));
  starts.ours.push(await timeStart(undefined));
  starts.empty.push(await timeStart(emptyServer));
}
addRow("New process on a warm cache", "first map", { ours: median(starts.warm), floor: firstMap.ours });
addRow("Start to initialize", "empty server", { ours: median(starts.ours), floor: median(starts.empty) });

{
  await using server = await start();
  await timeEveryTool(server);
}

console.log(
  `${listAndStat(root).length} files, ${sources.length} parsed; ${navigator.hardwareConcurrency} cores`,
);
for (const { ours, floor, parse, log, memory } of rounds) {
  const peak = memory === undefined ? "not reported by this system" : `${Math.round(memory)} MB`;
  console.log(
    `First map ${showMs(ours)}, ${(ours / floor).toFixed(2)}× bare parse and query ${showMs(parse)} ` +
      `plus git log ${showMs(log.ms)} (${log.restarts} restarts); peak memory ${peak}`,
  );
}
console.log();
printTable(["Work", "Time", "Floor", "Floor's time", "Ratio"], rows);
