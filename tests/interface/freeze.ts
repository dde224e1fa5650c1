/**
 * Adds a release's interface to the frozen lines: `deno run -A tests/interface/freeze.ts [CHECKOUT]`.
 * It never removes a line, and writes nothing when the release breaks one.
 */
import { join, resolve } from "node:path";
import { PROJECT } from "../support/server.ts";
import { describeInterface } from "./describe.ts";
import { breaches, FROZEN, readFrozen } from "./lines.ts";

const checkout = resolve(Deno.args[0] ?? PROJECT);
const frozen = readFrozen();
const current = await describeInterface(checkout, [Deno.execPath(), "run", "-A", join(checkout, "main.ts")]);
const broken = breaches(frozen, current);
if (broken.length > 0) {
  console.error(broken.join("\n"));
  Deno.exit(1);
}
const lines = [...new Set([...frozen, ...current])].sort();
Deno.writeTextFileSync(FROZEN, `${lines.join("\n")}\n`);
console.error(`Added ${lines.length - frozen.length} lines; ${lines.length} are frozen.`);
