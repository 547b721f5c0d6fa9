/**
 * The triangular likelihood has a peak at many of the sample's values, one of which is the best mode.
 * Given the bounds, one pass finds that mode; given the mode, Newton's method finds the bounds.
 */
import { bisectLeft } from 'd3-array';
import { exp, ln } from '../../random/maths.js';
import { clamp } from '../../stats/clamp.js';
import type { Family, Member } from '../family.js';
import { largest, moments, type Points } from '../points.js';
import { movedBounds } from './uniform.js';

/** `mode` indexes the values. The gaps run from the outermost values to the bounds. */
interface Triangle {
  mode: number;
  below: number;
  above: number;
  height: number;
}

const STARTS = 24;

export const triangular: Family<Member<'triangular'>> = {
  parameters: 3,
  bounded: true,
  estimate: (points) => durationOf(points, likelyTriangle(points)),
  *search(points) {
    let best = likelyTriangle(points);
    const last = points.values.length - 1;
    for (let start = 0; start <= STARTS; start++) {
      yield;
      // Crowded towards the ends, where the peaks are sharpest.
      const share = start / STARTS;
      best = higher(best, alternate(points, Math.round(last * share * share * (3 - 2 * share))));
    }
    return durationOf(points, best);
  },
  logDensity({ min, mode, max }) {
    const logPeak = ln(2 / (max - min));
    return (x) => {
      if (x < min || x > max) return -Infinity;
      return x === mode
        ? logPeak
        : logPeak + ln(x < mode ? (x - min) / (mode - min) : (max - x) / (max - mode));
    };
  },
  moved(fitted, moves) {
    const { min, max } = movedBounds(fitted, moves);
    const mode = clamp(fitted.mode + (moves[2] * (fitted.max - fitted.min)) / 4, min, max);
    return { type: 'triangular', min, mode, max };
  },
};

const higher = (first: Triangle, second: Triangle): Triangle =>
  second.height > first.height ? second : first;

function durationOf(points: Points, { mode, below, above }: Omit<Triangle, 'height'>): Member<'triangular'> {
  const { values } = points;
  return { type: 'triangular', min: values[0] - below, mode: values[mode], max: largest(points) + above };
}

/** Starts from the mode that the mean implies. A mode at either end is a trap that no search enters, so both are tried. */
function likelyTriangle(points: Points): Triangle {
  const { values } = points;
  const last = values.length - 1;
  const start = bisectLeft(values, 3 * moments(points).mean - values[0] - values[last]);
  const atEnd = higher(withBestBounds(points, 0), withBestBounds(points, last));
  return higher(atEnd, alternate(points, clamp(start, 1, last - 1)));
}

function alternate(points: Points, start: number): Triangle {
  let triangle = withBestBounds(points, start);
  for (;;) {
    const mode = bestMode(points, triangle);
    const next = mode === triangle.mode ? triangle : withBestBounds(points, mode);
    if (!(next.height > triangle.height)) return triangle;
    triangle = next;
  }
}

function bestMode({ values, counts, size }: Points, { below, above, mode }: Triangle): number {
  const [min, max] = [values[0] - below, values[values.length - 1] + above];
  // The log-likelihood, less a constant, as the mode passes each value in turn.
  let [passed, gained, record] = [0, 0, -Infinity];
  for (let i = 0; i < values.length; i++) {
    const [rise, fall] = [ln(values[i] - min), ln(max - values[i])];
    passed += counts[i];
    gained += counts[i] * (rise - fall);
    const height = gained - passed * rise - (size - passed) * fall;
    if (height > record) [record, mode] = [height, i];
  }
  return mode;
}

function withBestBounds(points: Points, mode: number): Triangle {
  const { values, counts, size } = points;
  const last = values.length - 1;
  const range = values[last] - values[0];
  let [below, above] = [mode > 0 ? range / Math.sqrt(size) : 0, mode < last ? range / Math.sqrt(size) : 0];
  for (let pass = 0, change = 1; pass < 50 && change > 1e-5; pass++) {
    const [wasBelow, wasAbove] = [below, above];
    if (mode > 0) below = Math.min(betterGap(points, 0, mode, below, range + above), values[0]);
    if (mode < last) above = betterGap(points, last, mode, above, range + below);
    change = (Math.abs(below - wasBelow) + Math.abs(above - wasAbove)) / (wasBelow + wasAbove);
  }
  const logDensity = triangular.logDensity(durationOf(points, { mode, below, above }));
  const height = values.reduce((sum, x, i) => sum + counts[i] * logDensity(x, 0), 0);
  return { mode, below, above, height };
}

/**
 * One Newton step on the logarithm of the gap beyond the value at `end`. At the best gap, the pull outward of
 * the values on that side of the mode balances the cost of a wider triangle, which is size ÷ width.
 */
function betterGap(
  { values, counts, size }: Points,
  end: number,
  mode: number,
  gap: number,
  rest: number,
): number {
  const side = Math.abs(values[mode] - values[end]);
  let [pull, slackening] = [0, 0];
  for (let i = Math.min(end, mode); i <= Math.max(end, mode); i++) {
    const inward = Math.abs(values[i] - values[end]);
    const term = (counts[i] * (side - inward)) / (inward + gap);
    pull += term;
    slackening += term / (inward + gap);
  }
  const imbalance = ln((pull * (rest + gap)) / (side + gap) / size);
  const slope = gap * (slackening / pull + 1 / (side + gap) - 1 / (rest + gap));
  return gap * exp(clamp(imbalance / slope, -1, 1));
}
