/** Secrets in source code: a whole string literal that is given to a name such as `password`. */
import type { FileKind } from "./files.ts";
import { hasLettersAndDigits, isComputed, isSecretLiteral, looksRandom } from "./judge.ts";
import { type Span, valueSpans } from "./spans.ts";

/** It starts at the end of the name, which the engine finds far sooner than the start of any name. */
const KEY_END = /(?:pass(?:w(?:or)?d|phrase)?|pwd|secret|token|key|salt)(?:_base|_hash|_?\d)?\b/gi;
const LEADS = [
  // An assignment, a member, or the fallback of a variable.
  String.raw`["']?[\])]?[ \t]*(?:=>|:=|[:=]|\|\|=?|\?[?:]| or )`,
  String.raw`(?:: ?[\w.&'[\]|? ]{1,60}| string |\[\] ?| \{ get; \w+; \} )=`,
  String.raw`[ \t]*[:=][ \t]*[\w.]{1,80}[ \t]*(?:\|\||\?\?| or )`,
  String.raw`(?<=\b(?:put|set|setProperty|Add|Set)\(["'][\w.-]{1,80})["'],`,
  // The second argument of `env` or `define`, and the default of a Terraform variable.
  String.raw`(?<=(?:\(\s{0,20}["'][A-Z\d_]{1,80}))["'],(?:\s*default ?[=:])?`,
  String.raw`(?<=\bvariable "[\w-]{1,80})" \{[^}]{0,400}?\bdefault *=`,
  String.raw`(?<=\bENV\.fetch\(["']\w{1,80})["']\) \{`,
  String.raw`(?<=\b(?:set|with)\w{1,40})\(|(?<=#define \w{1,80}) `,
];
const STRING = String
  .raw`(?<prefix>[rbuRB@]{0,2})(?<quote>"""|'''|["'\x60])(?<value>(?:\\.|(?!\k<quote>)[^\\\n]){1,8000})\k<quote>`;
const LEAD = new RegExp(
  String.raw`(?:${LEADS.join("|")})\s{0,80}(?:\(\s{0,80})?(?=[rbuRB@]{0,2}["'\x60])`,
  "y",
);
/** Python and C join strings that follow one another. */
const PART = new RegExp(String.raw`\s{0,80}${STRING}`, "dy");
const OPERATOR = /\s{0,80}(?:[+%]|\*(?!\/)|<<|<>|\.\.|\.(?!(?:freeze|to_?\w+|into|encode|getBytes)\b))/y;
const CONDITION = /(?:\s\?\s+|\bcase\s+|\bwhen\s+)["':]?$/;
const CONNECTION_KEY =
  /\b(?:host|hostname|database|dialect)["']?\s*(?:=>|[:=])\s*(?:["'][a-z\d]|process\.env)/;
const CONNECTION_STRING =
  /(?:password|pwd)=(?<=["'](?:jdbc:|server=|data source=|host=|user(?: id)?=)[^"'\n]{1,300})(?<value>[^\s;&"'\\]+)/dgi;

/** A login that no name marks: in SQL, in a Go driver's address, in a header, or as a pair. */
const LOGINS = [
  /\b(?:PASSWORD|IDENTIFIED BY) '(?<value>[^'\s]{6,200})'/dg,
  /["'`]\w{1,40}:(?<value>[^\s"'`@]{6,200})@(?:tcp|unix)\(/dg,
  /["'`](?:Bearer|Basic) (?<value>[\w.+/=~-]{12,2000})["'`]/dg,
  /\bauth ?= ?\(["'][^"'\n]{1,80}["'], ?["'](?<value>[^"'\s]{6,200})["']/dg,
];

export function findSecretLiterals(text: string, { syntax, holds }: FileKind): Span[] {
  const spans: Span[] = [];
  for (const { index, 0: ending } of text.matchAll(KEY_END)) {
    const end = LEAD.lastIndex = index + ending.length;
    const lead = LEAD.exec(text)?.[0];
    if (lead === undefined) continue;
    const before = text.slice(Math.max(0, end - 100), end), key = /[\w-]*$/.exec(before)![0];
    if (CONDITION.test(before.slice(0, -key.length).replace(/[\w.]*\.$/, ""))) continue;
    const parts = partsAt(text, LEAD.lastIndex, lead.includes("("));
    const isComputedPart = ({ groups }: RegExpExecArray) =>
      /^\{.*\}$|\{\w*\}|\\\(/.test(groups!.value) ||
      syntax === "sigil" && groups!.quote[0] === '"' && /(?<!\\)\$[A-Za-z_]/.test(groups!.value);
    if (parts.length === 0 || parts.some(isComputedPart)) continue;
    const isSetting = syntax === "hcl" || (holds === "settings" && key === key.toUpperCase()) ||
      CONNECTION_KEY.test(text.slice(Math.max(0, end - 200), end + 200));
    const value = parts.map(({ groups }) => groups!.value).join("");
    if (isSecretLiteral(key, value, isSetting) && (holds !== "tests" || looksRandom(value))) {
      spans.push(...parts.map(({ indices }) => indices!.groups!.value!));
    }
  }
  const isLogin = ({ value }: Record<string, string>) =>
    !isComputed(value) && (holds === "tests" ? looksRandom(value) : hasLettersAndDigits(value));
  return spans.concat(
    valueSpans(text, CONNECTION_STRING, ({ value }) => !isComputed(value)),
    ...LOGINS.map((pattern) => valueSpans(text, pattern, isLogin)),
  );
}

/** The strings of the literal at `start`; none if it is only the start of an expression. */
function partsAt(text: string, start: number, mayContinue: boolean): RegExpExecArray[] {
  const parts: RegExpExecArray[] = [];
  let end = PART.lastIndex = start;
  for (let part; (parts.length === 0 || mayContinue) && (part = PART.exec(text)); end = PART.lastIndex) {
    parts.push(part);
  }
  OPERATOR.lastIndex = end;
  return OPERATOR.test(text) ? [] : parts;
}
