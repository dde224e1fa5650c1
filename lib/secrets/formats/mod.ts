import type { FileKind } from "../files.ts";
import type { Tree } from "./tree.ts";

/** Loaded on demand: the parser of YAML alone takes a tenth of a second. */
const READERS: Partial<Record<FileKind["syntax"], () => Promise<{ readTree(text: string): Tree }>>> = {
  yaml: () => import("./yaml.ts"),
  json: () => import("./json.ts"),
  toml: () => import("./toml.ts"),
  xml: () => import("./xml.ts"),
};

export async function treeOf(text: string, syntax: FileKind["syntax"]): Promise<Tree> {
  const reader = await READERS[syntax]?.();
  try {
    if (reader) return reader.readTree(text);
  } catch (error) {
    // Nested more deeply than the stack allows.
    if (!(error instanceof RangeError)) throw error;
  }
  return { settings: [], unparsed: [[0, text.length]] };
}
