import type { Tool as ListedTool } from "@modelcontextprotocol/server";
import { inputSchema } from "../../tools/frame/params.ts";
import { paramsOf, type Tool } from "../../tools/frame/tool.ts";
import { CORE_TOOLS } from "../tool_choice.ts";

/** A tool as `tools/list` gives it. */
export function listTool(tool: Tool): ListedTool {
  return {
    name: tool.name,
    description: tool.description,
    inputSchema: { ...inputSchema(paramsOf(tool)) },
    annotations: {
      readOnlyHint: !tool.writes,
      // Writing tools only append.
      ...tool.writes ? { destructiveHint: false } : {},
      openWorldHint: tool.usesNetwork ?? false,
    },
    // Claude Code hides a server's other tools behind a search, which agents seldom make.
    ...CORE_TOOLS.includes(tool.name) && { _meta: { "anthropic/alwaysLoad": true } },
  };
}
