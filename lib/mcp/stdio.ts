import process from "node:process";
import type { Server } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

/** Serves until the client closes stdin or `signal` aborts. */
export async function serveOverStdio(
  createServer: () => Server,
  signal: AbortSignal,
): Promise<void> {
  // Stdout is the protocol's alone, whatever a library prints.
  console.log = console.info = console.debug = console.error;
  const handle = serveStdio(createServer, {
    onerror: (error) => console.error(`repolore: ${error.message}`),
  });
  await new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve);
    signal.addEventListener("abort", resolve);
  });
  await handle.close();
}
