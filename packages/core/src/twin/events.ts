/** The event format. Live, replayed and simulated shops all speak it. */
import * as v from 'valibot';
import {
  expected,
  finite,
  id,
  instant,
  nonNegative,
  object,
  optional,
  positive,
  quantity,
  tagged,
} from '../model/fields.js';
import { signalValues } from './signal-schema.js';
import { agvFields, orderFields } from './state.js';

const common = { at: instant, id: optional(v.union([id, v.number()], expected('text or a number'))) };
const ofJob = { ...common, job: id };
/** `product` lets the twin take in a job whose release it missed. */
const atStep = { ...ofJob, step: id, product: optional(id) };
const operator = optional(id);
const next = optional(id);

export const eventSchema = tagged('an event type', [
  object({ type: v.literal('released'), ...ofJob, product: id, ...orderFields }),
  object({ type: v.literal('moving'), ...atStep, machine: optional(id), agv: optional(id) }),
  object({ type: v.literal('queued'), ...atStep, machine: optional(id) }),
  object({ type: v.literal('setup'), ...atStep, machine: id, operator }),
  object({ type: v.literal('started'), ...atStep, machine: optional(id), operator }),
  object({ type: v.literal('finished'), ...atStep, machine: optional(id), next }),
  object({ type: v.literal('blocked'), ...atStep, machine: id, next }),
  object({ type: v.literal('paused'), ...ofJob }),
  object({ type: v.literal('resumed'), ...ofJob, operator }),
  object({ type: v.literal('scrapped'), ...ofJob, step: optional(id), quantity: optional(quantity) }),
  object({ type: v.literal('completed'), ...ofJob }),
  object({ type: v.literal('down'), ...common, machine: id }),
  object({ type: v.literal('up'), ...common, machine: id }),
  object({ type: v.literal('working'), ...common, machine: id, job: optional(id), product: optional(id) }),
  object({ type: v.literal('idle'), ...common, machine: id }),
  object({ type: v.literal('produced'), ...common, machine: id, quantity: optional(quantity) }),
  object({ type: v.literal('stale'), ...common, machine: id }),
  object({ type: v.literal('heard'), ...common, machine: id }),
  object({ type: v.literal('absent'), ...common, operator: id, until: optional(instant) }),
  object({ type: v.literal('present'), ...common, operator: id }),
  object({ type: v.literal('delivered'), ...common, material: id, quantity: positive }),
  object({ type: v.literal('counted'), ...common, material: id, quantity: nonNegative }),
  object({ type: v.literal('reading'), ...common, sensor: id, value: finite }),
  object({ type: v.literal('signals'), ...common, machine: id, values: signalValues }),
  object({ type: v.literal('agv'), ...common, agv: id, ...agvFields }),
  object({ type: v.literal('tick'), ...common }),
]);

export type TwinEvent = v.InferOutput<typeof eventSchema>;
export type EventOf<Type extends TwinEvent['type']> = Extract<TwinEvent, { type: Type }>;
export type StepEvent = EventOf<'moving' | 'queued' | 'setup' | 'started' | 'finished' | 'blocked'> & {
  operator?: string;
  agv?: string;
  next?: string;
};
