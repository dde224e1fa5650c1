/** `deno run -A bench/hooks/speed.ts CLONE FILE PROMPT`: each hook on a warm cache, beside a new process's map. */

import { join } from "node:path";
import { checkOut, temporaryFolder } from "../support/checkout.ts";
import { median, type Pair, printTable, showMs, timed } from "../support/measure.ts";

const RUNS = 11;
const DEADLINE_MS = 1900;

const [clone, file, prompt] = Deno.args;
using scratch = temporaryFolder();
const root = checkOut(clone, "HEAD", join(scratch.path, "repo")), build = join(scratch.path, "build");
await new Deno.Command(Deno.execPath(), { args: ["task", "-q", "build", build] }).spawn().status;

async function run(args: string[], input = ""): Promise<string> {
  const child = new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", join(build, "main.js"), ...args],
    cwd: root,
    env: { REPOMAP_CACHE_DIR: join(scratch.path, "cache") },
    stdin: "piped",
    stdout: "piped",
    stderr: "null",
  }).spawn();
  await new Blob([input]).stream().pipeTo(child.stdin);
  return new TextDecoder().decode((await child.output()).stdout);
}

const original = Deno.readTextFileSync(join(root, file));
let edits = 0;
const edit = () => Deno.writeTextFileSync(join(root, file), original + "\n".repeat(++edits));
const events = {
  "Prompt that needs no code": { hook_event_name: "UserPromptSubmit", prompt: "commit this" },
  "Prompt about code": { hook_event_name: "UserPromptSubmit", prompt },
  "Edit, beside a map after an edit": {
    hook_event_name: "PostToolUse",
    tool_name: "Edit",
    tool_input: { file_path: file },
  },
  "Start": { hook_event_name: "SessionStart" },
};

// What the start of a session leaves running. The map settles the stamps of a new checkout.
await run(["hook", "claude-code", "--index", root]);
await run(["map"]);
const rows = [];
for (const [name, event] of Object.entries(events)) {
  const before = "tool_name" in event ? edit : () => {};
  const times: Pair[] = [];
  let spoke = 0;
  for (let round = 0; round < RUNS; round++) {
    before();
    const floor = await timed(() => run(["map"]));
    before();
    const input = JSON.stringify({ ...event, cwd: root, session_id: `${round}` });
    times.push({
      floor,
      ours: await timed(async () => spoke += +((await run(["hook", "claude-code"], input)).trim() !== "{}")),
    });
    // The start leaves a process behind, which would slow the next map.
    if (name === "Start") await new Promise((resume) => setTimeout(resume, 2000));
  }
  const [ours, floor] = [median(times.map(({ ours }) => ours)), median(times.map(({ floor }) => floor))];
  rows.push([
    name,
    `${spoke} of ${RUNS}`,
    showMs(ours),
    (ours / DEADLINE_MS).toFixed(2),
    showMs(floor),
    `${(ours / floor).toFixed(2)}×`,
  ]);
}
printTable(["Event", "Spoke", "Hook", "Of the deadline", "Map", "Ratio"], rows);
