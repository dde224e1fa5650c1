import type { Params } from "./params.ts";

export const TOOL_GROUPS = ["map", "history", "memory", "files"] as const;
export type ToolGroup = (typeof TOOL_GROUPS)[number];
export type Format = "markdown" | "json";

/** What is said of a tool, apart from what it does. */
export interface ToolSpec<P extends Params = Params> {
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
}
