import { hashName } from "../base/words.ts";

const hashesOf = (names: string): ReadonlySet<number> => new Set(names.split(" ").map(hashName));
export const SELF_NAMES = hashesOf("self this Self super cls $this");
export const KEYWORDS = hashesOf(
  "as async await break case catch char class const continue def else export extends false final finally fn " +
    "for from func function if import in int let mut new nil None null package private protected pub public " +
    "return self static struct this throw throws true try var void while",
);

/** Whether the scan passes over this name where it stands alone, since some language has it as a keyword. */
export function isKeyword(name: string): boolean {
  return KEYWORDS.has(hashName(name));
}
