/** Settings and table names are mostly in files that have no grammar here, so they are found by their look. */

import type { IndexedFile } from "../index/indexed_file.ts";
import type { Code } from "./code.ts";

const COMMENT = /^\s*(\/\/|#(?!\[)|\*|\/\*|--)/;

export interface Hit {
  readonly line: number;
  readonly groups: Readonly<Record<string, string>>;
}

/** Each match outside comment lines, with the line of its group `name`. The pattern needs the flags `d` and `g`. */
export function* hitsIn(text: string, pattern: RegExp): Generator<Hit> {
  let line = 1, start = 0;
  for (const { groups, indices } of text.matchAll(pattern)) {
    const [at] = indices!.groups!.name!;
    for (let end; (end = text.indexOf("\n", start)) >= 0 && end < at; start = end + 1) line++;
    if (!COMMENT.test(text.slice(start, at))) yield { line, groups: groups! };
  }
}

/** Makes a scan of some files, which reads a file again only when it has changed. */
export function scanner<T>(find: (text: string, file: IndexedFile) => readonly T[]) {
  const known = new WeakMap<IndexedFile, readonly T[]>();
  return async (code: Code, files: readonly number[]): Promise<(T & { readonly file: number })[]> => {
    const all: (T & { file: number })[] = [];
    for (const file of files) {
      const indexed = code.graph.files[file];
      if (!known.has(indexed)) known.set(indexed, find(await code.textOf(file) ?? "", indexed));
      for (const each of known.get(indexed)!) all.push({ ...each, file });
    }
    return all;
  };
}

/** Text that people here wrote for a machine. */
export function isScanned({ role, parsed }: IndexedFile): boolean {
  return ["text", "generated"].includes(parsed.content) &&
    !["vendored", "doc", "changelog", "lock"].includes(role);
}
