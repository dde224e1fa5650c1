/** Takes out the macros that stand where the grammar allows nothing. Their capitals give them away. */

import { DIRECTIVE, flattenConditionals, maskProse } from "../conditionals.ts";
import { blank, blankRanges } from "../syntax.ts";

const MACRO = /\b(?:_*[A-Z][A-Z\d_]{2,}|__[a-z][a-z_]*|_[A-Z][a-z]+\w*_)\b/g;
const MAX_ARGUMENTS = 4000;
const CONTEXT = 160;

const DEFINE_WITH_LINE_COMMENT =
  /(#(?<=^[ \t]*#)[ \t]*define\b[^"/\n]*(?:(?:"[^"\n]*"|\/(?![/*]))[^"/\n]*)*)\/\/..(.*)/gm;

const EMPTY_DEFINE_WITH_BLANKS = /(#[ \t]*define[ \t]+\w+(?:\([^()\n]*\))?)([ \t]+)\n/g;
const CONTINUED_DEFINE = /#(?<=^[ \t]*#)[ \t]*define\b(?:.*\\\n)+.*/gm;

const STATEMENT_START = /(?:^|[;{}]|\]\]|\b(?:public|protected|private):)$/;
const BEFORE_TYPE = /(?:^|[;{}>"]|\w:|\b(?:static|extern|inline|virtual|friend|constexpr|explicit))$/;
const NO_TYPE =
  /\b(?:return|else|do|case|goto|new|throw|delete|sizeof|typedef|struct|union|enum|class|const|volatile|static|extern|inline|virtual|friend|constexpr|explicit|operator|typename|using|namespace)$/;
const TYPE_AND_NAME =
  /^(?:const\s+)?(?!const\b|operator\b)[A-Za-z_][\w:]*(?:<[^;{}]*>)?[\s*&]+(?:[A-Za-z_~]|\(\*)/;

const FUNCTION_HEAD = /(?:^|[;{}:\]])[^;{}=()]*\w[\s*&]+[\w:~]+\([^;{}]*$/;
const CONSTRUCTOR_HEAD = /[;{}:]\s*(?:~\w+|[A-Z]+[a-z]\w*)\([^;{}]*$/;
const WRAPPED_FUNCTION = /^\((?!new\b|return\b)\w+(?: \w+)*(?: \*+|\*+ | )\w+\([^;{}]*\)\)$/;
/** Further macros and `[[attributes]]` before a name. */
const ATTRIBUTES = /^(?:(?:[A-Z][A-Z\d_]{2,}(?:\([^()]*\))?|\[\[[^\]]*\]\])\s+(?!final\b)(?=[\w[]))+/;
const RETURN_TYPE_END = /\b(?:void|char|int|float|double|bool|\w+_t)[\s*]*$/;
const FUNCTION_AFTER_MACROS = /^[\s*]*(?:[A-Z][A-Z\d_]{2,}(?:\((?:[^()]|\([^()]*\))*\))?[\s*]+)*[a-z_]\w*\(/;

/** What surrounds a macro and its arguments, without the white space between. */
interface Place {
  readonly name: string;
  readonly before: string;
  readonly after: string;
  /** With their brackets; empty when there are none. */
  readonly argumentList: string;
  readonly endsLine: boolean;
}

export function withoutMisplacedMacros(original: string): string {
  const text = flattenConditionals(withoutTrailingBlanks(original));
  const code = maskProse(text).replace(DIRECTIVE, blank);
  const ranges: [number, number][] = [];
  // The code so far, less the macros taken out: one of them is no context for the next.
  let before = "";
  let readUpTo = 0;
  for (const { 0: name, index: start } of code.matchAll(MACRO)) {
    if (start < readUpTo) continue;
    before = (before + code.slice(readUpTo, start)).trimEnd().slice(-CONTEXT);
    const end = endOfArguments(code, start + name.length);
    let next = end;
    while (code.charCodeAt(next) <= 32) next++;
    const place: Place = {
      name,
      before,
      after: code.slice(next, next + CONTEXT),
      argumentList: code.slice(start + name.length, end),
      endsLine: next === code.length || code.slice(end, next).includes("\n"),
    };
    readUpTo = start;
    if (isWrapper(place)) {
      readUpTo += name.length + "(".length;
      ranges.push([start, readUpTo], [end - ")".length, end]);
    } else if (isLabel(place)) ranges.push([start, readUpTo = next + ":".length]);
    else if (isMisplaced(place)) ranges.push([start, readUpTo = end]);
    before += " ";
  }
  // The grammar takes a `//` comment for part of a macro's value, but knows a block comment there.
  return blankRanges(text, ranges).replace(CONTINUED_DEFINE, withoutBlockComments).replace(
    DEFINE_WITH_LINE_COMMENT,
    (_, define: string, rest: string) => `${define}/*${blank(rest)}*/`,
  );
}

/** After an empty macro or a backslash, blanks hide the line's end from the grammar. They move past it, or before. */
function withoutTrailingBlanks(text: string): string {
  return text.replace(EMPTY_DEFINE_WITH_BLANKS, "$1\n$2").replace(/\\([ \t]+)\n/g, "$1\\\n");
}

/** The grammar ends a macro at a block comment, and takes the lines that follow for code. */
function withoutBlockComments(define: string): string {
  return define.replace(
    /"(?:[^"\\\n]|\\.)*"|\/\*[^]*?\*\//g,
    (found) => found[0] === '"' ? found : found.replace(/[^\\\n]|\\(?!\n)/g, " "),
  );
}

/** A macro around what must stay: `EXPORT(int run(void)) {` and `int PREFIXED(run)(void)`. */
function isWrapper({ before, after, argumentList }: Place): boolean {
  if (argumentList === "") return false;
  if (after[0] === "(") return /^\(\w+\)$/.test(argumentList) && endsInType(before);
  return (after[0] === "{" || after[0] === ";") && WRAPPED_FUNCTION.test(argumentList) &&
    STATEMENT_START.test(before);
}

/** `Q_SIGNALS:` or `PRIVATE_UNLESS_TESTED:`, in place of `private:`. */
function isLabel({ before, after, argumentList }: Place): boolean {
  return after[0] === ":" && argumentList === "" && /^:[ \t]*\n/.test(after) && STATEMENT_START.test(before);
}

function isMisplaced({ name, before, after, argumentList, endsLine }: Place): boolean {
  const hasArguments = argumentList !== "";
  // `public Q_SLOTS:`
  if (/^:\s/.test(after) && /[;{}:]\s*(?:public|protected|private)$/.test(before)) return true;
  // `SENDABLE @interface`
  if (/^@(?:interface|protocol|implementation)\b/.test(after)) return true;
  // `LIB_TRY {` and `LIB_CATCH(...) {`
  if (after[0] === "{" && /_(?:TRY|CATCH|CATCH_ALL)$/.test(name)) return true;
  // `typedef int (WINAPI *callback)(`
  if (before.endsWith("(") && /^\*\s*\w+\s*\)\s*\(/.test(after)) return true;
  // `EXPLICIT operator bool(`
  if (/^operator (?!new|delete)\w/.test(after)) return true;
  // `EXPORT template <`, `CONSTEXPR ~Cart()`, `if CONSTEXPR (`
  if (/^template\s*</.test(after) || (/\bif$/.test(before) && after[0] === "(")) return true;
  if (STATEMENT_START.test(before) && /^~\w+\(\)/.test(after)) return true;
  // `CONSTEXPR Cart(int size) : size_(size)`
  if (BEFORE_TYPE.test(before) && /^\w+\([^;{}()]*\)\s*(?:noexcept\s*)?:\s*\w+[({]/.test(after)) return true;
  // `void run(NOESCAPE const char* text)`
  if (!hasArguments && /[(,]$/.test(before) && /^(?:const\s+)?(?!const\b)\w+[\s*&]+\w+\s*[,)]/.test(after)) {
    return true;
  }
  // `Q_OBJECT` or `DECLARE(x)` on a line of its own, unless it is the return type of what follows.
  if (endsLine && STATEMENT_START.test(before) && /^(?:[\w}~]|\[\[|$)/.test(after)) {
    return !/^(?![A-Z_]+\()\w+(?:::\w+)* ?\([^;{}]*\)\s*\{/.test(after);
  }
  // `DEPRECATED(since)` between `template <…>` and its function.
  if (endsLine && hasArguments && before.endsWith(">") && /^(?!const\b|noexcept\b)\w/.test(after)) {
    return true;
  }
  // `class EXPORT Name {`
  if (/\b(?:class|struct|union)$/.test(before)) {
    return /^(?!final\b)\w+(?:<[^;{}]*>)?\s*(?:final\s*)?(?:\{|:(?!:))/.test(after.replace(ATTRIBUTES, ""));
  }
  // `API int run(`
  if (BEFORE_TYPE.test(before) && TYPE_AND_NAME.test(after) && !/^\w+\s+[A-Z_]{3,}\([^()]*\);/.test(after)) {
    return true;
  }
  // `void run() NOEXCEPT;`, but not the cast in `x = (int) LIMIT;` or the body in `if (x) FAIL();`
  if (/\)(?:\s*(?:const|override|noexcept))*$/.test(before)) {
    return /^(?:[;{]|->|: \w+[({]|= *(?:0|default|delete)|[A-Z_]{3})/.test(after) &&
      (FUNCTION_HEAD.test(before) || CONSTRUCTOR_HEAD.test(before)) &&
      !/\b(?:if|while|for|return)\b[^;{}]*$/.test(before);
  }
  if (!endsInType(before)) return false;
  // `void NOTHROW *run(`, `void *ALLOC_SIZE(1) run(`, `int NOTHROW PURE run(`
  if (RETURN_TYPE_END.test(before) && FUNCTION_AFTER_MACROS.test(after)) return true;
  // `int count GUARDED_BY(lock);`
  if (hasArguments) return /^[;=]/.test(after) && /[\w>][\s*&]+\w+$/.test(before) && !isTypeWord(before);
  // `char* RESTRICT text,`
  if (before.endsWith("*") && /^[a-z_]\w*\s*[,)]/.test(after)) return true;
  // `int WINAPI run(`
  return /^(?!operator\b)[A-Za-z_]\w*\(/.test(after) && !/^[A-Z_]+\(/.test(after);
}

function endsInType(before: string): boolean {
  return /[\w*&]$/.test(before) && !NO_TYPE.test(before) && !/@(?:end|implementation \w+)$/.test(before);
}

function isTypeWord(before: string): boolean {
  return /\b(?:void|char|short|int|long|float|double|bool|unsigned|\w+_t)$/.test(before);
}

/** The offset after the bracketed arguments that start at `start`; `start` itself when there are none. */
function endOfArguments(code: string, start: number): number {
  if (code[start] !== "(") return start;
  let depth = 0;
  for (let at = start; at < Math.min(code.length, start + MAX_ARGUMENTS); at++) {
    if (code[at] === "(") depth++;
    else if (code[at] === ")" && --depth === 0) return at + 1;
  }
  return start;
}
