import { decode, encode } from "@msgpack/msgpack";
import type { BlobStore } from "./blob_store.ts";

/** What a path held when it was last read. While its stamp stays the same, it need not be read again. */
export interface Stamp {
  /** "" when the file had only just changed, so that a later edit could leave the same stamp. */
  readonly stamp: string;
  readonly contentKey: string;
}

const BLOB = "stamps";
type Stored = [version: string, paths: string, stamps: string, keys: string];

export async function loadStamps(store: BlobStore, version: string): Promise<Map<string, Stamp>> {
  const bytes = await store.get(BLOB);
  const [storedVersion, ...columns] = bytes ? decode(bytes) as Stored : [];
  if (storedVersion !== version || !columns[0]) return new Map();
  const [paths, stamps, keys] = columns.map((column) => column.split("\0"));
  return new Map(paths.map((path, i) => [path, { stamp: stamps[i], contentKey: keys[i] }]));
}

export function saveStamps(store: BlobStore, version: string, stamps: ReadonlyMap<string, Stamp>): void {
  const values = [...stamps.values()];
  const stored: Stored = [
    version,
    [...stamps.keys()].join("\0"),
    values.map(({ stamp }) => stamp).join("\0"),
    values.map(({ contentKey }) => contentKey).join("\0"),
  ];
  store.put(BLOB, encode(stored));
}
