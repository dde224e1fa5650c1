/** A config file as its parser sees it, in one shape for all formats. */
import type { Span } from "../spans.ts";

export interface Setting {
  /** Empty for an item of a list. */
  readonly key: string;
  /** Where the key is, in a format whose values may be elsewhere. */
  readonly at?: number;
  /** Where its value is written, without the quotes. Absent for a map or a list. */
  readonly span?: Span;
  readonly children?: readonly Setting[];
}

export interface Tree {
  readonly settings: readonly Setting[];
  /** What the parser gives no keys for: comments, files inside a string, and text that it refuses. */
  readonly unparsed: readonly Span[];
}
