import { parse, TomlError } from "smol-toml";
import type { Span } from "../spans.ts";
import type { Setting, Tree } from "./tree.ts";

const STRING_OR_COMMENT = /#.*|("""|''')[^]*?(?:\1(?!["'])|$)|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?/g;

/** The parser gives no places, so it is handed each string's number in place of the string. */
export function readTree(text: string): Tree {
  const strings = new Map<unknown, Span>();
  const numbered = text.replace(STRING_OR_COMMENT, (token, triple: string | undefined, at: number) => {
    if (token[0] === "#") return "";
    const quotes = triple ? 3 : 1;
    strings.set(`@${at}`, [at + quotes, at + token.length - quotes]);
    return `"@${at}"`;
  });
  const settingOf = (name: string, value: unknown): Setting => {
    const key = strings.has(name) ? text.slice(...strings.get(name)!) : name;
    if (typeof value !== "object") return { key, span: strings.get(value) };
    const isList = Array.isArray(value);
    return {
      key,
      children: Object.entries(value!).map(([inner, each]) => settingOf(isList ? "" : inner, each)),
    };
  };
  // Numbers and comments are left to the reader of lines.
  const unparsed: Span[] = [[0, text.length]];
  try {
    return { settings: [settingOf("", parse(numbered, { integersAsBigInt: true }))], unparsed };
  } catch (error) {
    if (error instanceof TomlError) return { settings: [], unparsed };
    throw error;
  }
}
