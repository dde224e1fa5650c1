import { resolve } from "node:path";
import { RepoloreError } from "../model/errors.ts";
import { decodeText } from "../model/text.ts";
import { destinationOf, isAbsence, readFailure } from "../source/confine.ts";
import { type Answer, callTool } from "../tools/frame/call.ts";
import type { Param } from "../tools/frame/params.ts";
import { Session } from "../tools/frame/session.ts";
import { paramsOf, type Tool } from "../tools/frame/tool.ts";
import { type Command, type CommandContext, EXIT, JSON_PARAM } from "./command.ts";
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

function checkAnswer({ text, warnings }: Answer, file: string): number {
  for (const warning of warnings) console.error(`Warning: ${warning}`);
  let stored: string | undefined;
  try {
    stored = decodeText(Deno.readFileSync(file));
  } catch (error) {
    if (!isAbsence(error)) throw readFailure(file, error);
  }
  const isCurrent = stored?.trimEnd() === text.trimEnd();
  const advice = "Write it with the same command, and --output in place of --check.";
  console.error(
    isCurrent
      ? `${file} is up to date.`
      : `${file} is ${stored === undefined ? "missing" : "out of date"}. ${advice}`,
  );
  return (isCurrent ? EXIT.ok : EXIT.failed).code;
}

export function commandOfTool(tool: Tool): Command {
  const { format: _, ...params }: Record<string, Param> = paramsOf(tool);
  for (const [name, value] of Object.entries(tool.command.defaults ?? {})) {
    params[name] = { ...params[name], default: value } as Param;
  }
  // The tool fills in its own budget, since the config file may set another.
  const budget = params.token_budget;
  if (budget?.type === "integer" && !tool.command.defaults?.token_budget) {
    params.token_budget = { ...budget, default: undefined, description: `Default: ${budget.default}` };
  }
  return {
    ...tool.command,
    description: tool.description,
    params: {
      ...params,
      json: JSON_PARAM,
      output: { type: "string", description: "Write to this file instead of stdout" },
      ...tool.command.isCheckable &&
        { check: { type: "string", description: "Exit with 1 unless this file holds the answer" } },
    },
    async run({ json, output, check, ...args }, context) {
      if (check && (json || output)) {
        throw new RepoloreError("invalid_argument", "--check cannot go with --json or --output.");
      }
      const file = check ?? output;
      if (typeof file === "string") context.workspaces.leaveOut(destinationOf(resolve(file)));
      const answer = await runTool(tool, { ...args, format: json ? "json" : "markdown" }, context);
      if (typeof check === "string" && !answer.error) return checkAnswer(answer, check);
      return printAnswer(answer, { json: json === true, output: output as string | undefined });
    },
  };
}
