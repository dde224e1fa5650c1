import type { Tool as ListedTool } from "@modelcontextprotocol/server";
import { inputSchema } from "../../tools/frame/params.ts";
import { paramsOf, type Tool } from "../../tools/frame/tool.ts";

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
  };
}
