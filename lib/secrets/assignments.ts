/** Keys and values in text that has no parser: INI, properties, scripts, comments, and the inside of a string. */
import type { FileKind } from "./files.ts";
import { isSecretSetting } from "./judge.ts";
import { type Span, valueSpans } from "./spans.ts";

const KEY = String.raw`(?<![\w.-]|\w/)(?<key>[\w.-]{2,80})`;
const QUOTED = String.raw`(?<quote>["'])(?<value>(?:\\[^]|(?!\k<quote>)[^\\\n]){1,8000})\k<quote>`;
const LINE_START = String
  .raw`^[-#;/ \t]{0,80}(?:export |//\S+:)?["']?${KEY}["']?[ \t]*[:=](?:[ \t]*|(?<==)\n[ \t]+(?=\S+$)(?![^\n]*=[^=\n]))`;
const FALLBACK = String.raw`:[-=]?(?<value>[^\s$?+}-][^\s}]*)\}`;
const forms = (...sources: string[]) => sources.map((source) => new RegExp(source, "dgm"));

const LINE_FORMS = forms(
  LINE_START + QUOTED,
  // To the end of the line or to a comment, and on after a backslash. A lone bracket or bar starts a structure.
  String
    .raw`${LINE_START}(?!["']|[[{|>][-+]?(?:\s|$)|[[{]["'])(?<value>(?:\\\n[ \t]*|[^\s#]|#(?=\S))(?:\\\n[ \t]*|\S|[ \t]+(?=[^\s#]))*)`,
  String.raw`^[ \t]*${KEY}[ \t]+["']?(?<value>[^\s"'=]+)["']?;?$`,
  String.raw`[{,][ \t]*${KEY}:[ \t]+(?<value>[^\s"'{[,}]+)(?=[ \t]*[,}])`,
);
const INLINE_FORMS = forms(
  // A variable of a command, or a part of a connection string or of a query.
  String.raw`(?<=^|[;?&"'\s]|-D)(?!-)${KEY}=(?<value>[^\s;&"'\x60\\<(][^\s;&"'\\<]*)`,
  String.raw`(?<=^|\s)(?!-)${KEY}=${QUOTED}`,
  String.raw`^(?:[ \t]*ENV[ \t]+|(?=\w+ +[?:]?= ))${KEY}[ \t]+(?:[?:]?= +)?["']?(?<value>[^\s"'=]+)["']?$`,
  String.raw`<${KEY}>(?<value>[^<>\s][^<>\n]*)</`,
  // The fallback of a reference, by the key outside it or the variable inside.
  String.raw`${KEY}["']?[ \t]*[:=][ \t]*["']?\$\{(?:[A-Z\d_]+|\w+\.[\w.-]+)${FALLBACK}`,
  String.raw`\$\{(?=[A-Z\d_]+:)${KEY}${FALLBACK}`,
);

function find(patterns: readonly RegExp[], text: string, holds: FileKind["holds"]): Span[] {
  return patterns.flatMap((form) =>
    valueSpans(text, form, ({ key, value }) => isSecretSetting(key, value, holds))
  );
}

/** One setting to a line. */
export function findInLines(text: string, holds: FileKind["holds"]): Span[] {
  return find(LINE_FORMS, text, holds);
}

export function findInline(text: string, holds: FileKind["holds"]): Span[] {
  return find(INLINE_FORMS, text, holds);
}
