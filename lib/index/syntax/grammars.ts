/** Loads grammars and compiles queries, each on first use, and runs them. */

import { Language as Grammar, Parser, Query, type QueryMatch } from "web-tree-sitter";
import { readGrammar, readQuery, readRuntime } from "../../base/assets.ts";
import type { Language } from "../../languages/language.ts";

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
  const deadline = performance.now() + limitMs;
  const isLate = () => performance.now() > deadline;
  const lateError = () => new Error(`parsing takes more than ${limitMs / 1000} s`);

  // A parser that throws or is stopped keeps half a parse, so only one that finishes is put back.
  const parser = toolkit.parser ?? new Parser().setLanguage(toolkit.grammar);
  toolkit.parser = undefined;
  const tree = parser.parse(text, null, { progressCallback: isLate });
  if (tree === null) {
    parser.delete();
    throw lateError();
  }
  toolkit.parser = parser;

  try {
    const options = { maxStartDepth: MAX_MATCH_DEPTH, progressCallback: isLate };
    const matches = toolkit.query.matches(tree.rootNode, options);
    if (isLate()) throw lateError();
    return read(matches);
  } finally {
    tree.delete();
  }
}
