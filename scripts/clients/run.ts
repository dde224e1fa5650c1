/**
 * Runs real clients against a scripted model, on Linux: `deno task clients [CLIENT…]`.
 * REPOLORE_CLIENTS_DIR names a folder that keeps the clients, and what each sent, between runs.
 */
import { execFileSync, spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { type DrivenClient, DRIVERS } from "./drivers.ts";

const names = (Deno.args.length > 0 ? Deno.args : Object.keys(DRIVERS)) as DrivenClient[];
if (!names.every((name) => name in DRIVERS)) {
  console.error(`Usage: deno task clients [${Object.keys(DRIVERS).join("|")}]…`);
  Deno.exit(2);
}

const kept = Deno.env.get("REPOLORE_CLIENTS_DIR");
const folder = resolve(kept || Deno.makeTempDirSync({ prefix: "repolore-clients-" }));
const checks = join(import.meta.dirname!, "checks.ts");
const run = (command: string, ...args: string[]) => execFileSync(command, args, { stdio: "inherit" });
try {
  const flags = ["--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", "--save-exact"];
  run("npm", "install", ...flags, ...names.map((name) => DRIVERS[name].package));
  run(Deno.execPath(), "cache", "--quiet", checks, join(import.meta.dirname!, "../../main.ts"));
  // Only loopback is there, and whatever a client leaves running ends with the namespace.
  const isolated = ["--map-root-user", "--net", "--pid", "--fork", "--kill-child", "--mount-proc"];
  const test = [Deno.execPath(), "test", "-A", "--no-check", checks, "--", folder, ...names];
  const { status, error } = spawnSync("unshare", [
    ...isolated,
    "sh",
    "-c",
    'ip link set lo up && "$@"',
    "sh",
    ...test,
  ], {
    stdio: "inherit",
  });
  if (error) throw error;
  Deno.exitCode = status ?? 1;
} finally {
  if (!kept) Deno.removeSync(folder, { recursive: true });
}
