/** Makes the executable from a freshly staged folder: `deno task compile [--target T] [--output FILE]`. */
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { messageOf } from "../lib/base/errors.ts";
import { DEFAULT_STAGE, PROJECT_ROOT, stage } from "./build.ts";

const TARGETS = [
  "x86_64-unknown-linux-gnu",
  "aarch64-unknown-linux-gnu",
  "x86_64-apple-darwin",
  "aarch64-apple-darwin",
  "x86_64-pc-windows-msvc",
];

async function compile(args: string[]): Promise<void> {
  const { target, output } =
    parseArgs({ args, options: { target: { type: "string" }, output: { type: "string" } } }).values;
  if (target && !TARGETS.includes(target)) throw new Error(`--target takes one of ${TARGETS.join(", ")}.`);
  const executable = resolve(output ?? join(PROJECT_ROOT, "bin", target ? `repolore-${target}` : "repolore"));
  await stage(DEFAULT_STAGE);
  const { success } = await new Deno.Command(Deno.execPath(), {
    args: [
      "compile",
      "--allow-all",
      "--no-check",
      "--config=deno.json",
      ...["worker.js", "page.json", "grammars", "queries"].map((name) => `--include=${name}`),
      ...target ? [`--target=${target}`] : [],
      `--output=${executable}`,
      "main.js",
    ],
    cwd: DEFAULT_STAGE,
  }).spawn().status;
  if (success) return;
  throw new Error(
    "deno compile failed. It downloads its runtime on first use; " +
      `without that, run the staged program: deno run -A ${join(DEFAULT_STAGE, "main.js")}`,
  );
}

try {
  await compile(Deno.args);
} catch (error) {
  console.error(messageOf(error));
  Deno.exit(1);
}
