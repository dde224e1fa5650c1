// @ts-check
// Builds dist/ when the package is packed, or installed from git.
import { spawnSync } from "node:child_process";
import process from "node:process";
import { denoPath } from "./deno.js";

// Stdout belongs to `npm pack`, which prints the tarball's name there.
const { status, error } = spawnSync(denoPath(), ["run", "-A", "scripts/build.ts"], {
  stdio: ["ignore", 2, 2],
});
if (error) throw error;
process.exit(status ?? 1);
