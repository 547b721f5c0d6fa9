/** The state format: what the floor looks like at one instant. */
import * as v from 'valibot';
import {
  byId,
  described,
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
} from '../model/fields.js';
import { LIMITS } from '../model/limits.js';

export const JOB_STATUSES = ['planned', 'queued', 'processing', 'blocked'] as const;
export type JobStatus = (typeof JOB_STATUSES)[number];

/** What is known of a job from its order, wherever the job is. */
export const orderFields = {
  due: optional(instant),
  priority: optional(described(priority, 'Higher goes first.')),
  quantity: optional(described(quantity, 'Parts in the job. Default: 1.')),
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
  released: optional(instant),
  ...orderFields,
});

const machine = object({
  status: optional(oneOf(['up', 'down'])),
  since: optional(instant),
  workedSinceRepair: optional(nonNegative),
});

export const stateSchema = object({
  $schema: optional(text),
  version,
  at: instant,
  machines: optional(described(byId(machine), 'Only what the jobs do not imply.'), () => ({})),
  products: optional(byId(object({ lastReleased: optional(instant) })), () => ({})),
  jobs: optional(list(job, 0, LIMITS.jobs), () => []),
});

/** A state as it is written. */
export type StateInput = v.InferInput<typeof stateSchema>;
export type MachineState = v.InferOutput<typeof machine>;
export type JobInput = v.InferOutput<typeof job>;
export type JobState = JobInput & { status: JobStatus };

/** A checked state. Every job has a status, and all but planned ones have a step. */
export type State = Omit<v.InferOutput<typeof stateSchema>, 'jobs'> & { jobs: JobState[] };
