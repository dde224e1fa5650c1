/** `deno run -A bench/memory/stress.ts`: 8 processes add 10,000 facts while some are killed. */
import { join } from "node:path";
import { MemoryFolder } from "../../lib/memory/store.ts";
import { addTo } from "../../lib/base/collections.ts";
import { temporaryFolder } from "../support/checkout.ts";
import { openTools } from "../support/in_process.ts";

const WRITERS = 8;
const FACTS_EACH = 1250;
const KILLED_WRITERS = 4;
const KILL_EVERY_FACTS = 300;

/** A child adds facts until it is killed, and prints each acknowledged id. */
async function write(root: string, cache: string, count: number): Promise<void> {
  await using tools = openTools(root, cache);
  for (let i = 0; i < count; i++) {
    const claim = `Writer ${Deno.pid} checked case ${i}: ${"détail ".repeat(i % 40)}`;
    console.log(
      JSON.parse(await tools.call("add_fact", { claim, file: "notes.txt", lines: 1, format: "json" }))
        .fact_id,
    );
  }
}

async function supervise(
  root: string,
  cache: string,
  isVictim: boolean,
): Promise<{ ids: string[]; kills: number }> {
  const ids: string[] = [];
  let kills = 0;
  while (ids.length < FACTS_EACH) {
    const args = ["run", "-A", import.meta.filename!, root, cache, String(FACTS_EACH - ids.length)];
    const child = new Deno.Command(Deno.execPath(), { args, stdout: "piped" }).spawn();
    let output = "";
    let isKilled = false;
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) {
      output += text;
      const seen = output.split("\n").length;
      if (
        isVictim && !isKilled && seen > KILL_EVERY_FACTS &&
        ids.length + 2 * seen < FACTS_EACH + KILL_EVERY_FACTS
      ) {
        isKilled = true;
        setTimeout(() => child.kill("SIGKILL"), Math.random() * 20);
      }
    }
    if (!(await child.status).success && !isKilled) throw new Error("A writer failed.");
    kills += +isKilled;
    ids.push(...output.split("\n").slice(0, -1));
  }
  return { ids, kills };
}

async function stress(): Promise<boolean> {
  using root = temporaryFolder(), cache = temporaryFolder();
  Deno.writeTextFileSync(join(root.path, "notes.txt"), "A line to cite.\n");
  const runs = await Promise.all(
    Array.from({ length: WRITERS }, (_, i) => supervise(root.path, cache.path, i < KILLED_WRITERS)),
  );
  const onDisk = new Map<string, number>();
  const lines = Deno.readTextFileSync(join(root.path, ".ai-memory/facts.jsonl")).split("\n").filter(Boolean);
  for (const line of lines) addTo(onDisk, JSON.parse(line).id);
  const acknowledged = runs.flatMap(({ ids }) => ids);
  const wrong = acknowledged.filter((id) => onDisk.get(id) !== 1).length;
  const { active, problems } = new MemoryFolder(root.path).facts();
  console.log(
    `${acknowledged.length} acknowledged, ${
      runs.reduce((sum, { kills }) => sum + kills, 0)
    } kills, ${active.length} readable, ` +
      `${wrong} missing or repeated, ${problems.length} bad lines`,
  );
  return wrong === 0 && problems.length === 0 && active.length === lines.length;
}

if (Deno.args.length === 3) await write(Deno.args[0], Deno.args[1], Number(Deno.args[2]));
else Deno.exit(await stress() ? 0 : 1);
