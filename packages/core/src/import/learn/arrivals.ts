import { max } from 'd3-array';
import { chooseDuration } from '../../fitting/choose.js';
import type { Duration } from '../../model/duration-schema.js';

/** With fewer releases than this, only their rate is believed. */
const PLENTY = 30;
/** A product is no longer made if its silence is this many times its longest gap. */
const DISCONTINUED = 5;

/** The gap between releases, in milliseconds. Jobs from before the log began say nothing of it. */
export function arrivalsOf(releases: readonly number[], from: number, at: number): Duration | undefined {
  const times = Float64Array.from(releases.filter((time) => time >= from)).sort();
  const gaps = times.subarray(1).map((time, i) => time - times[i]);
  const silence = at - times[times.length - 1];
  if (times.length === 0 || at === from) return undefined;
  if (times.length >= 5 && silence > DISCONTINUED * max(gaps)!) return undefined;
  if (times.length < PLENTY || max(gaps) === 0)
    return { type: 'exponential', mean: (at - from) / times.length };
  return chooseDuration(gaps, [silence]);
}
