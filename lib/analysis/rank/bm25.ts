const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.6;

export function inverseFrequency(documents: number, holders: number): number {
  return Math.log(1 + (Math.max(0, documents - holders) + 0.5) / (holders + 0.5));
}

/** BM25's credit for `count` occurrences in a document that is `relativeLength` times the usual length. */
export function saturate(count: number, relativeLength: number, lengthWeight = LENGTH_WEIGHT): number {
  return count * (SATURATION + 1) / (count + SATURATION * (1 - lengthWeight + lengthWeight * relativeLength));
}
