import { distance } from "fastest-levenshtein";

/** The items whose name is most like `wanted`, nearest first, leaving out those that are not alike at all. */
export function nearest<T>(wanted: string, items: Iterable<T>, nameOf: (item: T) => string, count = 3): T[] {
  const target = wanted.toLowerCase().slice(0, 200);
  // Two swapped letters are two edits.
  const tolerance = Math.max(2, Math.floor(target.length * 0.4));
  const near: { item: T; gap: number }[] = [];
  for (const item of items) {
    const name = nameOf(item).toLowerCase();
    const lengthGap = Math.abs(name.length - target.length);
    const gap = Math.min(
      lengthGap <= tolerance ? distance(name, target) : Infinity,
      target.length >= 4 && name.includes(target) ? Math.min(tolerance, 1 + lengthGap / 10) : Infinity,
    );
    if (gap <= tolerance) near.push({ item, gap });
  }
  return near.sort((a, b) => a.gap - b.gap).slice(0, count).map(({ item }) => item);
}

/** A sentence to end a message with, or "" when no name is near. */
export function didYouMean(wanted: string, names: Iterable<string>, prefix = ""): string {
  const [meant] = nearest(wanted, names, (name) => name);
  return meant ? ` Did you mean ${prefix}${meant}?` : "";
}
