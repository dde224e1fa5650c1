/** A new member of a list, which another list of its siblings lacks: a switch, a schema, a form, a sample of settings. */

import { hashName, splitName } from "../../base/words.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import { isCodeLanguage } from "../../model/tags.ts";
import { probeForWords } from "../../index/packed/word_filter.ts";
import { sharedCommitsOf } from "../impact/companions.ts";
import { isKeptUp } from "../../model/file_role.ts";
import type { Change, Edit } from "./change.ts";
import { cite, type Found, quote } from "./finding.ts";

interface Member {
  readonly edit: Edit;
  readonly line: number;
  readonly name: string;
  readonly kind: "field" | "callable" | "item";
  /** Nearest first. */
  readonly siblings: readonly string[];
}

const REACH = 30;
const MOST_SIBLINGS = 3, FEWEST_SIBLINGS = 2;
const MOST_MEMBERS = 60;
/** A list that more files hold is a vocabulary, and no set to keep whole. */
const MOST_HOLDERS = 2;
/** Each rule and each package has its own needs. */
const NO_LISTS = /\.(s?css|sass|less)$|(^|\/)(Cargo\.toml|package\.json|go\.mod|Gemfile)$/;
const SETTING = /env\w*(?:\.get|\.fetch|::var)?[.([]["']?([A-Z][A-Z\d]*_[A-Z\d_]+)/i;
const COMMENT = /^\s*(\/\/|\/?\*|#(?!\[)|<!--)/;

const wordsOf = (text: string): string[] => text.match(/[A-Za-z_][\w-]*/g) ?? [];
const foldedName = (name: string) => splitName(name).join("");

export async function missingSiblings(change: Change): Promise<Found[]> {
  const { files, history } = change, found = new Map<string, Found>();
  const members = change.edits.filter((edit) => isKeptUp(edit) && edit.role !== "test" && !edit.isNew)
    .flatMap((edit) =>
      NO_LISTS.test(edit.path) || edit.file < 0
        ? []
        : [...newMembersOf(edit, files[edit.file]), ...newSettingsOf(edit)]
    );
  for (
    const group of [...Map.groupBy(members, ({ name }) => foldedName(name)).values()].slice(0, MOST_MEMBERS)
  ) {
    const [{ name }] = group, having = new Set((await change.linesSpelling(name)).map(({ file }) => file));
    const isNewName = [...having].filter((file) =>
      isKeptUp(files[file]) && !change.editOf(files[file].path)
    ).length <= 1;
    const lists = new Set(group.map(({ edit }) => edit.path)).size;
    for (const { edit, line, name, siblings, kind } of group) {
      // What is called from somewhere has been put to its use, and need not be called wherever its siblings are.
      const isUsed = kind === "callable" &&
        files.some(({ role, parsed }) => role !== "test" && parsed.uses.has(hashName(name)));
      const holders = isUsed || (!isNewName && kind !== "field")
        ? []
        : await listsOf(change, siblings, having);
      for (const { file, at } of holders.length > MOST_HOLDERS ? [] : holders) {
        const { path } = files[file], together = sharedCommitsOf(history, edit.path, path).length;
        if (found.has(path) || change.editOf(path)?.runs.length || (together === 0 && lists === 1)) continue;
        const message = `${quote(name)} is new at ${cite(edit, line)}, and missing here beside ${
          siblings.map(quote).join(", ")
        }.`;
        found.set(path, { level: "likely", path, line: at, message });
      }
    }
  }
  return [...found.values()];
}

/** The added lines that stand among older ones of the same indent and opening, each with a name of its own. */
function newMembersOf(edit: Edit, { parsed, languageId }: IndexedFile): Member[] {
  const { lines, added } = edit, indentOf = (text: string) => text.length - text.trimStart().length;
  const formerWords = new Set(
    edit.runs.flatMap(({ removed }) => removed.flatMap(({ text }) => wordsOf(text))),
  );
  return [...added].flatMap((line): Member[] => {
    const text = lines[line - 1] ?? "", words = wordsOf(text), indent = indentOf(text);
    if (words.length === 0 || COMMENT.test(text)) return [];
    const peers: { words: string[]; shape: string; distance: number }[] = [];
    for (const step of [-1, 1]) {
      for (let at = line + step; Math.abs(at - line) <= REACH && at >= 1 && at <= lines.length; at += step) {
        const other = lines[at - 1];
        if (other.trim() === "" || COMMENT.test(other) || indentOf(other) > indent) continue;
        if (indentOf(other) < indent) break;
        if (!added.has(at)) {
          peers.push({ words: wordsOf(other), shape: other, distance: Math.abs(at - line) });
        }
      }
    }
    // The name is the first word in which it differs from its peers.
    const isAlike = (count: number) => (peer: { words: string[] }) =>
      words.slice(0, count).every((word, i) => peer.words[i] === word);
    const place = words.findIndex((_, i) => peers.filter(isAlike(i + 1)).length < FEWEST_SIBLINGS),
      name = words[place];
    if (!name || formerWords.has(name)) return [];
    const defined = parsed.definitions.find((each) => each.line === line && each.name === name);
    const isData = defined &&
      (defined.kind === "field" || (defined.kind === "constant" && defined.parent >= 0));
    const isItem = !isCodeLanguage(languageId) ||
      new RegExp(`^\\s*(case |when )?[\\w.(]*["':]?${name}(["']|\\s*(:|=>|,|\\(?$))`).test(text);
    const isImport = parsed.imports.some((each) =>
      each.line === line || each.names.some((it) => it.name === name)
    );
    if (isImport || !(defined || isItem)) return [];
    const kind = isData ? "field" : defined ? "callable" : "item";
    const frameOf = (row: string, word: string) => {
      const at = row.indexOf(word);
      return row.slice(0, at).trim() + row.slice(at + word.length).trim().slice(0, 1).replace(/\w|^$/, ",");
    };
    const siblings = peers.filter(isAlike(place)).filter((peer) =>
      peer.words[place] && frameOf(peer.shape, peer.words[place]) === frameOf(text, name)
    )
      .sort((a, b) => a.distance - b.distance).map((peer) => peer.words[place]);
    const distinct = [...new Set(siblings)].slice(0, MOST_SIBLINGS);
    return distinct.length >= FEWEST_SIBLINGS && !siblings.includes(name)
      ? [{ edit, line, name, kind, siblings: distinct }]
      : [];
  });
}

/** An environment variable's siblings are those that are read nearest to it. */
function newSettingsOf(edit: Edit): Member[] {
  const all = edit.lines.flatMap((text, at) =>
    SETTING.exec(text)?.slice(1).map((name) => ({ name, line: at + 1 })) ?? []
  );
  const { fresh = [], older = [] } = Object.groupBy(
    all,
    ({ line }) => edit.added.has(line) ? "fresh" : "older",
  );
  return older.length < FEWEST_SIBLINGS ? [] : fresh.map(({ name, line }) => {
    const nearest = older.toSorted((a, b) => Math.abs(a.line - line) - Math.abs(b.line - line));
    return {
      edit,
      line,
      name,
      kind: "item",
      siblings: nearest.slice(0, FEWEST_SIBLINGS).map((each) => each.name),
    };
  });
}

/** The other files that have all the names, each on a line of its own and near the others. */
async function listsOf(change: Change, names: readonly string[], except: ReadonlySet<number>) {
  const probes = names.map((name) =>
    [splitName(name).join(""), splitName(name).join("-")].map(probeForWords)
  );
  const candidates = [...change.files.keys()].filter((file) => {
    const { wordFilter } = change.files[file].parsed;
    return !except.has(file) && probes.every((either) => either.some((mayHold) => mayHold(wordFilter))) &&
      isKeptUp(change.files[file]) && change.files[file].role !== "test";
  });
  const lists: { file: number; at: number }[] = [];
  for (const file of candidates.length > 10 * MOST_HOLDERS ? [] : candidates) {
    const rows = (await change.texts.read(file))?.split("\n").map((row) =>
      COMMENT.test(row) && !/^# ?[A-Z_]+=/.test(row) ? [] : wordsOf(row).map(foldedName)
    ) ?? [];
    const places = names.map(foldedName).map((name) =>
      [...rows.keys()].filter((at) =>
        rows[at].includes(name)
      )
    );
    const at = places[0].find((first) =>
      places.every((own, i) =>
        i === 0 || own.some((each) => each !== first && Math.abs(each - first) <= REACH)
      )
    );
    if (at !== undefined) lists.push({ file, at: at + 1 });
  }
  return lists;
}
