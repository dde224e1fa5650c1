import {
  ProtocolError,
  ProtocolErrorCode,
  type ReadResourceResult,
  type Resource,
} from "@modelcontextprotocol/server";
import { callTool } from "../../tools/frame/call.ts";
import type { Session } from "../../tools/frame/session.ts";
import type { Tool } from "../../tools/frame/tool.ts";

/** Each is a tool's default answer for the default repository. */
const RESOURCES = [
  {
    name: "map",
    tool: "get_repo_map",
    mimeType: "text/plain",
    description: "The ranked map of the repository",
  },
  { name: "summary", tool: "repo_summary", mimeType: "text/markdown", description: "The onboarding page" },
  {
    name: "memory",
    tool: "get_repo_memory",
    mimeType: "text/markdown",
    description: "Recorded facts, decisions and gotchas",
  },
].map((resource) => ({ ...resource, uri: `repolore://${resource.name}` }));

export function listResources(tools: readonly Tool[]): Resource[] {
  return RESOURCES.filter(({ tool }) => tools.some(({ name }) => name === tool)).map((
    { tool: _, ...resource },
  ) => resource);
}

export async function readResource(
  uri: string,
  tools: readonly Tool[],
  session: Session,
  signal: AbortSignal,
): Promise<ReadResourceResult> {
  const resource = RESOURCES.find((each) => each.uri === uri);
  const tool = tools.find(({ name }) => name === resource?.tool);
  if (!resource || !tool) {
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown resource: ${uri}`);
  }
  const { text, error } = await callTool(tool, { format: "markdown" }, session, { signal });
  if (error) throw new ProtocolError(ProtocolErrorCode.InternalError, text);
  return { contents: [{ uri, mimeType: resource.mimeType, text }] };
}
