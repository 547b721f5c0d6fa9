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
import { workFields, type Progress } from '../work/options.js';
import type { Value } from './language/types.js';
import type { Choice } from './load.js';
import { checkpointSchema, type Checkpoint } from './runtime/checkpoint-schema.js';
import type { DeviceMode, LoggedCall } from './runtime/devices.js';

/** Seconds: one shift. */
export const USUAL_LENGTH = 8 * 3600;

export interface SourceOptions {
  /** The source's file name, for messages and as the start of its imports. */
  name?: string;
  /** Gives the text of an imported file. Its path begins where `name` does. */
  load?: (path: string) => string | Promise<string>;
  /** 0 keeps the work on the calling thread. */
  workers?: number;
  signal?: AbortSignal;
}

export interface ModelOptions extends SourceOptions, Choice {
  /** Default: 1. */
  seed?: number;
  /** To start from. */
  checkpoint?: Checkpoint;
}

export interface OpenOptions extends ModelOptions {
  /** The devices that are real. One with no `url` must be registered. All others are simulated. */
  devices?: Record<string, DeviceMode | { mode: DeviceMode; url?: string }>;
  /** An earlier result's `log`. Its devices answer from it, and are sent nothing. */
  replay?: LoggedCall[];
  /** Whether to tell the twin's events; and the instant of the start, which is now by default. */
  events?: boolean;
  at?: string;
}

export interface PlayOptions {
  /** The model's time at which to stop, in seconds. Default: 8 h after the start. */
  until?: number;
  /** Times real time. Default: flat out, or 1 with a live device. */
  speed?: number;
  /** It counts the model's seconds. */
  onProgress?: (progress: Progress) => void;
}

export interface VdevsForecastOptions extends ModelOptions {
  /** Seconds. */
  horizon: number;
  /** Default: 1,000. */
  replications?: number;
  onProgress?: (progress: Progress) => void;
}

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
