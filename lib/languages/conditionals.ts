/** Takes `#if` blocks out of C, C++ and C#. A grammar accepts them only around whole declarations. */

import { countOf } from "../base/text.ts";
import { blank, blankRanges } from "./syntax.ts";

const COMMENT_OR_LITERAL =
  /\/\*[^]*?(?:\*\/|$)|\/\/.*|\bR"([^\s()\\]{0,16})\([^]*?(?:\)\1"|$)|"[^"\\\n]*(?:\\[^][^"\\\n]*)*"?|'(?:\\.[^'\n]{0,8}|[^'\\\n])'/g;
// These start at the `#` and look back, which lets the search skip ahead to each one.
const CONDITIONAL =
  /#(?<=^[ \t]*#)[ \t]*(if|ifdef|ifndef|elif|elifdef|elifndef|else|endif)\b((?:.*\\\n)*.*)/gm;
export const DIRECTIVE = /#(?<=^[ \t]*#)(?:.*\\\n)*.*/gm;

interface Block {
  branchStart: number;
  isBranchDropped: boolean;
  /** Set once a branch has left a statement unfinished, so that no other can follow it. */
  isSettled: boolean;
}

/** The code alone, with comments and the insides of literals blanked out. */
export function maskProse(text: string): string {
  return text.replace(
    COMMENT_OR_LITERAL,
    (found) => found[0] === "/" ? blank(found) : `"${blank(found.slice(1))}`,
  );
}

/**
 * Blanks out the conditional directives. Every branch stays, except `#if 0` and those that are other
 * spellings of a half-written statement.
 */
export function flattenConditionals(text: string): string {
  if (!/#[ \t]*if/.test(text)) return text;
  const code = maskProse(text);
  const ranges: [number, number][] = [];
  const open: Block[] = [];
  for (const { 0: line, 1: word, 2: condition, index } of code.matchAll(CONDITIONAL)) {
    // A comment after the directive stays: it may run on over more lines.
    const end = index + line.trimEnd().length;
    ranges.push([index, end]);
    const block = word.startsWith("if") ? undefined : open.pop();
    if (block?.isBranchDropped) ranges.push([block.branchStart, index]);
    if (word === "endif") continue;
    const isSettled = block !== undefined &&
      (block.isSettled || (!block.isBranchDropped && !standsAlone(code.slice(block.branchStart, index))));
    open.push({
      branchStart: end,
      isSettled,
      isBranchDropped: isSettled || /^(?:0|false)$/.test(condition.trim()),
    });
  }
  return blankRanges(text, ranges);
}

function standsAlone(branch: string): boolean {
  const code = branch.replace(DIRECTIVE, "").trim();
  const count = (bracket: string) => countOf(bracket, code);
  return code === "" ||
    (/[;}]/.test(code[code.length - 1]) && code[0] !== "{" && count("{") === count("}") &&
      count("(") === count(")"));
}
