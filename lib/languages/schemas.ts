/** SQL, Protocol Buffers and GraphQL. No grammar ships for them, and what they define is plain from its first words. */

import { clip, lineFinder } from "../base/text.ts";
import type { Definition, DefinitionKind, FileTags, Import } from "../model/tags.ts";
import type { Language } from "./language.ts";
import { fileBeside, nearest, resolvedTo, searchByEnding } from "./resolving.ts";
import { blankRanges } from "./syntax.ts";

interface Schema {
  readonly comment: RegExp;
  readonly string: RegExp;
  /** Finds each definition. Its groups are `name`, and `word` for what it is. */
  readonly definition: RegExp;
  /** Undefined for what is no definition where it stands. `depth` counts the brackets open inside the parent. */
  kindOf(word: string, parent: DefinitionKind | undefined, depth: number): DefinitionKind | undefined;
  /** From the end of a name: what ends its definition, outside brackets. So does the brace that closes its body. */
  readonly end: RegExp;
  readonly import?: RegExp;
}

const LONGEST_SIGNATURE = 200;

const sql: Schema = {
  comment: /--.*|\/\*[^]*?(?:\*\/|$)/,
  string: /'[^']*'?|\$\$[^]*?(?:\$\$|$)/,
  definition:
    /\bcreate\s+(?:(?:or\s+(?:replace|alter)|unique|temp(?:orary)?|materialized|unlogged|virtual)\s+)*(?<word>table|view|function|procedure|trigger|index|type|sequence)\s+(?:concurrently\s+)?(?:if\s+not\s+exists\s+)?(?:["`[]?\w+["`\]]?\.)*["`[]?(?!on\b)(?<name>\w+)/dgi,
  kindOf: (word) =>
    /^(?:table|view)$/.test(word)
      ? "struct"
      : word === "type"
      ? "type"
      : /index|sequence/.test(word)
      ? "constant"
      : "function",
  end: /;|\n(?=\s*(?:go|create|alter)\b)/iy,
};

const PROTOBUF_KINDS = new Map<string, DefinitionKind>([["message", "struct"], ["enum", "enum"], [
  "service",
  "interface",
], ["rpc", "method"]]);

const protobuf: Schema = {
  comment: /\/\/.*|\/\*[^]*?(?:\*\/|$)/,
  string: /"(?:\\.|[^"\\\n])*"/,
  definition:
    /(?<=(?:^|[;{}])[ \t]*)(?:(?<word>message|enum|service|rpc)\s+(?=\w+\s*[{(])|(?!option\b)(?:\w+ )?(?:map ?<[^<>]*> ?|[\w.]+[ \t]+)?(?=\w+\s*=\s*-?\d))(?<name>\w+)/dgm,
  kindOf: (word, parent) =>
    PROTOBUF_KINDS.get(word) ?? (parent && (parent === "enum" ? "constant" : "field")),
  end: /;/y,
  import: /^import\s+(?:\w+\s+)?"([^"]+)"/gm,
};

const GRAPHQL_KINDS = new Map<string, DefinitionKind>([
  ["type", "struct"],
  ["input", "struct"],
  ["interface", "interface"],
  ["enum", "enum"],
  ["union", "type"],
  ["scalar", "type"],
]);

const graphql: Schema = {
  comment: /#.*|"""[^]*?(?:"""|$)/,
  string: /"(?:\\.|[^"\\\n])*"/,
  definition:
    /(?:^(?:extend )?(?<word>type|input|interface|enum|union|scalar|query|mutation|subscription|fragment|directive) +@?|(?<=^[ \t]+|\{ ))(?<name>\w+)/dgm,
  kindOf(word, parent, depth) {
    if (word) return parent ? undefined : GRAPHQL_KINDS.get(word) ?? "function";
    return depth !== 1 || parent === "function" || parent === "field"
      ? undefined
      : parent && (parent === "enum" ? "constant" : "field");
  },
  end: /\n(?!\s*[{|=&@]|\s+implements\b)/y,
};

function read(schema: Schema, text: string): FileTags {
  const found = [...text.matchAll(new RegExp(`(${schema.comment.source})|${schema.string.source}`, "g"))];
  const rangeOf = ({ 0: whole, index }: RegExpExecArray) => [index, index + whole.length] as const;
  const code = blankRanges(text, found.map(rangeOf)), lineOf = lineFinder(text);
  const definitions: Definition[] = [],
    open: { index: number; end: number; at: number; depth: number }[] = [];
  for (const { groups, indices, index: start } of code.matchAll(schema.definition)) {
    while (open.length > 0 && open.at(-1)!.end <= start) open.pop();
    const outer = open.at(-1), [at, afterName] = indices!.groups!.name, parent = outer?.index ?? -1;
    for (; outer && outer.at < start; outer.at++) outer.depth += stepAt(code, outer.at);
    const kind = schema.kindOf(
      groups!.word?.toLowerCase() ?? "",
      definitions[parent]?.kind,
      outer?.depth ?? 0,
    );
    if (!kind) continue;
    const end = endOf(code, afterName, schema.end),
      head = code.slice(start, Math.min(end, start + 2 * LONGEST_SIGNATURE));
    open.push({ index: definitions.length, end, at: afterName, depth: 0 });
    definitions.push({
      name: groups!.name,
      kind,
      parent,
      receiver: "",
      line: lineOf(at),
      startLine: lineOf(start),
      endLine: lineOf(Math.max(at, end - 1)),
      signature: clip(
        head.split(kind === "struct" ? /[{(;]|\bas\b/i : /[{;]|\bas\s/i, 1)[0].replace(/\s+/g, " ").trim(),
        LONGEST_SIGNATURE,
      ),
      doc: "",
      exported: true,
      declarationOnly: false,
    });
  }
  const imports = (schema.import ? [...text.matchAll(schema.import)] : []).map((
    { 1: specifier, index },
  ): Import => (
    { specifier, names: [], line: lineOf(index), reexport: false, deferred: false }
  ));
  const comments = found.filter((each) => each[1] !== undefined).flatMap(rangeOf);
  return { definitions, imports, namespaces: [], prose: found.flatMap(rangeOf), comments };
}

function stepAt(code: string, at: number): number {
  return +"({[".includes(code[at]) - +")}]".includes(code[at]);
}

/** An unclosed bracket would make each definition read the rest of the file. */
const LONGEST_DEFINITION = 100_000;

function endOf(code: string, start: number, end: RegExp): number {
  let at = start + +(code[start] === "]");
  for (let depth = 0; at < Math.min(code.length, start + LONGEST_DEFINITION); at++) {
    end.lastIndex = at;
    if (depth === 0 && end.test(code)) break;
    depth += stepAt(code, at);
    if (depth < 0) break;
    if (depth === 0 && code[at] === "}") return at + 1;
  }
  return at;
}

function schemaLanguage(id: string, name: string, extensions: readonly string[], schema: Schema): Language {
  return {
    id,
    name,
    family: id,
    extensions,
    grammar: (text) => read(schema, text),
    queries: [],
    createResolver(project) {
      const endingWith = searchByEnding(project);
      return {
        resolve: (fromPath, { specifier }) =>
          resolvedTo(fileBeside(project, fromPath, specifier) ?? nearest(fromPath, endingWith(specifier))),
      };
    },
  };
}

export const SCHEMAS: readonly Language[] = [
  schemaLanguage("sql", "SQL", [".sql"], sql),
  schemaLanguage("protobuf", "Protocol Buffers", [".proto"], protobuf),
  schemaLanguage("graphql", "GraphQL", [".graphql", ".graphqls", ".gql"], graphql),
];
