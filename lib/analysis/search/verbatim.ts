/** What a query of one line is, letter for letter: a definition's name, a file's name or a message. */

import { topIndexes } from "../../base/collections.ts";
import { fileNameOf } from "../../base/paths.ts";
import { oneLine } from "../../base/wording.ts";
import { hashName, termsOfText } from "../../base/words.ts";
import type { DefinitionId } from "../../graph/definition_id.ts";
import { isEnglish, isTranslation } from "../../model/file_role.ts";
import { isCopy } from "../rank/copies.ts";
import { linesMatching, type TextReader } from "../rank/evidence.ts";
import { pathIndexOf } from "../rank/path_index.ts";
import type { ParsedQuery } from "../rank/query.ts";
import { findDefinitions } from "./symbols.ts";

export interface Place {
  readonly file: number;
  readonly line: number;
  readonly why: string;
}

const IDENTIFIER = /^[\w$#.:]+(\(\))?$/;
export const HAS_THAT_NAME = "it has that name";
const FILES_READ = 40;
/** A text that more lines hold is a turn of phrase. */
const MOST_HOLDERS = 8;
const SHOWS_MESSAGES = ["source", "script", "config", "data"];
/** Near the start of a string that is neither a doc string nor in a comment. */
const IN_STRING = String.raw`^(?!\s*(?:#|//|/?\*)).*?(?<!["']|\w\w)["'\`][^"'\`]{0,30}?`;

/** The project's own, or failing that those of its tests, or failing that its copies. */
export function definitionsSpelt(
  parsedQuery: ParsedQuery,
  isAllowed: (file: number) => boolean,
): DefinitionId[] {
  const { task, graph } = parsedQuery;
  if (task.body !== "" || !IDENTIFIER.test(task.title)) return [];
  const whole = findDefinitions(graph, task.title);
  // As in `c.json`, what stands before the name may be a variable.
  const found = whole.length > 0 || !/^[a-z$_]/.test(task.title) || filesSpelt(parsedQuery).length > 0
    ? whole
    : findDefinitions(graph, task.title.split(".").at(-1)!);
  const all = found.filter(({ file }) => isAllowed(file)),
    originals = all.filter(({ file }) => !isCopy(graph, file));
  const own = originals.filter(({ file }) => graph.files[file].role === "source");
  return [own, originals].find(({ length }) => length > 0) ?? all;
}

/** The nearest to the top first. */
export function filesSpelt({ task, files }: ParsedQuery): Place[] {
  if (task.body !== "" || /\s/.test(task.title)) return [];
  const [{ path = task.title, line = 1 } = {}] = task.paths,
    depthOf = (file: number) => files[file].path.split("/").length;
  return (pathIndexOf(files).byFileName().get(fileNameOf(path)) ?? [])
    .filter((file) => `/${files[file].path}`.endsWith(`/${path.replace(/^\.\//, "")}`))
    .sort((a, b) => depthOf(a) - depthOf(b)).map((file) => ({ file, line, why: HAS_THAT_NAME }));
}

/** The strings that have the whole query, those in code first. */
export async function messagesSpelt(parsedQuery: ParsedQuery, read: TextReader): Promise<Place[]> {
  const { task, files } = parsedQuery, text = task.title.replace(/^["'`](.+)["'`]$/, "$1");
  const terms = termsOfText(text).map(hashName), { bm25 } = parsedQuery.text();
  if (task.body !== "" || text.split(/\s+/).length < (text === task.title ? 3 : 2)) return [];
  const likely = files.map(({ role, path, parsed }, file) =>
    bm25[file] && SHOWS_MESSAGES.includes(role) && terms.every((term) => parsed.terms.has(term)) &&
      (!isTranslation(path) || isEnglish(path))
      ? +(role === "source") + bm25[file] / (1 + bm25[file])
      : 0
  );
  const pattern = new RegExp(IN_STRING + RegExp.escape(text), "i"),
    why = `has ${JSON.stringify(oneLine(text, 60))}`;
  const places = await linesMatching(pattern, topIndexes(likely, FILES_READ), read);
  return places.length <= MOST_HOLDERS ? places.map((place) => ({ ...place, why })) : [];
}
