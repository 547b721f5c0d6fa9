import type { Model, State } from '@shoptwin/core';
import { catalogueOf } from '@shoptwin/core/model/catalogue.js';
import { entryOf, isAtWork } from '@shoptwin/core/twin/state.js';

export interface Member {
  spec: Model['operators'][number];
  /** One who is `on-shift` is at no job that the twin has been told of. */
  status: 'working' | 'on-shift' | 'absent' | 'off-shift';
  machine: string | undefined;
}

export function crewOf(model: Model, state: State): Member[] {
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
