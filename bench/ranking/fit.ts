/** Fits linear weights that put each sample's wanted rows first. */

export interface Sample {
  /** One row of signal values per candidate. */
  readonly rows: Float32Array;
  /** Added to each row's score, outside the fit. */
  readonly offsets: Float32Array;
  /** How many candidates each row stands for. */
  readonly counts: Float32Array;
  readonly wanted: readonly number[];
  readonly weight: number;
}

/** How a sample's loss changes with each row's score. */
export type Loss = (sample: Sample, scores: Float64Array) => Float64Array;

/** The wanted rows' log-likelihood under a softmax, which makes scores into chances. */
export const likelihood: Loss = ({ counts, wanted }, scores) => {
  const best = scores.reduce((a, b) => Math.max(a, b));
  const odds = scores.map((score, row) => counts[row] * Math.exp(score - best));
  const total = odds.reduce((a, b) => a + b);
  const slopes = odds.map((value) => value / total);
  for (const row of wanted) slopes[row] -= 1 / wanted.length;
  return slopes;
};

const PLACES = 10;
const DECIDED_GAP = 10;

/** A smooth form of "not among the first ten". A row that nothing could have foretold pulls on no weight. */
export const missedTopTen: Loss = ({ counts, wanted }, scores) => {
  const slopes = new Float64Array(scores.length);
  const ahead = new Float64Array(scores.length);
  for (const own of wanted) {
    let rank = 0;
    for (let row = 0; row < scores.length; row++) {
      const gap = scores[own] - scores[row];
      ahead[row] = gap > DECIDED_GAP || wanted.includes(row) ? 0 : 1 / (1 + Math.exp(gap));
      rank += counts[row] * ahead[row];
    }
    const byRank = 2 * PLACES ** 2 * rank / (PLACES ** 2 + rank ** 2) ** 2 / wanted.length;
    for (let row = 0; row < scores.length; row++) {
      const slope = byRank * counts[row] * ahead[row] * (1 - ahead[row]);
      slopes[row] += slope;
      slopes[own] -= slope;
    }
  }
  return slopes;
};

export function scoreRows({ rows, offsets }: Sample, weights: Float64Array): Float64Array {
  const size = weights.length;
  const scores = new Float64Array(offsets.length);
  for (let row = 0; row < scores.length; row++) {
    let score = offsets[row];
    for (let i = 0, at = row * size; i < size; i++) score += rows[at + i] * weights[i];
    scores[row] = score;
  }
  return scores;
}

const STEPS = 150;
const STEP_SIZE = 0.25;
/** Keeps weights small where the data says little. The two losses differ in scale. */
const RIDGES = new Map([[likelihood, 1], [missedTopTen, 0.08]]);

/** Weights to stay near, of which only some may move. */
export interface Prior {
  readonly weights: Float64Array;
  readonly mayMove: readonly boolean[];
}

/** Gradient descent with Adam. Evidence for a file cannot count against it, unless its signal `mayBeNegative`. */
export function fit(
  samples: readonly Sample[],
  loss: Loss,
  mayBeNegative: readonly boolean[],
  prior?: Prior,
): Float64Array {
  const size = mayBeNegative.length;
  const weights = prior?.weights.slice() ?? new Float64Array(size).fill(0.5);
  const [momentum, scale] = [new Float64Array(size), new Float64Array(size)];
  for (let step = 1; step <= STEPS; step++) {
    const gradient = weights.map((weight, i) =>
      (RIDGES.get(loss) ?? 1) * (weight - (prior?.weights[i] ?? 0))
    );
    for (const sample of samples) {
      const slopes = loss(sample, scoreRows(sample, weights));
      for (let row = 0; row < slopes.length; row++) {
        const slope = sample.weight * slopes[row];
        if (Math.abs(slope) > 1e-5) {
          for (let i = 0; i < size; i++) gradient[i] += slope * sample.rows[row * size + i];
        }
      }
    }
    gradient.forEach((slope, i) => {
      if (prior?.mayMove[i] === false) return;
      momentum[i] = 0.8 * momentum[i] + 0.2 * slope;
      scale[i] = 0.95 * scale[i] + 0.05 * slope ** 2;
      const direction = momentum[i] / (1 - 0.8 ** step) / (Math.sqrt(scale[i] / (1 - 0.95 ** step)) + 1e-8);
      weights[i] = Math.max(
        mayBeNegative[i] ? -Infinity : 0,
        weights[i] - STEP_SIZE * (1 - 0.9 * step / STEPS) * direction,
      );
    });
  }
  return weights;
}

/** Scales weights, keeping their order of rows, so that a softmax over the scores gives honest chances. */
export function calibrate(samples: readonly Sample[], weights: Float64Array): Float64Array {
  const scored = samples.map((sample) => ({ sample, scores: scoreRows(sample, weights) }));
  let [low, high] = [0, 4];
  while (high - low > 0.002) {
    const factor = (low + high) / 2;
    const slope = scored.reduce(
      (sum, { sample, scores }) =>
        sum + sample.weight * likelihood(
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
