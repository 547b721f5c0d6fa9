import * as v from 'valibot';
import { expected, finite } from '../model/fields.js';
import { LIMITS } from '../model/limits.js';

export type SignalValues = Record<string, number>;

const name = v.pipe(
  v.string(),
  v.minLength(1, "the signal's name is empty. Give it one."),
  v.maxLength(LIMITS.idLength, `the name is past the limit of ${LIMITS.idLength} characters.`),
);
const notAnObject = expected('an object with a number for each name');
const tooMany = `a machine may have at most ${LIMITS.signals} signals.`;

/** What the JSON Schema says. */
const record = v.pipe(v.record(name, finite, notAnObject), v.maxEntries(LIMITS.signals));

/** By way of a map, as `record` silently drops names such as "__proto__" and "constructor". */
const everyName = v.pipe(
  v.unknown(),
  v.transform((input) => new Map(Object.entries(input as object))),
  v.maxSize(LIMITS.signals, tooMany),
  v.map(name, finite),
  v.transform((values) => Object.fromEntries(values)),
);

export const signalValues = v.lazy((input) => {
  if (Array.isArray(input)) return v.never(notAnObject);
  return typeof input === 'object' && input !== null ? everyName : record;
}) as v.GenericSchema<SignalValues>;
