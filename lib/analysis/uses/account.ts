/** Gives one verdict to each line that holds a word and that no list of definitions or uses has. */

import { append } from "../../base/collections.ts";
import { hashName, splitName } from "../../base/words.ts";
import { type DefinitionId, nameOf } from "../../graph/definition_id.ts";
import type { Graph } from "../../graph/graph.ts";
import type { KnownMeaning } from "../../graph/reference.ts";
import type { References } from "../../graph/references.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import { isKeyword } from "../../index/keywords.ts";
import { canUseNamesOf, isCodeLanguage, isSchemaLanguage, isTemplateLanguage } from "../../model/tags.ts";
import type { WordLine } from "./word_lines.ts";

/** In the order in which they are shown. */
export const MENTION_KINDS = ["string", "config", "unparsed", "comment", "document"] as const;
export type MentionKind = (typeof MENTION_KINDS)[number];

export interface Account {
  /** Code of which nothing is known. */
  readonly possible: readonly WordLine[];
  readonly mentions: readonly (WordLine & { readonly kind: MentionKind })[];
  readonly others: readonly (WordLine & { readonly means: string })[];
}

const SAID: Record<Exclude<KnownMeaning, DefinitionId>, string> = {
  local: "a variable or a parameter",
  member: "a member of something else",
  library: "a library's name",
  form: "a name of another kind",
};
const CONFIG_FILE = /\.(json\w?|xml|ya?ml|toml|ini|env|properties|plist)(\.\w+)?$/i;
const DOCUMENT_FILE = /\.(md|mdx|markdown|rst|adoc|txt)$/i;

export async function accountFor(
  references: Pick<References, "graph" | "meaningsIn">,
  word: string,
  lines: readonly WordLine[],
  targets: readonly DefinitionId[],
  signal?: AbortSignal,
): Promise<Account> {
  const { graph } = references, { files } = graph;
  const possible: WordLine[] = [],
    mentions: Account["mentions"][number][] = [],
    others: Account["others"][number][] = [];
  const nameHash = hashName(word.replace(/^#/, ""));
  // Code reaches a schema by generated names and by strings, so nothing there can be ruled out for it.
  const isApart = ({ languageId, family }: IndexedFile) =>
    isSchemaLanguage(languageId) && !targets.some(({ file }) => files[file].family === family);
  const inCode = [...new Set(lines.map(({ file }) => file))].filter((file) => {
    const { parsed, languageId } = files[file];
    return languageId !== "markdown" && !isApart(files[file]) &&
      (parsed.uses.has(nameHash) || parsed.definesHash(nameHash) || (isKeyword(word) && !!languageId));
  });
  const found = await references.meaningsIn(word, inCode, signal),
    open = Map.groupBy(lines, ({ file }) => file);
  const isField = targets.some(({ file, definition }) => files[file].parsed.kindOf(definition) === "field");
  const meanings = new Map<string, (KnownMeaning | undefined)[]>();
  inCode.forEach((file, i) => {
    // In `this.size = size`, the variable carries the field's value, so its other lines bear on the field too.
    const unlisted = new Set(open.get(file)!.map(({ line }) => line));
    const carriers = new Set(
      found[i].filter(({ line }) => isField && !unlisted.has(line)).map((each) => each.declaredAt),
    );
    for (const { line, means, declaredAt } of found[i]) {
      const isCarrier = typeof means === "string" && declaredAt !== undefined && carriers.has(declaredAt);
      append(
        meanings,
        `${file} ${line}`,
        !isCarrier && means && rulesOut(graph, targets, file, means) ? means : undefined,
      );
    }
  });

  for (const each of lines) {
    const file = files[each.file], known = meanings.get(`${each.file} ${each.line}`) ?? [];
    const isCode = known.length > 0 ||
      (!isApart(file) && file.parsed.uses.linesOf(nameHash).includes(each.line));
    const longer = known.length === 0 && longerNameOn(file, each);
    // `run = Job("run")` means something else, but its string may not.
    const isQuoted = each.hits.some(({ column }) => /["'`]/.test(each.text[column - 1] ?? ""));
    if (longer) others.push({ ...each, means: `the name ${longer}` });
    else if (isCode && (known.length === 0 || known.includes(undefined))) possible.push(each);
    else if (!isCode || isQuoted) mentions.push({ ...each, kind: kindOf(file, each) });
    else {others.push({
        ...each,
        means: describe(graph, known.find((it) => typeof it === "object") ?? known[0]!),
      });}
  }
  return { possible, mentions, others };
}

/** A field crosses into other languages as data, where no resolver can follow it. */
function rulesOut(
  graph: Graph,
  targets: readonly DefinitionId[],
  file: number,
  means: KnownMeaning,
): boolean {
  const { files } = graph;
  return targets.length > 0 && targets.every((target) => {
    const { family, parsed } = files[target.file], { name, kind } = parsed.definitions[target.definition];
    if (typeof means === "object" && means.file === target.file && means.definition === target.definition) {
      return false;
    }
    if (means === "form") return canUseNamesOf(files[file].family, family);
    if (kind !== "field" || family === files[file].family || means === "local") return true;
    return splitName(name).length === 1 &&
      (typeof means !== "object" || nameOf(graph, means) !== nameOf(graph, target));
  });
}

function describe(graph: Graph, means: KnownMeaning): string {
  if (typeof means === "string") return SAID[means];
  const { path, parsed } = graph.files[means.file], isMember = parsed.ownerHashOf(means.definition) !== 0;
  return isMember ? nameOf(graph, means) : `${path}:${parsed.definitions[means.definition].line}`;
}

/** `valid?`, `$item` or `größe`, where grep sees a word's end and the language does not. */
function longerNameOn({ parsed }: IndexedFile, { text, line, hits }: WordLine): string | undefined {
  const names = hits.map(({ word, column }) => {
    const before = /[\p{L}\p{N}_$]*$/u.exec(text.slice(Math.max(0, column - 40), column))![0];
    const after = /^[\p{L}\p{N}_$]*[?!]?/u.exec(text.substr(column + word.length, 40))![0];
    const isName = (name: string) =>
      name !== word && (parsed.uses.linesOf(hashName(name)).includes(line) ||
        (parsed.definesHash(hashName(name)) &&
          parsed.definitions.some((it) => it.line === line && it.name === name)));
    return [before + word + after, before + word + after.replace(/[?!]$/, "")].find(isName);
  });
  return names.every(Boolean) ? names[0] : undefined;
}

function kindOf({ path, role, languageId, parsed }: IndexedFile, { hits }: WordLine): MentionKind {
  if (hits.every(({ isComment }) => isComment)) return "comment";
  if (isCodeLanguage(languageId)) return parsed.problem ? "unparsed" : "string";
  if (role === "doc" || role === "changelog" || (role !== "config" && DOCUMENT_FILE.test(path))) {
    return "document";
  }
  if (isTemplateLanguage(languageId)) return "string";
  return role === "config" || role === "lock" || CONFIG_FILE.test(path) ? "config" : "unparsed";
}
