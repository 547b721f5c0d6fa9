/** Draws a duration by its row. The commonest families are drawn from the table, with no object to fetch. */
import type { Distribution } from '../random/distribution.js';
import { Exponential } from '../random/families/exponential.js';
import { Normal, positiveNormal } from '../random/families/normal.js';
import type { Stream } from '../random/stream.js';
import { standardExponential } from '../random/ziggurat.js';
import type { Layout } from './layout.js';
import { durations } from './tables.js';

const OTHER = 0;
const NORMAL = 1;
const EXPONENTIAL = 2;

export function tabulate(distribution: Distribution, row: number): void {
  const normal = distribution instanceof Normal;
  durations.family[row] = normal ? NORMAL : distribution instanceof Exponential ? EXPONENTIAL : OTHER;
  durations.centre[row] = normal ? distribution.centre : distribution.mean;
  durations.sd[row] = normal ? distribution.sd : 0;
}

/** @inline */
export function draw(layout: Layout, row: number, stream: Stream): number {
  const family = durations.family[row];
  if (family === NORMAL) return positiveNormal(stream, durations.centre[row], durations.sd[row]);
  if (family === EXPONENTIAL) return durations.centre[row] * standardExponential(stream);
  return +layout.durations[row].sample(stream);
}
