/** The mapping format: which topics and tags say what, and how far to trust them. */
import * as v from 'valibot';
import { timeZone } from '../model/calendar-schema.js';
import {
  byId,
  described,
  expected,
  finite,
  flag,
  id,
  nonNegative,
  object,
  oneOf,
  optional,
  optionalList,
  positive,
  tagged,
  text,
  version,
} from '../model/fields.js';

export const MACHINE_SAYS = ['working', 'idle', 'down', 'ok', 'unknown'] as const;
export type Says = (typeof MACHINE_SAYS)[number];

const scalar = v.union([text, finite, flag], expected('text, a number, true or false'));

const common = {
  topic: optional(
    described(text, 'A pattern, with + and # as in MQTT, and {machine}, {sensor} or {name} for a part.'),
    '#',
  ),
  where: optional(described(byId(scalar), 'Only payloads that have these values, by path.')),
  at: optional(
    described(text, "The path of the payload's time. Default: the source's own, or else when it came."),
  ),
  quality: optional(described(text, "The path of the payload's quality.")),
};
const path = optional(
  described(text, 'Of the value in the payload, with dots between its keys. Default: all of it.'),
);
const named = (
  what: string,
): v.OptionalSchema<v.GenericSchema<string | null, string | undefined>, undefined> =>
  optional(
    described(text, `The ${what}, or a template with {parts} of the topic and {paths} of the payload.`),
  );
const ofMachine = { ...common, path, machine: named('machine') };
const scaling = { scale: optional(finite, 1), offset: optional(finite, 0) };

const rule = tagged('a kind of rule', [
  object({
    type: v.literal('status'),
    ...ofMachine,
    values: described(byId(oneOf(MACHINE_SAYS)), 'What each value says; "*" is for any other.'),
  }),
  object({
    type: v.literal('count'),
    ...ofMachine,
    mostStep: optional(described(positive, 'The most that it can truly rise at once.')),
  }),
  object({ type: v.literal('job'), ...ofMachine }),
  object({ type: v.literal('product'), ...ofMachine, values: optional(byId(id)) }),
  object({ type: v.literal('signal'), ...ofMachine, name: named('signal'), ...scaling }),
  object({ type: v.literal('heartbeat'), ...ofMachine }),
  object({ type: v.literal('reading'), ...common, path, sensor: named('sensor'), ...scaling }),
  object({
    type: v.literal('event'),
    ...common,
    event: described(byId(scalar), 'Each field of the event, as a template.'),
  }),
]);

export const mappingSchema = object({
  $schema: optional(text),
  version,
  rules: optionalList(rule, 20_000),
  machines: optional(described(byId(id), "The model's id for each name that the plant uses."), () => ({})),
  infer: optional(
    described(flag, 'Whether jobs are inferred from status and counts. Default: if no rule is an event.'),
  ),
  staleAfter: optional(
    described(nonNegative, 'Seconds of silence after which a machine is stale; 0 for never.'),
  ),
  settle: optional(described(nonNegative, 'Seconds for which a status must hold.'), 2),
  clock: optional(oneOf(['source', 'corrected', 'receiver']), 'source'),
  timeZone: optional(described(timeZone, "Of times with no offset. Default: the model's.")),
  good: optional(described(v.array(scalar), 'The qualities that are good.'), () => [
    true,
    'good',
    'Good',
    'GOOD',
    192,
  ]),
});

export type MappingInput = v.InferInput<typeof mappingSchema>;
export type Mapping = v.InferOutput<typeof mappingSchema>;
export type MappingRule = Mapping['rules'][number];
export type RuleOf<Type> = Extract<MappingRule, { type: Type }>;
