/** Loads grammars and compiles queries, each on first use, and runs them. */

import { Language as Grammar, Parser, Query, type QueryMatch, type Tree } from "web-tree-sitter";
import { readGrammar, readQuery, readRuntime } from "../../base/assets.ts";
import type { Language } from "../../languages/language.ts";
import { matchesOf, type Repair, repair } from "./containment.ts";

interface Toolkit {
  readonly grammar: Grammar;
  readonly query: Query;
  parser?: Parser;
}

/** A query slows down with the square of the depth, and nobody defines anything this far down. */
const MAX_MATCH_DEPTH = 500;
/** The repair of errors may cost a few times the first parse. It is counted in steps, so that every run agrees. */
const REPAIR_STEPS_PER_STEP = 3, LEAST_REPAIR_STEPS = 100;

const toolkits = new Map<string, Promise<Toolkit>>();
let lastLoad: Promise<unknown> | undefined;

function toolkitOf({ grammar: specifier, queries, name }: Language): Promise<Toolkit> {
  if (typeof specifier !== "string") throw new Error(`${name} has no grammar`);
  const key = `${specifier} ${queries}`;
  let toolkit = toolkits.get(key);
  if (toolkit === undefined) {
    // Grammars link into one shared WebAssembly module, so they load one at a time.
    toolkit = (lastLoad ?? Parser.init({ wasmBinary: readRuntime() })).then(async () => {
      const grammar = await Grammar.load(readGrammar(specifier));
      return { grammar, query: new Query(grammar, queries.map(readQuery).join("\n")) };
    });
    lastLoad = toolkit.catch(() => {});
    toolkits.set(key, toolkit);
  }
  return toolkit;
}

/** Parses, runs the query and hands the matches to `read`. Their nodes are freed when it returns. */
export async function withMatches<Result>(
  language: Language,
  text: string,
  limitMs: number,
  read: (matches: QueryMatch[]) => Result,
): Promise<Result> {
  const toolkit = await toolkitOf(language);
  const started = performance.now();
  const isPast = (ms: number) => performance.now() > started + ms;
  const isLate = () => isPast(limitMs);
  const lateError = () => new Error(`parsing takes more than ${limitMs / 1000} s`);

  // The parser reports its progress once in a hundred operations.
  let stepsLeft = LEAST_REPAIR_STEPS;
  const tree = parse(toolkit, text, () => {
    stepsLeft += REPAIR_STEPS_PER_STEP;
    return isLate();
  });
  if (tree === null) throw lateError();
  const isRepairTooLong = () => --stepsLeft < 0 || isPast(limitMs / 2);
  let repaired: Repair | undefined;
  try {
    if (tree.rootNode.hasError && (language.needsRepair?.(text) ?? true)) {
      repaired = repair(tree, text, (rest, edited) => parse(toolkit, rest, isRepairTooLong, edited));
    }
    const query = ({ rootNode }: Tree) =>
      toolkit.query.matches(rootNode, { maxStartDepth: MAX_MATCH_DEPTH, progressCallback: isLate });
    const matches = repaired ? matchesOf(tree, repaired, query) : query(tree);
    if (isLate()) throw lateError();
    return read(matches);
  } finally {
    tree.delete();
    repaired?.tree.delete();
  }
}

/** Null when it is stopped. */
function parse(toolkit: Toolkit, text: string, shouldStop: () => boolean, edited?: Tree): Tree | null {
  // A parser that throws or is stopped keeps half a parse, so only one that finishes is put back.
  const parser = toolkit.parser ?? new Parser().setLanguage(toolkit.grammar);
  toolkit.parser = undefined;
  const tree = parser.parse(text, edited, { progressCallback: shouldStop });
  if (tree === null) parser.delete();
  else toolkit.parser = parser;
  return tree;
}
