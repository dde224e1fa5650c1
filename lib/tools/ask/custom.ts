/** Questions that a repository's config file, or the user's own module, answers before the built-in handlers. */
import { messageOf, RepoloreError } from "../../base/errors.ts";
import { oneLine } from "../../base/wording.ts";
import { CONFIG_FILE, type CustomQuestion } from "../../config/config.ts";
import { readConfig } from "../../config/read_config.ts";
import { quoted } from "../../render/memory.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import { callTool } from "../frame/call.ts";
import type { ToolContext } from "../frame/context.ts";
import type { Tool } from "../frame/tool.ts";
import { namesReferringTo } from "../frame/params.ts";

const LEAD_TOKENS = 30;

function wordsOf(text: string): string[] {
  return text.split(/\s+/).map((word) => word.replace(/^["'`(]+|["'`),.?!:;]+$/g, "")).filter(Boolean);
}

/** What each `{name}` stands for, when the question holds the phrasing's words in order. */
export function matchPhrasing(phrasing: string, question: string): Map<string, string> | undefined {
  const [wanted, words] = [wordsOf(phrasing), wordsOf(question)];
  const nameOf = (word = "") => /^\{(\w+)\}$/.exec(word)?.[1];
  const isSame = (a: string, b?: string) => a.toLowerCase() === b?.toLowerCase();
  for (let start = 0; start < words.length && wanted.length > 0; start++) {
    const values = new Map<string, string>();
    let at = start;
    const isMatch = wanted.every((word, i) => {
      const name = nameOf(word);
      if (name === undefined) return isSame(word, words[at++]);
      const next = wanted[i + 1];
      const end = next === undefined
        ? words.length
        : nameOf(next)
        ? at + 1
        : words.findIndex((each, j) => j > at && isSame(next, each));
      values.set(name, words.slice(at, end).join(" "));
      return end > at && (at = end) <= words.length;
    });
    if (isMatch) return values;
  }
  return undefined;
}

function fill(value: unknown, values: ReadonlyMap<string, string>): unknown {
  if (Array.isArray(value)) return value.map((item) => fill(item, values));
  return typeof value === "string"
    ? value.replace(/\{(\w+)\}/g, (whole, name) => values.get(name) ?? whole)
    : value;
}

/** Calls a tool that only reads, on this repository. */
async function callHere(
  name: string,
  args: Readonly<Record<string, unknown>>,
  root: string,
  context: ToolContext,
): Promise<string> {
  const { session, signal } = context, tool = session.toolNamed(name) as Tool | undefined;
  // The config file is the repository's, so it may neither look elsewhere nor reach the network.
  const forbidden = session.tools.flatMap(({ params }) =>
    namesReferringTo(params, "repository", "github", "advisories")
  ).find((key) => key in args);
  if (!tool || tool.writes || tool.name === "ask_repo" || forbidden) {
    const fault = forbidden ? `set ${forbidden}` : `call ${JSON.stringify(oneLine(name, 40))}`;
    throw new RepoloreError(
      "invalid_argument",
      `A custom question cannot ${fault}: it may only call another tool that reads this repository.`,
    );
  }
  const place = Object.fromEntries(namesReferringTo(tool.params, "repository").map((key) => [key, root]));
  const budget = tool.budget === "none" ? {} : {
    token_budget: Math.max(
      1,
      Math.min(context.budget - LEAD_TOKENS, Number(args.token_budget ?? tool.budget ?? Infinity)),
    ),
  };
  const given = { format: "markdown", ...args, ...place, ...budget };
  const { text, error, message } = await callTool(tool, given, session, { signal });
  if (error) throw new RepoloreError(error, `${name}, called by a custom question: ${message}`);
  return text;
}

async function fromConfig(
  entry: CustomQuestion,
  values: ReadonlyMap<string, string>,
  root: string,
  context: ToolContext,
): Promise<string> {
  if (entry.tool === undefined) {
    return `${CONFIG_FILE} answers this question:\n${quoted(String(fill(entry.answer, values)), Infinity)}`;
  }
  const args = Object.fromEntries(
    Object.entries(entry.arguments ?? {}).map(([key, value]) => [key, fill(value, values)]),
  );
  const text = await callHere(entry.tool, args, root, context);
  return `${CONFIG_FILE} answers this question with ${entry.tool}.\n\n${text}`;
}

/** Undefined when none of them takes the question. */
export async function customAnswer(
  question: string,
  { source }: Workspace,
  context: ToolContext,
): Promise<string | undefined> {
  const root = source.localRoot;
  if (root === undefined) return undefined;
  for (const handler of context.session.options.questionHandlers ?? []) {
    try {
      const answer = await handler({
        question,
        root,
        call: (tool, args = {}) => callHere(tool, args, root, context),
      });
      if (typeof answer === "string") return answer;
    } catch (cause) {
      throw cause instanceof RepoloreError
        ? cause
        : new RepoloreError("invalid_argument", `A handler from --handlers failed: ${messageOf(cause)}`, {
          cause,
        });
    }
  }
  for (const entry of readConfig(root).questions) {
    const values = entry.ask.map((phrasing) => matchPhrasing(phrasing, question)).find(Boolean);
    if (values) return await fromConfig(entry, values, root, context);
  }
  return undefined;
}
