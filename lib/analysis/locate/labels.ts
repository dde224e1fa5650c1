/** From a text that a user saw, through its key in a file of translations, to the code that shows it. */

import { topIndexes } from "../../base/collections.ts";
import { hashName, termsOfText } from "../../base/words.ts";
import { probeForWords } from "../../index/packed/word_filter.ts";
import type { ParsedFile } from "../../index/parsed_file.ts";
import { isEnglish, isTranslation } from "../../model/file_role.ts";
import { linesMatching, readLines, type TextReader } from "../rank/evidence.ts";
import type { ParsedQuery } from "../rank/query.ts";

export interface ShownLabel {
  readonly file: number;
  readonly line: number;
  readonly text: string;
  /** False for two words that were not copied, which may as well be the name of a feature. */
  readonly isSure: boolean;
}

const TRANSLATIONS_READ = 3;
const USERS_READ = 40;
/** A key that more lines hold is an ordinary word, or a text that is shown all over. */
const MOST_PLACES = 4;
const MOST_LABELS = 3;
/** In JSON, YAML, TOML or a PHP array. */
const ENTRY = /^\s*["']?([\w.-]+)["']?\s*(?::|=>?)\s*["']?(.{4,300}?)["']?,?\s*$/;
const PLACEHOLDER = /[%$]?\{+[^}]*\}+|(?<!\w):\w+|%\w/g;
const QUOTED = /["“'`]([^"”'`\n]{4,200})["”'`]/g;

const phraseOf = (text: string) => ` ${termsOfText(text).join(" ")} `;
const lengthOf = (phrase: string) => phrase.trim().split(" ").length;

/** Whether a file has enough of a phrase's words in a row to hold an entry that fits it. */
function hasPartOf({ terms }: ParsedFile, phrase: string): boolean {
  const held = phrase.trim().split(" ").map((term) => +terms.has(hashName(term))).join("");
  return !held.includes("0") || held.includes("111");
}

export async function labelsIn(parsedQuery: ParsedQuery, read: TextReader): Promise<ShownLabel[]> {
  const { files, task: { title, body } } = parsedQuery, { coverage } = parsedQuery.text();
  const quoted = Array.from(`${title}\n${body}`.matchAll(QUOTED), ([, text]) => phraseOf(text));
  const said = [...quoted, ...body === "" ? [phraseOf(title)] : []].filter((each) => lengthOf(each) >= 2);
  if (said.length === 0) return [];
  const matches = files.map(({ path, parsed }, file) =>
    coverage[file] && isTranslation(path) && said.some((phrase) => hasPartOf(parsed, phrase))
      ? coverage[file] + +isEnglish(path)
      : 0
  );
  const tables = await readLines(topIndexes(matches, TRANSLATIONS_READ), read);
  const entries = [...tables.values()].flat().flatMap((line) => {
    const [, key, text] = ENTRY.exec(line) ?? [], own = key ? phraseOf(text.replace(PLACEHOLDER, " ")) : "";
    // People quote the start of a long message, and a short one with its values filled in.
    const fit = said.find((each) =>
      each === own || (own.includes(each) && lengthOf(each) >= 4) ||
      (each.includes(own) && lengthOf(own) >= 3)
    );
    if (!fit) return [];
    return [{
      key,
      text,
      isSure: lengthOf(own) > 2 || text === title || quoted.includes(own),
      isExact: fit === own,
    }];
  }).sort((a, b) => +b.isExact - +a.isExact);

  const found: ShownLabel[] = [];
  for (const [key, [{ text, isSure }]] of [...Map.groupBy(entries, ({ key }) => key)].slice(0, MOST_LABELS)) {
    const mayHold = probeForWords(key), use = new RegExp(`[."'\`]${RegExp.escape(key)}["'\`]`);
    const users = files.map(({ role, path, parsed }, file) =>
      role === "source" && mayHold(parsed.wordFilter) && !isTranslation(path) ? 1 + coverage[file] : 0
    );
    const places = await linesMatching(use, topIndexes(users, USERS_READ), read);
    if (places.length <= MOST_PLACES) found.push(...places.map((place) => ({ ...place, text, isSure })));
  }
  return found;
}
