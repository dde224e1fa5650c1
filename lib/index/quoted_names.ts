/** The strings by which a file may name a template or a definition. Which of them do is for the graph to say. */
import { isInRanges } from "../base/collections.ts";
import { lineFinder } from "../base/text.ts";
import { isTemplatePath } from "../languages/mod.ts";
import type { FileTags, QuotedName } from "../model/tags.ts";

const LITERAL = /(["'`])([\w./:\\~-]{2,200})\1|(?<=\brender(?: \w+:)? ):(\w+)/g;
const AFTER_RENDERER =
  /(?:render\w*|view|include\w*|extends|partial\w*|template\w*|layout|component|\(\)->make)\W{1,3}(?:\w+: ?)?$/i;
const RENDERER_REACH = 40;
/** `jobs.mail.send`, `app:main`, `auth.User` and `App\Mail`, but not a file's or a host's name. */
const DOTTED_PATH =
  /^[a-z_]\w*(?:(?:\.\w+){2,}|(?:\.\w+)*:[a-z_][\w.]*|\.\w*(?:[A-Z_])\w*)$|^\\*(?:[A-Z]\w*\\+)+[A-Z]\w*$/;
const PLAIN_PATH = /^\w[\w-]*(?:\/[\w-]+)+$/;
const BARE_VALUE = /(?<![\w./:\\@-])[A-Za-z_\\]\w*(?:(?:[.:]|\\+)[A-Za-z_]\w*)+(?![\w/(-])/g;
/** More than this are data. */
const MOST_NAMES = 500;

export function quotedNamesIn(text: string, { prose, comments = [], imports }: FileTags): QuotedName[] {
  const found = text.matchAll(LITERAL).filter(({ 2: name, 3: symbol, index }) =>
    !isInRanges(comments, index) && (symbol !== undefined || isInRanges(prose, index + 1) && (
          isTemplatePath(name) || DOTTED_PATH.test(name) || PLAIN_PATH.test(name) ||
          AFTER_RENDERER.test(text.slice(Math.max(0, index - RENDERER_REACH), index))
        ))
  );
  const imported = new Set(imports.map(({ specifier }) => specifier));
  return withLines(text, found, (match) => match[2] ?? match[3]).filter(({ name }) => !imported.has(name));
}

/** For a file in no known language, whose values need no quotes. */
export function dottedPathsIn(text: string): QuotedName[] {
  return withLines(
    text,
    text.matchAll(BARE_VALUE).filter(([path]) => DOTTED_PATH.test(path)),
    ([path]) => path,
  );
}

function withLines(
  text: string,
  matches: IteratorObject<RegExpExecArray>,
  nameOf: (match: RegExpExecArray) => string,
): QuotedName[] {
  const first = matches.take(MOST_NAMES).toArray();
  if (first.length === 0) return [];
  const lineOf = lineFinder(text);
  return first.map((match) => ({ name: nameOf(match), line: lineOf(match.index) }));
}
