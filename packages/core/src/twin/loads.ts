/** What each server holds: a job, or a batch. A batch wears its machine, and counts as work, only once. */
import type { MachineSpec } from '../model/schema.js';
import type { JobState } from './state.js';

export interface Load {
  readonly family: string;
  /** The first job that it took, as that was then. */
  readonly first: JobState;
  size: number;
  /** The working time that has been booked to the machine's wear, in milliseconds. */
  worn: number;
}

export class Loads extends Set<Load> {
  constructor(private readonly spec: MachineSpec) {
    super();
  }

  /** Events name no batch, so alike jobs are one if they began together, or if no server is free for another. */
  take(job: JobState, family: string): Load {
    const load = this.batchFor(job, family) ?? { family, first: job, size: 0, worn: 0 };
    load.size++;
    this.add(load);
    return load;
  }

  release(load: Load): void {
    if (--load.size === 0) this.delete(load);
  }

  private batchFor({ status, step, since }: JobState, family: string): Load | undefined {
    const { batch, servers } = this.spec;
    if (!batch) return undefined;
    const alike = [...this].filter(
      (load) =>
        load.size < batch.size &&
        load.family === family &&
        load.first.step === step &&
        load.first.status === status,
    );
    return (
      alike.find(({ first }) => first.since === since) ?? (this.size < servers ? undefined : alike.at(-1))
    );
  }
}
