/** What every group of the page's routes is built from. */
import { RepoloreError } from "../../base/errors.ts";
import type { Report } from "../../render/report.ts";
import { fewWarnings } from "../../tools/frame/call.ts";
import { type CallOptions, ToolContext } from "../../tools/frame/context.ts";
import { type ArgsOf, type Params, readArguments } from "../../tools/frame/params.ts";
import { openRepository, type Repository } from "../../tools/frame/repository.ts";
import { type Given, type Outcome, runTool } from "../../tools/frame/run.ts";
import type { Session } from "../../tools/frame/session.ts";
import type { Tool } from "../../tools/frame/tool.ts";
import type { Api, Article } from "./data.ts";
import { articleOf } from "./panels.ts";
import { targetsIn } from "./spans.ts";

/** `signal` aborts when the page no longer waits for the answer. */
export type Answers<Routes extends keyof Api = keyof Api> = {
  readonly [Route in Routes]: (
    given: Readonly<Record<string, unknown>>,
    signal?: AbortSignal,
  ) => Promise<Api[Route][1]>;
};

export const TEXT = { type: "string", default: "" } as const;
export const PATH = { path: { type: "string", required: true } } as const;

export function read<const P extends Params>(params: P, given: Readonly<Record<string, unknown>>): ArgsOf<P> {
  return readArguments(params, given, (message) => {
    throw new RepoloreError("invalid_argument", message.replace(" was ignored", ""));
  });
}

/** `shown` decides which of the warnings about single files apply. */
export function warningsOf(shown: object, context: ToolContext): string[] {
  return fewWarnings([...context.warnings, ...context.warningsAbout(JSON.stringify(shown))]);
}

export type OpenCode = Omit<Repository, "history"> & { readonly context: ToolContext };

export class Asker {
  constructor(readonly session: Session, readonly options: CallOptions) {}

  run<P extends Params, R>(tool: Tool<P, R>, given: Given<P>): Promise<Outcome<R>> {
    return runTool(tool, given, this.session, this.options);
  }

  async open(): Promise<Repository & { readonly context: ToolContext }> {
    const context = new ToolContext(this.session, this.options);
    return { ...await openRepository(undefined, context), context };
  }

  /** For an answer that needs no history, and so none of its warnings. */
  async openCode(): Promise<OpenCode> {
    const context = new ToolContext(this.session, this.options), workspace = await this.session.open();
    return { workspace, state: (await context.refresh(workspace)).state, context };
  }

  async article<R>(running: Promise<Outcome<R>>, reportOf: (result: R) => Report): Promise<Article> {
    const { result, context } = await running;
    const shown = articleOf(() => reportOf(result), targetsIn(await openRepository(undefined, context)));
    return { ...shown, warnings: warningsOf(shown, context) };
  }
}
