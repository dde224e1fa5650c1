import type { ParsedFile } from "./parsed_file.ts";
import type { FileRole } from "../model/file_role.ts";
import { isCodeLanguage } from "../model/tags.ts";

export interface IndexedFile {
  readonly path: string;
  readonly size: number;
  /** Equal keys mean equal results of parsing. */
  readonly contentKey: string;
  readonly role: FileRole;
  readonly languageId?: string;
  /** Languages of one family can use each other's names. */
  readonly family?: string;
  readonly parsed: ParsedFile;
}

/** The position of a path among files sorted by path, or -1. */
export function indexOfPath(files: readonly { readonly path: string }[], path: string): number {
  const index = firstFrom(files, path);
  return files[index]?.path === path ? index : -1;
}

/** The positions of the files below a folder, among files sorted by path. */
export function indexesWithin(files: readonly { readonly path: string }[], folder: string): number[] {
  // "0" is the character after "/".
  const start = folder === "" ? 0 : firstFrom(files, `${folder}/`);
  const end = folder === "" ? files.length : firstFrom(files, `${folder}0`);
  return Array.from({ length: end - start }, (_, i) => start + i);
}

function firstFrom(files: readonly { readonly path: string }[], path: string): number {
  let low = 0;
  let high = files.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (files[middle].path < path) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Whether it is written in a language that has definitions to show. */
export function isCode({ languageId, role }: IndexedFile): boolean {
  return isCodeLanguage(languageId) && role !== "changelog";
}
