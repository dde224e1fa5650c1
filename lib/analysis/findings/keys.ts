/** A key of a translation or of the config that an added line asks for, and that no file has. */

import { fileNameOf, withoutExtension } from "../../base/paths.ts";
import { isEnglish, isTranslation } from "../../model/file_role.ts";
import type { Change } from "./change.ts";
import { cite, type Found, quote } from "./finding.ts";

const KEY_LOOKUP =
  /(?<![\w$])(?:\$?tc?|trans|trans_choice|__|config|@lang)\(\s*(["'])([\w-]+(?:\.[\w-]+)+)\1\s*[,)]/g;

export async function undefinedKeys(change: Change): Promise<Found[]> {
  const found = new Map<string, Found>(), { files } = change;
  /** The lines where the word opens an entry, as in `word: …` and `'word' => …`. */
  const entriesOf = async (word: string) =>
    (await change.linesWith(word)).filter(({ text, hits }) =>
      hits.some(({ column }) =>
        /(^|[\s{,[])["']?$/.test(text.slice(0, column)) &&
        /^["']?\s*(:|=)/.test(text.slice(column + word.length))
      )
    );
  for (const edit of change.edits.filter(({ role }) => role === "source")) {
    for (const { line, text } of edit.runs.flatMap(({ added }) => added)) {
      for (const { 0: call, 2: key } of text.matchAll(KEY_LOOKUP)) {
        const parts = key.split(".");
        if (found.has(key) || (await entriesOf(parts.at(-1)!)).length > 0) continue;
        const isHome = (path: string) =>
          call.startsWith("config") ? /(^|\/)config\//i.test(path) : isTranslation(path) && isEnglish(path);
        const named = files.findIndex(({ path }) =>
          isHome(path) && withoutExtension(fileNameOf(path)) === parts[0]
        );
        const parent = (await entriesOf(parts.at(-2)!)).find(({ file }) =>
          named < 0 ? isHome(files[file].path) : file === named
        );
        const home = parent?.file ?? named;
        if (home < 0) continue;
        const message = `There is no key ${quote(key)}, which ${cite(edit, line)} now asks for.`;
        found.set(key, { level: "broken", path: files[home].path, line: parent?.line ?? 1, message });
      }
    }
  }
  return [...found.values()];
}
