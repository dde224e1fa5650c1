/** What the index says of a file before it is parsed. */

import { folderOf, foldersUpFrom, isWithin } from "../base/paths.ts";
import { hashName, termsOfName } from "../base/words.ts";
import type { IndexedFile } from "../index/indexed_file.ts";
import type { Call } from "../model/syntax.ts";

/** Not tests, nor what was copied or generated. */
export function isOwnCode({ role }: IndexedFile): boolean {
  return role === "source" || role === "config" || role === "example" || role === "script";
}

/** Text that people here wrote for a machine. */
export function isHandWritten({ role, parsed }: IndexedFile): boolean {
  return ["text", "generated"].includes(parsed.content) &&
    !["vendored", "doc", "changelog", "lock"].includes(role);
}

/** Whether a file may have the word, by its search terms. */
export function mayMention({ parsed }: IndexedFile, word: string): boolean {
  return termsOfName(word).every((term) => parsed.terms.has(hashName(term)));
}

export function usesAny({ parsed }: IndexedFile, words: readonly string[]): boolean {
  return words.some((word) => parsed.uses.has(hashName(word)));
}

export function importsAny({ parsed }: IndexedFile, modules: RegExp): boolean {
  return parsed.imports.some(({ specifier }) => modules.test(specifier));
}

/** Of what several applications in one repository say, that which is written closest to a file. */
export function nearestTo(path: string, calls: readonly Call[], starts: readonly Call[] = []): Call[] {
  const folder = foldersUpFrom(folderOf(path)).find((each) =>
    [...calls, ...starts].some(({ scope }) => isWithin(scope.file.path, each))
  );
  return calls.filter(({ scope }) => isWithin(scope.file.path, folder ?? ""));
}
