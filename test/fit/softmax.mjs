const [STEPS, RATE, PENALTY] = [500, 0.1, 1];

/** Adds to `gradient` that of the log loss of one choice, in which any of the `right` rows will do. */
function addGradient(gradient, weights, { rows, offsets, right }) {
  const size = weights.length;
  const scores = offsets.map((offset, row) => {
    let score = offset;
    for (let at = 0; at < size; at++) score += rows[row * size + at] * weights[at];
    return score;
  });
  const best = Math.max(...scores);
  const odds = scores.map((score) => Math.exp(score - best));
  const all = odds.reduce((sum, own) => sum + own);
  const wanted = odds.reduce((sum, own, row) => sum + (right[row] ? own : 0), Number.MIN_VALUE);
  for (const [row, own] of odds.entries()) {
    const excess = own / all - (right[row] ? own / wanted : 0);
    if (Math.abs(excess) < 1e-6) continue;
    for (let at = 0; at < size; at++) gradient[at] += excess * rows[row * size + at];
  }
}

/** Softmax regression with an L2 penalty, by Adam from zero. `rows` holds a choice's features, row after row. */
export function fitWeights(choices, size) {
  const [weights, mean, square] = [0, 0, 0].map(() => new Float64Array(size));
  for (let step = 0; step < STEPS; step++) {
    const gradient = weights.map((weight) => PENALTY * weight);
    for (const choice of choices) addGradient(gradient, weights, choice);
    for (const [at, slope] of gradient.entries()) {
      mean[at] += 0.1 * (slope - mean[at]);
      square[at] += 0.05 * (slope ** 2 - square[at]);
      weights[at] -= (RATE * (1 - step / STEPS) * mean[at]) / (Math.sqrt(square[at]) + 1e-9);
    }
  }
  return weights;
}
