import type { Duration } from '../duration-schema.js';
import { meanOf } from '../duration.js';
import type { Problems } from '../problems.js';

export const ENDLESS = 'at 0 this would recur endlessly at one instant. Make it longer.';

/** A duration after which something recurs. */
export function checkGap(problems: Problems, place: string, duration: Duration): void {
  checkBounds(problems, place, duration);
  if (meanOf(duration) === 0) problems.add(place, ENDLESS);
}

export function checkBounds(problems: Problems, place: string, duration: Duration | undefined): void {
  if (typeof duration !== 'object' || !('min' in duration)) return;
  const { min, max } = duration;
  if (min > max) {
    problems.add(place, `min (${min}) is above max (${max}). Swap them.`);
  } else if ('mode' in duration && (duration.mode < min || duration.mode > max)) {
    problems.add(
      `${place}.mode`,
      `expected a value from min (${min}) to max (${max}), but found ${duration.mode}.`,
    );
  }
}
