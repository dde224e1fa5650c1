import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Scratch } from "./scratch.ts";

export const PROJECT = fileURLToPath(new URL("../../", import.meta.url));

/** The command under test: the source, or the executable that REPOLORE_BINARY names. */
export const COMMAND = Deno.env.get("REPOLORE_BINARY")
  ? [Deno.env.get("REPOLORE_BINARY")!]
  : [Deno.execPath(), "run", "-A", `${PROJECT}main.ts`];

export interface Launch {
  command?: string[];
  cwd?: string;
  env?: Record<string, string>;
}

function environment(cache: Scratch, env: Launch["env"]) {
  const unset = { REPO_MEMORY_ROOT: "", CLAUDE_PROJECT_DIR: "", GITHUB_TOKEN: "", GH_TOKEN: "" };
  return { ...Deno.env.toObject(), ...unset, NO_COLOR: "1", REPOMAP_CACHE_DIR: cache.root, ...env };
}

/** A server process, driven by the SDK's own client. Use with `await using`. */
export async function connect(
  { command = COMMAND, cwd, env }: Launch = {},
  args = ["serve"],
  client = new Client({ name: "test", version: "1" }),
) {
  const cache = new Scratch();
  await client.connect(
    new StdioClientTransport({
      command: command[0],
      args: [...command.slice(1), ...args],
      cwd,
      env: environment(cache, env),
    }),
  );
  return {
    client,
    async call(name: string, args: Record<string, unknown> = {}, options = {}) {
      const { content, isError } = await client.callTool({ name, arguments: args }, options);
      return {
        text: (content as { text: string }[]).map(({ text }) => text).join(),
        isError: isError ?? false,
      };
    },
    async [Symbol.asyncDispose]() {
      await client.close();
      cache[Symbol.dispose]();
    },
  };
}

/** Runs the command line to its end. */
export async function runCommand(args: string[], { command = COMMAND, cwd, env }: Launch = {}) {
  using cache = new Scratch();
  const { code, stdout, stderr } = await new Deno.Command(command[0], {
    args: [...command.slice(1), ...args],
    cwd,
    env: environment(cache, env),
  }).output();
  return { code, stdout: new TextDecoder().decode(stdout), stderr: new TextDecoder().decode(stderr) };
}
