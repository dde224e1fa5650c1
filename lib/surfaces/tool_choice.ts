import { RepoloreError } from "../base/errors.ts";
import { TOOL_GROUPS } from "../tools/frame/tool_spec.ts";
import { type Tool } from "../tools/frame/tool.ts";
import { TOOLS } from "../tools/registry.ts";

/** What `--tools core` serves: enough for a task from start to end. */
export const CORE_TOOLS: readonly string[] = [
  "find_code",
  "get_repo_map",
  "find_symbol",
  "trace_calls",
  "get_impact",
  "why_is_this_weird",
  "get_repo_memory",
  "add_fact",
  "add_gotcha",
];

export function chooseTools(lists: readonly string[], isReadOnly: boolean): Tool[] {
  const wanted = namesIn(lists)
    .flatMap((name) => name === "core" ? CORE_TOOLS : name === "all" ? TOOL_GROUPS : name);
  const unknown = wanted.find((name) => !TOOLS.some((tool) => tool.group === name || tool.name === name));
  if (unknown !== undefined) {
    throw new RepoloreError(
      "invalid_argument",
      `--tools takes core, all, ${TOOL_GROUPS.join(", ")} or a tool's name; got ${JSON.stringify(unknown)}.`,
    );
  }
  return TOOLS.filter(({ name, group, writes }) =>
    (wanted.length === 0 || wanted.includes(group) || wanted.includes(name)) && !(isReadOnly && writes)
  );
}

export const TOOLS_PARAM = {
  type: "list",
  description: `Serve only these groups or tools: core,all,${TOOL_GROUPS.join(",")}`,
} as const;

export function namesIn(lists: readonly string[]): string[] {
  return lists.flatMap((list) => list.split(",")).map((name) => name.trim()).filter(Boolean);
}
