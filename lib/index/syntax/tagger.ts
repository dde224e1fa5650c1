/** Turns the text of one file into its tags, with one parse and one query. */

import type { Language } from "../../languages/language.ts";
import { messageOf } from "../../base/errors.ts";
import { LIMITS } from "../../model/limits.ts";
import type { FileTags } from "../../model/tags.ts";
import { sortCaptures } from "./captures.ts";
import { readDefinitions } from "./definitions.ts";
import { withMatches } from "./grammars.ts";
import { readImports, readNamespaces } from "./imports.ts";
import { flattenDeepNesting, MAX_NESTING } from "./nesting.ts";
import { commentsOf, proseOf } from "./prose.ts";
import { SyntaxFile } from "./syntax_file.ts";

let hasCrashed = false;

/** All grammars of a thread share one WebAssembly memory, which a crash can leave unusable. */
export function hasParserCrashed(): boolean {
  return hasCrashed;
}

/** `text` has "\n" line ends and no BOM. Never throws: a failure comes back as `problem`. */
export async function tagFile(
  language: Language,
  text: string,
  limitMs: number = LIMITS.parseMs,
): Promise<FileTags> {
  try {
    if (typeof language.grammar === "function") return language.grammar(text);
    const dialect = language.dialectOf?.(text) ?? language;
    const flattened = flattenDeepNesting(text);
    const source = dialect.prepare?.(flattened ?? text) ?? flattened ?? text;
    const tags = await withMatches(dialect, source, limitMs, (matches): FileTags => {
      const markup = dialect.markupOf?.(text), captures = sortCaptures(matches, markup?.prose);
      const file = new SyntaxFile(source, captures, dialect.markupOf !== undefined);
      const { definitions, enclosing } = readDefinitions(dialect, file, captures);
      return {
        definitions,
        imports: [...readImports(dialect, file, captures, enclosing), ...markup?.imports ?? []],
        namespaces: readNamespaces(file, captures),
        prose: proseOf(captures),
        comments: commentsOf(captures, text),
        locals: captures.spans.filter(({ role }) => role === "local").map(({ start }) => start),
      };
    });
    if (flattened === undefined) return tags;
    return { ...tags, problem: `brackets nest more than ${MAX_NESTING} deep; what they hold is not parsed` };
  } catch (error) {
    hasCrashed ||= error instanceof WebAssembly.RuntimeError;
    const problem = `not parsed as ${language.name}: ${messageOf(error)}`;
    return { definitions: [], imports: [], namespaces: [], prose: [], problem };
  }
}

/** The parse and the query with nothing else: the floor that benchmarks compare `tagFile` with. */
export async function bareParse(language: Language, text: string): Promise<void> {
  try {
    if (typeof language.grammar === "function") return void language.grammar(text);
    const dialect = language.dialectOf?.(text) ?? language;
    // No grammar is meant to read the markup around a script.
    const source = dialect.markupOf ? dialect.prepare?.(text) ?? text : text;
    await withMatches(dialect, source, LIMITS.parseMs, () => {});
  } catch {
    // The time is spent either way, and `tagFile` names the problem.
  }
}
