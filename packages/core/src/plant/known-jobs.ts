import { NONE } from '../kernel/tables.js';
import { Remainder } from '../random/remainder.js';
import { purposeOf } from '../random/stream.js';
import type { JobStatus } from '../twin/state.js';
import type { Layout } from './layout.js';
import type { Start } from './start.js';
import { operations, products, steps } from './tables.js';

/** A job of the starting state, with all that is the same in every replication worked out once. */
export interface KnownJob {
  readonly index: number;
  readonly status: JobStatus;
  readonly step: number;
  /** `NONE` while it has no machine. */
  readonly operation: number;
  /** Replaces the duration of a step that is part done. */
  readonly remainder: Remainder | null;
  /** By id, so that a job keeps its random numbers from one forecast to the next. */
  readonly purpose: number;
  readonly since: number;
  readonly released: number;
  readonly due: number;
  readonly priority: number;
  readonly quantity: number;
}

export function knownJobs(start: Start, layout: Layout): KnownJob[] {
  return start.jobs.map((job, index) => {
    const { status, since, released, due, priority, quantity } = job;
    const step = products.firstStep[job.product] + job.step;
    let operation = NONE;
    for (let row = steps.firstOperation[step]; row < steps.endOperation[step]; row++) {
      if (layout.machines[operations.machine[row]].id === job.machine) operation = row;
    }
    const partDone = operation !== NONE && job.worked > 0 && status !== 'blocked';
    const remainder = partDone ? new Remainder(layout.durations[operation], job.worked) : null;
    const purpose = purposeOf(`job ${job.id}`);
    return { index, status, step, operation, remainder, purpose, since, released, due, priority, quantity };
  });
}
