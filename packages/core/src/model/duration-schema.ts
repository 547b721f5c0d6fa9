import * as v from 'valibot';
import { between, expected, list, nonNegative, object, positive, tagged } from './fields.js';
import { LIMITS } from './limits.js';

const shape = between(0.05, 1e6);

const family = tagged('a distribution', [
  object({ type: v.literal('exponential'), mean: positive }),
  object({ type: v.literal('normal'), mean: positive, sd: nonNegative }),
  object({ type: v.literal('lognormal'), mean: positive, sd: nonNegative }),
  object({ type: v.literal('uniform'), min: nonNegative, max: nonNegative }),
  object({ type: v.literal('triangular'), min: nonNegative, mode: nonNegative, max: nonNegative }),
  object({ type: v.literal('weibull'), shape, scale: positive }),
  object({ type: v.literal('gamma'), shape, scale: positive }),
  object({ type: v.literal('poisson'), mean: between(1e-6, 1e7) }),
  object({ type: v.literal('empirical'), values: list(nonNegative, 1, LIMITS.empiricalValues) }),
]);

const anyDuration = v.union(
  [nonNegative, family],
  expected('a number, or an object such as { "type": "normal", "mean": 1.4, "sd": 0.3 }'),
);

/** Picks the branch by the input's type, so that an error speaks of that branch alone. */
export const durationSchema = v.lazy((input) => {
  if (typeof input === 'number') return nonNegative;
  return typeof input === 'object' && input !== null ? family : anyDuration;
}) as v.GenericSchema<v.InferInput<typeof anyDuration>, v.InferOutput<typeof anyDuration>>;

export type Duration = v.InferOutput<typeof durationSchema>;
