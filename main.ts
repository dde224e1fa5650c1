import { runCli } from "./lib/cli/run.ts";

Deno.exit(await runCli(Deno.args));
