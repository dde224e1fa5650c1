import { runCli } from "./lib/surfaces/cli/run.ts";

Deno.exit(await runCli(Deno.args));
