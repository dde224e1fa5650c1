import { setTimeout } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport, type StdioServerParameters } from "@modelcontextprotocol/client/stdio";

export interface RunningServer extends AsyncDisposable {
  /** The text of a call that must succeed. */
  call(name: string, args?: Record<string, unknown>): Promise<string>;
  ping(): Promise<unknown>;
  /** In MB. Only Linux reports it. */
  peakMemory(): number | undefined;
  /** So far, with that of the git commands that it has run. Only Linux reports it. */
  cpuMs(): number | undefined;
}

const CALL_TIMEOUT_MS = 3_600_000;
const IDLE_WATCH_MS = 3000, IDLE_CPU_MS = 50;

/** Starts a bundled server and waits for its `initialize` reply. */
export function startServer(script: string, cwd: string, cache: string): Promise<RunningServer> {
  return connect({
    command: Deno.execPath(),
    args: ["run", "-A", script],
    cwd,
    env: { ...Deno.env.toObject(), REPOMAP_CACHE_DIR: cache, REPO_MEMORY_ROOT: cwd },
  });
}

/** Starts any MCP server. */
export async function connect(launch: StdioServerParameters): Promise<RunningServer> {
  const transport = new StdioClientTransport(launch);
  const client = new Client({ name: "bench", version: "1" });
  await client.connect(transport);
  return {
    async call(name, args = {}) {
      const { content, isError } = await client.callTool({ name, arguments: args }, {
        timeout: CALL_TIMEOUT_MS,
      });
      const text = content.map((block) => block.type === "text" ? block.text : "").join("");
      if (isError) throw new Error(`${name}: ${text}`);
      return text;
    },
    ping: () => client.ping(),
    peakMemory() {
      if (Deno.build.os !== "linux") return undefined;
      return Number(/VmHWM:\s*(\d+)/.exec(Deno.readTextFileSync(`/proc/${transport.pid}/status`))?.[1]) /
        1024;
    },
    cpuMs() {
      if (Deno.build.os !== "linux") return undefined;
      const fields = Deno.readTextFileSync(`/proc/${transport.pid}/stat`).split(") ").at(-1)!.split(" ");
      return fields.slice(11, 15).reduce((sum, ticks) => sum + Number(ticks) * 10, 0);
    },
    [Symbol.asyncDispose]: () => client.close(),
  };
}

/**
 * Asks for a map until one comes from the whole index and the history: a large repository is answered early.
 * Returns the number of files that the first one had parsed.
 */
export async function wholeMap(server: RunningServer): Promise<number> {
  let parsed: number | undefined;
  while (true) {
    const { warnings, stats }: { warnings: string[]; stats: { files_parsed_now: number } } = JSON.parse(
      await server.call("get_repo_map"),
    );
    parsed ??= stats.files_parsed_now;
    if (!warnings.some((warning) => warning.includes("Ask again soon"))) return parsed;
    await server.call("refresh_cache");
  }
}

/** Resolves once the server has ended its work in the background, as far as the system tells. */
export async function untilIdle(server: RunningServer): Promise<void> {
  for (let last = -Infinity; (server.cpuMs() ?? -Infinity) - last > IDLE_CPU_MS;) {
    last = server.cpuMs()!;
    await setTimeout(IDLE_WATCH_MS);
  }
}
