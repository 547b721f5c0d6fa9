/** Maximum likelihood for values that may be exact, rounded, zero or still running. */
import { LIMITS } from '../model/limits.js';
import { ln } from '../random/maths.js';
import { lawOf, type Family, type Parametric } from './family.js';
import { observedLaw } from './observed-law.js';
import { addPoint, noPoints, type Points } from './points.js';
import { climb } from './simplex.js';

export interface Observations {
  finished: Points;
  /** Work that has lasted this long and has not ended. */
  open: Points;
  /** A finished value stands for any within half a step of it. A zero always does. */
  step: number;
  /** Whether the step is wide enough that a density at the value would mislead. */
  coarse: boolean;
}

export interface Estimated {
  family: Family;
  distribution: Parametric;
  logLikelihood: number;
  /** The Bayesian information criterion: lower is better. */
  bic: number;
}

/** Below this a difference of two survivals is mostly rounding error. */
export const LEAST_CHANCE = 1e-11;

/** The durations that round to `x`. */
export function stepAround(x: number, step: number): [low: number, high: number] {
  return [Math.max(0, x - step / 2), x + step / 2];
}

/** A rounded value counts as its step's chance ÷ the step, so masses and densities are on one scale. */
export function logLikelihood(family: Family, fitted: Parametric, observations: Observations): number {
  const { finished, open, step, coarse } = observations;
  const [law, logDensity] = [lawOf(family, fitted), family.logDensity(fitted)];
  let sum = 0;
  for (let i = 0; i < finished.values.length; i++) {
    const x = finished.values[i];
    let term: number;
    if (family.discrete || (x > 0 && !coarse)) {
      term = logDensity(x, finished.logs[i]);
    } else {
      const [low, high] = stepAround(x, step);
      const chance = law.survival(low) - law.survival(high);
      const middle = (low + high) / 2;
      term = chance > LEAST_CHANCE ? ln(chance / step) : logDensity(middle, ln(middle));
    }
    sum += finished.counts[i] * term;
  }
  for (let i = 0; i < open.values.length; i++) sum += open.counts[i] * ln(law.survival(open.values[i]));
  return sum;
}

/** Whether the likelihood is the textbook's product of densities. */
export function isExact({ finished, open, coarse }: Observations): boolean {
  return !coarse && open.size === 0 && finished.values[0] > 0;
}

const SPREAD = 8;

/** Exact values that are roughly like the observations, and reach past all of them. A search starts from these. */
function roughly({ finished, open, step }: Observations): Points {
  const { points: observed, beyond, longest } = observedLaw(finished, open);
  const points = noPoints();
  observed.values.forEach((value, i) =>
    addPoint(points, value || Math.min(step, longest) / 4, observed.counts[i]),
  );
  // Heaped at one value, the left-over work would pass for a peak.
  const reach = Math.max(longest - finished.values[0], longest / 100);
  if (beyond > 0)
    for (let i = 1; i <= SPREAD; i++) addPoint(points, longest + (reach * i) / SPREAD, beyond / SPREAD);
  return points;
}

/** The family's most likely member, to within `tolerance` of log-likelihood; nothing if a model could not hold it. */
export function* mostLikely(
  family: Family,
  observations: Observations,
  tolerance: number,
): Generator<void, Estimated | undefined, void> {
  const { finished, open } = observations;
  const direct = isExact(observations) || (family.discrete && open.size === 0);
  const points = direct ? finished : roughly(observations);
  let distribution = family.search ? yield* family.search(points) : family.estimate(points);
  const searches = direct ? 0 : family.bounded ? 3 : 1;
  for (let search = 0; search < searches; search++) {
    const start = distribution;
    const heightAt = (moves: number[]): number =>
      logLikelihood(family, family.moved(start, moves), observations);
    distribution = family.moved(start, yield* climb(heightAt, family.parameters, tolerance));
  }
  const height = logLikelihood(family, distribution, observations);
  const inRange = Object.values(distribution).every((x) => typeof x === 'string' || x <= LIMITS.duration);
  if (!inRange || !Number.isFinite(height)) return undefined;
  // Under eight values ln n would charge less than Akaike's 2, which is already the least that is fair.
  const penalty = (family.parameters + (family.jumps ?? 0)) * Math.max(2, ln(finished.size));
  return { family, distribution, logLikelihood: height, bic: penalty - 2 * height };
}
