/** Runs a tool to its typed result. `call.ts` renders that as text; the page and the terminal take it as it is. */
import { messageOf, Miss, RepoloreError } from "../../base/errors.ts";
import { CONFIG_FILE } from "../../config/config.ts";
import { readConfig } from "../../config/read_config.ts";
import { maskSecrets } from "../../secrets/mask.ts";
import { type CallOptions, ToolContext } from "./context.ts";
import { type ArgsOf, namesReferringTo, type Params, readArguments } from "./params.ts";
import type { Session } from "./session.ts";
import { paramsOf, type Tool } from "./tool.ts";

/** Arguments as a client sends them, not yet read. */
export type Given<P extends Params> = { readonly [Name in keyof P | "token_budget"]?: unknown };

export interface Outcome<R> {
  /** Not masked: whoever shows it must do that. */
  readonly result: R;
  /** Holds the call's warnings, budget and offset. */
  readonly context: ToolContext;
}

/** It throws only a `RepoloreError`, whose message is masked. */
export async function runTool<P extends Params, R>(
  tool: Tool<P, R>,
  given: Given<P>,
  session: Session,
  options: CallOptions = {},
): Promise<Outcome<R>> {
  const context = new ToolContext(session, options);
  try {
    const args: Record<string, unknown> = readArguments(
      paramsOf(tool),
      tool.normalize?.(given) ?? given,
      (message) => context.warn(message),
    );
    const [repository] = namesReferringTo(tool.params, "repository");
    if (tool.params[repository]?.defaultsToLastAnalysed) args[repository] ??= session.lastAnalysed;
    const configured = tool.budget === "none" || namesReferringTo(tool.params, "github").some((name) =>
        args[name]
      )
      ? undefined
      : await configuredBudget(tool, args[repository] as string | undefined, context);
    const isGiven = ![undefined, null, ""].includes(given.token_budget as string);
    context.budget = Number((isGiven ? undefined : configured) ?? args.token_budget ?? Infinity);
    context.offset = Number(args.offset ?? 0);
    return { result: await tool.run(args as ArgsOf<P>, context), context };
  } catch (error) {
    throw failureOf(error, options.signal, context.gaps);
  }
}

export function failureOf(cause: unknown, signal?: AbortSignal, gaps: string[] = []): RepoloreError {
  if (signal?.aborted) return new RepoloreError("cancelled", "The call was cancelled.");
  if (!(cause instanceof RepoloreError)) console.error(cause);
  const code = cause instanceof RepoloreError ? cause.code : "internal";
  const message = maskSecrets([messageOf(cause), ...code === "not_found" ? gaps : []].join(" "));
  return cause instanceof Miss ? new Miss(message) : new RepoloreError(code, message);
}

/** The default that the repository's config file sets for this tool. */
async function configuredBudget(
  tool: Tool,
  path: string | undefined,
  context: ToolContext,
): Promise<number | undefined> {
  // The tool itself reports a path that leads nowhere.
  const root = await context.session.locate(path).catch(() => undefined);
  if (root === undefined) return undefined;
  const { budgets, problems } = readConfig(root);
  context.report(problems);
  for (const name of budgets.keys().filter((each) => !context.session.toolNamed(each))) {
    context.warn(`${CONFIG_FILE} sets a budget for ${JSON.stringify(name)}, which is no tool.`);
  }
  return budgets.get(tool.name) ?? budgets.get(tool.command.name);
}
