import { largest } from "../../base/collections.ts";

/** From 0 to 1, by the logarithm. Values past `ceiling` count as it. */
export function logScaled(values: ArrayLike<number>, ceiling = largest(values)): Float64Array {
  const scaled = new Float64Array(values.length);
  const most = Math.log1p(ceiling);
  if (most === 0) return scaled;
  for (let i = 0; i < values.length; i++) {
    if (values[i] > 0) scaled[i] = Math.min(1, Math.log1p(values[i]) / most);
  }
  return scaled;
}

/** Divides by the largest value, in place. */
export function scaleToOne(values: Float64Array): Float64Array {
  const most = largest(values);
  if (most > 0) { for (let i = 0; i < values.length; i++) values[i] /= most; }
  return values;
}

export function product(a: ArrayLike<number>, b: ArrayLike<number>): Float64Array {
  const values = new Float64Array(a.length);
  for (let i = 0; i < values.length; i++) values[i] = a[i] * b[i];
  return values;
}
