import * as v from 'valibot';
import { optionFields, type ForecastOptions } from '../forecast/options.js';
import { id, object, oneOf, positive, whole } from '../model/fields.js';
import { LIMITS } from '../model/limits.js';
import { workFields, type Progress } from '../work/options.js';
import { DEFAULT_COSTS, type Costs } from './costs.js';
import type { Trial, Trials } from './trials.js';

const METHODS = ['auto', 'tabu', 'exhaustive'] as const;

/** It counts the allocations simulated, out of the most that there may be. */
export interface PlanProgress extends Progress {
  /** The rest is always of the line as it is. */
  stage: 'allocating' | 'adding';
  evaluations: number;
  best: Trial;
  gap: number;
  records: Trials['records'];
}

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
  /** An output at which to stop. If no allocation that is found meets it, additions to the line are sought. */
  target?: number;
  /** Default: a machine 100, a station 20, a robot 60, a lift place 5, a buffer place 1 and an AGV 40. */
  costs?: Partial<Costs>;
  /** The most allocations to simulate in the search for additions; 0 leaves it out. Default: 2,000. */
  extraEvaluations?: number;
  /** With random times, the runs that confirm the winner. Default: 40. */
  replications?: number;
  onProgress?: (progress: PlanProgress) => void;
}

const costFields = Object.entries(DEFAULT_COSTS).map(
  ([name, cost]) => [name, v.optional(positive, cost)] as const,
);

export const planOptionsSchema = object({
  line: v.optional(id),
  horizon: optionFields.horizon,
  warmup: optionFields.warmup,
  method: v.optional(oneOf(METHODS), 'auto'),
  evaluations: v.optional(whole(1, LIMITS.allocations)),
  target: v.optional(positive),
  costs: v.optional(
    object(Object.fromEntries(costFields) as Record<keyof Costs, (typeof costFields)[number][1]>),
    DEFAULT_COSTS,
  ),
  extraEvaluations: v.optional(whole(0, LIMITS.allocations), 2000),
  replications: v.optional(whole(2, LIMITS.replications), 40),
  ...workFields,
});

export type Settings = v.InferOutput<typeof planOptionsSchema>;
