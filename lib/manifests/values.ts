/** JSON and TOML, and access to parsed data whose shape cannot be trusted. */
import { parse as parseJsonc, type ParseError, printParseErrorCode } from "jsonc-parser";
import { parse, TomlError } from "smol-toml";
import { messageOf } from "../base/errors.ts";
import { lineAt } from "../base/text.ts";

export type Table = Readonly<Record<string, unknown>>;

/** Takes the reason why a file is broken. If it returns, the reader gives what can still be read. */
export type OnFault = (reason: string) => void;

export const refuse = (reason: string): never => {
  throw new Error(reason);
};

export function notValid(format: string, reason: string, line?: number): string {
  return `not valid ${format} (${line ? `line ${line}: ` : ""}${reason.split("\n")[0].replace(/[.:]$/, "")})`;
}

/** With comments and trailing commas. */
export function parseJson(text: string, onFault: OnFault = refuse): Table {
  const errors: ParseError[] = [];
  const value: unknown = parseJsonc(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first) onFault(notValid("JSON", printParseErrorCode(first.error), lineAt(text, first.offset)));
  else if (value !== tableOf(value)) onFault("not a JSON object");
  return tableOf(value);
}

export function parseToml(text: string): Table {
  try {
    return parse(text);
  } catch (error) {
    const reason = messageOf(error).replace("Invalid TOML document: ", "");
    return refuse(notValid("TOML", reason, error instanceof TomlError ? error.line : undefined));
  }
}

/** The table found by following `keys`, or an empty one. */
export function tableOf(value: unknown, ...keys: string[]): Table {
  const table = typeof value === "object" && value !== null && !Array.isArray(value) ? value as Table : {};
  return keys.length === 0 ? table : tableOf(table[keys[0]], ...keys.slice(1));
}

/** The members of a table or list of packages. It may be absent, but a scalar must not pass for an empty one. */
export function rowsOf(value: unknown): [key: string, row: Table][] {
  if (value && typeof value !== "object") throw new Error("its packages are not in a table");
  return Object.entries(value ?? {}).map(([key, row]) => [key, tableOf(row)]);
}

export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : value === undefined ? [] : [value];
}

export function stringOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function stringsOf(value: unknown): string[] {
  return listOf(value).filter((item) => typeof item === "string");
}

/** The members of a table that are strings. */
export function stringsByKey(value: unknown): Record<string, string> {
  const entries = Object.entries(tableOf(value));
  return Object.fromEntries(entries.filter((each): each is [string, string] => typeof each[1] === "string"));
}

export function identityOf({ name, version, description }: Table) {
  return { name: stringOf(name), version: stringOf(version), description: stringOf(description) };
}
