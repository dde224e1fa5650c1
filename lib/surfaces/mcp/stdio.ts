import process from "node:process";
import { PassThrough } from "node:stream";
import { setImmediate } from "node:timers/promises";
import type { Server } from "@modelcontextprotocol/server";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { PendingCalls } from "./pending_calls.ts";

/** Serves until the client closes stdin or `signal` aborts, and then finishes the calls that it has received. */
export async function serveOverStdio(
  createServer: () => Server,
  signal: AbortSignal,
): Promise<void> {
  // Stdout is the protocol's alone, whatever a library prints.
  console.log = console.info = console.debug = console.error;
  // The transport drops its pending replies when its input ends, so it gets one that never does.
  const input = process.stdin.pipe(new PassThrough(), { end: false });
  const transport = new StdioServerTransport(input), pending = new PendingCalls();
  const handle = serveStdio(createServer, {
    transport,
    onerror: (error) => console.error(`repolore: ${error.message}`),
  });
  pending.watch(transport);
  await new Promise((resolve) => {
    process.stdin.once("end", resolve).once("close", resolve);
    signal.addEventListener("abort", resolve);
  });
  // The last request may lack its newline.
  await new Promise((resolve) => input.write("\n", resolve));
  await setImmediate();
  await pending.finished();
  process.stdin.unpipe(input);
  await handle.close();
}
