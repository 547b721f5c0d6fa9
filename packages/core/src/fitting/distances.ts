/** How far a sample lies from a fitted distribution. */
import { exp } from '../random/maths.js';
import type { Stream } from '../random/stream.js';
import { clamp } from '../stats/clamp.js';
import { lawOf, type Family, type Parametric } from './family.js';
import type { Points } from './points.js';

export interface Distances {
  kolmogorov: number;
  /** Pearson's statistic, over bins that the distribution makes equally likely. */
  chiSquare: number;
}

/** Five values are expected in each, where that leaves a degree of freedom. */
export function binsFor(family: Family, size: number): number {
  return clamp(Math.floor(size / 5), family.parameters + 2, 10);
}

export function distances(
  family: Family,
  fitted: Parametric,
  points: Points,
  bins: number,
  stream: Stream,
): Distances {
  const levels = levelsOf(family, fitted, points, stream);
  const { size } = points;
  const seen = new Array<number>(bins).fill(0);
  let kolmogorov = 0;
  for (let i = 0; i < size; i++) {
    kolmogorov = Math.max(kolmogorov, levels[i] - i / size, (i + 1) / size - levels[i]);
    seen[clamp(Math.floor(levels[i] * bins), 0, bins - 1)]++;
  }
  const squares = seen.reduce((sum, count) => sum + count * count, 0);
  return { kolmogorov, chiSquare: (bins * squares) / size - size };
}

/**
 * The chance of a draw below each value, in rising order. A whole number gets a random place within its own
 * mass, so that under a true distribution the levels are uniform whether it is discrete or not.
 */
function levelsOf(family: Family, fitted: Parametric, points: Points, stream: Stream): Float64Array {
  const { values, counts, logs, size } = points;
  const law = lawOf(family, fitted);
  const logMass = family.discrete && family.logDensity(fitted);
  const levels = new Float64Array(size);
  for (let i = 0, filled = 0; i < values.length; i++) {
    const level = 1 - law.survival(values[i]);
    const mass = logMass ? exp(logMass(values[i], logs[i])) : 0;
    for (let tie = 0; tie < counts[i]; tie++)
      levels[filled++] = mass ? level - mass * stream.uniform() : level;
  }
  return logMass ? levels.sort() : levels;
}
