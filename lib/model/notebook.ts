/**
 * A Jupyter notebook is read as its cells, in the percent format and without outputs. Every reader of files comes
 * through `readableBytes`, so all tools count the same lines.
 */
import { Buffer } from "node:buffer";
import { decode } from "../base/encoding.ts";
import { messageOf, RepoloreError } from "../base/errors.ts";
import { extensionOf } from "../base/paths.ts";
import { LIMITS } from "./limits.ts";
import { hasConflictMarkers, lfsObjectOf } from "./work_tree.ts";

export const NOTEBOOK_LINES =
  "A notebook's lines are those of its cells, without outputs, as project_get_file shows them; not those of its JSON.";

const EMBEDDED_DATA = /(data:[\w/+.-]+;base64,)[\w+/=]{100,}/g;

export function isNotebookPath(path: string): boolean {
  return extensionOf(path) === ".ipynb";
}

/** The size on disk past which a file is not read. */
export function mostBytesOf(path: string): number {
  return isNotebookPath(path) ? LIMITS.notebookBytes : LIMITS.fileBytes;
}

/** A file's stored bytes as tools see them. Throws `RepoloreError` for a notebook that is broken. */
export function readableBytes(path: string, stored: Uint8Array): Uint8Array {
  if (!isNotebookPath(path)) return stored;
  const json = decode(stored);
  if (json.trim() === "" || lfsObjectOf(json)) return stored;
  let bytes: Uint8Array;
  try {
    bytes = Buffer.from(cellsAsText(JSON.parse(json)));
  } catch (error) {
    // The parser's own message may quote the file.
    const reason = hasConflictMarkers(json)
      ? "it holds merge conflict markers"
      : error instanceof SyntaxError
      ? "it is not valid JSON"
      : messageOf(error);
    throw new RepoloreError("unreadable", `${path} is a broken notebook: ${reason}. Fix it as plain text.`);
  }
  if (bytes.length <= LIMITS.fileBytes) return bytes;
  throw new RepoloreError("too_large", `${path} has over ${LIMITS.fileBytes / 2 ** 20} MiB in its cells.`);
}

function fieldOf(value: unknown, ...keys: (string | number)[]): unknown {
  return keys.reduce((at, key) => (at as Record<string, unknown> | null | undefined)?.[key], value);
}

function cellsAsText(notebook: unknown): string {
  // Format 3 has worksheets, and calls a cell's code its input.
  const cells = fieldOf(notebook, "cells") ?? fieldOf(notebook, "worksheets", 0, "cells");
  if (!Array.isArray(cells)) throw new Error("it has no list of cells");
  const language = wordOf(fieldOf(notebook, "metadata", "kernelspec", "language")) ??
    wordOf(fieldOf(notebook, "metadata", "language_info", "name")) ?? "python";
  return cells.map((cell, i) => {
    const type = wordOf(fieldOf(cell, "cell_type"));
    const pieces = [fieldOf(cell, "source") ?? fieldOf(cell, "input") ?? ""].flat();
    if (type === undefined || pieces.some((piece) => typeof piece !== "string")) {
      throw new Error(`cell ${i + 1} has no type, or its source is no text`);
    }
    const source = pieces.join("").replace(/\r\n?/g, "\n").replace(EMBEDDED_DATA, "$1…").trimEnd();
    const lines = source === "" ? [] : source.split("\n");
    const rows = type === "code"
      ? [/^i?python/.test(language) ? "# %%" : `# %% [${language}]`, ...lines]
      : [`# %% [${type}]`, ...lines.map((line) => `# ${line}`.trimEnd())];
    return `${rows.join("\n")}\n`;
  }).join("\n");
}

function wordOf(value: unknown): string | undefined {
  return typeof value === "string" ? /^[\w+#-]{1,30}/.exec(value)?.[0].toLowerCase() : undefined;
}
