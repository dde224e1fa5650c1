import { runCli } from "./lib/surfaces/cli/run.ts";
import { COMMANDS } from "./lib/surfaces/mod.ts";

Deno.exit(await runCli(COMMANDS, Deno.args));
