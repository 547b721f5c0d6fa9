import { ln } from './maths.js';
import type { Stream } from './stream.js';
import { standardExponential, standardNormal } from './ziggurat.js';

/** Past this many expected successes the count is as good as normal. */
const MANY = 100;

/** How many of the trials succeed. It leaps from one success to the next, so rare ones cost a draw or two. */
export function binomial(stream: Stream, trials: number, chance: number): number {
  if (trials === 1) return stream.uniform() < chance ? 1 : 0;
  if (chance > 0.5) return trials - binomial(stream, trials, 1 - chance);
  const mean = trials * chance;
  if (mean > MANY) return Math.round(mean + Math.sqrt(mean * (1 - chance)) * standardNormal(stream));

  // Most lots have none, and a bound shows that with no logarithm.
  const first = stream.uniform();
  if (first < 1 - mean) return 0;
  const rate = Math.abs(ln(1 - chance));
  let successes = 0;
  for (let tried = 0, gap = -ln(first); (tried += Math.floor(gap / rate) + 1) <= trials; successes++)
    gap = standardExponential(stream);
  return successes;
}
