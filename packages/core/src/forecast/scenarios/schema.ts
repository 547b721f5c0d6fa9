/** The scenario format: named lists of changes to a model and its state. */
import * as v from 'valibot';
import { periodFields, shiftFields } from '../../model/calendar-schema.js';
import {
  between,
  described,
  id,
  instant,
  list,
  object,
  optional,
  positive,
  priority,
  tagged,
  text,
} from '../../model/fields.js';
import { LIMITS } from '../../model/limits.js';
import { ruleName } from '../../model/schema.js';
import { orderFields } from '../../twin/state.js';

const calendar = optional(described(id, 'Default: every calendar.'));
const copy = { like: id, id: optional(id) };

const change = tagged('a kind of change', [
  object({ type: v.literal('down'), machine: id, from: optional(instant), duration: positive }),
  object({ type: v.literal('add-machine'), ...copy }),
  object({
    type: v.literal('speed'),
    machine: id,
    factor: described(between(0.01, 100), '1.1 is 10% faster.'),
  }),
  object({ type: v.literal('add-shift'), calendar, ...shiftFields }),
  object({ type: v.literal('overtime'), calendar, ...periodFields }),
  object({ type: v.literal('add-operator'), ...copy }),
  object({
    type: v.literal('rush-order'),
    product: id,
    id: optional(id),
    released: optional(instant),
    ...orderFields,
  }),
  object({
    type: v.literal('priority'),
    job: id,
    priority: optional(described(priority, 'Default: above all others.')),
  }),
  object({
    type: v.literal('dispatch'),
    machine: optional(described(id, 'Default: every machine.')),
    rule: ruleName,
  }),
  object({ type: v.literal('delivery'), material: id, quantity: positive, at: optional(instant) }),
]);

const scenario = object({ name: optional(text), changes: list(change, 0, 1000) });
export const scenariosSchema = list(scenario, 1, LIMITS.scenarios);

export type Scenario = v.InferInput<typeof scenario>;
export type Change = v.InferInput<typeof change>;
export type CheckedChange = v.InferOutput<typeof change>;
