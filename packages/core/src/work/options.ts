/** The options that every long piece of work takes. */
import * as v from 'valibot';
import { expected, whole } from '../model/fields.js';
import { LIMITS } from '../model/limits.js';

export interface Progress {
  done: number;
  total: number;
}

export const seedSchema = v.optional(whole(-Number.MAX_SAFE_INTEGER, Number.MAX_SAFE_INTEGER), 1);

export const watchFields = {
  signal: v.optional(
    v.custom<AbortSignal>((input) => 'aborted' in Object(input), expected('an AbortSignal')),
  ),
  onProgress: v.optional(v.function(expected('a function'))),
};

export const workFields = { seed: seedSchema, workers: v.optional(whole(0, LIMITS.workers)), ...watchFields };
