/** The model format. These schemas give its types, its validation and its JSON Schema. */
import * as v from 'valibot';
import { calendarSchema, periodFields, timeZone } from './calendar-schema.js';
import { durationSchema } from './duration-schema.js';
import {
  between,
  byId,
  described,
  expected,
  finite,
  id,
  instant,
  list,
  named,
  nonNegative,
  object,
  oneOf,
  optional,
  optionalList,
  positive,
  priority,
  quantity,
  text,
  version,
  whole,
} from './fields.js';
import { lineSchema } from './lines/schema.js';
import { LIMITS } from './limits.js';
import { logisticsFields } from './logistics/schema.js';
import { positionSchema } from './position-schema.js';
import { DISPATCH_RULES, ruleNames, type DispatchRule } from './rules.js';
import { TIME_UNITS } from './time.js';
import { shown, suggestion } from './wording.js';

export const ruleName: v.GenericSchema<DispatchRule | (string & {})> = v.pipe(
  text,
  v.examples([...DISPATCH_RULES]),
  v.check(
    (name) => ruleNames().includes(name),
    ({ input }) =>
      `${shown(input)} is not known. ${suggestion(input, ruleNames())} A rule of your own needs registerRule() first.`,
  ),
);

const calendar = optional(described(id, 'Its shifts. Default: around the clock.'));

const setup = object({
  from: optional(described(id, 'A family. Default: any other.')),
  to: optional(described(id, 'A family. Default: any other.')),
  time: durationSchema,
});

const batch = object({
  size: described(whole(1, LIMITS.batchSize), 'The most jobs that one server takes together.'),
  maxWait: optional(described(nonNegative, 'How long the first job waits for a batch to fill.'), 0),
});

const machine = object({
  ...named,
  kind: optional(described(id, 'What sort of machine it is, which a skin maps to a 3D model.')),
  position: optional(positionSchema),
  servers: optional(described(whole(1, LIMITS.servers), 'Jobs that it works on at once.'), 1),
  queueLimit: optional(described(whole(0, 1e9), 'Waiting places, servers not counted. Default: unlimited.')),
  dispatch: optional(described(ruleName, 'Orders jobs of equal priority.'), 'fifo'),
  failures: optional(
    object({
      between: described(durationSchema, 'Working time from a repair to the next failure.'),
      repair: durationSchema,
    }),
  ),
  calendar,
  atShiftEnd: optional(described(oneOf(['pause', 'finish']), 'What work that is under way does.'), 'pause'),
  stops: described(optionalList(object(periodFields), LIMITS.dates), 'Planned stops, in which work pauses.'),
  setups: described(optionalList(setup, LIMITS.setups), 'The time to change from one family to another.'),
  batch: optional(batch),
  operator: optional(object({ skill: id, during: optional(oneOf(['work', 'setup']), 'work') })),
});

const branch = object({
  to: optional(described(id, 'The step that the job goes to. Default: none, as it is finished.')),
  chance: between(0, 1),
});

const step = object({
  ...named,
  on: optional(
    described(byId(durationSchema), 'The time for a lot on each machine that can do this step.'),
    () => ({}),
  ),
  perPiece: optional(described(byId(durationSchema), 'The time that each piece adds, by machine.')),
  wait: optional(described(durationSchema, 'In place of "on": elapsed time on no machine.')),
  transport: optional(described(durationSchema, 'The time to reach the machine.')),
  haul: optional(described(id, 'In place of "transport": AGVs bring its jobs.')),
  chance: optional(described(between(0, 1), 'The share of jobs that need this step.'), 1),
  scrap: optional(described(between(0, 1), 'The chance that it ruins each piece.'), 0),
  rework: optional(
    object({
      chance: described(between(0, 0.99), 'The chance that the job is sent back.'),
      to: optional(described(id, 'The step that it goes back to. Default: this one.')),
    }),
  ),
  branches: optional(
    described(list(branch, 0, LIMITS.branches), 'Other ways on than to the following step.'),
  ),
});

const saturatedOrDuration = v.union(
  [v.literal('saturated'), durationSchema],
  expected('a duration or "saturated"'),
);
const arrivals = v.lazy((input) =>
  typeof input === 'string' || input === undefined ? saturatedOrDuration : durationSchema,
);

const product = object({
  ...named,
  arrivals: optional(
    described(arrivals, 'The gap between releases, or "saturated". Default: known jobs only.'),
  ),
  priority: optional(described(priority, 'For jobs that state none. Higher goes first.'), 0),
  quantity: optional(described(quantity, 'Pieces in a job that states none.'), 1),
  dueAfter: optional(described(positive, 'Simulated arrivals are due this long after their release.')),
  family: optional(described(id, 'Products of one family share setups and batches. Default: its id.')),
  materials: optional(described(byId(positive), 'The raw stock that each piece takes.')),
  tray: optional(described(id, 'The product whose jobs take its finished pieces away.')),
  holds: optional(described(quantity, 'Makes it a tray of this many pieces.')),
  prepares: optional(described(id, 'Makes it the changeover to this product.')),
  route: list(step, 1, LIMITS.operations),
});

const rail = object({ speed: positive, x: optional(finite, 0) });
const operator = object({
  ...named,
  skills: list(id, 1, LIMITS.machines),
  calendar,
  rail: optional(described(rail, 'Makes it a robot that rides along x.')),
});

const material = object({
  ...named,
  stock: optional(described(nonNegative, 'On hand, unless the state says otherwise.'), 0),
  deliveries: optionalList(object({ at: instant, quantity: positive }), LIMITS.dates),
  resupply: optional(object({ every: durationSchema, quantity: positive })),
});

const sensor = object({ ...named, unit: optional(text), min: optional(finite), max: optional(finite) });

const targets = object({
  shift: optional(nonNegative),
  day: optional(nonNegative),
  week: optional(nonNegative),
  calendar: optional(described(id, 'Whose shifts are meant. Default: the first.')),
});

export const modelSchema = object({
  $schema: optional(text),
  version,
  name: optional(text),
  timeUnit: described(oneOf(TIME_UNITS), 'The unit of every duration. A day is 24 h.'),
  timeZone: optional(described(timeZone, 'Of shifts, holidays and targets. Required with calendars.')),
  calendars: optionalList(calendarSchema, LIMITS.calendars),
  machines: optionalList(machine, LIMITS.machines),
  products: optionalList(product, LIMITS.products),
  lines: optionalList(lineSchema, LIMITS.lines),
  ...logisticsFields,
  operators: optionalList(operator, LIMITS.operators),
  materials: optionalList(material, LIMITS.materials),
  sensors: optionalList(sensor, LIMITS.sensors),
  targets: optional(described(targets, 'Parts to finish in each period.')),
});

/** A model as it is written. */
export type ModelInput = v.InferInput<typeof modelSchema>;
/** An entry of one of its lists. */
export type Written<Key extends 'machines' | 'products' | 'operators' | 'hauls'> = NonNullable<
  ModelInput[Key]
>[number];
/** A model that is checked, with its defaults filled in. */
export type Design = v.InferOutput<typeof modelSchema>;
/** A checked model, whose lines have become machines, products and operators. */
export type Model = Omit<Design, 'lines'>;
export type MachineSpec = Model['machines'][number];
export type ProductSpec = Model['products'][number];
export type StepSpec = ProductSpec['route'][number];
