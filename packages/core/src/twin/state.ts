/** The state format: what the floor looks like at one instant. */
import * as v from 'valibot';
import {
  byId,
  described,
  expected,
  finite,
  flag,
  id,
  instant,
  list,
  nonNegative,
  object,
  oneOf,
  optional,
  priority,
  quantity,
  text,
  version,
  whole,
} from '../model/fields.js';
import { LIMITS } from '../model/limits.js';
import { signalValues } from './signal-schema.js';

export const JOB_STATUSES = [
  'planned',
  'moving',
  'queued',
  'setup',
  'processing',
  'blocked',
  'away',
] as const;
export type JobStatus = (typeof JOB_STATUSES)[number];

/** What is known of a job from its order, wherever the job is. */
export const orderFields = {
  order: optional(described(id, "The model's order that it is for.")),
  due: optional(instant),
  priority: optional(described(priority, 'Higher goes first.')),
  quantity: optional(described(quantity, "Pieces in the job. Default: its product's.")),
};

const job = object({
  id,
  product: id,
  step: optional(described(id, 'For a blocked job, the step that it has finished.')),
  machine: optional(id),
  status: optional(described(oneOf(JOB_STATUSES), 'Default: queued with a step or machine, else planned.')),
  since: optional(described(instant, 'When it took this status. Orders a queue; list order breaks ties.')),
  worked: optional(
    described(nonNegative, 'Working time on this step. Default: since to at, less known stops.'),
  ),
  next: optional(described(id, 'For a blocked job, the step that it waits to enter.')),
  tentative: optional(described(flag, 'For a job between steps, that it may yet skip this one.')),
  setupFrom: optional(described(id, 'For a job in setup, the family that the machine is changing from.')),
  operator: optional(id),
  agv: optional(described(id, 'For a job that is moving, what carries it.')),
  paused: optional(described(flag, 'That work on it has stopped, as for want of an operator.')),
  released: optional(instant),
  ...orderFields,
});

const machine = object({
  status: optional(oneOf(['up', 'down'])),
  since: optional(instant),
  workedSinceRepair: optional(nonNegative),
  setUpFor: optional(
    described(
      v.union([id, list(id, 0, LIMITS.servers)], expected('a family, or a list of them')),
      'A family, or one for each server.',
    ),
  ),
  staleSince: optional(
    described(instant, 'When it fell silent. All else that is said of it is from before then.'),
  ),
  activity: optional(
    described(oneOf(['working', 'idle']), 'What it reports, if its jobs are only inferred.'),
  ),
  pieces: optional(described(nonNegative, 'Those that it has counted toward its job.')),
  signals: optional(described(signalValues, 'The latest value of each, such as the position of an axis.')),
});

/** Where an AGV is, and what it is doing. */
export const agvFields = {
  status: oneOf(['standing', 'driving', 'loading', 'unloading']),
  waypoint: described(id, 'Where it is, or has last left.'),
  toward: optional(described(id, 'While it drives, the next waypoint.')),
  haul: optional(described(id, 'The call that it is answering.')),
};

const agv = object({ ...agvFields, since: optional(described(instant, 'When it took this status here.')) });

const made = object({
  shift: optional(nonNegative),
  day: optional(nonNegative),
  week: optional(nonNegative),
  since: optional(described(instant, 'When counting began, if parts before that are missing.')),
});

export const stateSchema = object({
  $schema: optional(text),
  version,
  at: instant,
  machines: optional(described(byId(machine), 'Only what the jobs do not imply.'), () => ({})),
  products: optional(byId(object({ lastReleased: optional(instant) })), () => ({})),
  operators: optional(byId(object({ status: oneOf(['present', 'absent']), until: optional(instant) }))),
  materials: optional(byId(object({ stock: nonNegative, lastResupplied: optional(instant) }))),
  readings: optional(byId(object({ value: finite, at: optional(instant) }))),
  robots: optional(described(byId(object({ x: finite })), 'Where each last finished a setup.')),
  trays: optional(byId(object({ filled: nonNegative }))),
  agvs: optional(described(byId(agv), 'Default: standing at its start.')),
  orders: optional(byId(object({ begun: described(whole(0, 1e9), 'Its jobs so far, finished or not.') }))),
  made: optional(described(made, 'Parts finished so far in the periods that hold "at".')),
  jobs: optional(list(job, 0, LIMITS.jobs), () => []),
});

/** A state as it is written. */
export type StateInput = v.InferInput<typeof stateSchema>;
export type MachineState = v.InferOutput<typeof machine>;
export type AgvState = v.InferOutput<typeof agv>;
export type JobInput = v.InferOutput<typeof job>;
export type JobState = JobInput & { status: JobStatus };

/** A checked state. Every job has a status, and all but planned ones have a step. */
export type State = Omit<v.InferOutput<typeof stateSchema>, 'jobs'> & { jobs: JobState[] };

export function entryOf<Entry>(
  entries: Record<string, Entry> | undefined,
  id: string | undefined,
): Entry | undefined {
  return entries && id !== undefined && Object.hasOwn(entries, id) ? entries[id] : undefined;
}

export function familiesOn(machine: MachineState | undefined): string[] {
  return [machine?.setUpFor ?? []].flat();
}

/** Whether a machine is setting up for the job or working on it, paused or not. */
export function isAtWork({ status }: JobState): boolean {
  return status === 'processing' || status === 'setup';
}

export function isOnServer(job: JobState): boolean {
  return isAtWork(job) || job.status === 'blocked';
}

/** Whether the job is waiting for time to pass, which no shift or failure stops. */
export function isOffMachine({ status }: JobState): boolean {
  return status === 'moving' || status === 'away';
}

/** What holds of a job wherever it is. */
export function orderOf({
  id,
  product,
  order,
  released,
  due,
  priority,
  quantity,
}: JobState): Omit<JobState, 'status'> {
  return withoutGaps({ id, product, order, released, due, priority, quantity });
}

/** The job in another place. Spreading would say the same, in several times as long. */
export function placed(job: JobState, place: Omit<JobState, 'id' | 'product'>): JobState {
  return withoutGaps(place, orderOf(job) as JobState) as JobState;
}

export function withoutGaps<Fields extends object>(fields: Fields, present = {} as Fields): Fields {
  for (const key in fields) if (fields[key] !== undefined) present[key] = fields[key];
  return present;
}
