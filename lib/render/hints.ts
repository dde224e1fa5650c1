/** What an agent is told without having asked. */

import { advise } from "../base/advice.ts";
import type { Finding } from "../analysis/findings/finding.ts";
import { oneLine, showPath } from "../base/wording.ts";
import type { Related } from "../model/memory.ts";
import { showFinding } from "./findings.ts";
import { type FoundCode, foundCodeAsMarkdown } from "./found_code.ts";
import { QUOTED_NOTICE } from "./memory.ts";
import type { Tokenizer } from "./tokens.ts";
import { largestPassing } from "./view.ts";

export interface Hint {
  /** Hints with the same key say the same thing. */
  readonly key: string;
  readonly text: string;
  /** The files that it sends the agent to. */
  readonly paths?: readonly string[];
  /** Whether it quotes what others wrote. */
  readonly isQuoted?: boolean;
}

/** With its frame, a hook's text stays under 600 tokens. */
export const HINTS_BUDGET = 590;
export const HINTS_LEAD = "From repolore.";
const CODE_BUDGET = 520;
const LONGEST_ENTRY = 240;

export function memoryHints({ facts = [], gotchas = [], decisions = [] }: Partial<Related>): Hint[] {
  const quote = (text: string) => JSON.stringify(oneLine(text, LONGEST_ENTRY));
  return [
    ...facts.map(({ fact: { id, claim }, status }) => ({
      key: id,
      text: `Fact ${oneLine(id, 40)} may no longer hold (its code is ${status}): ${quote(claim)} ${
        advise("Confirm or retract it with update_fact.")
      }`,
    })),
    ...gotchas.map(({ note }) => ({ key: note, text: `Gotcha: ${quote(note)}` })),
    ...decisions.map(({ title, path }) => ({
      key: path,
      text: `Decision: ${quote(title)} (${showPath(path)})`,
    })),
  ].map(({ key, text }) => ({ key: `memory ${key}`, text: `- ${text}`, isQuoted: true }));
}

export function codeHint(found: FoundCode, tokenizer: Tokenizer): Hint {
  const [{ path, name }] = found.results;
  return {
    key: `code ${path} ${name}`,
    paths: [path],
    text: `The likeliest code for this prompt. It is a guess; find_code gives more.\n${
      foundCodeAsMarkdown(found, { budget: CODE_BUDGET, offset: 0, tokenizer })
    }`,
  };
}

/** Lines move as the agent edits, so they are no part of its key. */
export function findingHint(finding: Finding): Hint {
  const { level, kind, path, message } = finding;
  return {
    key: `${level} ${kind} ${path} ${message.match(/`[^`]*`/)}`,
    paths: [path],
    text: `- ${showFinding(finding)}`,
  };
}

/** The text of the first hints that fit, and which those are. */
export function fitHints(hints: readonly Hint[], tokenizer: Tokenizer): { text: string; shown: Hint[] } {
  const draw = (count: number) =>
    [
      `${HINTS_LEAD}${hints.slice(0, count).some(({ isQuoted }) => isQuoted) ? ` ${QUOTED_NOTICE}` : ""}`,
      ...hints.slice(0, count).map(({ text }) => text),
      ...count < hints.length ? [`(${hints.length - count} more: get_impact or get_repo_memory)`] : [],
    ].join("\n");
  const count = largestPassing(0, hints.length, (trial) => tokenizer.fits(draw(trial), HINTS_BUDGET));
  return { text: draw(count), shown: hints.slice(0, count) };
}
