import * as v from 'valibot';
import type { LogSummary } from '../backtest/learner.js';
import { logOptionFields, type LogOptions } from '../import/logs/options.js';
import { between, id, instant, list, object, parse } from '../model/fields.js';
import { LIMITS } from '../model/limits.js';
import type { ModelInput } from '../model/schema.js';
import type { StateInput } from '../twin/state.js';
import { workFields } from '../work/options.js';
import { withLearner } from './with-learner.js';

export interface LearnOptions extends LogOptions {
  /**
   * The instant of the state; or a number, if the log's times are plain numbers.
   * Nothing that the log says of later times is used. Default: its last instant.
   */
  at?: string | number;
  /** Jobs that are known to be in the shop then, whatever their silence suggests. */
  open?: readonly string[];
  /** 0 keeps the work on a page's own thread. */
  workers?: number;
  /** Has no effect, as learning draws no random numbers. */
  seed?: number;
}

export interface Learned {
  model: ModelInput;
  state: StateInput;
  log: LogSummary;
  /** What the learning had to assume. */
  notes: string[];
}

const optionsSchema = object({
  ...logOptionFields,
  at: v.optional(
    v.lazy((at) => (typeof at === 'number' ? between(-LIMITS.duration, LIMITS.duration) : instant)),
  ),
  open: v.optional(list(id, 0, LIMITS.jobs)),
  ...workFields,
});

/** Learns a model, and the state of its floor, from an event log: CSV, xlsx or XES. */
export async function learn(file: File, optionsInput: LearnOptions = {}): Promise<Learned> {
  const { at, open, ...options } = parse('options', optionsSchema, optionsInput ?? {});
  return withLearner(file, options, async (learner, log) => {
    const { model, state, notes } = await learner.learn(
      typeof at === 'string' ? Date.parse(at) : await learner.instantOf(at),
      open,
    );
    return { model, state, log, notes };
  });
}
