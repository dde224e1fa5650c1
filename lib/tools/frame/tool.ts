import type { AnswerView } from "../../render/view.ts";
import type { ToolContext } from "./context.ts";
import type { ArgsOf, Params } from "./params.ts";

export const TOOL_GROUPS = ["map", "history", "memory", "files"] as const;
export type ToolGroup = (typeof TOOL_GROUPS)[number];
export type Format = "markdown" | "json";

export const DEFAULT_BUDGET = 8000;

/** The one declaration of a tool. MCP, the command line, help and the reference page derive from it. */
export interface Tool<P extends Params = Params, R = unknown> {
  readonly name: string;
  readonly group: ToolGroup;
  /** What it answers and when to use it. The first sentence is its line in `--help`. */
  readonly description: string;
  /** Its command, and the arguments that are given by position there. */
  readonly command: {
    readonly name: string;
    readonly positionals?: readonly string[];
    /** Whether its answer is steady enough to commit, and so to compare with `--check`. */
    readonly isCheckable?: boolean;
    /** Whether `--handlers` applies to it. */
    readonly takesHandlers?: boolean;
    /** Numbers whose default differs on the command line. */
    readonly defaults?: Readonly<Record<string, number>>;
  };
  /** `format` and `token_budget` are added to these, and `offset` where the tool is `paged`. */
  readonly params: P;
  readonly defaultFormat: Format;
  /** The default `token_budget`; "none" for an answer that cannot grow. */
  readonly budget?: number | "none";
  readonly paged?: boolean;
  /** True when the budget covers one field of the result, which `run` fills, rather than the whole text. */
  readonly budgetsItself?: boolean;
  readonly writes?: boolean;
  /** True for reading a named file: an agent may write back what it has read, so nothing is masked. */
  readonly showsSecrets?: boolean;
  readonly usesNetwork?: boolean;
  /** Rewrites other spellings of the arguments before they are read. */
  normalize?(given: Readonly<Record<string, unknown>>): Record<string, unknown>;
  run(args: ArgsOf<P>, context: ToolContext): Promise<R>;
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
