/** The mentions and other meanings of a word, and the sum that shows that no line is left for grep. */
import type { PathPlace } from "../analysis/entities.ts";
import type { MentionKind } from "../analysis/uses/account.ts";
import { fileNameOf, folderOf } from "../base/paths.ts";
import { listSome, oneLine, plural, showPath } from "../base/wording.ts";
import type { CitedLine } from "./lines.ts";
import type { Section } from "./report.ts";
import { isEnglish } from "../model/file_role.ts";
import { showNumbers } from "./uses.ts";

/** How many of the word's lines the lists of definitions and uses hold. */
export interface Tally {
  readonly defined: number;
  readonly used: number;
  readonly possible: number;
}

export interface FileMentions {
  readonly path: string;
  readonly kind: MentionKind;
  readonly uses: readonly CitedLine[];
}

export interface TextAnswer {
  readonly word: string;
  readonly matches: number;
  readonly tally: Tally;
  readonly mentions: readonly FileMentions[];
  readonly otherMeanings: readonly { readonly means: string; readonly lines: number }[];
  readonly unsearched: readonly string[];
}

export interface Spelling {
  readonly name: string;
  readonly places: readonly PathPlace[];
}

const MOST_MENTION_FILES = 12;
const MOST_FILES_QUOTED = 4;
const LONGEST_QUOTE = 120;
const MOST_MEANINGS = 4;
const MOST_SPELLING_FILES = 8;
const FEWEST_PARALLEL = 4;

const countLines = (files: readonly FileMentions[]) => files.reduce((sum, { uses }) => sum + uses.length, 0);

export function mentionsSection({ mentions, word }: TextAnswer): Section {
  const groups = parallelsAmong(mentions);
  return {
    heading: "Mentions",
    items: groups.map(([{ path, kind, uses }, ...alike], i) => {
      const isQuoted = kind !== "comment" && kind !== "document" && i < MOST_FILES_QUOTED;
      const place = `${showPath(path)}:${showNumbers(uses)} (${kind}${
        alike.length > 0 ? `; and ${showAlike(alike)}` : ""
      })`;
      return isQuoted ? `${place} ${quoteAround(uses[0].text, word)}` : place;
    }),
    limit: MOST_MENTION_FILES,
    describeRest: (from) => plural(countLines(groups.slice(from).flat()), "line"),
  };
}

function quoteAround(text: string, word: string): string {
  const start = Math.max(0, text.indexOf(word) + word.length - LONGEST_QUOTE + 20);
  return oneLine(`${start > 0 ? "…" : ""}${text.slice(start).toWellFormed()}`, LONGEST_QUOTE);
}

function showAlike(files: readonly { path: string }[]): string {
  return `${plural(files.length, "file")} like it`;
}

/** Groups the files that differ only by their locale. */
function parallelsAmong<File extends { path: string }>(files: readonly File[]): File[][] {
  const isLocale = (part: string) => /^[a-z]{2,3}([-_][a-z]{2,8})?(\.\w+)?$/i.test(part);
  const groups = Map.groupBy(files, ({ path }) => {
    const name = fileNameOf(path), folder = folderOf(path);
    return isLocale(fileNameOf(folder)) && /lang|locale|i18n|l10n|translat/i.test(folder)
      ? `${folderOf(folder)}/*/${name}`
      : isLocale(name) && /\.(json|ya?ml|po|arb|toml)$/.test(name)
      ? `${folder}/*`
      : path;
  });
  return [...groups.values()].flatMap((group) =>
    group.length < FEWEST_PARALLEL
      ? group.map((file) => [file])
      : [group.sort((a, b) => +isEnglish(b.path) - +isEnglish(a.path))]
  );
}

export function spellingsSection(spellings: readonly Spelling[]): Section {
  return {
    heading: "Other spellings",
    items: spellings.map(({ name, places }) => {
      const files = Array.from(Map.groupBy(places, ({ path }) => path), ([path, uses]) => ({ path, uses }));
      const shown = parallelsAmong(files).map(([{ path, uses }, ...alike]) =>
        `${showPath(path)}:${showNumbers(uses)}${alike.length > 0 ? ` (and ${showAlike(alike)})` : ""}`
      );
      const rest = shown.length - MOST_SPELLING_FILES;
      return `${oneLine(name)}: ${shown.slice(0, MOST_SPELLING_FILES).join("; ")}${
        rest > 0 ? `; and ${plural(rest, "more file")}` : ""
      }`;
    }),
  };
}

export function showSum({ word, matches, tally, mentions, otherMeanings, unsearched }: TextAnswer): string {
  const others = otherMeanings.reduce((sum, { lines }) => sum + lines, 0),
    rest = otherMeanings.slice(MOST_MEANINGS);
  const meanings = [
    ...otherMeanings.slice(0, MOST_MEANINGS).map(({ means, lines }) => `${oneLine(means, 80)} ×${lines}`),
    ...rest.length > 0 ? [plural(rest.length, "more meaning")] : [],
  ];
  const parts = [
    tally.defined > 0 && plural(tally.defined, "definition"),
    tally.used > 0 && plural(tally.used, "use"),
    tally.possible > 0 && `${tally.possible} possible`,
    mentions.length > 0 && plural(countLines(mentions), "mention"),
    others > 0 && `${others} something else (${meanings.join(", ")})`,
  ].filter(Boolean);
  const sum = matches === 0
    ? `No line has the word ${oneLine(word, 100)}.`
    : `grep's ${plural(matches, "line")}: ${parts.join(", ")}.`;
  return unsearched.length > 0 ? `${sum} Not searched: ${listSome(unsearched.map(showPath), 3)}.` : sum;
}
