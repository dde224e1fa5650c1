import { memoize, remembered } from "../../base/collections.ts";
import { fileNameOf, folderOf, withoutExtension } from "../../base/paths.ts";
import { hashName, termsOfText } from "../../base/words.ts";
import type { IndexedFile } from "../../index/indexed_file.ts";

const TEST_AFFIX =
  /^(?:tests?|spec)[_-]|^Test(?=[A-Z])|[._-](?:tests?|spec|unittest|test-d|d|inl|impl)$|(?<=[a-z\d])(?:Tests?|IT|TestCase|Spec)$/g;
/** A file with such a name goes by its folder's. */
const INDEX_STEM = /^(index|mod|lib|main|__init__|init)$/;

export interface PathTraits {
  readonly folder: string;
  /** What a file shares with its test, its header or its implementation. */
  readonly twinKey: string;
  /** As code would import it. */
  readonly moduleName: string;
  /** Whether it stands for its folder. */
  readonly isIndexFile: boolean;
  readonly nameTerms: readonly number[];
  readonly folderTerms: readonly number[];
}

const hashesOf = (text: string) => [...new Set(termsOfText(text))].map(hashName);
/** The files of a folder share one list. */
const hashesOfFolder = remembered(hashesOf);

export const pathTraitsOf = memoize(({ path }: IndexedFile): PathTraits => {
  const folder = folderOf(path);
  const stem = withoutExtension(fileNameOf(path)).replace(TEST_AFFIX, "");
  const name = INDEX_STEM.test(stem) ? fileNameOf(folder.replace(/\/src$/, "")) || stem : stem;
  const twinKey = name.toLowerCase().replace(/[_-]/g, "");
  return {
    folder,
    twinKey,
    moduleName: name,
    isIndexFile: INDEX_STEM.test(stem),
    nameTerms: hashesOf(name),
    folderTerms: hashesOfFolder(folder),
  };
});

/** The share of folder names that two folders have in common. A test tree often mirrors the source. */
export function sharedFolders(a: string, b: string): number {
  const [left, right] = [a.split("/"), b.split("/")];
  return left.filter((segment) => right.includes(segment)).length / Math.max(left.length, right.length);
}
