/** The event format. Live, replayed and simulated shops all speak it. */
import * as v from 'valibot';
import { expected, id, instant, object, optional, tagged } from '../model/fields.js';
import { orderFields } from './state.js';

const common = { at: instant, id: optional(v.union([id, v.number()], expected('text or a number'))) };
/** `product` lets the twin take in a job whose release it missed. */
const atStep = { ...common, job: id, step: id, product: optional(id) };

export const eventSchema = tagged('an event type', [
  object({ type: v.literal('released'), ...common, job: id, product: id, ...orderFields }),
  object({ type: v.literal('queued'), ...atStep, machine: optional(id) }),
  object({ type: v.literal('started'), ...atStep, machine: id }),
  object({ type: v.literal('finished'), ...atStep, machine: optional(id) }),
  object({ type: v.literal('blocked'), ...atStep, machine: id }),
  object({ type: v.literal('down'), ...common, machine: id }),
  object({ type: v.literal('up'), ...common, machine: id }),
  object({ type: v.literal('tick'), ...common }),
]);

export type TwinEvent = v.InferOutput<typeof eventSchema>;
export type ReleasedEvent = Extract<TwinEvent, { type: 'released' }>;
export type StepEvent = Extract<TwinEvent, { step: string }>;
export type MachineEvent = Extract<TwinEvent, { type: 'down' | 'up' }>;
