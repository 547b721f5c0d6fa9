/**
 * Moves jobs on for machines that say only whether they are working, and how many parts they have made. Each is taken
 * to work through its queue by priority and the longest wait. Times are in milliseconds since 1970.
 */
import { least } from 'd3-array';
import type { Catalogue } from '../model/catalogue.js';
import { isChore, stepIndex } from '../model/route.js';
import type { StepSpec } from '../model/schema.js';
import { toInstant } from '../model/time.js';
import type { EventOf, StepEvent } from './events.js';
import { late, type Verdict } from './fault.js';
import type { Floor, JobRecord, MachineRecord } from './floor.js';
import type { JobEvents } from './job-events.js';
import { setMachine } from './machine-events.js';
import type { Outcomes } from './outcomes.js';
import { isAtWork } from './state.js';

/** That one event can finish. */
const MOST_JOBS = 1000;
/** Begins the id of a job that nobody has told of. */
const ASSUMED = '~';

export class Inference {
  constructor(
    private readonly catalogue: Catalogue,
    private readonly floor: Floor,
    private readonly jobs: JobEvents,
    private readonly outcomes: Outcomes,
  ) {}

  setActivity(event: EventOf<'working' | 'idle'>, at: number): Verdict {
    const machine = this.floor.machines.get(event.machine)!;
    if (at < machine.observed) return late(event.type, event.machine, event.at);
    setMachine(this.floor, { ...event, type: 'up' }, at);
    machine.activity = event.type;
    if (event.type === 'working') this.fill(machine, at, event);
    // It keeps the work that it has had, and its place at the head of the queue.
    else for (const record of [...machine.occupants]) this.move('queued', record, machine, at);
    return undefined;
  }

  /** With no quantity, the job in hand is done, and the machine stops. */
  produce({ machine: id, quantity }: EventOf<'produced'>, at: number): Verdict {
    const machine = this.floor.machines.get(id)!;
    machine.activity ??= 'working';
    machine.pieces += quantity ?? 0;
    for (
      let done = 0;
      done < MOST_JOBS && (quantity === undefined ? done === 0 : machine.pieces > 0);
      done++
    ) {
      const record =
        least(
          [...machine.occupants].filter(({ job }) => isAtWork(job)),
          ({ observed }) => observed,
        ) ??
        this.nextFor(machine, at) ??
        this.assume(machine, at, false);
      if (!record) break;
      const pieces = record.job.quantity ?? this.catalogue.products.get(record.job.product)!.quantity;
      if (quantity !== undefined && machine.pieces < pieces) return this.fill(machine, at);
      machine.pieces = Math.max(0, machine.pieces - pieces);
      this.finish(record, machine, at);
    }
    machine.pieces = 0;
    return quantity === undefined ? undefined : this.fill(machine, at);
  }

  private fill(machine: MachineRecord, at: number, hint: { job?: string; product?: string } = {}): undefined {
    if (machine.activity !== 'working' || machine.down) return;
    const named =
      hint.job === undefined
        ? undefined
        : (this.floor.jobs.get(hint.job) ?? this.assume(machine, at, false, hint));
    if (named && !machine.occupants.has(named) && this.stepOn(named, machine, true)) {
      for (const record of [...machine.occupants]) this.move('queued', record, machine, at);
      return this.move('started', named, machine, at);
    }
    const record =
      machine.occupants.size === 0 &&
      (this.nextFor(machine, at, hint.product) ?? this.assume(machine, at, true, { product: hint.product }));
    if (record) this.move('started', record, machine, at);
  }

  private finish(record: JobRecord, machine: MachineRecord, at: number): void {
    const { id } = record.job;
    this.move('finished', record, machine, at);
    const { job } = this.floor.jobs.get(id) ?? {};
    if (!job) return;
    const { route } = this.catalogue.products.get(job.product)!;
    const next = Object.keys(route.find((step) => step.id === job.step)!.on).map((id) =>
      this.floor.machines.get(id)!,
    );
    // Nothing would ever move it on.
    if (id.startsWith(ASSUMED) && !next.some(({ activity }) => activity))
      this.outcomes.complete({ type: 'completed', job: id, at: job.since! }, Date.parse(job.since!));
    else for (const other of next) if (other !== machine) this.fill(other, at);
  }

  private nextFor(machine: MachineRecord, at: number, product?: string): JobRecord | undefined {
    const waiting: JobRecord[] = [];
    for (const record of this.floor.jobs.values()) {
      const { status, machine: id = machine.spec.id, released, product: own } = record.job;
      const isThere =
        status === 'planned'
          ? !(Date.parse(released ?? '') > at)
          : status === 'queued' || status === 'moving';
      if (
        isThere &&
        id === machine.spec.id &&
        own === (product ?? own) &&
        this.stepOn(record, machine, false)
      )
        waiting.push(record);
    }
    const priority = ({ job }: JobRecord): number =>
      job.priority ?? this.catalogue.products.get(job.product)!.priority;
    const since = ({ job }: JobRecord): number => Date.parse(job.since ?? job.released ?? '') || 0;
    return least(
      waiting,
      (a, b) => Math.sign(b.worked) - Math.sign(a.worked) || priority(b) - priority(a) || since(a) - since(b),
    );
  }

  /** A job for a machine that has none. One that may yet come from an earlier step is waited for, with `isFirstStep`. */
  private assume(
    { spec }: MachineRecord,
    at: number,
    isFirstStep: boolean,
    hint: { job?: string; product?: string } = {},
  ): JobRecord | undefined {
    const isHere = ({ on }: StepSpec): boolean => Object.hasOwn(on, spec.id);
    const product = this.catalogue.model.products.find(
      (one) =>
        one.id === (hint.product ?? one.id) &&
        !isChore(one) &&
        (isFirstStep ? isHere(one.route[0]) : one.route.some(isHere)),
    );
    let id =
      hint.job ??
      `${ASSUMED}${this.catalogue.machineRows.get(spec.id)}-${Math.floor(at / 1000).toString(36)}`;
    if (!product || (hint.job !== undefined && this.outcomes.gone.get(id))) return undefined;
    for (let n = 2, stem = id; this.floor.jobs.has(id) || this.outcomes.gone.get(id); n++)
      id = `${stem}-${n}`;
    this.jobs.release({ type: 'released', at: toInstant(at), job: id, product: product.id }, at);
    return this.floor.jobs.get(id);
  }

  /** The step that the job is waiting for, if the machine does it; or `orLater`, the first from there on that it does. */
  private stepOn({ job }: JobRecord, { spec }: MachineRecord, orLater: boolean): StepSpec | undefined {
    const product = this.catalogue.products.get(job.product)!;
    const position = Math.max(0, stepIndex(product, job.step));
    return product.route
      .slice(position, orLater ? undefined : position + 1)
      .find(({ on }) => Object.hasOwn(on, spec.id));
  }

  /** Machines' clocks differ, and a job cannot go back in time. */
  private move(type: StepEvent['type'], record: JobRecord, machine: MachineRecord, at: number): undefined {
    const time = Math.max(at, record.observed);
    const [step, { observed }] = [this.stepOn(record, machine, true)!.id, machine];
    record.applied = [];
    this.jobs.move({ type, at: toInstant(time), job: record.job.id, step, machine: machine.spec.id }, time);
    machine.observed = observed;
  }
}
