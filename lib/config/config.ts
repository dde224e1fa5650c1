import { getNodeValue, type Node, type ParseError, parseTree, printParseErrorCode } from "jsonc-parser";
import { RepoloreError } from "../base/errors.ts";
import { didYouMean } from "../base/nearest.ts";
import { lineAt } from "../base/text.ts";
import { LANGUAGE_IDS } from "../model/language_ids.ts";
import type { Problem } from "../model/problem.ts";

export const CONFIG_FILE = ".repolore.json";
export const CONFIG_FORMAT = 1;

/** A question that the repository answers itself, in words or with a tool call. */
export interface CustomQuestion {
  readonly ask: readonly string[];
  readonly answer?: string;
  readonly tool?: string;
  readonly arguments?: Readonly<Record<string, unknown>>;
}

export interface Config {
  /** In `.gitignore` syntax. */
  readonly exclude: readonly string[];
  /** What to take in although git ignores it, in the same syntax. */
  readonly include: readonly string[];
  /** A language's id by a pattern in that syntax. Of those that match, the last wins. */
  readonly languages: ReadonlyMap<string, string>;
  /** Default token budgets by tool name. */
  readonly budgets: ReadonlyMap<string, number>;
  /** Paths of coverage reports, in place of the usual ones. */
  readonly coverage: readonly string[];
  readonly questions: readonly CustomQuestion[];
  /** Keys that this version does not know. They are passed over, since a later one may. */
  readonly problems: readonly Problem[];
}

export const NO_CONFIG: Config = {
  exclude: [],
  include: [],
  languages: new Map(),
  budgets: new Map(),
  coverage: [],
  questions: [],
  problems: [],
};

/** Reads JSON with comments. A fault is an error that names its line. */
export function parseConfig(text: string): Config {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const reader = new ConfigReader(text);
  if (errors.length > 0) {
    reader.refuse(errors[0].offset, `not valid JSON (${printParseErrorCode(errors[0].error)})`);
  }
  if (!root) return NO_CONFIG;
  const keys = reader.fields(root, "the file", [
    "$schema",
    "version",
    "exclude",
    "include",
    "languages",
    "budgets",
    "coverage",
    "questions",
  ]);
  const version = keys.get("version");
  if (version && reader.count(version, "version") > CONFIG_FORMAT) {
    reader.refuse(
      version.offset,
      `format ${version.value} needs a newer repolore; this one reads format ${CONFIG_FORMAT}`,
    );
  }
  const budgets = keys.has("budgets")
    ? reader.fields(keys.get("budgets")!, "budgets")
    : new Map<string, Node>();
  return {
    exclude: reader.strings(keys.get("exclude"), "exclude"),
    include: reader.strings(keys.get("include"), "include"),
    languages: readLanguages(reader, keys.get("languages")),
    budgets: new Map(budgets.entries().map(([tool, node]) => [tool, reader.count(node, `budgets.${tool}`)])),
    coverage: reader.strings(keys.get("coverage"), "coverage"),
    questions: reader.items(keys.get("questions"), "questions").map((node) => readQuestion(reader, node)),
    problems: reader.problems,
  };
}

function readLanguages(reader: ConfigReader, node: Node | undefined): Map<string, string> {
  const entries = node ? [...reader.fields(node, "languages")] : [];
  return new Map(entries.map(([pattern, name]) => {
    const id = name.type === "string" ? name.value.toLowerCase() : "";
    if (LANGUAGE_IDS.includes(id)) return [pattern, id];
    const written = JSON.stringify(getNodeValue(name));
    return reader.refuse(name.offset, `${written} is no language. These are: ${LANGUAGE_IDS.join(", ")}`);
  }));
}

function readQuestion(reader: ConfigReader, node: Node): CustomQuestion {
  const fields = reader.fields(node, "a question", ["ask", "answer", "tool", "arguments"]);
  const ask = reader.strings(fields.get("ask"), "ask");
  const [answer, tool] = ["answer", "tool"].map((key) =>
    fields.has(key) ? reader.strings(fields.get(key), key).join("\n") : undefined
  );
  if (ask.length === 0 || (answer === undefined) === (tool === undefined)) {
    reader.refuse(node.offset, 'a question needs "ask", and either "answer" or "tool"');
  }
  const given = fields.has("arguments")
    ? reader.fields(fields.get("arguments")!, "arguments")
    : new Map<string, Node>();
  return {
    ask,
    answer,
    tool,
    arguments: Object.fromEntries(given.entries().map(([key, value]) => [key, getNodeValue(value)])),
  };
}

class ConfigReader {
  readonly problems: Problem[] = [];

  constructor(private readonly text: string) {}

  refuse(offset: number, fault: string): never {
    throw new RepoloreError(
      "invalid_argument",
      `${CONFIG_FILE}:${lineAt(this.text, offset)}: ${fault}. Fix the file, or remove it.`,
    );
  }

  fields(node: Node, name: string, known?: readonly string[]): Map<string, Node> {
    if (node.type !== "object") this.refuse(node.offset, `${name} must be an object`);
    const fields = new Map(node.children!.map(({ children }) => [String(children![0].value), children![1]]));
    for (const [key, value] of fields) {
      if (value.type === "null") fields.delete(key);
      if (!known || known.includes(key)) continue;
      const fault = `the unknown key ${JSON.stringify(key)} is ignored.${didYouMean(key, known)}`;
      this.problems.push({ message: `${CONFIG_FILE}:${lineAt(this.text, value.offset)}: ${fault}` });
    }
    return fields;
  }

  items(node: Node | undefined, name: string): Node[] {
    if (node && node.type !== "array") this.refuse(node.offset, `${name} must be a list`);
    return node?.children ?? [];
  }

  /** One string counts as a list of one. */
  strings(node: Node | undefined, name: string): string[] {
    return (node?.type === "string" ? [node] : this.items(node, name))
      .map((item) =>
        item.type === "string" ? item.value : this.refuse(item.offset, `${name} must hold strings`)
      );
  }

  count(node: Node, name: string): number {
    return Number.isInteger(node.value) && node.value >= 1
      ? node.value
      : this.refuse(node.offset, `${name} must be a whole number, at least 1`);
  }
}
