/**
 * The calls that a test suite really makes, of those that name the function which they run. Each function is made
 * to report its caller. It runs the repository's code, in a scratch copy and with no network, which needs Linux and root.
 * Usage: deno run -A bench/callers/judges/javascript_trace.ts REPO COMMAND…, with REPO's dependencies installed
 */

import { cpSync } from "node:fs";
import { join, relative } from "node:path";
import { git, temporaryFolder } from "../../support/checkout.ts";
import { instrument } from "../../support/instrument.ts";
import { print } from "../verdicts.ts";

/** Loaded into each Node process. It logs a caller's position once for each function. */
const recorder = (log: string) => `
const { appendFileSync } = require("node:fs"), seen = new Set();
Object.defineProperty(globalThis, "__entered", { value: function entered(key) {
  const { prepareStackTrace, stackTraceLimit } = Error, holder = {};
  Object.assign(Error, { prepareStackTrace: (_, frames) => frames[1], stackTraceLimit: 2 });
  Error.captureStackTrace(holder, entered);
  const caller = holder.stack;
  Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  if (!caller?.getFileName()) return;
  const row = [key, caller.getFileName(), caller.getLineNumber(), caller.getColumnNumber()].join("\\t");
  if (seen.size < seen.add(row).size) appendFileSync(${JSON.stringify(log)}, row + "\\n");
} });`;

const [repo, ...command] = Deno.args;
using scratch = temporaryFolder();
const [copy, log, preload] = ["repo", "calls.tsv", "recorder.cjs"].map((name) => join(scratch.path, name));
cpSync(repo, copy, { recursive: true, verbatimSymlinks: true });
Deno.writeTextFileSync(preload, recorder(log));

const names = new Map<string, string>(), lines = new Map<string, string[]>();
for (const path of git(repo, "ls-files", "*.js", "*.cjs", "*.mjs").trim().split("\n")) {
  const text = instrument(path, Deno.readTextFileSync(join(copy, path)), ({ def, name, owner, line }) => {
    names.set(def, name);
    print({ def, name: [owner, name].filter(Boolean).join("."), path, line });
  });
  Deno.writeTextFileSync(join(copy, path), text);
  lines.set(path, text.split("\n"));
}
const { code } = await new Deno.Command("unshare", {
  args: ["-n", "sh", "-c", 'ip link set lo up && exec "$@" >&2', "sh", ...command],
  cwd: copy,
  env: { NODE_OPTIONS: `--require ${preload}` },
}).spawn().status;
console.error(`The tests ended with status ${code}.`);

for (const row of new Set(Deno.readTextFileSync(log).trim().split("\n"))) {
  const [to, file, line, column] = row.split("\t"), path = relative(copy, file.replace(/^file:\/\//, ""));
  const text = lines.get(path)?.[Number(line) - 1] ?? "", at = Number(column) - 1;
  const call = /^(?:new |\.)?([#\w$]+)/.exec(text.slice(at))?.[1];
  // Another run could reach another object's method from the same line.
  if (call === names.get(to)) {
    print({ call: call!, path, line: Number(line), to, virtual: text.slice(at - 1, at + 1).includes(".") });
  }
}
