/** Masks a diff. What gives a secret away may lie outside its hunk, so each side is masked as the file that it is. */
import { fileKindOf, isConfig } from "./files.ts";
import { maskAs, maskFile } from "./mask.ts";
import { findKeyFragments } from "./private_keys.ts";

export interface Side {
  readonly path: string;
  /** The whole file, where it can be had. Without it, the lines that the patch shows stand for it. */
  readonly text?: string;
}

interface Row {
  /** Its place among the patch's lines. */
  readonly at: number;
  /** What git put before the text: a sign, or a hunk's numbers. */
  readonly lead: string;
  readonly text: string;
  /** Its place among the file's lines. A hunk's heading is the start of some line above that. */
  readonly line: number;
}

export async function maskPatch(patch: string, before: Side, after: Side): Promise<string> {
  const lines = patch.split("\n");
  for (const [rows, side] of [[rowsOf(lines, "-"), before], [rowsOf(lines, "+"), after]] as const) {
    const masked = await maskedInFile(rows, { ...side, text: side.text ?? textOf(patch, rows) }) ??
      await maskedAlone(rows, side);
    rows.forEach(({ at, lead, text }, i) => {
      if (masked[i] !== text) lines[at] = lead + masked[i];
    });
  }
  return lines.join("\n");
}

function rowsOf(lines: readonly string[], sign: "-" | "+"): Row[] {
  let next = 0;
  return lines.flatMap((row, at) => {
    const header = /^@@ -(\d+)\S* \+(\d+)\S* @@ ?/.exec(row);
    if (header) next = Number(header[sign === "-" ? 1 : 2]) - 1;
    const lead = header?.[0] ?? row[0], text = row.slice(lead?.length);
    if (header) return sign === "-" && text ? [{ at, lead, text, line: next }] : [];
    return lead === sign || lead === " " ? [{ at, lead, text, line: next++ }] : [];
  });
}

/** Undefined also when the file is not what git compared, as after an edit in between. */
async function maskedInFile(rows: readonly Row[], side: Side): Promise<string[] | undefined> {
  if (side.text === undefined) return undefined;
  const plain = side.text.split("\n"), masked = (await maskFile(side.path, side.text)).split("\n");
  const found = rows.map(({ lead, text, line }) => {
    // The trim takes a byte order mark, and a heading may be cut inside a character.
    const start = text.replace(/\ufffd+$/, "").trim();
    const at = lead.length > 1
      ? plain.findLastIndex((each, i) => i < line && each.startsWith(start))
      : plain[line]?.trim() === text.trim()
      ? line
      : -1;
    return at < 0 ? undefined : masked[at] === plain[at] ? text : masked[at];
  });
  return found.every((text) => text !== undefined) ? found : undefined;
}

/** The patch of an added or a deleted file is the whole of it. */
function textOf(patch: string, rows: readonly Row[]): string | undefined {
  return /^@@ (-0,0 |\S+ \+0,0 )/.test(patch) ? rows.map(({ text }) => text).join("\n") : undefined;
}

/** What is not seen may make any value a secret, so config is read as a file of secrets. */
async function maskedAlone(rows: readonly Row[], { path }: Side): Promise<string[]> {
  const text = rows.map((row) => row.text).join("\n"), kind = fileKindOf(path);
  const cautious = kind && isConfig(kind) ? { ...kind, holds: "secrets" as const } : kind;
  return (await maskAs(cautious, text, findKeyFragments(text))).split("\n");
}
