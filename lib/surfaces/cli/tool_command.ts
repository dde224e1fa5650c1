import { resolve } from "node:path";
import { destinationOf, isAbsence, readFailure } from "../../base/confine.ts";
import { decodeText } from "../../base/encoding.ts";
import { RepoloreError } from "../../base/errors.ts";
import type { Target } from "../../base/safe_write.ts";
import { oneLine } from "../../base/wording.ts";
import { type Answer, callTool } from "../../tools/frame/call.ts";
import { ToolContext } from "../../tools/frame/context.ts";
import type { Param } from "../../tools/frame/params.ts";
import { Session } from "../../tools/frame/session.ts";
import { paramsOf, type Tool } from "../../tools/frame/tool.ts";
import { type Command, type CommandContext, EXIT, JSON_PARAM } from "../command.ts";
import { ProgressBar, writeData, writeMessage } from "../output.ts";
import { HANDLERS_PARAM, loadHandlers } from "../question_handlers.ts";
import { fromWorkingFolder } from "./file_arguments.ts";

/** For a command that is no tool but works like one. Its warnings go to stderr at the end. */
export async function withToolContext(
  { shell, signal }: CommandContext,
  work: (context: ToolContext) => Promise<number>,
): Promise<number> {
  using bar = new ProgressBar();
  const context = new ToolContext(shell, { signal, onProgress: bar.update });
  const code = await work(context);
  for (const warning of context.warnings) writeMessage(`Warning: ${oneLine(warning)}`);
  return code;
}

/** Prints an answer and returns its exit code. An error in JSON is data, so that a script can read it. */
function printAnswer(
  { text, error, warnings, fails }: Answer,
  { json = false, output }: { json?: boolean; output?: Target },
): number {
  if (error && !json) writeMessage(text);
  else writeData(text, error ? undefined : output);
  for (const warning of warnings) writeMessage(`Warning: ${warning}`);
  if (error === "cancelled") return EXIT.interrupted.code;
  return (error === "invalid_argument" ? EXIT.usage : error || fails ? EXIT.failed : EXIT.ok).code;
}

function checkAnswer({ text, warnings }: Answer, file: string): number {
  for (const warning of warnings) writeMessage(`Warning: ${warning}`);
  let stored: string | undefined;
  try {
    stored = decodeText(Deno.readFileSync(file));
  } catch (error) {
    if (!isAbsence(error)) throw readFailure(file, error);
  }
  const isCurrent = stored?.trimEnd() === text.trimEnd();
  const advice = "Write it with the same command, and --output in place of --check.";
  writeMessage(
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
      ...tool.command.takesHandlers && { handlers: HANDLERS_PARAM },
      json: JSON_PARAM,
      output: { type: "string", description: "Write to this file instead of stdout" },
      ...tool.command.isCheckable &&
        { check: { type: "string", description: "Exit with 1 unless this file holds the answer" } },
    },
    async run({ json, output, handlers, ...all }, { workspaces, shell, signal }) {
      // Elsewhere, `check` is the tool's own.
      const { check: compared, ...rest } = all;
      const [check, args] = tool.command.isCheckable ? [compared, rest] : [undefined, all];
      if (check && (json || output)) {
        throw new RepoloreError("invalid_argument", "--check cannot go with --json or --output.");
      }
      const file = check ?? output;
      if (typeof file === "string" && !file.startsWith("/dev/")) {
        workspaces.leaveOut(destinationOf(resolve(file)));
      }
      const given = {
        ...await fromWorkingFolder(tool.params, args, shell),
        format: json ? "json" : "markdown",
      };
      const questionHandlers = await loadHandlers(handlers as string | undefined);
      const session = new Session(workspaces, shell.tools, { ...shell.options, questionHandlers });
      const bar = new ProgressBar(), options = { signal, onProgress: bar.update, warningsApart: true };
      const answer = await callTool(tool, given, session, options).finally(() => bar[Symbol.dispose]());
      if (typeof check === "string" && !answer.error) return checkAnswer(answer, check);
      return printAnswer(answer, {
        json: json === true,
        output: typeof output === "string" ? workspaces.outputFile(output) : undefined,
      });
    },
  };
}
