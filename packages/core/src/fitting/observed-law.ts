/** The distribution of the data itself, with no family assumed. */
import type { Duration } from '../model/duration-schema.js';
import { LIMITS } from '../model/limits.js';
import { addPoint, interleave, largest, moments, noPoints, type Points } from './points.js';

export interface ObservedLaw {
  /** The finished values, each counted with its part of the open work that it outlasted. */
  points: Points;
  /** The count left over: work that has outlasted every finished value. */
  beyond: number;
  /** How long the longest work has lasted. */
  longest: number;
  /** A guess at how much longer the left-over work will take: the time worked for each one finished. */
  remainder: number;
}

/** Kaplan and Meier's estimate. With no open work it is the sample itself. */
export function observedLaw(finished: Points, open: Points): ObservedLaw {
  const longest = Math.max(largest(finished), largest(open));
  if (open.size === 0) return { points: finished, beyond: 0, longest, remainder: 0 };
  const points = noPoints();
  let [atRisk, weight, worked, beyond] = [finished.size + open.size, 1, 0, 0];
  interleave(finished, open, (value, count, ended) => {
    if (ended) addPoint(points, value, count * weight);
    else if (count < atRisk) weight *= atRisk / (atRisk - count);
    else beyond = count * weight;
    atRisk -= count;
    worked += count * value;
  });
  return { points, beyond, longest, remainder: worked / finished.size };
}

/** The whole law, with the left-over work ending after `remainder` more. */
export function closed(law: ObservedLaw, remainder = law.remainder): Points {
  if (law.beyond === 0) return law.points;
  const points = noPoints();
  interleave(law.points, noPoints(), (value, count) => addPoint(points, value, count));
  addPoint(points, Math.min(law.longest + remainder, LIMITS.duration), law.beyond);
  return points;
}

/** At most `most` equally likely values. Each is the mean of its slice of the law, so the mean is kept. */
export function empirical(points: Points, most: number): Duration {
  const { values, counts, size } = points;
  if (values.length === 1) return moments(points).mean;
  const length = counts.every(Number.isInteger) ? Math.min(size, most) : most;
  const slice = size / length;
  let [i, left] = [0, counts[0]];
  const nextMean = (): number => {
    // Summed as a rise over the slice's first value, so that a slice of equal values gives that value exactly.
    if (left < 1e-9 * slice) left += counts[++i];
    const first = values[i];
    let [rise, wanted] = [0, slice];
    while (wanted > left + 1e-9 * slice && i + 1 < values.length) {
      rise += left * (values[i] - first);
      wanted -= left;
      left = counts[++i];
    }
    left -= wanted;
    return first + (rise + wanted * (values[i] - first)) / slice;
  };
  return { type: 'empirical', values: Array.from({ length }, nextMean) };
}
