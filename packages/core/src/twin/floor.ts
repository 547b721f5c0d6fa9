/** The twin's bookkeeping: which job is where, and the working time that follows. Times are in milliseconds. */
import { least, max, sum } from 'd3-array';
import { placesOn, type Catalogue } from '../model/catalogue.js';
import { flowOf } from '../model/flow.js';
import { familyOf, stepIndex } from '../model/route.js';
import type { MachineSpec } from '../model/schema.js';
import { MILLISECONDS } from '../model/time.js';
import { Handling } from './handling.js';
import { History } from './history.js';
import { Loads, type Load } from './loads.js';
import { Output } from './output.js';
import { Resources } from './resources.js';
import { setUp } from './setups.js';
import { Signals } from './signals.js';
import {
  entryOf,
  familiesOn,
  isAtWork,
  isOffMachine,
  isOnServer,
  orderOf,
  placed,
  withoutGaps,
  type JobState,
  type MachineState,
  type State,
} from './state.js';
import { workedOn } from './worked.js';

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
  /** What it shares its server with, or last did. */
  load?: Load;
  /** Whether its work began with a setup that the feed did not tell of. */
  hidesSetup?: boolean;
  /** When it lost its server to a newer job, and which machine that was if it has several. */
  oustedAt?: number;
  oustedFrom?: MachineRecord;
  /** When it was last told to pause or resume. */
  pauseObserved: number;
  /** The position of the step that it finished last. */
  lastFinished?: number;
  /** Pieces ruined in the work that is under way, and in all. */
  scrapped: number;
  lost: number;
  /** Whether it had left the shop, and so has had its raw stock. */
  returned?: boolean;
}

/** Every key is there from the start: a state reads all the records, which is several times faster if they have one shape. */
export function recordOf(job: JobState, observed: number, known?: Partial<JobRecord>): JobRecord {
  const record: JobRecord = {
    job,
    observed,
    applied: [],
    worked: 0,
    workingSince: undefined,
    interrupted: false,
    load: undefined,
    hidesSetup: undefined,
    oustedAt: undefined,
    oustedFrom: undefined,
    pauseObserved: -Infinity,
    lastFinished: undefined,
    scrapped: 0,
    lost: 0,
    returned: undefined,
  };
  return Object.assign(record, known);
}

export interface MachineRecord {
  readonly spec: MachineSpec;
  /** The family of each server whose setup is known, sorted. */
  readonly setUpFor: string[];
  /** The jobs on its servers. */
  readonly occupants: Set<JobRecord>;
  readonly loads: Loads;
  /** Jobs that lost one of several servers to a newer job: what each was, and when it had to go. */
  readonly ousted: Map<JobRecord, { job: JobState; at: number }>;
  observed: number;
  down: boolean;
  since?: string;
  /** The instant of an `up` that found it up already, whose `down` may be still to come. */
  strayUp?: string;
  /** Working time since its repair, leaving out what its loads have had beyond their `worn`. */
  wear: number;
  signals: Signals | undefined;
  staleSince: string | undefined;
  activity: MachineState['activity'];
  pieces: number;
}

export class Floor {
  /** In the order of their latest events, which breaks ties between equal instants. */
  readonly jobs = new Map<string, JobRecord>();
  readonly machines = new Map<string, MachineRecord>();
  readonly resources: Resources;
  readonly handling: Handling;
  readonly output: Output;
  history: History;
  private readonly unit: number;
  private readonly lastReleased = new Map<string, string>();
  /** The same as a state has it, which states share until the next release. */
  private products: State['products'] | undefined;

  constructor(
    private readonly catalogue: Catalogue,
    state: State | undefined,
  ) {
    const { model } = catalogue;
    this.unit = MILLISECONDS[model.timeUnit];
    const at = state ? Date.parse(state.at) : -Infinity;
    this.resources = new Resources(catalogue, state);
    this.handling = new Handling(catalogue, state);
    this.output = new Output(catalogue, state);
    this.history = new History(at);
    for (const spec of model.machines) {
      const given = entryOf(state?.machines, spec.id);
      const down = given?.status === 'down';
      this.machines.set(spec.id, {
        spec,
        setUpFor: familiesOn(given).sort(),
        occupants: new Set(),
        ousted: new Map(),
        down,
        loads: new Loads(spec),
        observed: given?.status ? at : -Infinity,
        since: given?.since ?? (down ? state?.at : undefined),
        wear: (given?.workedSinceRepair ?? 0) * this.unit,
        signals: given?.signals && new Signals(given.signals, at),
        staleSince: given?.staleSince,
        activity: given?.activity,
        pieces: given?.pieces ?? 0,
      });
    }
    if (!state) return;
    for (const [id, { lastReleased }] of Object.entries(state.products)) {
      if (lastReleased) this.lastReleased.set(id, lastReleased);
    }
    for (const given of state.jobs) {
      const { worked: stated, ...job } = given;
      const worked = workedOn(given, state, model) * this.unit;
      // With no `since`, the work that it does from now on must be stated.
      const interrupted =
        stated !== undefined ||
        job.paused === true ||
        ((isAtWork(job) || isOffMachine(job)) && job.since === undefined);
      const record = recordOf(job, at, { worked, interrupted });
      this.place(record, job, at);
      // A state has a machine set up for the job in hand already, which says nothing of what the setup is from.
      if (record.job.setupFrom === familyOf(catalogue.products.get(job.product)!)) record.job = job;
      if (isAtWork(job)) this.machines.get(job.machine!)!.observed = at;
    }
  }

  /** Takes over what a state does not hold: the past, and when each job and machine was last observed. */
  inherit(earlier: Floor): void {
    this.history = earlier.history;
    this.resources.inherit(earlier.resources);
    for (const [id, record] of this.jobs) {
      const { observed, applied, pauseObserved, lastFinished, scrapped, lost, returned, hidesSetup } =
        earlier.jobs.get(id)!;
      Object.assign(record, {
        observed,
        applied,
        pauseObserved,
        lastFinished,
        scrapped,
        lost,
        returned,
        hidesSetup,
      });
    }
    for (const [id, machine] of this.machines) {
      const { observed = -Infinity, signals } = earlier.machines.get(id) ?? {};
      Object.assign(machine, { observed, signals });
    }
  }

  /** Moves the job to a new place, at the end of the list. */
  place(record: JobRecord, job: JobState, at: number): void {
    const wasSetUp = record.job.status === 'setup';
    this.remove(record, at);
    record.job = job;
    record.oustedAt = undefined;
    this.jobs.set(job.id, record);
    if (isOffMachine(job)) record.workingSince = at;
    if (!isOnServer(job)) return;
    const machine = this.machines.get(job.machine!)!;
    const product = this.catalogue.products.get(job.product)!;
    const family = familyOf(product);
    machine.occupants.add(record);
    record.load = machine.loads.take(job, family);
    record.load.worn = Math.max(record.load.worn, record.worked);
    record.hidesSetup = false;
    // A tray leaves its machine set up as it was.
    if (machine.spec.setups.length > 0 && !product.holds) {
      const before = setUp(machine, family);
      if (job.status === 'setup') record.job = withoutGaps({ ...job, setupFrom: job.setupFrom ?? before });
      else if (!wasSetUp && !product.prepares)
        record.hidesSetup = Boolean(this.catalogue.setupTime(machine.spec, before, family));
    }
    if (!isAtWork(job) || job.paused) return;
    record.workingSince = at;
    if (!machine.down) return;
    record.interrupted = true;
    this.stopWork(record, Date.parse(machine.since!));
  }

  remove(record: JobRecord, at: number): void {
    this.jobs.delete(record.job.id);
    record.oustedFrom?.ousted.delete(record);
    this.stopWork(record, at);
    const machine = this.machines.get(record.job.machine ?? '');
    if (!machine?.occupants.delete(record)) return;
    machine.loads.release(record.load!);

    // With several servers it was a guess which job had gone, and this one may have been it.
    const [wronged] = machine.ousted;
    if (!wronged || machine.occupants.size >= placesOn(machine.spec)) return;
    const [other, before] = wronged;
    this.place(other, { ...before.job, ...orderOf(other.job) }, before.at);
  }

  /**
   * If the machine holds more jobs than it has servers, queues the one that was seen longest ago, and returns its
   * id. Most likely a finish is still on its way; until then the job keeps the work that it has had.
   */
  oustExtra(machine: MachineRecord): string | undefined {
    if (machine.occupants.size <= placesOn(machine.spec)) return undefined;
    const record = least(machine.occupants, ({ observed }) => observed)!;
    const at = max(machine.occupants, ({ observed }) => observed)!;
    const { job } = record;
    const { step, machine: id, since } = job;
    const queued = placed(job, { status: 'queued', step, machine: id, since });
    this.place(record, queued, at);
    if (job.status === 'blocked') {
      const product = this.catalogue.products.get(job.product)!;
      queued.step = job.next ?? product.route[flowOf(product).blockedAfter(stepIndex(product, job.step))].id;
      delete queued.machine;
    }
    if (job.status !== 'processing') record.worked = 0;
    record.interrupted = record.worked > 0;
    record.oustedAt = at;
    if (placesOn(machine.spec) === 1) return job.id;
    record.oustedFrom = machine;
    machine.ousted.set(record, { job, at });
    return job.id;
  }

  noteRelease(product: string, instant: string): void {
    if (Date.parse(this.lastReleased.get(product) ?? '') > Date.parse(instant)) return;
    this.lastReleased.set(product, instant);
    this.products = undefined;
  }

  setDown(machine: MachineRecord, down: boolean, since: string): void {
    const at = Date.parse(since);
    if (!down)
      this.history.addFailure({ machine: machine.spec.id, from: Date.parse(machine.since!), to: at });
    machine.down = down;
    machine.since = since;
    if (!down) machine.wear = 0;
    for (const record of machine.occupants) {
      if (!isAtWork(record.job)) continue;
      record.interrupted = true;
      if (down) this.stopWork(record, at);
      else this.startWork(record, Math.max(at, record.observed));
    }
  }

  stateAt(at: string): State {
    const now = Date.parse(at);
    const underWay = (record: JobRecord): number => this.workUnderWay(record, now);
    const jobs: JobState[] = [];
    for (const record of this.jobs.values()) {
      jobs.push(
        record.interrupted
          ? { ...record.job, worked: (record.worked + underWay(record)) / this.unit }
          : record.job,
      );
    }
    const machines: State['machines'] = {};
    for (const record of this.machines.values()) {
      const { spec, down, since, wear, setUpFor, signals, staleSince, activity, pieces } = record;
      if (!down && !spec.failures && setUpFor.length === 0 && !signals && !staleSince && !activity) continue;
      const machine: MachineState = (machines[spec.id] = down ? { status: 'down', since } : {});
      if (setUpFor.length > 0) machine.setUpFor = spec.servers === 1 ? setUpFor[0] : [...setUpFor];
      if (signals) machine.signals = signals.values;
      if (staleSince) machine.staleSince = staleSince;
      if (activity) machine.activity = activity;
      if (pieces > 0) machine.pieces = pieces;
      if (!spec.failures) continue;
      const unbooked = sum(this.workOnLoads(record, now), ([{ worn }, worked]) => Math.max(0, worked - worn));
      machine.workedSinceRepair = (wear + unbooked) / this.unit;
    }
    const products = (this.products ??= Object.fromEntries(
      Array.from(this.lastReleased, ([id, lastReleased]) => [id, { lastReleased }]),
    ));
    return {
      version: 1,
      at,
      machines,
      products,
      ...this.resources.state(now),
      ...this.handling.state(),
      ...this.output.state(),
      jobs,
    };
  }

  /** Has working time count for a job on a server, unless it is paused or its machine is down. */
  startWork(record: JobRecord, at: number): void {
    if (!record.job.paused && !this.machines.get(record.job.machine!)!.down) record.workingSince = at;
  }

  stopWork(record: JobRecord, at: number): void {
    if (record.workingSince === undefined) return;
    record.worked += this.workUnderWay(record, at);
    record.workingSince = undefined;
    if (!isAtWork(record.job)) return;
    const gain = Math.max(0, record.worked - record.load!.worn);
    record.load!.worn += gain;
    this.machines.get(record.job.machine!)!.wear += gain;
  }

  /** The working time that each of the machine's loads has had by an instant. */
  workOnLoads({ occupants }: MachineRecord, now: number): Map<Load, number> {
    const times = new Map<Load, number>();
    for (const record of occupants) {
      const worked = record.worked + this.workUnderWay(record, now);
      times.set(record.load!, Math.max(worked, times.get(record.load!) ?? 0));
    }
    return times;
  }

  private workUnderWay({ job, workingSince }: JobRecord, until: number): number {
    if (workingSince === undefined) return 0;
    if (isOffMachine(job)) return Math.max(0, until - workingSince);
    return this.catalogue.hours.working(this.machines.get(job.machine!)!.spec, workingSince, until);
  }
}
