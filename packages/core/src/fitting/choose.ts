/** A quick choice of duration, with no tests of fit, for callers that have thousands of small samples. */
import type { Duration } from '../model/duration-schema.js';
import { distributionOf, meanOf, scaled } from '../model/duration.js';
import { refuse } from '../model/input-error.js';
import { clamp } from '../stats/clamp.js';
import { exponential } from './families/exponential.js';
import { gamma } from './families/gamma.js';
import { lognormal } from './families/lognormal.js';
import { normal } from './families/normal.js';
import { weibull } from './families/weibull.js';
import type { Family } from './family.js';
import { mostLikely, type Estimated } from './likelihood.js';
import { closed, empirical, observedLaw, type ObservedLaw } from './observed-law.js';
import { isConstant, moments, pointsOf, type Points } from './points.js';

const FAMILIES: Family[] = [exponential, normal, lognormal, gamma, weibull];
/** The shape is judged from this many values. The mean is from all of them. */
const MOST_JUDGED = 1000;
/** With fewer values, a family that fits badly still foretells more than the values do. */
const PLENTY = 50;
const EMPIRICAL_VALUES = 100;

/**
 * The fixed, exponential, normal, lognormal, gamma or Weibull duration with the best penalised likelihood,
 * scaled to the data's mean. It is empirical if there are zeros, or plenty of values that no family fits and it need not be `smooth`.
 * `censored` holds how long unfinished work has lasted. Every value must be finite and not negative.
 */
export function chooseDuration(
  samples: ArrayLike<number>,
  censored: ArrayLike<number> = [],
  smooth = false,
): Duration {
  const worked = sumOf(samples) + sumOf(censored);
  if (samples.length === 0) {
    if (censored.length === 0) refuse('samples', '', 'there are none.');
    // Nothing has ended, so take it that the first is about to.
    return worked > 0 ? { type: 'exponential', mean: worked } : 0;
  }
  const share = Math.min(1, MOST_JUDGED / samples.length);
  const kept = [thinned(samples, share), thinned(censored, share)];
  const duration = choose(pointsOf(kept[0]), pointsOf(kept[1]), smooth);
  if (share === 1) return duration;
  const workedEach = worked / samples.length;
  const keptEach = (sumOf(kept[0]) + sumOf(kept[1])) / kept[0].length;
  if (keptEach === 0) return workedEach;
  return Math.abs(workedEach / keptEach - 1) < 1e-9 ? duration : scaled(duration, workedEach / keptEach);
}

function choose(finished: Points, open: Points, smooth: boolean): Duration {
  if (isConstant(finished, open)) return finished.values[0];
  const observed = observedLaw(finished, open);
  const best = finished.values[0] > 0 ? bestFamily(finished, open) : undefined;
  if (!best || (!smooth && finished.size >= PLENTY && strays(best.distribution, observed, finished.size)))
    return empirical(closed(observed), EMPIRICAL_VALUES);
  // A likelihood hardly feels the far tail, which can carry a lognormal's mean anywhere. Queues feel it most.
  const mean = meanOf(best.distribution);
  const wanted = clamp(mean, moments(closed(observed, 0)).mean, moments(closed(observed)).mean);
  return scaled(best.distribution, wanted / mean);
}

function bestFamily(finished: Points, open: Points): Estimated | undefined {
  let best: Estimated | undefined;
  for (const family of FAMILIES) {
    const found = atOnce(mostLikely(family, { finished, open, step: 0, coarse: false }, 0.01));
    if (!found || (best && best.bic <= found.bic)) continue;
    // Nearer zero, the redrawn normal of a model is not the one that was fitted.
    if (found.distribution.type !== 'normal' || found.distribution.mean > 3 * found.distribution.sd)
      best = found;
  }
  return best;
}

/** Whether the Kolmogorov distance is more than chance explains, and enough to matter. */
function strays(duration: Duration, { points, beyond }: ObservedLaw, ended: number): boolean {
  const law = distributionOf(duration);
  const allowed = Math.max(1.2 / Math.sqrt(ended), 0.04);
  let above = 1;
  return points.values.some((value, i) => {
    const [survival, before] = [law.survival(value), above];
    above -= points.counts[i] / (points.size + beyond);
    return before - survival > allowed || survival - above > allowed;
  });
}

/** Steps by the golden ratio, which falls in with no cycle in the data. */
function thinned(values: ArrayLike<number>, share: number): ArrayLike<number> {
  if (share === 1) return values;
  const kept = new Float64Array(Math.round(share * values.length));
  return kept.map((_, i) => values[Math.floor(((i * 0.6180339887498949) % 1) * values.length)]);
}

function sumOf(values: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum;
}

function atOnce<Result>(work: Generator<void, Result, void>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}
