import type { LineSpan } from "../../model/line_span.ts";
import type { Anchor } from "../../model/memory.ts";

/** What a fact cites. Without `span`, the whole file. */
export interface Citation {
  readonly path: string;
  readonly span?: LineSpan;
  readonly anchor?: Anchor;
}
