/** A mistake in a change: one sentence, with a place and its evidence. */

import { oneLine, showPath } from "../../base/wording.ts";

/** With `broken`, a compiler or a run would fail. `likely` is right more often than not. */
export const LEVELS = ["broken", "likely"] as const;

export interface Finding {
  readonly level: (typeof LEVELS)[number];
  readonly kind: string;
  /** Where the missing edit belongs. */
  readonly path: string;
  readonly line: number;
  readonly message: string;
}

/** What a rule finds. Its kind is the rule's name. */
export type Found = Omit<Finding, "kind">;

export function cite({ path }: { readonly path: string }, line: number): string {
  return `${showPath(path)}:${line}`;
}

export function quote(text: string): string {
  return `\`${oneLine(text, 80).replaceAll("`", "'")}\``;
}

/** What to add to a message that stands at the first of some lines. */
export function alsoAt(lines: readonly { readonly line: number }[]): string {
  const rest = [...new Set(lines.map(({ line }) => line))].slice(1);
  return rest.length === 0
    ? ""
    : ` Also at ${rest.slice(0, 8).join(", ")}${rest.length > 8 ? " and more" : ""}.`;
}
