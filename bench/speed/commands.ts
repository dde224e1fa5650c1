/** Times commands that resolve much, each as a new process on a filled cache and in turn with a plain map. */
import { join } from "node:path";
import { stage } from "../../scripts/build.ts";
import { checkOut, temporaryFolder } from "../support/checkout.ts";
import { renamingEdits } from "../support/edits.ts";
import { parsedFiles } from "../support/floors.ts";
import { printTable, showMs, sideBySide } from "../support/measure.ts";

const RUNS = 5;

if (Deno.args.length !== 3) {
  console.error(
    "Usage: deno run -A bench/speed/commands.ts CLONE NAME FILE   (a popular name, and its file)",
  );
  Deno.exit(2);
}

const [clone, name, file] = Deno.args;
using scratch = temporaryFolder();
const root = checkOut(clone, "HEAD", join(scratch.path, "repo"));
await stage(join(scratch.path, "dist"));

async function run(...args: string[]): Promise<void> {
  const { success, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", join(scratch.path, "dist/main.js"), ...args],
    cwd: root,
    env: { REPOMAP_CACHE_DIR: join(scratch.path, "cache") },
  }).output();
  // A check that finds something broken fails, and says what.
  if (!success && stdout.length === 0) throw new Error(new TextDecoder().decode(stderr));
}

const rows: string[][] = [];
async function addRow(label: string, ...args: string[]): Promise<void> {
  const { ours, floor } = await sideBySide(RUNS, () => run(...args), () => run("map"));
  rows.push([label, showMs(ours), showMs(floor), (ours / floor).toFixed(1)]);
}

await run("hook", "claude-code", "--index", root);
// This settles the stamps of a new checkout.
await run("map");
await addRow(`Callers of \`${name}\``, "symbol", name);
await addRow("Impact of its file", "impact", file);
const sources = parsedFiles(root);
for (let edit = 0; edit < 10; edit++) (await renamingEdits(sources, 1, 0.75 + edit / 100))[0]();
await addRow("Findings for ten files with a rename in each", "impact", "--check");
printTable(["New process", "Time", "Plain map", "Ratio"], rows);
