/**
 * Folds events into a state. It reads no clock and does no input or output, so the same events always give the
 * same state. Guarantees, whatever the events:
 *
 * - Every state is valid for its model, and can be forecast from.
 * - Each job and each machine is as its newest observation says. The starting state observes all that it lists.
 * - A job leaves only by finishing its last step.
 */
import { Catalogue } from '../model/catalogue.js';
import { InputError, refuse } from '../model/input-error.js';
import { LIMITS } from '../model/limits.js';
import type { Model, ProductSpec } from '../model/schema.js';
import { MILLISECONDS } from '../model/time.js';
import { count, shown } from '../model/wording.js';
import { impliedProduct, parseEvent, positionOf } from './check-event.js';
import type { MachineEvent, ReleasedEvent, StepEvent, TwinEvent } from './events.js';
import { Fault, type FaultKind } from './fault.js';
import { Floor, type JobRecord } from './floor.js';
import { Recent } from './recent.js';
import { relate } from './relate.js';
import type { JobState, State } from './state.js';

/** How many event ids, and how many finished jobs, are remembered at least. */
const MEMORY = 50_000;

const LONGEST_SILENCE = 366 * MILLISECONDS.d;

/** What is wrong with the event in hand, if anything. */
type Verdict = [kind: FaultKind, message: string] | undefined;

export class Reducer {
  private readonly catalogue: Catalogue;
  private readonly floor: Floor;
  private seenIds = new Recent<string | number, true>(MEMORY);
  /** The last that was known of each finished job, so that a stray event does not bring it back. */
  private finished = new Recent<string, { job: JobState; observed: number }>(MEMORY);
  /** The newest event of each job whose product is not known yet. */
  private unplaced = new Recent<string, StepEvent>(MEMORY);
  private now = -Infinity;
  /** The instant of the starting state. */
  private began = -Infinity;
  /** An event from far ahead, which waits for the next to bear it out. */
  private leap: TwinEvent | undefined;

  /** `at` is the state's instant until an event gives one, when there is no starting state. */
  constructor(
    model: Model,
    state: State | undefined,
    private at: string,
  ) {
    this.catalogue = new Catalogue(model);
    this.floor = new Floor(this.catalogue, state);
    if (state) this.began = this.now = Date.parse((this.at = state.at));
  }

  /** Carries on from a reducer whose state this one was made with. */
  inherit(earlier: Reducer): void {
    ({
      seenIds: this.seenIds,
      finished: this.finished,
      unplaced: this.unplaced,
      now: this.now,
      began: this.began,
    } = earlier);
    this.floor.inherit(earlier.floor);
  }

  state(): State {
    return this.floor.stateAt(this.at);
  }

  apply(input: unknown): Fault | undefined {
    try {
      const verdict = this.reduce(parseEvent(input, this.catalogue));
      return verdict && new Fault(...verdict, input);
    } catch (error) {
      if (error instanceof InputError) return new Fault('invalid', error.message, input);
      throw error;
    }
  }

  private reduce(event: TwinEvent): Verdict {
    const { id } = event;
    if (id !== undefined && this.seenIds.get(id)) return ['repeated', `Event ${shown(id)} was seen before.`];
    const at = Date.parse(event.at);
    this.checkClock(event, at);
    let verdict: Verdict;
    if (event.type === 'released') verdict = this.release(event, at);
    else if ('step' in event) verdict = this.moveJob(event, at);
    else if (event.type !== 'tick') verdict = this.setMachine(event, at);
    if (id !== undefined) this.seenIds.set(id, true);
    if (at > this.now) [this.now, this.at] = [at, event.at];
    return verdict;
  }

  /** One mistyped year would otherwise age every job, and make all true events late. */
  private checkClock(event: TwinEvent, at: number): void {
    const { leap } = this;
    this.leap = undefined;
    if (at - this.now <= LONGEST_SILENCE || this.now === -Infinity) return;
    if (!leap) {
      this.leap = event;
      refuse(
        'event',
        'at',
        `${event.at} is over a year after ${this.at}. It counts only if the next event is too.`,
      );
    }
    [this.now, this.at] = at < Date.parse(leap.at) ? [at, event.at] : [Date.parse(leap.at), leap.at];
    this.apply(leap);
    this.leap = undefined;
  }

  private setMachine({ type, machine: id, at: instant }: MachineEvent, at: number): Verdict {
    const machine = this.floor.machines.get(id)!;
    const { strayUp } = machine;
    if (at < machine.observed) {
      // The machine is up again, but the stop still counts against working time.
      if (type === 'down' && strayUp && at < Date.parse(strayUp)) {
        this.floor.setDown(machine, true, instant);
        this.floor.setDown(machine, false, strayUp);
        machine.strayUp = undefined;
      }
      return late(type, id, instant);
    }
    machine.observed = at;
    machine.strayUp = type === 'up' && !machine.down ? instant : undefined;
    if (machine.down === (type === 'down')) return ['repeated', `Machine ${shown(id)} was ${type} already.`];
    this.floor.setDown(machine, type === 'down', instant);
    return undefined;
  }

  private release(event: ReleasedEvent, at: number): Verdict {
    const { job: id, product, due, priority, quantity } = event;
    const order = withoutGaps({ released: event.at, due, priority, quantity });
    const record = this.floor.jobs.get(id);
    if (record) return this.releaseAgain(record, event, order, at);
    if (at <= (this.finished.get(id)?.observed ?? -Infinity)) return late('released', id, event.at);

    this.requireRoom();
    this.finished.delete(id);
    const job: JobState = { id, product, status: 'planned', ...order };
    this.floor.place({ job, observed: at, applied: ['released'], worked: 0, interrupted: false }, job, at);
    const { lastReleased } = this.floor;
    if (!(Date.parse(lastReleased.get(product) ?? '') > at)) lastReleased.set(product, event.at);

    const early = this.unplaced.get(id);
    if (!early)
      return at < this.began ? ['late', `${shown(id)} was released before the starting state.`] : undefined;
    this.unplaced.delete(id);
    // Its own fault is on record. If it does not fit the product after all, the release stands alone.
    this.apply({ ...early, id: undefined });
    return ['late', `The release of ${shown(id)} came after its later events.`];
  }

  /** The release of a job that is known already adds to its order, and does not move it. */
  private releaseAgain(
    record: JobRecord,
    event: ReleasedEvent,
    order: Partial<JobState>,
    at: number,
  ): Verdict {
    const { job } = record;
    if (event.product !== job.product) {
      if (at < record.observed) return late('released', job.id, event.at);
      this.floor.remove(record, at);
      this.release(event, at);
      return [
        'contradictory',
        `${shown(job.id)} was a job of product ${shown(job.product)}, and is released anew.`,
      ];
    }
    if (at < record.observed) {
      record.job = { ...job, ...order, ...withoutGaps(job) };
      return late('released', job.id, event.at);
    }
    if (job.status === 'planned' && !record.applied.includes('released')) {
      Object.assign(record, { job: { ...job, ...order }, observed: at, applied: ['released'] });
      return undefined;
    }
    record.job = { ...job, ...order, released: job.released ?? event.at };
    return ['repeated', `${shown(job.id)} was released already.`];
  }

  private moveJob(event: StepEvent, at: number): Verdict {
    const record = this.floor.jobs.get(event.job);
    if (!record) return this.adopt(event, at);
    const product = this.catalogue.products.get(record.job.product)!;
    const position = positionOf(event, product);
    const signature = `${event.type} ${position} ${event.machine}`;
    const relation = relate(event, position, record.job, product);
    if (at < record.observed) return late(event.type, event.job, event.at);
    if (at > record.observed) Object.assign(record, { observed: at, applied: [] });
    else if (record.applied.includes(signature)) return repeated(event);
    // Nothing goes back along its route in no time, so this one was merely overtaken.
    else if (relation === 'behind') return late(event.type, event.job, event.at);
    if (relation === 'same') return repeated(event);

    const before = record.job;
    record.applied.push(signature);
    const conflict = this.settle(record, event, product, position, at);
    if (relation === 'follows') return conflict;
    const was = before.step === undefined ? before.status : `${before.status} at step ${shown(before.step)}`;
    return [
      'contradictory',
      `${shown(event.job)} was ${was}, but is ${event.type} at step ${shown(event.step)}.`,
    ];
  }

  /** Takes in a job that is not on the floor: one whose release was missed, or that was thought finished. */
  private adopt(event: StepEvent, at: number): Verdict {
    const id = event.job;
    if (at < this.began) return late(event.type, id, event.at);
    const gone = this.finished.get(id);
    const product = gone
      ? this.catalogue.products.get(gone.job.product)
      : impliedProduct(event, this.catalogue);
    if (!product) {
      if (!(Date.parse(this.unplaced.get(id)?.at ?? '') > at)) this.unplaced.set(id, event);
      return [
        'contradictory',
        `${shown(id)} was never released. It is held back until its product is known.`,
      ];
    }
    const position = positionOf(event, product);
    if (gone && event.type === 'finished' && position === product.route.length - 1) return repeated(event);
    const held = this.unplaced.get(id);
    if ((gone && at <= gone.observed) || (held && at < Date.parse(held.at))) {
      if (held) this.moveJob({ ...held, product: product.id }, Date.parse(held.at));
      return late(event.type, id, event.at);
    }

    this.requireRoom();
    this.finished.delete(id);
    this.unplaced.delete(id);
    const job: JobState = gone?.job ?? { id, product: product.id, status: 'planned' };
    this.settle(
      { job, observed: at, applied: [], worked: 0, interrupted: false },
      event,
      product,
      position,
      at,
    );
    return [
      'contradictory',
      `${shown(id)} ${gone ? 'had finished' : 'was never released'}, but is ${event.type}.`,
    ];
  }

  /** Puts the job where the event says. Returns what it had to overrule to do so. */
  private settle(
    record: JobRecord,
    event: StepEvent,
    product: ProductSpec,
    position: number,
    at: number,
  ): Verdict {
    const { id, due, priority, quantity, step: stepBefore } = record.job;
    // A job that turns up before its planned release has been released.
    const released = Date.parse(record.job.released ?? '') > at ? event.at : record.job.released;
    const order = { id, product: product.id, ...withoutGaps({ released, due, priority, quantity }) };
    const { type, step, machine, at: since } = event;
    this.floor.remove(record, at);
    if (type === 'finished' || type === 'blocked' || step !== stepBefore || machine === undefined)
      record.worked = 0;
    record.interrupted = record.worked > 0;

    if (type === 'finished') {
      const worker = this.floor.machines.get(machine ?? '');
      if (worker && !worker.down) worker.observed = Math.max(worker.observed, at);
      const next = product.route[position + 1];
      if (next) this.floor.place(record, { ...order, status: 'queued', step: next.id, since }, at);
      else this.finished.set(id, { job: { ...order, status: 'planned' }, observed: at });
      return undefined;
    }
    const status = type === 'started' ? 'processing' : type;
    this.floor.place(record, { ...order, status, step, ...withoutGaps({ machine }), since }, at);
    return type === 'queued' ? undefined : this.reconcileMachine(event.machine, event, at);
  }

  private reconcileMachine(id: string, event: StepEvent, at: number): Verdict {
    const machine = this.floor.machines.get(id)!;
    let verdict: Verdict;
    if (event.type === 'started' && at >= machine.observed) {
      machine.observed = at;
      if (machine.down) {
        this.floor.setDown(machine, false, event.at);
        verdict = ['contradictory', `Machine ${shown(id)} was down, but has started ${shown(event.job)}.`];
      }
    }
    const ousted = this.floor.oustExtra(machine);
    if (ousted === undefined) return verdict;
    return [
      'contradictory',
      `Machine ${shown(id)} has more jobs than servers, so ${shown(ousted)} is queued.`,
    ];
  }

  private requireRoom(): void {
    if (this.floor.jobs.size < LIMITS.jobs) return;
    refuse('event', 'job', `the shop already holds the limit of ${count(LIMITS.jobs)} jobs.`);
  }
}

function late(type: string, id: string, at: string): Verdict {
  return ['late', `"${type}" for ${shown(id)} at ${at} is older than what is known of it.`];
}

function repeated({ type, job, step }: StepEvent): Verdict {
  return ['repeated', `${shown(job)} was ${type} at step ${shown(step)} already.`];
}

function withoutGaps<Fields extends object>(fields: Fields): Partial<Fields> {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  ) as Partial<Fields>;
}
