import * as v from 'valibot';
import { between, flag, nonNegative, object, parse, positive, whole } from '../model/fields.js';
import { LIMITS } from '../model/limits.js';
import type { StateInput } from '../twin/state.js';
import { workFields, type Progress } from '../work/options.js';

/** Durations are in the model's time unit. */
export interface ForecastOptions {
  /** The floor now. Default: an empty shop. */
  state?: StateInput;
  /** The elapsed time that the shop's figures cover. */
  horizon: number;
  /** Time to run before those figures start. Default: 0. */
  warmup?: number;
  /** Default: 1,000. With `precision` it is the most to run, by default 100,000. */
  replications?: number;
  /** Runs until each main figure's 95% interval is within this share of its mean, on either side. */
  precision?: number;
  /** Also says when each step of each known job will start and end. */
  schedule?: boolean;
  /** The length of a day in the daily figures. Default: 24 h. */
  dayLength?: number;
  /** How long after `at` a known job is given up as unfinished. Default: far past any likely finish. */
  cap?: number;
  /** Default: 1. */
  seed?: number;
  /** Threads to run on; 0 is the calling thread. Default: a pool that fits the machine. */
  workers?: number;
  signal?: AbortSignal;
  /** Counts replications. */
  onProgress?: (progress: Progress) => void;
}

export const optionFields = {
  state: v.optional(v.unknown()),
  horizon: positive,
  warmup: v.optional(nonNegative, 0),
  replications: v.optional(whole(1, LIMITS.replications)),
  precision: v.optional(between(1e-6, 1)),
  schedule: v.optional(flag, false),
  dayLength: v.optional(positive),
  cap: v.optional(positive),
  ...workFields,
};
const optionsSchema = object(optionFields);

export type Options = v.InferOutput<typeof optionsSchema>;

export function parseOptions(input: unknown): Options {
  return parse('options', optionsSchema, input ?? {});
}
