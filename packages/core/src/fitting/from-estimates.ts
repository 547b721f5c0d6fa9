import * as v from 'valibot';
import type { Duration } from '../model/duration-schema.js';
import { between, nonNegative, object, parse } from '../model/fields.js';
import { refuse } from '../model/input-error.js';
import { LIMITS } from '../model/limits.js';

export interface Estimates {
  low: number;
  /** The commonest time, not the average. */
  likely: number;
  high: number;
  /** The share of times that fall from `low` to `high`, such as 0.8. Default: 1, all of them. */
  coverage?: number;
}

const estimatesSchema = object({
  low: nonNegative,
  likely: nonNegative,
  high: nonNegative,
  coverage: v.optional(between(0.5, 1), 1),
});

/** The triangular distribution that peaks at `likely`, and has equal tails past `low` and `high`. */
export function fromEstimates(estimates: Estimates): Duration {
  const { low, likely, high, coverage } = parse('estimates', estimatesSchema, estimates);
  if (low > high) refuse('estimates', '', `low (${low}) is above high (${high}). Swap them.`);
  if (likely < low || likely > high)
    refuse(
      'estimates',
      'likely',
      `expected a value from low (${low}) to high (${high}), but found ${likely}.`,
    );
  if (low === high) return low;

  // A tail's area is gap² ÷ (width × (gap + side)). Each gap widens the triangle, so the two are solved in turns.
  let [min, max] = [low, high];
  for (let pass = 0; pass < 200; pass++) {
    const reach = ((1 - coverage) / 2) * (max - min);
    const gapBeside = (side: number): number => (reach + Math.sqrt(reach * (reach + 4 * side))) / 2;
    min = Math.max(0, low - gapBeside(likely - low));
    max = Math.min(high + gapBeside(high - likely), LIMITS.duration);
  }
  return { type: 'triangular', min, mode: likely, max };
}
