/** The checks of the options in options.ts. */
import * as v from 'valibot';
import {
  byId,
  expected,
  finite,
  flag,
  instant,
  nonNegative,
  object,
  oneOf,
  positive,
  text,
  whole,
} from '../model/fields.js';
import { LIMITS } from '../model/limits.js';
import { workFields } from '../work/options.js';
import type { Value } from './language/types.js';
import { checkpointSchema } from './runtime/checkpoint-schema.js';

const { seed, workers, signal, onProgress } = workFields;
const value = v.any() as v.GenericSchema<Value>;
const mode = oneOf(['simulated', 'held', 'live']);
const url = v.pipe(text, v.regex(/^wss?:\/\//i, expected('an address that starts with ws:// or wss://')));

export const replyFields = {
  value: v.optional(value),
  joints: v.optional(v.pipe(v.array(finite), v.maxLength(LIMITS.signals))),
};
const loggedCall = object({
  ...{ device: text, block: text, number: whole(0, 1e15), args: v.array(value), time: nonNegative },
  reply: v.optional(object({ duration: nonNegative, ...replyFields, failure: v.optional(text) })),
});

export const sourceFields = {
  name: v.optional(text, ''),
  load: v.optional(v.function(expected('a function'))),
  workers,
  signal,
};
const modelFields = {
  ...sourceFields,
  seed,
  model: v.optional(text),
  parameters: v.optional(byId(value)),
  checkpoint: v.optional(checkpointSchema),
};
export const openFields = {
  ...modelFields,
  devices: v.optional(
    byId(v.lazy((given) => (typeof given === 'string' ? mode : object({ mode, url: v.optional(url) })))),
    {},
  ),
  replay: v.optional(v.array(loggedCall, expected("a result's log")), []),
  events: v.optional(flag, false),
  at: v.optional(instant),
};
export const playFields = { until: v.optional(nonNegative), speed: v.optional(positive), onProgress };
export const forecastFields = {
  ...modelFields,
  horizon: positive,
  replications: v.optional(whole(1, LIMITS.replications), 1000),
  onProgress,
};
