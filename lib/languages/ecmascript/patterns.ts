import type { Table } from "../../manifests/values.ts";

export const RELATIVE = /^\.\.?(?:\/|$)/;

/**
 * Looks a specifier up in tsconfig `paths`, package `exports` and `imports`, or an import map.
 * An exact key wins, then the key with the longest text before its `*` or closing `/`.
 */
export function targetsOf(table: Table, specifier: string): string[] {
  if (Object.hasOwn(table, specifier)) return leavesOf(table[specifier]);
  let best: { key: string; prefix: string; middle: string } | undefined;
  for (const key of Object.keys(table)) {
    if (!key.includes("*") && !key.endsWith("/")) continue;
    const [prefix, suffix = ""] = key.split("*");
    if (!specifier.startsWith(prefix) || !specifier.slice(prefix.length).endsWith(suffix)) continue;
    if (best !== undefined && best.prefix.length >= prefix.length) continue;
    best = { key, prefix, middle: specifier.slice(prefix.length, specifier.length - suffix.length) };
  }
  if (best === undefined) return [];
  const { key, middle } = best;
  return leavesOf(table[key]).map((target) =>
    key.includes("*") ? target.split("*").join(middle) : target + middle
  );
}

/** Every target under every condition: whichever of them is in the repository will do. */
function leavesOf(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(leavesOf) : [];
}
