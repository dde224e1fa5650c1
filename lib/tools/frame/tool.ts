import type { AnswerView } from "../../render/view.ts";
import type { ToolContext } from "./context.ts";
import type { ArgsOf, Params } from "./params.ts";
import type { ToolSpec } from "./tool_spec.ts";

export const DEFAULT_BUDGET = 8000;

/** The one declaration of a tool. MCP, the command line, help and the reference page derive from it. */
export interface Tool<P extends Params = Params, R = unknown> extends ToolSpec<P> {
  /** Rewrites other spellings of the arguments before they are read. */
  normalize?(given: Readonly<Record<string, unknown>>): Record<string, unknown>;
  run(args: ArgsOf<P>, context: ToolContext): Promise<R>;
  /** Whether the command exits with 1, though it has an answer. */
  fails?(result: R): boolean;
  markdown(result: R, view: AnswerView): string;
  /**
   * By default the result itself. An object is cut to the budget, and gets `warnings` when there are any.
   * A string is the finished answer.
   */
  json?(result: R, view: AnswerView): object | string;
}

export function defineTool<const P extends Params, R extends object>(tool: Tool<P, R>): Tool<P, R> {
  return tool;
}

/** A tool's own arguments, and those that all tools share. */
export function paramsOf(tool: Tool): Params {
  return {
    ...tool.params,
    ...tool.budget === "none" ? {} : {
      token_budget: { type: "integer", min: 1, default: tool.budget ?? DEFAULT_BUDGET, flag: "budget" },
    },
    ...tool.paged ? { offset: { type: "integer", min: 0 } } : {},
    format: { type: "string", values: ["markdown", "json"], default: tool.defaultFormat },
  };
}
