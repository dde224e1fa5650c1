/**
 * Where each kind of file gives its whitespace a meaning. Stored anchors depend on every rule here, which is why
 * they are lexical: a parser's answer would change with its grammar's version.
 */
import { extensionOf, fileNameOf } from "../base/paths.ts";

export interface LayoutRules {
  /**
   * Matches what counts. The groups are `string`, kept to the letter; `block`, a string without its margin;
   * `comment`, of which only the words count; and `open` and `close`, brackets within which a line may wrap.
   */
  readonly tokens: RegExp;
  /** Whether a line break ends a statement. */
  readonly hasLines?: boolean;
  /** Matches what precedes a line's content, where indentation counts. */
  readonly margin?: RegExp;
  /** A line that starts a definition. How deep its body lies does not depend on where it stands. */
  readonly header?: RegExp;
  /** Whether a tab at the start of a line differs from spaces. */
  readonly hasRecipes?: boolean;
}

const { raw } = String;

/** On one line, unless a backslash continues it. */
const inLine = (quote: string) => raw`(?<!\\)${quote}[^${quote}\\\n]*(?:\\[^][^${quote}\\\n]*)*${quote}`;
const overLines = (quote: string) => raw`(?<!\\)${quote}[^${quote}\\]*(?:\\[^][^${quote}\\]*)*${quote}`;
/** Not the apostrophe of a word. */
const leading = (pattern: string) => raw`(?<!\w)${pattern}`;

const DOUBLE = inLine('"'), SINGLE = leading(inLine("'"));
const LONG_QUOTES = [overLines('"'), leading(overLines("'"))];
const CHARACTER = raw`'(?:\\.[^'\n]{0,8}|[^'\\\n])'`;
const TRIPLE = raw`"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''`, RAW_TRIPLE = raw`"""[^]*?"""`;
const TEMPLATE = raw`\x60(?:\\[^]|\$\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}|\$(?!\{)|[^\\\x60$])*\x60`;
const REGEX =
  raw`(?=/)(?<=(?:[(,=:[!&|?{;~]|=>|\breturn)\s*)/(?![*/>])(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[])+/`;
const heredoc = (start: string, name: string) =>
  raw`${start}["']?(?<${name}>[A-Za-z_]\w*)\b[^\n]*\n(?:[^]*?\n)??[ \t]*\k<${name}>\b`;
const BLOCK_COMMENT = raw`/\*[^]*?(?:\*/|$)`, SLASHES = [raw`//[^\n]*`, BLOCK_COMMENT];
const HASH = raw`#[^\n]*`, SPACED_HASH = raw`(?<!\S)#[^\n]*`;
const NAME = raw`[\w\u0080-\u1fff\u3001-\ufefe]+`;
/** Where a space parts arguments, every space counts. */
const ARGUMENT = raw`[^\s"'\\]+|\\.|["']|(?<=\S)[ \t](?=[ \t]*["'])|(?<=["'])[ \t](?=[ \t]*\S)`;
const INDENT = /^[ \t]*/;

function tokens(groups: Readonly<Record<string, readonly string[]>>, word = NAME): RegExp {
  const named = Object.entries(groups).map(([name, patterns]) => `(?<${name}>${patterns.join("|")})`);
  return new RegExp([...named, word].join("|"), "g");
}

const braces = (...string: string[]) => ({ tokens: tokens({ comment: SLASHES, string }) });

const PYTHON: LayoutRules = {
  tokens: tokens({
    // Formatters indent a docstring with its function.
    comment: [HASH, raw`(?=["'])(?<=(?:^|:\n)\s*[ru]?)(?:${TRIPLE})(?=[ \t]*(?:\n|$))(?!\s*[,)\]}])`],
    string: [TRIPLE, DOUBLE, inLine("'")],
    open: ["[([{]"],
    close: [raw`[)\]}]`],
  }),
  hasLines: true,
  margin: INDENT,
  header: /^\s*(?:(?:async\s+)?def|class)\s/,
};

/** For a file of no known kind, all that could have a meaning has one. */
const STRICT: LayoutRules = {
  tokens: tokens({ string: [DOUBLE, SINGLE] }, ARGUMENT),
  hasLines: true,
  margin: INDENT,
};

const BY_EXTENSION: Readonly<Record<string, LayoutRules>> = {
  "py pyi pyw pyx ipynb bzl star": PYTHON,
  "js jsx mjs cjs ts tsx mts cts vue svelte astro": braces(DOUBLE, SINGLE, TEMPLATE, REGEX),
  "c h cc cpp cxx hh hpp hxx m mm cu": braces(raw`R"(?<tag>\w*)\([^]*?\)\k<tag>"`, DOUBLE, CHARACTER),
  "go": braces(DOUBLE, CHARACTER, raw`\x60[^\x60]*\x60`),
  "rs": braces(raw`b?r(?<tag>#*)"[^]*?"\k<tag>`, overLines('"'), CHARACTER),
  "zig": braces(raw`\\\\[^\n]*`, DOUBLE, CHARACTER),
  "kt kts": braces(RAW_TRIPLE, DOUBLE, CHARACTER),
  "dart groovy gradle sol proto json jsonc json5": braces(TRIPLE, DOUBLE, inLine("'")),
  "java swift cs": {
    tokens: tokens({
      comment: SLASHES,
      block: [RAW_TRIPLE],
      string: [raw`@\$?"(?:[^"]|"")*"`, DOUBLE, CHARACTER],
    }),
  },
  "scala sc": {
    ...PYTHON,
    tokens: tokens({
      comment: SLASHES,
      string: [RAW_TRIPLE, DOUBLE, CHARACTER],
      open: ["[([]"],
      close: [raw`[)\]]`],
    }),
  },
  "php": {
    tokens: tokens({
      comment: [...SLASHES, raw`#(?!\[)[^\n]*`],
      block: [heredoc("<<<", "tag")],
      string: LONG_QUOTES,
    }),
  },
  "rb rake gemspec ex exs": {
    tokens: tokens({
      comment: [HASH],
      block: [heredoc("<<~", "squiggly"), RAW_TRIPLE],
      string: [heredoc("<<-?", "tag"), ...LONG_QUOTES, REGEX],
    }),
  },
  "lua": {
    tokens: tokens({
      comment: [raw`--\[(?<level>=*)\[[^]*?\]\k<level>\]`, raw`--[^\n]*`],
      string: [raw`\[(?<tag>=*)\[[^]*?\]\k<tag>\]`, DOUBLE, SINGLE],
    }),
  },
  "sql": { tokens: tokens({ comment: [raw`--[^\n]*`, BLOCK_COMMENT], string: [`'[^']*'`, DOUBLE] }) },
  "toml tf hcl": {
    tokens: tokens({ comment: [HASH], string: [TRIPLE, heredoc("<<-?", "tag"), DOUBLE, `'[^'\\n]*'`] }),
  },
  // A space before `.b` makes another selector.
  "css scss less": {
    tokens: tokens(
      { comment: [BLOCK_COMMENT], string: [DOUBLE, SINGLE] },
      raw`(?:[.#&]|:(?=[^{};]{0,200}\{)|[\w-])+`,
    ),
  },
  "html htm xml svg": { tokens: tokens({ string: [DOUBLE, SINGLE, raw`<pre\b[^]*?</pre>`] }) },
  "sh bash zsh bats dockerfile": {
    tokens: tokens({
      comment: [SPACED_HASH],
      string: [heredoc("<<-? ?", "tag"), overLines('"'), `'[^']*'`],
    }, ARGUMENT),
    hasLines: true,
  },
  "yaml yml": {
    tokens: tokens({
      comment: [SPACED_HASH],
      block: [raw`[|>][-+\d]*(?<=[:-] +\S+)[ \t]*\n+(?<margin> +)[^\n]*(?:\n+\k<margin>[^\n]*)*`],
      string: [DOUBLE, SINGLE],
    }, raw`(?:[^\s,[\]{}]|(?<=\w)[ \t]+(?=\w))+|(?<=\w),(?=\w)`),
    hasLines: true,
    // A list may stand at its key's own column.
    margin: /^[ \t]*(?:- +)*/,
  },
  "mk makefile gnumakefile": { ...STRICT, hasRecipes: true },
  "md mdx markdown rst txt": { tokens: /\S+/g, margin: /^[ \t]*(?:(?:[-*+]|\d+\.) +)?/ },
};

const RULES = new Map(
  Object.entries(BY_EXTENSION).flatMap(([names, rules]) => names.split(" ").map((name) => [name, rules])),
);

export function layoutRulesOf(path: string): LayoutRules {
  const [name = ""] = /^(?:dockerfile|(?:gnu)?makefile)\b/.exec(fileNameOf(path).toLowerCase()) ?? [];
  return RULES.get(extensionOf(path).slice(1)) ?? RULES.get(name) ?? STRICT;
}
