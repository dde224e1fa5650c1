import { remembered } from "../base/collections.ts";
import { hashName } from "../base/words.ts";
import type { IndexedFile } from "../index/indexed_file.ts";

/** Sorting every use costs about as much as this many passes over the files. */
const PASSES_BEFORE_SORTING = 24;
const BUCKETS = 2 ** 16;

/** For a name, the files whose code has it, in order. */
export function nameUsersFinder(files: readonly IndexedFile[]): (name: string) => readonly number[] {
  let asked = 0, bucketOf: ((nameHash: number) => Int32Array) | undefined;
  return remembered((name) => {
    if (++asked > PASSES_BEFORE_SORTING) bucketOf ??= sortIntoBuckets(files);
    const nameHash = hashName(name), users: number[] = [];
    for (const file of bucketOf?.(nameHash) ?? files.keys()) {
      if (file !== users.at(-1) && files[file].parsed.uses.has(nameHash)) users.push(file);
    }
    return users;
  });
}

/** A bucket has a file once for each of its names that falls there. */
function sortIntoBuckets(files: readonly IndexedFile[]): (nameHash: number) => Int32Array {
  const starts = new Int32Array(BUCKETS + 1);
  for (const { parsed } of files) for (const key of parsed.uses.keys()) starts[key % BUCKETS + 1]++;
  for (let bucket = 0; bucket < BUCKETS; bucket++) starts[bucket + 1] += starts[bucket];
  const next = starts.slice(), users = new Int32Array(starts[BUCKETS]);
  files.forEach(({ parsed }, file) => {
    for (const key of parsed.uses.keys()) users[next[key % BUCKETS]++] = file;
  });
  return (nameHash) => users.subarray(starts[nameHash % BUCKETS], starts[nameHash % BUCKETS + 1]);
}
