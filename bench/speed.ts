/** `deno task bench REPO`: times the staged bundle over MCP on a copy of REPO, each time beside its floor. */
import { join } from "node:path";
import { stage } from "../scripts/build.ts";
import { checkOut, temporaryFolder } from "./support/checkout.ts";
import { bareGit, bareParseAndQuery, bundleEmptyServer, listAndStat, parsedFiles } from "./support/floors.ts";
import { median, type Pair, printTable, showMs, sideBySide, timed } from "./support/measure.ts";
import { type RunningServer, startServer } from "./support/server.ts";

const RUNS = 9;
const TASK = "fix the error when a request is closed twice after a timeout";

if (Deno.args.length !== 1) {
  console.error("Usage: deno task bench REPO   (a git clone; it is not changed)");
  Deno.exit(2);
}

using scratch = temporaryFolder();
const root = checkOut(Deno.args[0], "HEAD", join(scratch.path, "repo"));
await stage(join(scratch.path, "dist"));
const start = (script = join(scratch.path, "dist/main.js")) =>
  startServer(script, root, join(scratch.path, "cache"));
const rows: string[][] = [];
const addRow = (work: string, floorName: string, { ours, floor }: Pair) =>
  rows.push([work, showMs(ours), floorName, showMs(floor), (ours / floor).toFixed(2)]);

const sources = parsedFiles(root);
const parseFloor = await timed(() => bareParseAndQuery(sources));
const logFloor = await timed(() => bareGit(root, "log", "--name-status", "-M"));

async function timeWarmCalls(server: RunningServer): Promise<void> {
  const map = () => server.call("get_repo_map");
  const list = () => listAndStat(root);
  addRow("Next map", "list and stat", await sideBySide(RUNS, map, list));
  const taskMap = (run: number) => server.call("get_repo_map", { task: `${TASK} ${run}` });
  addRow("Next map with a task", "list and stat", await sideBySide(RUNS, taskMap, list));
  const { path } = sources.toSorted((a, b) => a.size - b.size)[Math.floor(sources.length * 0.75)];
  const edit = () => {
    Deno.writeTextFileSync(path, `\n${Deno.readTextFileSync(path)}`);
    return map();
  };
  addRow("Map after one edit", "next map", await sideBySide(RUNS, edit, map));
}

let firstMap: number;
let peakMemory: number | undefined;
{
  await using server = await start();
  // A map alone would answer early on a large repository, from a part of the index.
  firstMap = await timed(async () => {
    await Promise.all([server.call("get_repo_map"), server.call("refresh_cache")]);
    await server.call("get_repo_map");
  });
  addRow("First map, history included", "parse and query, plus git log", {
    ours: firstMap,
    floor: parseFloor + logFloor,
  });
  await timeWarmCalls(server);
  peakMemory = server.peakMemory();
}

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
addRow("New process on a warm cache", "first map", { ours: median(starts.warm), floor: firstMap });
addRow("Start to initialize", "empty server", { ours: median(starts.ours), floor: median(starts.empty) });

console.log(
  `${listAndStat(root).length} files, ${sources.length} parsed; ${navigator.hardwareConcurrency} cores`,
);
console.log(`Bare parse and query: ${showMs(parseFloor)}; bare git log: ${showMs(logFloor)}\n`);
printTable(["Work", "Time", "Floor", "Floor's time", "Ratio"], rows);
console.log(
  `\nPeak memory: ${
    peakMemory === undefined ? "not reported by this system" : `${Math.round(peakMemory)} MB`
  }`,
);
