import { wordAdvice } from "../../base/advice.ts";
import { RepoloreError } from "../../base/errors.ts";
import { allowedFolders, Session } from "../../tools/frame/session.ts";
import { TOOLS } from "../../tools/registry.ts";
import { overMcp } from "../advice_wording.ts";
import { defineCommand, EXIT, untilAborted } from "../command.ts";
import { HANDLERS_PARAM, loadHandlers } from "../question_handlers.ts";
import { chooseTools, TOOLS_PARAM } from "../tool_choice.ts";

const DEFAULT_PORT = 7419;

export const serveCommand = defineCommand({
  name: "serve",
  description:
    "Run the MCP server. It speaks over stdin and stdout unless told otherwise; the bare `repolore` does the same.",
  params: {
    repo: { type: "string", description: "The repository for calls that name none" },
    allow: { type: "list", description: "Confine every tool to this folder" },
    tools: TOOLS_PARAM,
    read_only: { type: "boolean", default: false, description: "Leave out the tools that write" },
    compat: {
      type: "string",
      values: ["llmscribe"],
      description: "Answer the project_* tools in this program's shapes",
    },
    handlers: HANDLERS_PARAM,
    http: {
      type: "boolean",
      description: "Serve Streamable HTTP at /mcp, confined to --allow or else the repository",
    },
    port: {
      type: "integer",
      min: 0,
      description: `With --http; ${DEFAULT_PORT} by default, and 0 takes a free one`,
    },
    host: {
      type: "string",
      description: "With --http; 127.0.0.1 by default. Any other than loopback needs REPOLORE_TOKEN",
    },
  },
  async run(args, { workspaces, signal }) {
    if (!args.http && (args.port !== undefined || args.host !== undefined)) {
      throw new RepoloreError("invalid_argument", "--port and --host need --http.");
    }
    const shell = new Session(workspaces, TOOLS, { fromShell: true, repo: args.repo });
    const allowed = allowedFolders(args.allow) ?? [];
    if (args.http && (allowed.length === 0 || args.repo)) allowed.push(await shell.locate());
    const tools = chooseTools(args.tools, args.read_only);
    wordAdvice(overMcp(tools.map(({ name }) => name)));
    const options = {
      repo: args.repo,
      allow: allowed.length > 0 ? allowed : undefined,
      questionHandlers: await loadHandlers(args.handlers),
      tools: args.compat ? (await import("../../tools/llmscribe/tools.ts")).asLlmScribe(tools) : tools,
    };
    const { createServer } = await import("./server.ts");

    if (args.http) {
      const { listen } = await import("./http.ts");
      const address = {
        host: args.host ?? "127.0.0.1",
        port: args.port ?? DEFAULT_PORT,
        token: Deno.env.get("REPOLORE_TOKEN"),
      };
      await using server = listen(() => createServer(workspaces, options), address);
      console.error(`repolore is listening on ${server.url}, confined to ${allowed.join(", ")}`);
      await untilAborted(signal);
    } else {
      if (Deno.stdin.isTerminal()) {
        console.error(
          "repolore is waiting for an MCP client on stdin. For a map, run `repolore map`; see `repolore --help`.",
        );
      }
      const { serveOverStdio } = await import("./stdio.ts");
      await serveOverStdio(() => createServer(workspaces, options), signal);
    }
    return EXIT.ok.code;
  },
});
