/** A figure over many replications. */
export interface Estimate {
  mean: number;
  /** How well the mean is known. It narrows as replications are added; with only one it has no width. */
  ci95: [low: number, high: number];
  /** What may really happen: eight runs in ten fall between `p10` and `p90`. */
  p10: number;
  p50: number;
  p90: number;
}

/**
 * Summarises one value from each replication, and leaves them sorted. NaN stands for nothing observed. Infinity
 * stands for something that had not happened by `cap`: it counts as `cap` in the percentiles, which keeps the
 * lower ones right, and is left out of the mean. Returns null when no value is finite. With
 * no `blend` each percentile is a value that a run gave, as a time between two runs' could fall in the night.
 */
export function estimate(values: Float64Array, cap = Infinity, blend = true): Estimate | null {
  values.sort();
  let ranked = values.length;
  while (ranked > 0 && Number.isNaN(values[ranked - 1])) ranked--;
  let finite = ranked;
  while (finite > 0 && values[finite - 1] === Infinity) finite--;
  if (finite === 0) return null;

  const { mean, margin } = marginOf(values, finite);

  // The value of rank k has k / (n + 1) of future runs below it on average, so ranges hold even for small n.
  const percentile = (share: number): number => {
    const rank = Math.min(Math.max(share * (ranked + 1) - 1, 0), ranked - 1);
    const position = blend ? rank : Math.round(rank);
    const below = Math.min(values[Math.floor(position)], cap);
    const above = Math.min(values[Math.ceil(position)], cap);
    return below + (above - below) * (position % 1);
  };
  return {
    mean,
    ci95: [mean - margin, mean + margin],
    p10: percentile(0.1),
    p50: percentile(0.5),
    p90: percentile(0.9),
  };
}

/** The mean of the first `count` values, and half the width of its 95% interval. */
export function marginOf(values: Float64Array, count: number): { mean: number; margin: number } {
  // Sums are taken about one of the values, so that equal values give exactly that value and no spread.
  const centre = values[count >> 1];
  let sum = 0;
  let squares = 0;
  for (let i = 0; i < count; i++) {
    sum += values[i] - centre;
    squares += (values[i] - centre) * (values[i] - centre);
  }
  const spread = Math.max(0, squares - (sum * sum) / count);
  return {
    mean: centre + sum / count,
    margin: count > 1 ? student95(count - 1) * Math.sqrt(spread / (count - 1) / count) : 0,
  };
}

const FIRST_STUDENT_95 = [12.7062, 4.30265, 3.18245, 2.77645];

/** The 97.5th percentile of Student's t: a table, then Fisher's series in powers of 1 / df, good to 0.01%. */
export function student95(degreesOfFreedom: number): number {
  const x = 1 / degreesOfFreedom;
  return (
    FIRST_STUDENT_95[degreesOfFreedom - 1] ??
    1.959964 + x * (2.372271 + x * (2.822499 + x * (2.55585 + x * 1.589534)))
  );
}
