import process from "node:process";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { SessionOptions } from "../tools/frame/session.ts";
import type { Workspaces } from "../workspace/workspaces.ts";
import { createServer } from "./server.ts";

/** Serves until the client closes stdin or `signal` aborts. */
export async function serveOverStdio(
  workspaces: Workspaces,
  options: SessionOptions,
  signal: AbortSignal,
): Promise<void> {
  // Stdout is the protocol's alone, whatever a library prints.
  console.log = console.info = console.debug = console.error;
  const handle = serveStdio(() => createServer(workspaces, options), {
    onerror: (error) => console.error(`repolore: ${error.message}`),
  });
  await new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve);
    signal.addEventListener("abort", resolve);
  });
  await handle.close();
}
