/** The store's files as lines. People, merges and other tools write to them too. */
import { Buffer } from "node:buffer";
import { MOST_READ_BYTES } from "../base/confine.ts";
import { decode, encodeLike, isUtf16 } from "../base/encoding.ts";
import { RepoloreError } from "../base/errors.ts";
import { appendFile, inRepository } from "../base/safe_write.ts";
import type { Problem } from "../model/problem.ts";

const NEWLINE = 10;
const CONFLICT_MARKER = /^(<{7}|\|{7}|>{7})(?: |$)|^(={7})$/;

/** Each line is decoded alone, so that a torn one, or one that a shell appended in UTF-16, spoils no other. */
export function decodeLines(bytes: Uint8Array): string[] {
  const pieces = isUtf16(bytes) ? [bytes] : splitLines(bytes);
  return pieces.flatMap((piece) => decode(piece).replace(/[\0\ufeff]|\r$/g, "").split(/\r\n?|\n/));
}

function splitLines(bytes: Uint8Array): Uint8Array[] {
  const lines: Uint8Array[] = [];
  for (let start = 0, end = 0; end >= 0; start = end + 1) {
    end = bytes.indexOf(NEWLINE, start);
    lines.push(bytes.subarray(start, end < 0 ? undefined : end));
  }
  return lines;
}

/** In the encoding and with the line ends of the file that starts with `sample`. */
export function linesLike(sample: Uint8Array, text: string): Uint8Array {
  return encodeLike(sample, /^[^\n]*\r\n/.test(decode(sample)) ? text.replaceAll("\n", "\r\n") : text);
}

export function appendLines(root: string, path: string, text: string): void {
  appendFile(inRepository(root, path), ({ size, head, tail }) => {
    if (size + text.length * 3 > MOST_READ_BYTES) {
      throw new RepoloreError(
        "too_large",
        `${path} is full at ${MOST_READ_BYTES / 2 ** 20} MiB. Move old entries out of it.`,
      );
    }
    const newline = encodeLike(head, "\n");
    const isOpenEnded = size > 0 && Buffer.compare(tail.subarray(-newline.length), newline) !== 0;
    return linesLike(head, isOpenEnded ? `\n${text}` : text);
  });
}

/**
 * The file as each side of its merge conflicts had it, or just the file when it has none. Git moves the lines
 * that both sides share out of a conflict, so only a whole side has whole entries.
 */
export function sidesOf(lines: readonly string[]): (readonly string[])[] {
  const ours: string[] = [], theirs: string[] = [];
  let into = [ours, theirs], conflicts = 0;
  for (const line of lines) {
    const marker = CONFLICT_MARKER.test(line) ? line[0] : undefined, isOutside = into.length === 2;
    if (marker === "<") into = [ours];
    else if (isOutside || marker === undefined) { for (const side of into) side.push(line); }
    else if (marker === "|") into = [];
    else if (marker === "=") into = [theirs];
    else [into, conflicts] = [[ours, theirs], conflicts + 1];
  }
  return conflicts > 0 ? [ours, theirs] : [lines];
}

export function conflictIn(path: string): Problem {
  return {
    path,
    message: "it has merge conflict markers; both sides were read, and the markers stay on disk",
  };
}
