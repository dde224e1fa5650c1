import { EXIT } from "../lib/surfaces/command.ts";
import { COMMANDS } from "../lib/surfaces/mod.ts";
import { describeParam, flagUsage, usageOf } from "../lib/surfaces/cli/help.ts";
import { listTool } from "../lib/surfaces/mcp/tool_list.ts";
import { ERROR_CODES } from "../lib/base/errors.ts";
import { TOOL_GROUPS } from "../lib/tools/frame/tool_spec.ts";
import { paramsOf, type Tool } from "../lib/tools/frame/tool.ts";
import { TOOLS } from "../lib/tools/registry.ts";

function table(head: readonly string[], rows: readonly (readonly string[])[]): string {
  const lines = [head, head.map(() => "---"), ...rows];
  return lines.map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`).join(
    "\n",
  );
}

function toolSection(tool: Tool): string {
  const command = COMMANDS.find(({ name }) => name === tool.command.name)!;
  const rows = Object.entries(paramsOf(tool)).map(([name, param]) => [
    `\`${name}\`${param.required ? " (required)" : ""}`,
    name === "format" ? "`--json`" : `\`${flagUsage(name, param)}\``,
    describeParam(param),
  ]);
  return `### ${tool.name}\n\n${tool.description}\n\nCommand: \`${usageOf(command)}\`\n\n${
    table(["Argument", "Flag", "Meaning"], rows)
  }`;
}

function referencePage(): string {
  const ownCommands = COMMANDS.filter(({ name }) => !TOOLS.some(({ command }) => command.name === name));
  const parts = [
    "# Reference",
    "`deno task docs` writes this page from the tool registry. [Using the tools](usage.md) has the rules that all tools share.",
    ...TOOL_GROUPS.flatMap((group) => {
      const tools = TOOLS.filter((tool) => tool.group === group);
      return tools.length > 0 ? [`## Tools: ${group}`, ...tools.map(toolSection)] : [];
    }),
    "## Other commands",
    ...ownCommands.map((command) => {
      const rows = Object.entries(command.params).map((
        [name, param],
      ) => [`\`${flagUsage(name, param)}\``, describeParam(param)]);
      return `### ${command.name}\n\n${command.description}\n\nCommand: \`${usageOf(command)}\`${
        rows.length > 0 ? `\n\n${table(["Flag", "Meaning"], rows)}` : ""
      }`;
    }),
    "## Error codes",
    table(
      ["Code", "Meaning"],
      Object.entries(ERROR_CODES).map(([code, meaning]) => [`\`${code}\``, meaning]),
    ),
    "## Exit codes",
    table(["Code", "Meaning"], Object.values(EXIT).map(({ code, meaning }) => [String(code), meaning])),
  ];
  return `${parts.join("\n\n")}\n`;
}

/** The files that derive from the registry, by path. The snapshot puts every change of a schema in a diff. */
export function generatedFiles(): Map<string, string> {
  return new Map([
    ["docs/reference.md", referencePage()],
    ["tests/fixtures/tool_schemas.json", `${JSON.stringify(TOOLS.map(listTool), null, 2)}\n`],
  ]);
}

if (import.meta.main) {
  for (const [path, text] of generatedFiles()) {
    Deno.writeTextFileSync(new URL(`../${path}`, import.meta.url), text);
  }
}
