import { ln } from '../random/maths.js';

/** A sample as its distinct values, in rising order. */
export interface Points {
  values: number[];
  logs: number[];
  counts: number[];
  /** The sum of the counts. */
  size: number;
}

export function noPoints(): Points {
  return { values: [], logs: [], counts: [], size: 0 };
}

/** Values must be added in rising order. */
export function addPoint(points: Points, value: number, count = 1): void {
  const last = points.values.length - 1;
  points.size += count;
  if (last >= 0 && points.values[last] === value) {
    points.counts[last] += count;
  } else {
    points.values.push(value);
    points.logs.push(ln(value));
    points.counts.push(count);
  }
}

export function pointsOf(samples: ArrayLike<number>): Points {
  const points = noPoints();
  for (const value of new Float64Array(samples).sort()) addPoint(points, value);
  return points;
}

/** Visits the values of two samples in rising order. At a tie the first sample's comes first. */
export function interleave(
  first: Points,
  second: Points,
  visit: (value: number, count: number, inFirst: boolean) => void,
): void {
  for (let i = 0, j = 0; i < first.values.length || j < second.values.length;) {
    if (j === second.values.length || first.values[i] <= second.values[j])
      visit(first.values[i], first.counts[i++], true);
    else visit(second.values[j], second.counts[j++], false);
  }
}

/** Of `values` or of `logs`. The deviation divides by the size, as maximum likelihood does. */
export function moments(points: Points, column = points.values): { mean: number; sd: number } {
  const { counts, size } = points;
  let [sum, squares] = [0, 0];
  for (let i = 0; i < column.length; i++) sum += counts[i] * column[i];
  const mean = sum / size;
  for (let i = 0; i < column.length; i++) squares += counts[i] * (column[i] - mean) * (column[i] - mean);
  return { mean, sd: Math.sqrt(squares / size) };
}

export const largest = ({ values }: Points): number => values.at(-1) ?? 0;

/** Values this close, as a share of their size, differ only by the rounding of floating point. */
const NOISE = 1e-9;

/** Whether one fixed time explains every finished value, and no open work has outlasted it. */
export function isConstant(finished: Points, open: Points): boolean {
  return Math.max(largest(finished), largest(open)) <= finished.values[0] * (1 + NOISE);
}
