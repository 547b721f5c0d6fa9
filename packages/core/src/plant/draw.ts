/** Draws a duration by its row. The commonest families are drawn from the table, with no object to fetch. */
import type { Distribution } from '../random/distribution.js';
import { Exponential } from '../random/families/exponential.js';
import { Fixed } from '../random/families/fixed.js';
import { Normal, positiveNormal } from '../random/families/normal.js';
import type { Stream } from '../random/stream.js';
import { standardExponential } from '../random/ziggurat.js';
import type { Layout } from './layout.js';
import { durations } from './tables.js';

const OTHER = 0;
const NORMAL = 1;
const EXPONENTIAL = 2;
const FIXED = 3;

export type Sampler = (stream: Stream) => number;

/** Fills the row. Returns the sampler bound, as looking up one method on many classes is slow. */
export function tabulate(distribution: Distribution, row: number): Sampler {
  durations.family[row] = OTHER;
  durations.centre[row] = distribution.mean;
  if (distribution instanceof Exponential) durations.family[row] = EXPONENTIAL;
  if (distribution instanceof Fixed) durations.family[row] = FIXED;
  if (distribution instanceof Normal) {
    durations.family[row] = NORMAL;
    durations.centre[row] = distribution.centre;
    durations.sd[row] = distribution.sd;
  }
  return distribution.sample.bind(distribution);
}

/** @inline */
export function draw(layout: Layout, row: number, stream: Stream): number {
  const family = durations.family[row];
  if (family === NORMAL) return positiveNormal(stream, durations.centre[row], durations.sd[row]);
  if (family === EXPONENTIAL) return durations.centre[row] * standardExponential(stream);
  return family === FIXED ? durations.centre[row] : +layout.samplers[row](stream);
}
