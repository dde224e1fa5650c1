import { type ErrorCode, messageOf, RepoloreError } from "../../base/errors.ts";
import { oneLine } from "../../base/wording.ts";
import { CONFIG_FILE } from "../../config/config.ts";
import { readConfig } from "../../config/read_config.ts";
import { renderJson } from "../../render/json.ts";
import { loadTokenizer, type Tokenizer } from "../../render/tokens.ts";
import { type AnswerView, clipToBudget } from "../../render/view.ts";
import { maskJson, maskSecrets } from "../../secrets/mask.ts";
import { type CallOptions, ToolContext } from "./context.ts";
import { readArguments } from "./params.ts";
import type { Session } from "./session.ts";
import { type Format, paramsOf, type Tool, TOOLS_BY_NAME } from "./tool.ts";

export interface Answer {
  readonly text: string;
  readonly error?: ErrorCode;
  /** With `warningsApart`, the warnings that are not in `text`. */
  readonly warnings: readonly string[];
}

const MOST_WARNINGS = 12;
const LONGEST_WARNING = 400;

/** An answer of fixed size has no budget to count, and so need not wait for the tokenizer. */
const UNCOUNTED: Tokenizer = { count: () => 0, fits: () => true };

/** Reads the arguments, runs the tool and renders its result or its failure. It never throws. */
export async function callTool(
  tool: Tool,
  given: Readonly<Record<string, unknown>>,
  session: Session,
  options: CallOptions & { readonly warningsApart?: boolean } = {},
): Promise<Answer> {
  const asked = String(given.format).trim().toLowerCase();
  const format: Format = asked === "json" || asked === "markdown" ? asked : tool.defaultFormat;
  const context = new ToolContext(session, options);
  const mask = format === "json" ? maskJson : maskSecrets;
  try {
    const args = readArguments(
      paramsOf(tool),
      tool.normalize?.(given) ?? given,
      (message) => context.warn(message),
    );
    const configured = await configuredBudget(tool, args, context);
    const isGiven = ![undefined, null, ""].includes(given.token_budget as string);
    context.budget = Number(
      (isGiven ? undefined : configured) ?? args.token_budget ?? Infinity,
    );
    context.offset = Number(args.offset ?? 0);
    const [result, tokenizer] = await Promise.all([
      tool.run(args, context),
      tool.budget === "none" ? UNCOUNTED : loadTokenizer(),
    ]);
    const view = { budget: context.budget, offset: context.offset, tokenizer, warnings: [] };
    const isApart = options.warningsApart && format === "markdown";
    const share = isApart || tool.budgetsItself ? Infinity : view.budget / 4;
    const render = (all: readonly string[]): Answer => {
      const warnings = fewWarnings(all.map((each) => maskSecrets(each)), share, tokenizer);
      const text = format === "json"
        ? asJson(tool, result as object, { ...view, warnings })
        : asMarkdown(tool, result, isApart ? view : { ...view, warnings });
      return { text: tool.showsSecrets ? text : mask(text), warnings: isApart ? warnings : [] };
    };
    const answer = render(context.warnings), more = context.warningsAbout(answer.text);
    return more.length > 0 ? render([...context.warnings, ...more]) : answer;
  } catch (error) {
    const code = options.signal?.aborted
      ? "cancelled"
      : error instanceof RepoloreError
      ? error.code
      : "internal";
    if (code === "internal") console.error(error);
    const message = code === "cancelled"
      ? "The call was cancelled."
      : maskSecrets([messageOf(error), ...code === "not_found" ? context.gaps : []].join(" "));
    const text = format === "json"
      ? JSON.stringify({ ok: false, tool: tool.name, error: { code, message } })
      : `Error [${code}]: ${message}`;
    return { text, error: code, warnings: [] };
  }
}

/** The default that the repository's config file sets for this tool. */
async function configuredBudget(
  tool: Tool,
  args: Readonly<Record<string, unknown>>,
  context: ToolContext,
): Promise<number | undefined> {
  if (tool.budget === "none" || args.repo) return undefined;
  const { session } = context;
  const path = args.repo_path ?? args.path ?? (tool.group === "history" ? session.lastAnalysed : undefined);
  // The tool itself reports a path that leads nowhere.
  const root = await session.locate(path as string | undefined).catch(() => undefined);
  if (root === undefined) return undefined;
  const { budgets, problems } = readConfig(root);
  context.report(problems);
  for (const name of budgets.keys().filter((each) => !TOOLS_BY_NAME.has(each))) {
    context.warn(`${CONFIG_FILE} sets a budget for ${JSON.stringify(name)}, which is no tool.`);
  }
  return budgets.get(tool.name) ?? budgets.get(tool.command.name);
}

function asJson(tool: Tool, result: object, view: AnswerView): string {
  const { warnings } = view;
  return tool.json?.(result, view) ??
    renderJson(warnings.length > 0 ? { ...result, warnings } : result, view);
}

function asMarkdown(tool: Tool, result: unknown, view: AnswerView): string {
  const tail = view.warnings.length > 0
    ? `\n\n${view.warnings.map((each) => `Warning: ${each}`).join("\n")}`
    : "";
  if (tool.budgetsItself) return tool.markdown(result, view).trimEnd() + tail;
  const budget = Math.max(1, view.budget - (tail ? view.tokenizer.count(tail) + 1 : 0));
  return clipToBudget(tool.markdown(result, { ...view, budget }) + tail, view);
}

/** As many as their share of the budget allows, and a count of the rest. */
function fewWarnings(all: readonly string[], budget: number, tokenizer: Tokenizer): string[] {
  const first = (count: number) => [
    ...all.slice(0, count).map((warning) => oneLine(warning, LONGEST_WARNING)),
    ...all.length > count ? [`${all.length - count} more not shown.`] : [],
  ];
  let count = Math.min(all.length, MOST_WARNINGS);
  while (count > 0 && !tokenizer.fits(first(count).join("\nWarning: "), budget)) count--;
  return first(count);
}
