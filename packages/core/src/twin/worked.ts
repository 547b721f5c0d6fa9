import { catalogueOf } from '../model/catalogue.js';
import type { Model } from '../model/schema.js';
import { MILLISECONDS } from '../model/time.js';
import { entryOf, isAtWork, isOffMachine, type JobState, type State } from './state.js';

/** Time that the job has spent on its current setup, step or journey, in time units. */
export function workedOn(job: JobState, state: State, model: Model): number {
  if (job.worked !== undefined || job.since === undefined) return job.worked ?? 0;
  const unit = MILLISECONDS[model.timeUnit];
  if (isOffMachine(job)) return Math.max(0, Date.parse(state.at) - Date.parse(job.since)) / unit;
  if (!isAtWork(job)) return 0;
  const { hours, machines } = catalogueOf(model);
  const machine = entryOf(state.machines, job.machine);
  const until = (machine?.status === 'down' && machine.since) || state.at;
  return hours.working(machines.get(job.machine!)!, Date.parse(job.since), Date.parse(until)) / unit;
}
