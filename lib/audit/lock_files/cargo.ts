import { parseToml, rowsOf } from "../../manifests/values.ts";
import { type Entry, notUnderstood, ofFormat, unpinned } from "./entry.ts";

export function cargoLock(text: string): Entry[] {
  const lock = parseToml(text);
  const entries = rowsOf(lock.package).map(([index, { name, version, source }]): Entry => {
    if (typeof name !== "string") return notUnderstood(`package ${+index + 1}`);
    if (typeof version !== "string") return notUnderstood(name);
    if (!source) return { name, folder: "." };
    const registry = String(source);
    return /^(registry|sparse)\+/.test(registry) ? { name, version, registry } : unpinned(name);
  });
  return ofFormat(lock.version, /^[1-4]$/, entries);
}
