/**
 * Compares the routes that repolore finds with each framework's own list, and prints the figures of docs/measurements.md.
 *
 *   deno run -A bench/routes/accuracy.ts CLONES WORK [--misses] [--record] [NAME…]
 *
 * CLONES holds each repository as OWNER+NAME. Lists are kept in WORK: delete one to have it made again. With --record,
 * a sample's list is also written beside it, for the tests.
 */
import { cpSync, existsSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { checkOut, git, temporaryFolder } from "../support/checkout.ts";
import { openTools } from "../support/in_process.ts";
import { type Application, APPLICATIONS } from "./applications.ts";
import { compare } from "./compare.ts";

const SAMPLES = join(import.meta.dirname!, "../../tests/fixtures/routes");
const CHECKOUT =
  `checkout() { to=$TOOLS/\${1#*+}; [ -d $to ] || { mkdir $to; git -C $CLONES/$1 archive $2 | tar -xC $to; }; }`;

const { values: flags, positionals: [clones, work, ...names] } = parseArgs({
  args: Deno.args,
  options: { misses: { type: "boolean" }, record: { type: "boolean" } },
  allowPositionals: true,
});
const env = {
  JUDGES: join(import.meta.dirname!, "judges"),
  TOOLS: resolve(work, "tools"),
  CLONES: resolve(clones),
};
Deno.mkdirSync(env.TOOLS, { recursive: true });

function copy({ name, commit, folder = "" }: Application, into: string): string {
  if (commit) return join(checkOut(join(clones, name.replace("/", "+")), commit, into), folder);
  cpSync(join(SAMPLES, name), into, { recursive: true });
  git(into, "init", "-q");
  return into;
}

function run([command, ...args]: string[], cwd: string): string {
  const { success, stdout, stderr } = new Deno.Command(command, { args, cwd, env }).outputSync();
  const [printed, errors] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
  if (!success) throw new Error(`${printed.slice(-1500)}${errors.slice(-1500)}`);
  return printed;
}

function listOf(application: Application): string {
  const scratch = resolve(work, application.name.replace("/", "+")), kept = `${scratch}.tsv`;
  if (!existsSync(kept)) {
    rmSync(scratch, { recursive: true, force: true });
    const root = copy(application, scratch);
    run(["bash", "-ec", `${CHECKOUT}\n${application.install}`], root);
    const printed = run(["unshare", "-rn", "bash", "-eo", "pipefail", "-c", application.list], root);
    const lines = new Set(printed.match(/(?<=^ROUTE\t).*/gm));
    if (lines.size === 0) throw new Error(`The judge listed nothing. ${printed.slice(-1500)}`);
    Deno.writeTextFileSync(kept, `${[...lines].sort().join("\n")}\n`);
    rmSync(scratch, { recursive: true });
  }
  if (flags.record && !application.commit) cpSync(kept, join(SAMPLES, `${application.name}.tsv`));
  return Deno.readTextFileSync(kept);
}

console.log(
  "| Framework | Application | Its routes | Found | False | With `…` | Other handler |\n|-|-|-:|-:|-:|-:|-:|",
);
for (const application of APPLICATIONS) {
  const { framework, name, commit, folder } = application;
  if (names.length > 0 && !names.includes(name) && !names.includes(framework)) continue;
  try {
    const listed = listOf(application);
    using scratch = temporaryFolder();
    await using tools = openTools(copy(application, join(scratch.path, "repo")), join(scratch.path, "cache"));
    const { routes } = JSON.parse(
      await tools.call("get_snapshot", { section: "routes", format: "json", token_budget: 200_000 }),
    );
    const { declared, ...faults } = compare(framework, listed, routes),
      { missing, untrue, partial, misled } = faults;
    const title = commit ? [name, folder].filter(Boolean).join(", ") : "Our sample";
    console.log(
      `| ${
        [framework, title, declared, declared - missing.length, untrue.length, partial.length, misled.length]
          .join(" | ")
      } |`,
    );
    for (const [kind, all] of flags.misses ? Object.entries(faults) : []) {
      for (const each of all) console.log(`    ${kind}: ${each}`);
    }
  } catch (error) {
    console.log(`| ${framework} | ${name} | Not judged | | | | |`);
    console.error(error instanceof Error ? error.message : error);
    Deno.exitCode = 1;
  }
}
