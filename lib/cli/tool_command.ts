import { type Answer, callTool } from "../tools/frame/call.ts";
import type { Param } from "../tools/frame/params.ts";
import { Session } from "../tools/frame/session.ts";
import { paramsOf, type Tool } from "../tools/frame/tool.ts";
import { type Command, type CommandContext, EXIT } from "./command.ts";
import { ProgressBar, writeData } from "./output.ts";

/** Runs a tool for a person: it waits for the whole index, behind a progress bar. */
export async function runTool(
  tool: Tool,
  args: Readonly<Record<string, unknown>>,
  { workspaces, signal }: CommandContext,
): Promise<Answer> {
  using bar = new ProgressBar();
  const session = new Session(workspaces, { fromShell: true });
  return await callTool(tool, args, session, { signal, onProgress: bar.update, warningsApart: true });
}

/** Prints an answer and returns its exit code. An error in JSON is data, so that a script can read it. */
export function printAnswer(
  { text, error, warnings }: Answer,
  { json = false, output }: { json?: boolean; output?: string },
): number {
  if (error && !json) console.error(text);
  else writeData(text, error ? undefined : output);
  for (const warning of warnings) console.error(`Warning: ${warning}`);
  if (error === "cancelled") return EXIT.interrupted.code;
  return (error === "invalid_argument" ? EXIT.usage : error ? EXIT.failed : EXIT.ok).code;
}

export function commandOfTool(tool: Tool): Command {
  const { format: _, ...params }: Record<string, Param> = paramsOf(tool);
  for (const [name, value] of Object.entries(tool.command.defaults ?? {})) {
    params[name] = { ...params[name], default: value } as Param;
  }
  return {
    ...tool.command,
    description: tool.description,
    params: {
      ...params,
      json: { type: "boolean", description: "Print JSON" },
      output: { type: "string", description: "Write to this file instead of stdout" },
    },
    async run({ json, output, ...args }, context) {
      const answer = await runTool(tool, { ...args, format: json ? "json" : "markdown" }, context);
      return printAnswer(answer, { json: json === true, output: output as string | undefined });
    },
  };
}
