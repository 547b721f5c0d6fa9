/** The twin's bookkeeping: which job is where, and the working time that follows. Times are in milliseconds. */
import { least, max } from 'd3-array';
import { stepIndex, type Catalogue } from '../model/catalogue.js';
import { MILLISECONDS } from '../model/time.js';
import type { JobState, MachineState, State } from './state.js';
import { machineState, workedOn } from './worked.js';

export interface JobRecord {
  /** Replaced, never changed, so that states can share it. It has no `worked`. */
  job: JobState;
  /** When it was last observed, and the events that were applied at that instant. */
  observed: number;
  applied: string[];
  /** Working time on its step before `workingSince`, which is undefined while no work is going on. */
  worked: number;
  workingSince?: number;
  /** Whether `worked` differs from what its `since` implies, and so must be stated. */
  interrupted: boolean;
  oustedFrom?: MachineRecord;
}

export interface MachineRecord {
  readonly servers: number;
  readonly canFail: boolean;
  /** The jobs on its servers. */
  readonly occupants: Set<JobRecord>;
  /** Jobs that lost one of several servers to a newer job: what each was, and when it had to go. */
  readonly ousted: Map<JobRecord, { job: JobState; at: number }>;
  observed: number;
  down: boolean;
  since?: string;
  /** The instant of an `up` that found it up already, whose `down` may be still to come. */
  strayUp?: string;
  /** Working time since its repair, leaving out what its occupants have done since their `workingSince`. */
  wear: number;
}

export class Floor {
  /** In the order of their latest events, which breaks ties between equal instants. */
  readonly jobs = new Map<string, JobRecord>();
  readonly machines = new Map<string, MachineRecord>();
  readonly lastReleased = new Map<string, string>();
  private readonly unit: number;

  constructor(
    private readonly catalogue: Catalogue,
    state: State | undefined,
  ) {
    const { model } = catalogue;
    this.unit = MILLISECONDS[model.timeUnit];
    const at = state ? Date.parse(state.at) : -Infinity;
    for (const { id, servers, failures } of model.machines) {
      const given = state && machineState(state, id);
      const down = given?.status === 'down';
      this.machines.set(id, {
        ...{ servers, canFail: failures !== undefined, occupants: new Set(), ousted: new Map(), down },
        observed: given?.status ? at : -Infinity,
        since: given?.since ?? (down ? state?.at : undefined),
        wear: (given?.workedSinceRepair ?? 0) * this.unit,
      });
    }
    if (!state) return;
    for (const [id, { lastReleased }] of Object.entries(state.products)) {
      if (lastReleased) this.lastReleased.set(id, lastReleased);
    }
    for (const given of state.jobs) {
      const { worked: stated, ...job } = given;
      const worked = workedOn(given, state, model.timeUnit) * this.unit;
      // With no `since`, the work that it does from now on must be stated.
      const interrupted = stated !== undefined || (job.status === 'processing' && job.since === undefined);
      this.place({ job, observed: at, applied: [], worked, interrupted }, job, at);
      if (job.status === 'processing') this.machines.get(job.machine!)!.observed = at;
    }
  }

  /** Takes over what a state does not hold: when each job and machine was really last observed. */
  inherit(earlier: Floor): void {
    for (const [id, record] of this.jobs) {
      const { observed, applied } = earlier.jobs.get(id)!;
      Object.assign(record, { observed, applied });
    }
    for (const [id, machine] of this.machines)
      machine.observed = earlier.machines.get(id)?.observed ?? -Infinity;
  }

  /** Moves the job to a new place, at the end of the list. */
  place(record: JobRecord, job: JobState, at: number): void {
    this.remove(record, at);
    record.job = job;
    this.jobs.set(job.id, record);
    if (job.status !== 'processing' && job.status !== 'blocked') return;
    const machine = this.machines.get(job.machine!)!;
    machine.occupants.add(record);
    if (job.status !== 'processing') return;
    record.workingSince = at;
    if (!machine.down) return;
    record.interrupted = true;
    this.stopWork(machine, record, Date.parse(machine.since!));
  }

  remove(record: JobRecord, at: number): void {
    this.jobs.delete(record.job.id);
    record.oustedFrom?.ousted.delete(record);
    const machine = this.machines.get(record.job.machine ?? '');
    if (!machine?.occupants.delete(record)) return;
    this.stopWork(machine, record, at);

    // With several servers it was a guess which job had gone, and this one may have been it.
    const [wronged] = machine.ousted;
    if (!wronged || machine.occupants.size >= machine.servers) return;
    const [other, before] = wronged;
    const { status, step, machine: id } = before.job;
    this.place(other, { ...other.job, status, step, machine: id }, before.at);
  }

  /**
   * If the machine holds more jobs than it has servers, queues the one that was seen longest ago, and returns its
   * id. Most likely a finish is still on its way; until then the job keeps the work that it has had.
   */
  oustExtra(machine: MachineRecord): string | undefined {
    if (machine.occupants.size <= machine.servers) return undefined;
    const record = least(machine.occupants, ({ observed }) => observed)!;
    const at = max(machine.occupants, ({ observed }) => observed)!;
    const { job } = record;
    const queued: JobState = { ...job, status: 'queued' };
    this.place(record, queued, at);
    if (job.status === 'blocked') {
      const product = this.catalogue.products.get(job.product)!;
      queued.step = product.route[stepIndex(product, job.step) + 1].id;
      delete queued.machine;
    }
    record.interrupted = record.worked > 0 && job.status !== 'blocked';
    if (machine.servers === 1) return job.id;
    record.oustedFrom = machine;
    machine.ousted.set(record, { job, at });
    return job.id;
  }

  setDown(machine: MachineRecord, down: boolean, since: string): void {
    const at = Date.parse(since);
    machine.down = down;
    machine.since = since;
    if (!down) machine.wear = 0;
    for (const record of machine.occupants) {
      if (record.job.status !== 'processing') continue;
      record.interrupted = true;
      if (down) this.stopWork(machine, record, at);
      else record.workingSince = Math.max(at, record.observed);
    }
  }

  stateAt(at: string): State {
    const now = Date.parse(at);
    const underWay = ({ workingSince = now }: JobRecord): number => Math.max(0, now - workingSince);
    const jobs: JobState[] = [];
    for (const record of this.jobs.values()) {
      jobs.push(
        record.interrupted
          ? { ...record.job, worked: (record.worked + underWay(record)) / this.unit }
          : record.job,
      );
    }
    const machines: State['machines'] = {};
    for (const [id, { down, since, canFail, wear, occupants }] of this.machines) {
      if (!down && !canFail) continue;
      const machine: MachineState = (machines[id] = down ? { status: 'down', since } : {});
      if (!canFail) continue;
      let worked = wear;
      for (const record of occupants) worked += underWay(record);
      machine.workedSinceRepair = worked / this.unit;
    }
    const products: State['products'] = {};
    for (const [id, lastReleased] of this.lastReleased) products[id] = { lastReleased };
    return { version: 1, at, machines, products, jobs };
  }

  private stopWork(machine: MachineRecord, record: JobRecord, at: number): void {
    const work = Math.max(0, at - (record.workingSince ?? at));
    record.worked += work;
    machine.wear += work;
    record.workingSince = undefined;
  }
}
