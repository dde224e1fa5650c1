import { messageOf, RepoloreError } from "../../base/errors.ts";
import { LIMITS } from "../../model/limits.ts";
import { type BloomFilter, probeFor } from "./bloom_filter.ts";

export interface Query {
  readonly query: string;
  readonly regex?: boolean;
  readonly caseSensitive?: boolean;
}

export interface Matcher {
  /** Where the first match of each matching line starts. */
  offsetsIn(text: string): number[];
  test(line: string): boolean;
  mayBeIn(filter: BloomFilter): boolean;
}

/** What other dialects write, and JavaScript would silently read as something else. */
const POSIX_CLASSES: Readonly<Record<string, string>> = {
  alpha: "a-zA-Z",
  digit: "0-9",
  alnum: "a-zA-Z0-9",
  upper: "A-Z",
  lower: "a-z",
  xdigit: "0-9a-fA-F",
  space: "\\s",
  blank: " \\t",
  word: "\\w",
};

export function compileQuery({ query, regex, caseSensitive }: Query): Matcher {
  if (query.length > LIMITS.queryCharacters) {
    throw new RepoloreError(
      "too_large",
      `query is over ${LIMITS.queryCharacters} characters. Give a part of it.`,
    );
  }
  const line = query.replace(/[\r\n]+$/, "");
  if (line === "" || /[\r\n]/.test(line)) {
    throw new RepoloreError(
      "invalid_argument",
      "query must be one line, because each line is matched alone.",
    );
  }
  const flags = caseSensitive ? "" : "i";
  return regex ? regexMatcher(line, flags) : literalMatcher(line, flags);
}

function literalMatcher(literal: string, flags: string): Matcher {
  const pattern = new RegExp(RegExp.escape(literal), `g${flags}${/^[ -~]*$/.test(literal) ? "" : "u"}`);
  const offsetsIn = (text: string) => {
    const offsets: number[] = [];
    pattern.lastIndex = 0;
    while (pattern.test(text)) {
      offsets.push(pattern.lastIndex - literal.length);
      const end = text.indexOf("\n", pattern.lastIndex);
      if (end < 0) break;
      pattern.lastIndex = end + 1;
    }
    return offsets;
  };
  const test = (line: string) => {
    pattern.lastIndex = 0;
    return pattern.test(line);
  };
  return { offsetsIn, test, mayBeIn: probeFor(literal) };
}

function regexMatcher(written: string, flags: string): Matcher {
  const source = written.replace(/^\(\?i\)/, "")
    .replace(
      /\[:([a-z]+):\]/g,
      (whole, name) => Object.hasOwn(POSIX_CLASSES, name) ? POSIX_CLASSES[name] : whole,
    );
  const pattern = compile(source, written.startsWith("(?i)") ? "is" : `${flags}s`);
  return {
    offsetsIn(text) {
      const offsets: number[] = [];
      for (let start = 0; start < text.length;) {
        const newline = text.indexOf("\n", start), end = newline < 0 ? text.length : newline;
        const at = text.slice(start, end).search(pattern);
        if (at >= 0) offsets.push(start + at);
        start = end + 1;
      }
      return offsets;
    },
    test: (line) => pattern.test(line),
    mayBeIn: () => true,
  };
}

function compile(source: string, flags: string): RegExp {
  try {
    // Unicode mode refuses harmless escapes such as `\-`, so it is used only where it is needed.
    return new RegExp(source, /\\[pPu]\{|[\u{10000}-\u{10ffff}]/u.test(source) ? `${flags}u` : flags);
  } catch (error) {
    throw new RepoloreError(
      "invalid_argument",
      `query is not a valid regular expression (${messageOf(error).split(": ").at(-1)}). ` +
        "Use JavaScript's syntax, or leave regex off to search for the text itself.",
    );
  }
}
