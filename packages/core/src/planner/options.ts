import * as v from 'valibot';
import { optionFields, type ForecastOptions } from '../forecast/options.js';
import { id, object, oneOf, positive, whole } from '../model/fields.js';
import { LIMITS } from '../model/limits.js';
import { workFields } from '../work/options.js';

const METHODS = ['auto', 'tabu', 'exhaustive'] as const;

export interface PlanOptions extends Pick<
  ForecastOptions,
  'horizon' | 'warmup' | 'seed' | 'workers' | 'signal'
> {
  /** Its id. Default: the only line. */
  line?: string;
  /** Default: `auto`. */
  method?: (typeof METHODS)[number];
  /** The most allocations to simulate. */
  evaluations?: number;
  /** An output at which to stop. */
  target?: number;
  /** With random times, the runs that confirm the winner. Default: 40. */
  replications?: number;
  /** Counts the allocations simulated, out of the most that there may be. */
  onProgress?: ForecastOptions['onProgress'];
}

export const planOptionsSchema = object({
  line: v.optional(id),
  horizon: optionFields.horizon,
  warmup: optionFields.warmup,
  method: v.optional(oneOf(METHODS), 'auto'),
  evaluations: v.optional(whole(1, LIMITS.allocations)),
  target: v.optional(positive),
  replications: v.optional(whole(2, LIMITS.replications), 40),
  ...workFields,
});

export type Settings = v.InferOutput<typeof planOptionsSchema>;
