/** Each kind of change as a form: its fields, and what it starts as. */
import type { Change, Model, State } from '@shoptwin/core';
import { MILLISECONDS, toInstant } from '@shoptwin/core/model/time.js';

export type Input =
  | 'machine'
  | 'product'
  | 'job'
  | 'operator'
  | 'material'
  | 'calendar'
  | 'rule'
  | 'instant'
  | 'time'
  | 'days'
  | 'hours'
  | 'percent'
  | 'number';

export interface Field {
  key: string;
  label: string;
  input: Input;
  /** If it may be left empty, what that means. */
  otherwise?: string;
}

/** `machine` and `job` are the likeliest to be meant. */
export interface Context {
  model: Model;
  state: State;
  machine: string;
  job: string | undefined;
}

interface Kind<Type extends Change['type']> {
  name: string;
  fields: Field[];
  /** Undefined if the shop has nothing for it to change. */
  first(context: Context): Omit<Extract<Change, { type: Type }>, 'type'> | undefined;
  /** A few words for a scenario that has no name. */
  summary(change: Extract<Change, { type: Type }>): string;
}

const HOUR = MILLISECONDS.h;
const machine: Field = { key: 'machine', label: 'Machine', input: 'machine' };
const calendar: Field = { key: 'calendar', label: 'Calendar', input: 'calendar', otherwise: 'All' };
const hoursOn = ({ at }: State, hours: number): string =>
  toInstant((Math.ceil(Date.parse(at) / HOUR) + hours) * HOUR);

export const KINDS: { [Type in Change['type']]: Kind<Type> } = {
  down: {
    name: 'Machine down',
    fields: [
      machine,
      { key: 'duration', label: 'Hours', input: 'hours' },
      { key: 'from', label: 'From', input: 'instant', otherwise: 'now' },
    ],
    first: ({ model, machine }) => ({ machine, duration: (8 * HOUR) / MILLISECONDS[model.timeUnit] }),
    summary: ({ machine }) => `${machine} down`,
  },
  'add-machine': {
    name: 'Add a machine',
    fields: [{ key: 'like', label: 'Like', input: 'machine' }],
    first: ({ machine }) => ({ like: machine }),
    summary: ({ like }) => `Another ${like}`,
  },
  speed: {
    name: 'Faster machine',
    fields: [machine, { key: 'factor', label: '% faster', input: 'percent' }],
    first: ({ machine }) => ({ machine, factor: 1.1 }),
    summary: ({ machine, factor }) => `${machine} ${factor < 1 ? 'slower' : 'faster'}`,
  },
  'add-shift': {
    name: 'Extra shift',
    fields: [
      { key: 'days', label: 'Days', input: 'days' },
      { key: 'start', label: 'From', input: 'time' },
      { key: 'end', label: 'To', input: 'time' },
      calendar,
    ],
    first: ({ model }) =>
      model.calendars.length > 0 ? { days: ['sat'], start: '06:00', end: '14:00' } : undefined,
    summary: () => 'Extra shift',
  },
  overtime: {
    name: 'Overtime',
    fields: [
      { key: 'from', label: 'From', input: 'instant' },
      { key: 'to', label: 'To', input: 'instant' },
      calendar,
    ],
    first: ({ model, state }) =>
      model.calendars.length > 0 ? { from: hoursOn(state, 0), to: hoursOn(state, 24) } : undefined,
    summary: () => 'Overtime',
  },
  'add-operator': {
    name: 'Add an operator',
    fields: [{ key: 'like', label: 'Like', input: 'operator' }],
    first: ({ model: { operators } }) => operators[0] && { like: operators[0].id },
    summary: ({ like }) => `Another ${like}`,
  },
  'rush-order': {
    name: 'Rush order',
    fields: [
      { key: 'product', label: 'Product', input: 'product' },
      { key: 'quantity', label: 'Pieces', input: 'number', otherwise: 'usual' },
      { key: 'due', label: 'Due', input: 'instant', otherwise: 'no date' },
    ],
    first: ({ model, state }) => ({ product: model.products[0].id, due: hoursOn(state, 24) }),
    summary: ({ product }) => `Rush order of ${product}`,
  },
  priority: {
    name: 'Expedite a job',
    fields: [{ key: 'job', label: 'Job', input: 'job' }],
    first: ({ job }) => (job === undefined ? undefined : { job }),
    summary: ({ job }) => `${job} first`,
  },
  dispatch: {
    name: 'Another rule',
    fields: [
      { key: 'rule', label: 'Rule', input: 'rule' },
      { ...machine, otherwise: 'All' },
    ],
    first: () => ({ rule: 'edd' }),
    summary: ({ rule, machine }) => `${RULE_NAMES[rule] ?? rule}${machine ? ` on ${machine}` : ''}`,
  },
  delivery: {
    name: 'Delivery',
    fields: [
      { key: 'material', label: 'Material', input: 'material' },
      { key: 'quantity', label: 'Amount', input: 'number' },
      { key: 'at', label: 'On', input: 'instant', otherwise: 'now' },
    ],
    first: ({ model: { materials } }) =>
      materials[0] && { material: materials[0].id, quantity: materials[0].resupply?.quantity ?? 100 },
    summary: ({ material }) => `More ${material}`,
  },
};

export const RULE_NAMES: Record<string, string | undefined> = {
  fifo: 'First in, first out',
  spt: 'Shortest job first',
  edd: 'Earliest due date',
  mwkr: 'Most work left',
  mor: 'Most steps left',
  'critical-ratio': 'Critical ratio',
};

/** The changes that this shop allows, each as it starts. */
export function possibleChanges(context: Context): Change[] {
  return Object.entries(KINDS).flatMap(([type, kind]) => {
    const fields = kind.first(context);
    return fields ? ({ type, ...fields } as Change) : [];
  });
}

export function summaryOf(changes: readonly Change[]): string {
  return changes.map((change) => KINDS[change.type].summary(change as never)).join(' + ') || 'No change';
}
