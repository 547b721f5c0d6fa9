import { median, range, rollup } from 'd3-array';
import { LIMITS } from '../../model/limits.js';
import type { Zone } from '../../model/zone.js';
import { SLOTS_A_DAY, slotsAt } from './week.js';

/** A holiday has at most this share of its weekday's usual starts, which must be too many for that to be chance. */
const QUIET = 0.1;
const FEWEST_STARTS = 10;
const FEWEST_WEEKS = 3;

/** The whole days, counted as slots are, on which a shop that usually works did not. `starts` are in order. */
export function holidaysIn(starts: Float64Array, zone: Zone, at: number): number[] {
  const dayOf = (instant: number): number => Math.floor(slotsAt(zone, instant) / SLOTS_A_DAY);
  const counts = new Map<number, number>();
  for (const start of starts) {
    const day = dayOf(start);
    counts.set(day, (counts.get(day) ?? 0) + 1);
  }
  const usual = rollup(
    counts,
    (days) => (days.length >= FEWEST_WEEKS ? median(days, ([, count]) => count)! : 0),
    ([day]) => day % 7,
  );
  const last = dayOf(at);
  return range(Math.max(dayOf(starts[0]) + 1, last - LIMITS.dates), last).filter((day) => {
    const expected = usual.get(day % 7) ?? 0;
    return expected >= FEWEST_STARTS && (counts.get(day) ?? 0) <= QUIET * expected;
  });
}
