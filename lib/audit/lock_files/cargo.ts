import { parse as parseToml } from "smol-toml";
import { type Entry, notUnderstood, ofFormat, unpinned } from "./entry.ts";
import { rowsOf } from "./tables.ts";

/** Cargo writes crates.io's address even when a mirror stands in for it, so any other is another registry. */
const CRATES_IO = /^(registry|sparse)\+.*crates\.io/;

export function cargoLock(text: string): Entry[] {
  const lock = parseToml(text);
  const entries = rowsOf(lock.package).map(([index, { name, version, source }]): Entry => {
    if (typeof name !== "string") return notUnderstood(`package ${+index + 1}`);
    if (typeof version !== "string") return notUnderstood(name);
    if (!source) return { name, folder: "." };
    return CRATES_IO.test(String(source)) ? { name, version } : unpinned(name);
  });
  return ofFormat(lock.version, /^[1-4]$/, entries);
}
