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
  const isPast = (ms: number) => () => performance.now() > started + ms;
  const isLate = isPast(limitMs);
  const lateError = () => new Error(`parsing takes more than ${limitMs / 1000} s`);

  const tree = parse(toolkit, text, isLate);
  if (tree === null) throw lateError();
  let repaired: Repair | undefined;
  try {
    repaired = repair(tree, text, (rest, edited) => parse(toolkit, rest, isPast(limitMs / 2), edited));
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
function parse(toolkit: Toolkit, text: string, isLate: () => boolean, edited?: Tree): Tree | null {
  // A parser that throws or is stopped keeps half a parse, so only one that finishes is put back.
  const parser = toolkit.parser ?? new Parser().setLanguage(toolkit.grammar);
  toolkit.parser = undefined;
  const tree = parser.parse(text, edited, { progressCallback: isLate });
  if (tree === null) parser.delete();
  else toolkit.parser = parser;
  return tree;
}
