/** Reads a source's times, and allows for its clock. */
import { refuse } from '../model/input-error.js';
import { INSTANT_PATTERN, MILLISECONDS } from '../model/time.js';
import { shown } from '../model/wording.js';
import type { Zone } from '../model/zone.js';
import type { Mapping } from './mapping-schema.js';

/** Milliseconds by which a clock may be ahead before it is taken to be wrong. */
const TOLERANCE = 2000;

/** ISO 8601; or since 1970, in seconds, milliseconds, microseconds or nanoseconds, which their sizes tell apart. */
export function readStamp(given: unknown, zone: Zone | undefined): number {
  const number = typeof given === 'string' && /^\d+(\.\d+)?$/.test(given) ? Number(given) : given;
  if (typeof number === 'number' && number >= 1e8 && number < 1e20)
    return number * (number < 1e11 ? 1e3 : number < 1e14 ? 1 : number < 1e17 ? 1e-3 : 1e-6);
  if (typeof given === 'string') {
    if (INSTANT_PATTERN.test(given) && !Number.isNaN(Date.parse(given))) return Date.parse(given);
    const wall = INSTANT_PATTERN.test(`${given}Z`) ? Date.parse(`${given}Z`) : NaN;
    if (!Number.isNaN(wall) && !zone)
      refuse('message', '', `the time ${shown(given)} has no offset. Give the mapping a "timeZone".`);
    if (!Number.isNaN(wall))
      return zone!.instantOf(Math.floor(wall / MILLISECONDS.d), (wall % MILLISECONDS.d) / MILLISECONDS.min);
  }
  refuse('message', '', `expected a time, but found ${shown(given)}.`);
}

/** How far one sender's clock is ahead of ours: the most that any of its messages has seemed to be early. */
export interface Skew {
  ahead?: number;
}

/**
 * Nothing can come from the future, so a clock that is ahead is known to be wrong. One that is behind looks just like a
 * backlog, and is corrected only if the mapping says so. A standing value may be of any age, and tells nothing of that.
 */
export function corrected(
  stamp: number,
  now: number,
  isStanding: boolean,
  skew: Skew,
  clock: Mapping['clock'],
): number {
  if (clock === 'receiver') return now;
  const ahead = stamp - now;
  // A clock that was ahead, and now agrees with ours, has been set.
  if (Math.abs(ahead) <= TOLERANCE && clock === 'source') skew.ahead = undefined;
  else if (ahead > TOLERANCE || (clock === 'corrected' && !isStanding))
    skew.ahead = Math.max(ahead, skew.ahead ?? -Infinity);
  return stamp - (skew.ahead ?? 0);
}
