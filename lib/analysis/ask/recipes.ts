/** What a repository wrote down to be typed, whatever it is for: scripts, and the code blocks of its guides. */
import { blocksOf } from "../profile/document.ts";

export interface Recipe {
  readonly path: string;
  readonly line: number;
  readonly text: string;
  /** The heading and the words before it. */
  readonly lead: string;
}

/** A longer block is a listing, not something to type. */
const MOST_LINES = 4;

export function recipesInGuide(path: string, text: string): Recipe[] {
  let heading = "", before = "";
  return blocksOf(path, text).flatMap((block) => {
    if (block.kind === "heading") [heading, before] = [block.text, ""];
    else if (block.kind !== "code") before = block.text;
    else if (block.text.trim().split("\n").length <= MOST_LINES) {
      return [{ path, line: block.line, text: block.text.trim(), lead: `${heading} ${before}` }];
    }
    return [];
  });
}

/** The `scripts` or `tasks` of a JSON manifest that has one on each line. */
export function recipesInManifest(path: string, text: string): Recipe[] {
  let isInside = false;
  return text.split("\n").flatMap((written, i) => {
    if (/^\s*"(scripts|tasks)"\s*:\s*\{\s*$/.test(written)) isInside = true;
    else if (/^\s*\}/.test(written)) isInside = false;
    else if (isInside) return [{ path, line: i + 1, text: written.trim().replace(/,$/, ""), lead: "" }];
    return [];
  });
}
