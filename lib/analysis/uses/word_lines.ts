/** The lines that `grep -w` would print. */

import { Pacer } from "../../base/pacer.ts";
import { lineFinder } from "../../base/text.ts";
import { splitName } from "../../base/words.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";
import { probeForWords } from "../../index/packed/word_filter.ts";

export interface Texts {
  readonly files: readonly IndexedFile[];
  /** Undefined for a file that cannot be shown. */
  read(file: number): Promise<string | undefined>;
  readonly signal?: AbortSignal;
}

export interface WordLine {
  readonly file: number;
  readonly line: number;
  readonly text: string;
  /** Each time that the line has the word. */
  readonly hits: readonly { readonly word: string; readonly column: number; readonly isComment: boolean }[];
}

export interface WordLines {
  readonly lines: readonly WordLine[];
  /** The files that may have the word, and could not be searched. */
  readonly unsearched: readonly number[];
}

export function linesWithWord(texts: Texts, word: string): Promise<WordLines> {
  return linesMatching(texts, new RegExp(`(?<!\\w)${RegExp.escape(word)}(?!\\w)`, "g"), [word]);
}

/** With its parts in any letter case, and with any separator or none. */
export function linesWithSpellings(texts: Texts, name: string): Promise<WordLines> {
  const parts = splitName(name), pattern = `(?<!\\w)${parts.map(RegExp.escape).join("[-_]?")}(?!\\w)`;
  return linesMatching(texts, new RegExp(pattern, "gi"), [parts.join(""), parts.join("-")]);
}

async function linesMatching(
  { files, read, signal }: Texts,
  pattern: RegExp,
  spellings: readonly string[],
): Promise<WordLines> {
  const probes = spellings.map(probeForWords), pacer = new Pacer();
  const lines: WordLine[] = [], unsearched: number[] = [];
  for (const [file, { parsed }] of files.entries()) {
    if (parsed.content === "unread") unsearched.push(file);
    const filter = parsed.wordFilter;
    if (!probes.some((mayHold) => mayHold(filter))) continue;
    const text = await read(file);
    if (text === undefined) {
      unsearched.push(file);
      continue;
    }
    const lineOf = lineFinder(text);
    for (const [line, group] of Map.groupBy(text.matchAll(pattern), ({ index }) => lineOf(index))) {
      const start = text.lastIndexOf("\n", group[0].index) + 1, end = text.indexOf("\n", start);
      const hits = group.map(({ 0: word, index }) => ({
        word,
        column: index - start,
        isComment: parsed.isInComment(index),
      }));
      lines.push({ file, line, text: text.slice(start, end < 0 ? undefined : end), hits });
    }
    await pacer.pace(signal);
  }
  return { lines, unsearched };
}
