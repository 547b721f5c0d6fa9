import { NONE } from '../kernel/tables.js';
import { Remainder } from '../random/remainder.js';
import { purposeOf } from '../random/stream.js';
import type { JobStatus } from '../twin/state.js';
import type { Layout } from './layout.js';
import { operationsOf } from './routing.js';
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
  /** Whether it needs a machine that is down with no repair in sight, so that no run need wait for it. */
  readonly stranded: boolean;
  readonly since: number;
  readonly released: number;
  readonly due: number;
  readonly priority: number;
  readonly quantity: number;
}

export function knownJobs(start: Start, layout: Layout): KnownJob[] {
  const staysDown = (operation: number): boolean => {
    const machine = operations.machine[operation];
    return start.machines[machine].downFor !== undefined && !layout.machines[machine].failures;
  };
  // For each step, whether it or a later one has no other machines.
  const deadEnds: boolean[] = layout.steps.map(() => false);
  for (let step = deadEnds.length - 1; step >= 0; step--) {
    deadEnds[step] = operationsOf(step).every(staysDown) || deadEnds[steps.next[step]] === true;
  }

  return start.jobs.map((job, index) => {
    const { status, since, released, due, priority, quantity } = job;
    const step = products.firstStep[job.product] + job.step;
    const atMachine = (row: number): boolean => layout.machines[operations.machine[row]].id === job.machine;
    const operation = (status === 'planned' ? undefined : operationsOf(step).find(atMachine)) ?? NONE;
    const stranded =
      status === 'blocked'
        ? deadEnds[steps.next[step]]
        : deadEnds[step] || (operation !== NONE && staysDown(operation));
    const partDone = operation !== NONE && job.worked > 0 && status !== 'blocked';
    const remainder = partDone ? new Remainder(layout.durations[operation], job.worked) : null;
    const purpose = purposeOf(`job ${job.id}`);
    return {
      index,
      status,
      step,
      operation,
      remainder,
      purpose,
      stranded,
      since,
      released,
      due,
      priority,
      quantity,
    };
  });
}
