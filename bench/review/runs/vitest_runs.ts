/**
 * Which test file runs each function, under Vitest. It prints `TEST PATH LINE`, with tabs between.
 * It runs the repository's code, in a scratch copy and with no network, which needs Linux and root.
 * Usage: deno run -A bench/review/runs/vitest_runs.ts REPO COMMAND…, with REPO's dependencies installed
 */

import { cpSync } from "node:fs";
import { join, relative } from "node:path";
import { git, temporaryFolder } from "../../support/checkout.ts";
import { instrument } from "../../support/instrument.ts";

const recorder = (log: string) => `
const seen = new Set();
globalThis.__entered = (key) => {
  const row = globalThis.__vitest_worker__?.filepath + "\\t" + key + "\\n";
  if (seen.size < seen.add(row).size) require("node:fs").appendFileSync(${JSON.stringify(log)}, row);
};`;

const [repo, ...command] = Deno.args;
using scratch = temporaryFolder();
const [copy, log, preload] = ["repo", "runs.tsv", "recorder.cjs"].map((name) => join(scratch.path, name));
cpSync(repo, copy, { recursive: true, verbatimSymlinks: true });
Deno.writeTextFileSync(preload, recorder(log));

const places = new Map<string, string>();
for (const path of git(repo, "ls-files", "*.ts", "*.tsx").trim().split("\n")) {
  const text = Deno.readTextFileSync(join(copy, path));
  Deno.writeTextFileSync(
    join(copy, path),
    instrument(path, text, ({ def, line }) => places.set(def, `${path}\t${line}`)),
  );
}
await new Deno.Command("unshare", {
  args: ["-n", "sh", "-c", 'ip link set lo up && exec "$@" >&2', "sh", ...command],
  cwd: copy,
  env: { NODE_OPTIONS: `--require ${preload}` },
}).spawn().status;

for (const row of new Set(Deno.readTextFileSync(log).trim().split("\n"))) {
  const [test, def] = row.split("\t");
  console.log(`${relative(copy, test)}\t${places.get(def)}`);
}
