import { MILLISECONDS, type TimeUnit } from '../model/time.js';
import type { JobState, MachineState, State } from './state.js';

export function machineState({ machines }: State, id: string | undefined): MachineState | undefined {
  return id !== undefined && Object.hasOwn(machines, id) ? machines[id] : undefined;
}

/** Working time that the job has had on its current step, in time units. */
export function workedOn(job: JobState, state: State, unit: TimeUnit): number {
  if (job.worked !== undefined) return job.worked;
  if (job.status !== 'processing' || job.since === undefined) return 0;
  const machine = machineState(state, job.machine);
  const until = (machine?.status === 'down' && machine.since) || state.at;
  return Math.max(0, Date.parse(until) - Date.parse(job.since)) / MILLISECONDS[unit];
}
