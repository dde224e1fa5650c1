import { ProtocolError, ProtocolErrorCode, Server, type ServerContext } from "@modelcontextprotocol/server";
import { messageOf } from "../../base/errors.ts";
import { limitGarbageSoon } from "../../base/garbage.ts";
import { LIMITS } from "../../model/limits.ts";
import { VERSION } from "../../model/version.ts";
import { callTool } from "../../tools/frame/call.ts";
import { Session, type SessionOptions } from "../../tools/frame/session.ts";
import type { Tool } from "../../tools/frame/tool.ts";
import { TOOLS } from "../../tools/registry.ts";
import type { Workspaces } from "../../workspace/workspaces.ts";
import { Caller } from "./caller.ts";
import { shareOfLimit } from "./client_limits.ts";
import { instructionsFor } from "./instructions.ts";
import { getPrompt, listPrompts } from "./prompts.ts";
import { listResources, readResource } from "./resources.ts";
import { listTool } from "./tool_list.ts";

const PROGRESS_EVERY_MS = 200;

export interface ServerOptions extends SessionOptions {
  /** Those that the client is offered. */
  readonly tools: readonly Tool[];
}

/** The server for one client. */
export function createServer(workspaces: Workspaces, { tools, ...options }: ServerOptions): Server {
  const names = tools.map(({ name }) => name);
  const server = new Server(
    { name: "repolore", version: VERSION },
    {
      capabilities: { tools: {}, prompts: {}, resources: {}, completions: {}, logging: {} },
      instructions: instructionsFor(names),
    },
  );
  const caller = new Caller(server);
  const session = new Session(workspaces, TOOLS, {
    indexWaitMs: LIMITS.indexWaitMs,
    roots: caller.roots,
    clientName: caller.name,
    ...options,
  });

  server.setRequestHandler("prompts/list", () => ({ prompts: listPrompts() }));
  server.setRequestHandler(
    "prompts/get",
    ({ params }) => getPrompt(params.name, params.arguments ?? {}, names),
  );
  server.setRequestHandler("resources/list", () => ({ resources: listResources(tools) }));
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));
  server.setRequestHandler(
    "resources/read",
    ({ params }, context) =>
      caller.answer(context, () => readResource(params.uri, tools, session, context.mcpReq.signal)),
  );
  server.setRequestHandler("completion/complete", () => ({ completion: { values: [] } }));
  server.setRequestHandler("tools/list", () => ({ tools: tools.map(listTool) }));
  server.setRequestHandler("tools/call", async ({ params }, context) => {
    const tool = tools.find(({ name }) => name === params.name);
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool: ${params.name}`);
    const call = { signal: context.mcpReq.signal, onProgress: progressSender(context) };
    return await caller.answer(context, async () => {
      const { text, error, isMiss } = await session.workspaces.answering(() =>
        callTool(tool, params.arguments ?? {}, session, {
          ...call,
          shareOfLimit: shareOfLimit(caller.name()),
        })
      );
      limitGarbageSoon();
      // An agent gives a server up after an early error, so a miss with a way forward is none.
      return { content: [{ type: "text" as const, text }], ...error && !isMiss ? { isError: true } : {} };
    });
  });
  return server;
}

function progressSender({ mcpReq }: ServerContext): ((done: number, total: number) => void) | undefined {
  const progressToken = mcpReq._meta?.progressToken;
  if (progressToken === undefined) return undefined;
  let sentAt = -Infinity;
  let sent = 0;
  return (progress, total) => {
    // Progress must rise, also when a call sits through the end of one refresh and then its own.
    if (progress <= sent || (progress < total && performance.now() - sentAt < PROGRESS_EVERY_MS)) return;
    sent = progress;
    sentAt = performance.now();
    mcpReq.notify({
      method: "notifications/progress",
      params: { progressToken, progress, total, message: "Indexing" },
    })
      .catch((error) => console.error(`repolore: progress was not sent: ${messageOf(error)}`));
  };
}
