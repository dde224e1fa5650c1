/**
 * Times `find_symbol` where one name has very many definitions, subtypes or clients, at a quarter of each size and at
 * the whole. Meanwhile it pings the server.
 * Usage: deno run -A bench/speed/crowds.ts
 */
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { stage } from "../../scripts/build.ts";
import { temporaryFolder } from "../support/checkout.ts";
import { type Crowd, CROWDS } from "../support/crowds.ts";
import { printTable, showMs, timed } from "../support/measure.ts";
import { startServer } from "../support/server.ts";

const PING_EVERY_MS = 20;

using built = temporaryFolder();
await stage(built.path);

async function measure({ name, files }: Crowd, count: number): Promise<{ answer: number; ping: number }> {
  using root = temporaryFolder(), cache = temporaryFolder();
  for (const [path, text] of Object.entries(files(count))) {
    Deno.writeTextFileSync(join(root.path, path), text);
  }
  await using server = await startServer(join(built.path, "main.js"), root.path, cache.path);
  await server.call("refresh_cache");
  let answer: number | undefined, ping = 0;
  const asked = timed(() => server.call("find_symbol", { name })).then((ms) => answer = ms);
  while (answer === undefined) {
    ping = Math.max(ping, await timed(() => server.ping()));
    await Promise.race([asked, setTimeout(PING_EVERY_MS)]);
  }
  return { answer, ping };
}

const rows = [];
for (const crowd of CROWDS) {
  const quarter = await measure(crowd, crowd.count / 4), whole = await measure(crowd, crowd.count);
  rows.push([`${crowd.count} ${crowd.label}`, ...[quarter.answer, whole.answer, whole.ping].map(showMs)]);
}
printTable(["Input", "A quarter of it", "All of it", "Longest wait for a ping"], rows);
