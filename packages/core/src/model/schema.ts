/** The model format. These schemas give its types, its validation and its JSON Schema. */
import * as v from 'valibot';
import {
  between,
  byId,
  described,
  expected,
  id,
  list,
  nonNegative,
  object,
  oneOf,
  optional,
  positive,
  priority,
  tagged,
  text,
  version,
  whole,
} from './fields.js';
import { LIMITS } from './limits.js';
import { TIME_UNITS } from './time.js';

export const DISPATCH_RULES = ['fifo', 'spt', 'edd', 'mwkr', 'mor', 'critical-ratio'] as const;
export type DispatchRule = (typeof DISPATCH_RULES)[number];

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

const saturatedOrDuration = v.union(
  [v.literal('saturated'), durationSchema],
  expected('a duration or "saturated"'),
);
const arrivals = v.lazy((input) =>
  typeof input === 'string' || input === undefined ? saturatedOrDuration : durationSchema,
);

const machine = object({
  id,
  name: optional(text),
  servers: optional(described(whole(1, LIMITS.servers), 'Jobs that it works on at once.'), 1),
  queueLimit: optional(described(whole(0, 1e9), 'Waiting places, servers not counted. Default: unlimited.')),
  dispatch: optional(described(oneOf(DISPATCH_RULES), 'Orders jobs of equal priority.'), 'fifo'),
  failures: optional(
    object({
      between: described(durationSchema, 'Working time from a repair to the next failure.'),
      repair: durationSchema,
    }),
  ),
});

const step = object({
  id,
  name: optional(text),
  on: described(byId(durationSchema), 'The duration on each machine that can do this step.'),
});

const product = object({
  id,
  name: optional(text),
  arrivals: optional(
    described(arrivals, 'The gap between releases, or "saturated". Default: known jobs only.'),
  ),
  priority: optional(described(priority, 'For jobs that state none. Higher goes first.'), 0),
  dueAfter: optional(described(positive, 'Simulated arrivals are due this long after their release.')),
  route: list(step, 1, LIMITS.operations),
});

export const modelSchema = object({
  $schema: optional(text),
  version,
  name: optional(text),
  timeUnit: described(oneOf(TIME_UNITS), 'The unit of every duration. A day is 24 h.'),
  machines: list(machine, 1, LIMITS.machines),
  products: list(product, 1, LIMITS.products),
});

/** A model as it is written. */
export type ModelInput = v.InferInput<typeof modelSchema>;
/** A checked model, with its defaults filled in. */
export type Model = v.InferOutput<typeof modelSchema>;
export type MachineSpec = Model['machines'][number];
export type ProductSpec = Model['products'][number];
export type StepSpec = ProductSpec['route'][number];
export type Duration = v.InferOutput<typeof durationSchema>;
