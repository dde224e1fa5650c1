/** Fits a table of linear weights, with a column for each kind of request, that makes the wanted rows likely. */

export interface Sample {
  /** The column of the table that scores it. */
  readonly column: number;
  /** One row of signal values per candidate. */
  readonly rows: Float32Array;
  /** Added to each row's score, outside the fit. */
  readonly offsets: Float32Array;
  /** How many candidates each row stands for. */
  readonly counts: Float32Array;
  readonly wanted: readonly number[];
  readonly weight: number;
}

/** By column, and then by signal. */
export type Table = readonly Float64Array[];

/** How a sample's loss changes with each row's score. */
export type Loss = (sample: Sample, scores: Float64Array) => Float64Array;

export interface Model {
  /** By column. */
  readonly losses: readonly Loss[];
  /** By column, and then by signal: whether it has a weight at all. */
  readonly applies: readonly (readonly boolean[])[];
  /** By signal. Evidence for a candidate cannot count against it. */
  readonly mayBeNegative: readonly boolean[];
}

const STEPS = 200;
const STEP_SIZE = 0.3;
/** Keeps weights small where the data says little. */
const RIDGE = 0.15;
/** Pulls a signal's weights together, so that each kind of request learns from the others. */
const SHARING = 1;
const PLACES = 10;

/** Minus the mean log of the wanted rows' chances. One far below `surprise` could not be foretold, and pulls on no weight. */
export const likelihood = (surprise: number): Loss => ({ wanted, counts }, scores) => {
  const best = scores.reduce((a, b) => Math.max(a, b));
  const odds = scores.map((score, row) => counts[row] * Math.exp(score - best)),
    total = odds.reduce((a, b) => a + b);
  const pulls = wanted.map((row) => odds[row] / (odds[row] + surprise * total) / wanted.length);
  const pull = pulls.reduce((a, b) => a + b), slopes = odds.map((value) => pull * value / total);
  wanted.forEach((row, i) => slopes[row] -= pulls[i]);
  return slopes;
};

/** A smooth form of "not among the first ten". */
export const missedTopTen: Loss = ({ counts, wanted }, scores) => {
  const slopes = new Float64Array(scores.length);
  for (const own of wanted) {
    const ahead = scores.map((score, row) =>
      wanted.includes(row) ? 0 : 1 / (1 + Math.exp(scores[own] - score))
    );
    const rank = ahead.reduce((sum, share, row) => sum + counts[row] * share, 0);
    const byRank = 8 * PLACES ** 2 * rank / (PLACES ** 2 + rank ** 2) ** 2 / wanted.length;
    ahead.forEach((share, row) => {
      const slope = byRank * counts[row] * share * (1 - share);
      slopes[row] += slope;
      slopes[own] -= slope;
    });
  }
  return slopes;
};

export function scoreRows({ rows, offsets }: Sample, weights: Float64Array): Float64Array {
  const scores = Float64Array.from(offsets), size = weights.length;
  for (let row = 0; row < scores.length; row++) {
    let score = 0;
    for (let i = 0, at = row * size; i < size; i++) score += rows[at + i] * weights[i];
    scores[row] += score;
  }
  return scores;
}

function addGradient(sample: Sample, loss: Loss, weights: Float64Array, gradient: Float64Array): void {
  const { rows, weight } = sample, slopes = loss(sample, scoreRows(sample, weights)), size = weights.length;
  for (let row = 0; row < slopes.length; row++) {
    const slope = weight * slopes[row];
    if (Math.abs(slope) > 1e-4) {
      for (let i = 0; i < size; i++) gradient[i] += slope * rows[row * size + i];
    }
  }
}

/** Gradient descent with Adam. */
export function fit(samples: readonly Sample[], { losses, applies, mayBeNegative }: Model): Table {
  const zeros = () => applies.map(({ length }) => new Float64Array(length));
  const [table, momentum, scale] = [zeros(), zeros(), zeros()];
  for (let step = 1; step <= STEPS; step++) {
    const means = mayBeNegative.map((_, i) =>
      table.reduce((sum, weights) => sum + weights[i], 0) /
      (applies.filter((column) => column[i]).length || 1)
    );
    const gradients = table.map((weights) =>
      weights.map((weight, i) => RIDGE * weight + SHARING * (weight - means[i]))
    );
    for (const sample of samples) {
      addGradient(sample, losses[sample.column], table[sample.column], gradients[sample.column]);
    }
    gradients.forEach((gradient, column) =>
      gradient.forEach((slope, i) => {
        if (!applies[column][i]) return;
        const mean = momentum[column][i] += 0.1 * (slope - momentum[column][i]);
        const square = scale[column][i] += 0.05 * (slope ** 2 - scale[column][i]);
        const direction = mean / (1 - 0.9 ** step) / (Math.sqrt(square / (1 - 0.95 ** step)) + 1e-8);
        const moved = table[column][i] - STEP_SIZE * (1 - step / STEPS) * direction;
        table[column][i] = mayBeNegative[i] ? moved : Math.max(0, moved);
      })
    );
  }
  return table.map((weights, column) => calibrate(samples.filter((each) => each.column === column), weights));
}

/** Scales weights, keeping their order of rows, so that a softmax over the scores gives honest chances. */
function calibrate(samples: readonly Sample[], weights: Float64Array): Float64Array {
  if (samples.length === 0) return weights;
  const scored = samples.map((sample) => ({ sample, scores: scoreRows(sample, weights) })),
    loss = likelihood(1e-4);
  let [low, high] = [0, 2];
  while (high - low > 0.002) {
    const factor = (low + high) / 2;
    const slope = scored.reduce(
      (sum, { sample, scores }) =>
        sum + sample.weight * loss(
            sample,
            scores.map((score) => score * factor),
          ).reduce((dot, each, row) => dot + each * scores[row], 0),
      0,
    );
    if (slope > 0) high = factor;
    else low = factor;
  }
  return weights.map((weight) => weight * low);
}
