/** Fits linear weights so that a softmax over each sample's rows puts its mass on the wanted ones. */

export interface Sample {
  /** One row of signal values per candidate. */
  readonly rows: Float32Array;
  /** Added to each row's score, outside the fit. */
  readonly offsets: Float32Array;
  readonly wanted: readonly number[];
  readonly weight: number;
}

/** Keeps weights small where the data says little. */
const RIDGE = 0.6;
const NEGLIGIBLE_CHANCE = 2e-3;
const MOST_STEPS = 25;
const LONGEST_STEP = 2;

export function scoreRows({ rows, offsets }: Sample, weights: ArrayLike<number>): Float64Array {
  const size = weights.length;
  const scores = Float64Array.from(offsets);
  for (let row = 0; row < scores.length; row++) {
    for (let i = 0; i < size; i++) scores[row] += rows[row * size + i] * weights[i];
  }
  return scores;
}

/** Newton's method. The loss is convex, so where it starts affects only how long it takes. */
export function fit(samples: readonly Sample[], start: Float64Array): Float64Array {
  const size = start.length;
  const weights = start.slice();
  for (let step = 0; step < MOST_STEPS; step++) {
    const gradient = weights.map((weight) => RIDGE * weight);
    const curvature = Array.from({ length: size }, (_, i) => new Float64Array(size).fill(RIDGE, i, i + 1));
    for (const sample of samples) addSample(sample, weights, gradient, curvature);
    const move = solve(curvature, gradient);
    const length = Math.max(...move.map(Math.abs));
    move.forEach((amount, i) => weights[i] -= amount * Math.min(1, LONGEST_STEP / length));
    if (length < 0.02) break;
  }
  return weights;
}

function addSample(
  sample: Sample,
  weights: Float64Array,
  gradient: Float64Array,
  curvature: Float64Array[],
): void {
  const { rows, wanted, weight } = sample;
  const size = weights.length;
  const scores = scoreRows(sample, weights);
  const best = scores.reduce((a, b) => Math.max(a, b));
  const odds = scores.map((score) => Math.exp(score - best));
  const total = odds.reduce((a, b) => a + b);
  const expected = new Float64Array(size);
  odds.forEach((value, row) => {
    for (let i = 0; i < size; i++) expected[i] += value / total * rows[row * size + i];
  });
  for (let i = 0; i < size; i++) {
    gradient[i] += weight *
      (expected[i] - wanted.reduce((sum, row) => sum + rows[row * size + i], 0) / wanted.length);
  }
  // Unlikely rows are sampled, which speeds up the steps and leaves the optimum where it is.
  let carried = 0;
  const spread = new Float64Array(size);
  odds.forEach((value, row) => {
    if ((carried += value / total) < NEGLIGIBLE_CHANCE * 8) return;
    for (let i = 0; i < size; i++) spread[i] = rows[row * size + i] - expected[i];
    for (let i = 0; i < size; i++) {
      for (let j = 0; j <= i; j++) curvature[i][j] += weight * carried * spread[i] * spread[j];
    }
    carried = 0;
  });
}

/** Solves `matrix × x = vector` by Cholesky's method, reading only the lower triangle. */
function solve(matrix: Float64Array[], vector: Float64Array): Float64Array {
  const size = vector.length;
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      for (let k = 0; k < j; k++) matrix[i][j] -= matrix[i][k] * matrix[j][k];
      matrix[i][j] = i === j ? Math.sqrt(matrix[i][j]) : matrix[i][j] / matrix[j][j];
    }
  }
  const x = vector.slice();
  for (let i = 0; i < size; i++) {
    for (let k = 0; k < i; k++) x[i] -= matrix[i][k] * x[k];
    x[i] /= matrix[i][i];
  }
  for (let i = size - 1; i >= 0; i--) {
    for (let k = i + 1; k < size; k++) x[i] -= matrix[k][i] * x[k];
    x[i] /= matrix[i][i];
  }
  return x;
}
