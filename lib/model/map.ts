import type { Definition } from "./tags.ts";

/** A file that the map may show. */
export interface MapFile {
  readonly path: string;
  readonly definitions: readonly Definition[];
  /** What showing each definition is worth, on one scale for the whole map. 0 means never. */
  readonly values: ArrayLike<number>;
  /** What naming the file is worth without any definition. */
  readonly headingValue: number;
  /** Named before anything else is spent. */
  readonly isPinned: boolean;
  readonly notes: readonly MapNote[];
}

export interface MapNote {
  readonly text: string;
  /** Notes compete for their share of the budget by this. */
  readonly value: number;
  /** The definition that it stands under; without one it stands under the path. */
  readonly definition?: number;
}
