import { catalogueOf } from '../model/catalogue.js';
import type { Model } from '../model/schema.js';
import { entryOf, isAtWork, type State } from './state.js';

export interface Member {
  spec: Model['operators'][number];
  /** One who is `on-shift` is at no job that the twin has been told of. */
  status: 'working' | 'on-shift' | 'absent' | 'off-shift';
  machine: string | undefined;
}

export function crewOf(model: Model, state: State): Member[] {
  if (model.operators.length === 0) return [];
  const now = Date.parse(state.at);
  const { hours } = catalogueOf(model);
  const tending = new Map(
    state.jobs.filter((job) => job.operator && isAtWork(job)).map((job) => [job.operator, job.machine]),
  );
  return model.operators.map((spec) => {
    const { status, until } = entryOf(state.operators, spec.id) ?? {};
    const machine = tending.get(spec.id);
    if (status === 'absent' && !(Date.parse(until ?? '') <= now)) return { spec, status, machine: undefined };
    if (machine !== undefined) return { spec, status: 'working', machine };
    return { spec, status: hours.isOnShift(spec, now) ? 'on-shift' : 'off-shift', machine };
  });
}
