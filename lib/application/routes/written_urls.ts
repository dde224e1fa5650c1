/** Finds the URLs that are written in code and templates, by their look, so that it serves every language. */

import { METHODS, PARAMETER } from "./url.ts";

export interface WrittenUrl {
  readonly line: number;
  readonly segments: readonly string[];
  /** The value that comes before it, as it is written. */
  readonly base?: string;
  readonly method?: string;
}

/** A quoted string, with a value that it is added to, and the values and strings that are added to it. */
const STRING =
  /(?:([\w.$]+)\s*\+\s*)?(["'`])((?:\{[^{}\n]*\}|[^\s"'`\\<>{]|\{(?=\{))+)\2((?:\s*\+\s*(?:[\w.$]+(?:\([^()]*\))?|(["'])[^\s"']*\5))*)/g;
const HOLE = /[$#]?\{+[^{}]*\}+|\$\w+|%[sdv]|(?<=\/):\w+/g;
const OWN_HOST = /^https?:\/\/(localhost|127\.0\.0\.1|testserver|\0)[^/]*/;
const COMMENT = /^\s*(\/\/|#|\*|\/\*|--)/;
const VERB = METHODS.join("|");
const CALLED_METHOD = new RegExp(
  `(?<![a-z])(${VERB})(?:As\\w+|Async|Json|For\\w+)?\\s*(?:<[^()]*>)?\\s*$`,
  "i",
);
const NAMED_METHOD = new RegExp(`(?:["'\`]|Method\\.?|method: :)(${VERB})\\b`, "i");
/** What fetches a URL unless a method is named beside it. */
const PLAIN_GET =
  /(\b(fetch|goto|visit|redirect\w*|navigate)\s*|\blink_to\b.*|\b(href|src)\s*=\s*["']?(\{[{%]?|<%=)?\s*)$/i;
/** A call that only puts the URL together, so that the call around it makes the request. */
const FORMATTER = /(sprintf|format!?)\s*$/i;
const LONGEST_LINE = 500;
const LINES_OF_A_CALL = 6;

export function* urlsIn(text: string): Generator<WrittenUrl> {
  const lines = text.split("\n");
  for (const [i, line] of lines.entries()) {
    if (!line.includes("/") || line.length > LONGEST_LINE || COMMENT.test(line)) continue;
    for (const { 1: addedTo, 3: body, 4: rest, index } of line.matchAll(STRING)) {
      const added = rest.split("+").slice(1).map((each) =>
        /^\s*["'](.*)["']\s*$/.exec(each)?.[1] ?? PARAMETER
      );
      const path = (body.replace(HOLE, PARAMETER) + added.join("")).replace(OWN_HOST, "").replace(
        /[?#].*/,
        "",
      );
      if (!/^\0*\/[^/]/.test(path)) continue;
      yield {
        line: i + 1,
        segments: path.replace(/^\0*/, "").toLowerCase().split("/").filter(Boolean),
        base: addedTo ?? (path.startsWith(PARAMETER) ? body.split("/")[0] : undefined),
        method: methodAt(lines, i, index),
      };
    }
  }
}

/** The method that is called with, or named beside, what is written at a column of a line. */
export function methodAt(lines: readonly string[], i: number, column: number): string | undefined {
  const near = lines[i].slice(0, Math.max(0, column)).replace(/\b[a-z]$|\$$|~p$/, "");
  const inner = beforeOpenBracket(lines.slice(Math.max(0, i - LINES_OF_A_CALL), i).join(" ") + near);
  const callee = FORMATTER.test(inner) ? beforeOpenBracket(inner) : inner;
  const method = CALLED_METHOD.exec(near)?.[1] ?? CALLED_METHOD.exec(callee)?.[1] ??
    namedMethodNear(lines, i);
  return method?.toUpperCase() ?? (PLAIN_GET.test(near) || PLAIN_GET.test(callee) ? "GET" : undefined);
}

/** The end of what comes before the innermost bracket that is still open. */
function beforeOpenBracket(text: string): string {
  for (let at = text.length - 1, depth = 0; at >= 0; at--) {
    depth += text[at] === ")" ? 1 : text[at] === "(" ? -1 : 0;
    if (depth < 0) return text.slice(Math.max(0, at - LONGEST_LINE), at);
  }
  return "";
}

/** `method: "POST"` on the URL's line, or in the options around it. */
function namedMethodNear(lines: readonly string[], at: number): string | undefined {
  const options = [at + 1, at - 1, at + 2, at - 2].map((i) => lines[i] ?? "").filter((line) =>
    /^\s*["']?(method|type)\b/i.test(line)
  );
  return [lines[at], ...options].values().map((line) => NAMED_METHOD.exec(line)?.[1]).find(Boolean);
}
