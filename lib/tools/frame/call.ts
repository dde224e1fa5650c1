import { type ErrorCode, Miss } from "../../base/errors.ts";
import { oneLine } from "../../base/wording.ts";
import { renderJson, withWarnings } from "../../render/json.ts";
import { loadTokenizer, type Tokenizer } from "../../render/tokens.ts";
import { type AnswerView, clipToBudget, largestPassing } from "../../render/view.ts";
import { MASK, MASK_NOTICE, maskJson, maskSecrets } from "../../secrets/mask.ts";
import type { CallOptions } from "./context.ts";
import { failureOf, runTool } from "./run.ts";
import type { Session } from "./session.ts";
import type { Format } from "./tool_spec.ts";
import type { Tool } from "./tool.ts";

export interface Answer {
  readonly text: string;
  readonly error?: ErrorCode;
  /** The error's message, without what frames it in `text`. */
  readonly message?: string;
  /** True when the error is only that the repository has no such thing, and says what to try. */
  readonly isMiss?: boolean;
  /** True for an answer that a script should stop at. */
  readonly fails?: boolean;
  /** With `warningsApart`, the warnings that are not in `text`. */
  readonly warnings: readonly string[];
}

interface AnswerOptions extends CallOptions {
  readonly warningsApart?: boolean;
  /** A text's size, where 1 is the most that the caller takes whole. A larger answer gets a smaller budget. */
  readonly shareOfLimit?: (text: string) => number;
}

const FITTED =
  "This client cuts longer answers, so a higher token_budget gives no more. Page on, or ask for less.";
/** Text is not evenly dense, so a second try aims below the limit. */
const FITTED_SHARE = 0.9;
const MOST_WARNINGS = 12;
const LONGEST_WARNING = 400;

/** An answer of fixed size has no budget to count, and so need not wait for the tokenizer. */
const UNCOUNTED: Tokenizer = { count: () => 0, fits: () => true };

/** Runs the tool, and renders its result or its failure as masked text. It never throws. */
export async function callTool(
  tool: Tool,
  given: Readonly<Record<string, unknown>>,
  session: Session,
  options: AnswerOptions = {},
): Promise<Answer> {
  const asked = String(given.format).trim().toLowerCase();
  const format: Format = asked === "json" || asked === "markdown" ? asked : tool.defaultFormat;
  const mask = format === "json" ? maskJson : maskSecrets;
  try {
    const [{ result, context }, tokenizer] = await Promise.all([
      runTool(tool, given, session, options),
      tool.budget === "none" ? UNCOUNTED : loadTokenizer(),
    ]);
    const view = { budget: context.budget, offset: context.offset, tokenizer, warnings: [] };
    const isApart = options.warningsApart && format === "markdown";
    const share = isApart || tool.budgetsItself ? Infinity : view.budget / 4;
    const render = (all: readonly string[]): Answer => {
      const warnings = fewWarnings(all, (text) => tokenizer.fits(text, share));
      const text = format === "json"
        ? asJson(tool, result as object, { ...view, warnings })
        : asMarkdown(tool, result, isApart ? view : { ...view, warnings });
      return {
        text: tool.showsSecrets ? text : mask(text),
        warnings: isApart ? warnings : [],
        ...tool.fails?.(result) && { fails: true },
      };
    };
    let answer = render(context.warnings);
    const more = context.warningsAbout(answer.text);
    const needsNotice = !tool.showsSecrets && answer.text.includes(MASK) &&
      !answer.text.includes(MASK_NOTICE);
    if (needsNotice || more.length > 0) {
      answer = render([...needsNotice ? [MASK_NOTICE] : [], ...context.warnings, ...more]);
    }
    const size = options.shareOfLimit?.(answer.text) ?? 0;
    if (size <= 1 || tool.budget === "none" || view.budget <= 1) return answer;
    const token_budget = Math.min(view.budget, tokenizer.count(answer.text)) * FITTED_SHARE / size;
    return await callTool(tool, { ...given, token_budget: Math.max(1, Math.floor(token_budget)) }, session, {
      ...options,
      // Some are given only once in a session.
      warnings: [FITTED, ...context.warnings],
    });
  } catch (error) {
    const failure = failureOf(error, options.signal), { code, message } = failure;
    const text = format === "json"
      ? JSON.stringify({ ok: false, tool: tool.name, error: { code, message } })
      : `Error [${code}]: ${message}`;
    return { text, error: code, message, warnings: [], ...failure instanceof Miss && { isMiss: true } };
  }
}

function asJson(tool: Tool, result: object, view: AnswerView): string {
  const json = tool.json?.(result, view) ?? result;
  return typeof json === "string" ? json : renderJson(withWarnings(json, view), view);
}

function asMarkdown(tool: Tool, result: unknown, view: AnswerView): string {
  const tail = view.warnings.length > 0
    ? `\n\n${view.warnings.map((each) => `Warning: ${each}`).join("\n")}`
    : "";
  if (tool.budgetsItself) return tool.markdown(result, view).trimEnd() + tail;
  const budget = Math.max(1, view.budget - (tail ? view.tokenizer.count(tail) + 1 : 0));
  return clipToBudget(tool.markdown(result, { ...view, budget }) + tail, view);
}

/** The first that fit, masked, and a count of the rest. */
export function fewWarnings(all: readonly string[], fits = (_text: string) => true): string[] {
  const first = (count: number) => [
    ...all.slice(0, count).map((warning) => oneLine(maskSecrets(warning), LONGEST_WARNING)),
    ...all.length > count ? [`${all.length - count} more not shown.`] : [],
  ];
  const most = Math.min(all.length, MOST_WARNINGS);
  return first(largestPassing(1, most, (count) => fits(first(count).join("\nWarning: "))));
}
