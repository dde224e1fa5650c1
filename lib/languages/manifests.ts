/** Reads manifests, whose content may have any shape, without ever throwing. */

import { parse as parseJsonc, type ParseError, printParseErrorCode } from "jsonc-parser";
import { parse as parseToml } from "smol-toml";
import { messageOf } from "../base/errors.ts";
import type { ProjectView } from "../model/resolution.ts";

export type Table = Readonly<Record<string, unknown>>;

/** JSON with comments. A damaged file is reported, and gives what can be read. */
export function readJson(project: ProjectView, path: string): Table {
  const errors: ParseError[] = [];
  try {
    const options = { allowTrailingComma: true, allowEmptyContent: true };
    const value: unknown = parseJsonc(project.manifest(path) ?? "", errors, options);
    if (errors.length > 0) reportUnreadable(project, path, "JSON", printParseErrorCode(errors[0].error));
    return tableOf(value);
  } catch (error) {
    reportUnreadable(project, path, "JSON", messageOf(error));
    return {};
  }
}

export function readToml(project: ProjectView, path: string): Table {
  try {
    return parseToml(project.manifest(path) ?? "");
  } catch (error) {
    reportUnreadable(project, path, "TOML", messageOf(error).split("\n")[0]);
    return {};
  }
}

function reportUnreadable(project: ProjectView, path: string, format: string, reason: string): void {
  project.report(path, `not valid ${format} (${reason}), so imports that depend on it may not resolve`);
}

/** The table found by following `keys`, or an empty one. */
export function tableOf(value: unknown, ...keys: string[]): Table {
  const table = typeof value === "object" && value !== null && !Array.isArray(value) ? value as Table : {};
  return keys.length === 0 ? table : tableOf(table[keys[0]], ...keys.slice(1));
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
