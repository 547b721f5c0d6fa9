/** What a payload's values mean. */
import { refuse } from '../model/input-error.js';
import { shown } from '../model/wording.js';
import type { TwinEvent } from '../twin/events.js';
import { entryOf } from '../twin/state.js';
import type { Mapping, RuleOf, Says } from './mapping-schema.js';
import type { Message } from './message.js';
import { asText, fill, type Match } from './rules.js';

/** Events that say how something stands, and so are true again when they are repeated. */
const STANDING = new Set([
  'down',
  'up',
  'absent',
  'present',
  'counted',
  'reading',
  'signals',
  'agv',
  'working',
  'idle',
]);
const IDS = new Set([
  'job',
  'product',
  'step',
  'machine',
  'operator',
  'order',
  'agv',
  'material',
  'sensor',
  'next',
]);
const NUMBERS = new Set(['quantity', 'priority', 'value']);

/** The events that a payload is. If it may be something else, only what has a `type` and an `at` counts. */
export function ownEvents({ value, isStanding }: Message, mustBe: boolean): TwinEvent[] {
  const events = (Array.isArray(value) ? value : [value]) as TwinEvent[];
  return events.filter(
    (event) =>
      (mustBe || (event?.type !== undefined && event.at !== undefined)) &&
      (!isStanding || STANDING.has(event?.type)),
  );
}

export function numberIn(value: unknown): number {
  const number =
    typeof value === 'boolean' || (typeof value === 'string' && value.trim() !== '') ? Number(value) : value;
  return Number.isFinite(number)
    ? (number as number)
    : refuse('message', '', `expected a number, but found ${shown(value)}.`);
}

export function saysOf({ values }: RuleOf<'status'>, value: unknown): Says {
  return entryOf(values, asText(value)) ?? entryOf(values, '*') ?? 'unknown';
}

/** A field whose template has nothing to fill it is left out. */
export function eventFrom(
  { event }: RuleOf<'event'>,
  match: Match,
  payload: unknown,
  at: string,
  { machines }: Mapping,
): TwinEvent {
  const fields = Object.entries({ type: '{type}', ...event }).flatMap(([key, template]) => {
    const value = typeof template === 'string' ? fill(template, match, payload) : template;
    if (value === undefined) return [];
    if (key === 'machine') return [[key, entryOf(machines, asText(value)) ?? asText(value)]];
    return [[key, IDS.has(key) ? asText(value) : NUMBERS.has(key) ? numberIn(value) : value]];
  });
  return { at, ...Object.fromEntries(fields) } as TwinEvent;
}
