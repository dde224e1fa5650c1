/**
 * Times `get_history` beside a bare `git log --name-status -M`, as a running server would answer.
 * With --budgets, checks instead that the history tools' answers fit their budgets and stay valid when cut.
 * Usage: deno run -A bench/speed/history.ts [--budgets] REPO…
 */

import { basename } from "node:path";
import { loadTokenizer } from "../../lib/render/tokens.ts";
import { callTool } from "../../lib/tools/frame/call.ts";
import { Session } from "../../lib/tools/frame/session.ts";
import { DEFAULT_BUDGET, type Tool } from "../../lib/tools/frame/tool.ts";
import { getHistory } from "../../lib/tools/history/get_history.ts";
import { whyIsThisWeird } from "../../lib/tools/history/why_is_this_weird.ts";
import { getImpact } from "../../lib/tools/impact/get_impact.ts";
import { TOOLS } from "../../lib/tools/registry.ts";
import { riskReport } from "../../lib/tools/risk/risk_report.ts";
import { Workspaces } from "../../lib/workspace/workspaces.ts";

const MOST_FIRST_RATIO = 2;
const MOST_REPEAT_RATIO = 0.1;
const RUNS = 3;
const SMALL_BUDGETS = [1000, 150];

type Args = Record<string, unknown>;
type Ask = (tool: Tool, args?: Args) => Promise<string>;

const roots = Deno.args.filter((argument) => argument !== "--budgets");
if (roots.length === 0) {
  console.error("Usage: deno run -A bench/speed/history.ts [--budgets] REPO…");
  Deno.exit(2);
}

/** One server's life, on an empty cache. */
async function withServer<T>(repo: string, use: (ask: Ask, session: Session) => Promise<T>): Promise<T> {
  const cache = Deno.makeTempDirSync({ prefix: "repolore-history-" });
  const workspaces = new Workspaces(cache), session = new Session(workspaces, TOOLS, { repo });
  try {
    return await use(async (tool, args = {}) => {
      const { text, error } = await callTool(tool, args, session);
      if (error) throw new Error(`${tool.name} ${JSON.stringify(args)}: ${text}`);
      return text;
    }, session);
  } finally {
    await workspaces.close();
    Deno.removeSync(cache, { recursive: true });
  }
}

async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function median(measure: () => Promise<number>): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) times.push(await measure());
  return times.sort((a, b) => a - b)[RUNS >> 1];
}

async function bareLog(cwd: string): Promise<void> {
  const { success } = await new Deno.Command("git", {
    args: ["log", "--name-status", "-M"],
    cwd,
    stdout: "null",
  }).output();
  if (!success) throw new Error(`git log fails in ${cwd}, so there is nothing to compare with.`);
}

async function measureSpeed(root: string): Promise<void> {
  await loadTokenizer();
  // In turns, so that other work on the machine slows both alike.
  const bares: number[] = [], timelines: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    bares.push(await timed(() => bareLog(root)));
    timelines.push(await withServer(root, (ask) => timed(() => ask(getHistory, { section: "timeline" }))));
  }
  const bare = Math.min(...bares), timeline = Math.min(...timelines);
  const [index, first, repeat] = await withServer(root, async (ask, session) => [
    await timed(async () => (await (await session.open()).refresh()).state.graph),
    await timed(() => ask(getHistory)),
    await median(() => timed(() => ask(getHistory))),
  ]);
  const cell = (ms: number) => `${(ms / 1000).toFixed(2)} s (${(ms / bare).toFixed(2)}×)`;
  console.log(`| ${[basename(root), ...[bare, timeline, first, repeat, index].map(cell)].join(" | ")} |`);
  if (Math.max(timeline, first) > MOST_FIRST_RATIO * bare || repeat > MOST_REPEAT_RATIO * bare) {
    Deno.exitCode = 1;
  }
}

async function checkBudgets(root: string, ask: Ask): Promise<void> {
  const tokenizer = await loadTokenizer();
  const [file] = JSON.parse(await ask(getHistory)).insights.highChurnFiles;
  const questions: [Tool, Args][] = [
    ...getHistory.params.section.values.map((section): [Tool, Args] => [getHistory, { section }]),
    [riskReport, {}],
    [whyIsThisWeird, { file_path: file }],
    [whyIsThisWeird, { file_path: "." }],
    [getImpact, { files: [file] }],
    [getImpact, { commit: "HEAD~20..HEAD" }],
    [getImpact, {}],
  ];
  let answers = 0, largest = 0, faults = 0, slowest = { ms: 0, name: "" };
  for (const [tool, args] of questions) {
    for (const format of ["json", "markdown"]) {
      for (const budget of [undefined, ...SMALL_BUDGETS]) {
        const name = `${tool.name} ${Object.values(args).join(" ")}`;
        let text = "";
        const ms = await timed(async () => text = await ask(tool, { ...args, format, token_budget: budget }));
        if (ms > slowest.ms) slowest = { ms, name };
        if (format === "json") JSON.parse(text);
        const tokens = tokenizer.count(text);
        answers++;
        largest = Math.max(largest, tokens);
        if (tokens <= (budget ?? DEFAULT_BUDGET)) continue;
        faults++;
        Deno.exitCode = 1;
        console.error(`${name} as ${format}: ${tokens} tokens`);
      }
    }
  }
  console.log(
    `| ${basename(root)} | ${answers} | ${faults} | ${largest} | ${slowest.name}: ${
      (slowest.ms / 1000).toFixed(1)
    } s |`,
  );
}

if (Deno.args.includes("--budgets")) {
  console.log("| Repository | Answers | Over budget | Most tokens | Slowest |\n|---|--:|--:|--:|---|");
  for (const root of roots) await withServer(root, (ask) => checkBudgets(root, ask));
} else {
  console.log(
    "| Repository | Bare git log | First timeline | First overview, files indexed | Repeated | Indexing the files |",
  );
  console.log("|---|--:|--:|--:|--:|--:|");
  for (const root of roots) await measureSpeed(root);
}
