import { createHash } from "node:crypto";

/** `count` of the items, in an order that depends only on `seed` and their keys. */
export function sample<T>(items: readonly T[], count: number, keyOf: (item: T) => string, seed = ""): T[] {
  const draws = items.map((item) => ({
    item,
    draw: createHash("md5").update(seed + keyOf(item)).digest("hex"),
  }));
  return draws.sort((a, b) => a.draw < b.draw ? -1 : 1).slice(0, count).map(({ item }) => item);
}
