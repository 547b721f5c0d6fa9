import type { Catalogue } from '../model/catalogue.js';
import { flowOf } from '../model/flow.js';
import { InputError, refuse } from '../model/input-error.js';
import { LIMITS } from '../model/limits.js';
import { stepIndex } from '../model/route.js';
import { count, shown } from '../model/wording.js';
import { impliedProduct, positionOf } from './check-event.js';
import type { EventOf, StepEvent } from './events.js';
import { late, type Verdict } from './fault.js';
import { recordOf, type Floor, type JobRecord } from './floor.js';
import type { Outcomes } from './outcomes.js';
import { setPaused } from './pauses.js';
import { Recent } from './recent.js';
import { relate } from './relate.js';
import { settle } from './settle.js';
import { withoutGaps, type JobState } from './state.js';

type ReleasedEvent = EventOf<'released'>;

/** Applies the events of jobs to the floor. Times are in milliseconds since 1970. */
export class JobEvents {
  /** The newest event of each job whose product is not known yet. */
  private unplaced = new Recent<string, StepEvent>();

  /** `began` is the instant of the starting state. */
  constructor(
    private readonly catalogue: Catalogue,
    private readonly floor: Floor,
    private readonly outcomes: Outcomes,
    private began: number,
  ) {}

  inherit(earlier: JobEvents): void {
    ({ unplaced: this.unplaced, began: this.began } = earlier);
  }

  release(event: ReleasedEvent, at: number): Verdict {
    const { job: id, product, due, priority, quantity } = event;
    const order = withoutGaps({ order: event.order, released: event.at, due, priority, quantity });
    const record = this.floor.jobs.get(id);
    if (record) return this.releaseAgain(record, event, order, at);
    if (at <= (this.outcomes.gone.get(id)?.observed ?? -Infinity)) return late('released', id, event.at);

    this.requireRoom();
    this.outcomes.gone.delete(id);
    const job: JobState = { id, product, status: 'planned', ...order };
    this.floor.place(recordOf(job, at, { applied: ['released'] }), job, at);
    this.floor.noteRelease(product, event.at);
    this.floor.handling.noteBegun(event.order, at);

    const early = this.unplaced.get(id);
    if (!early)
      return at < this.began ? ['late', `${shown(id)} was released before the starting state.`] : undefined;
    this.unplaced.delete(id);
    // Its own fault is on record. If it does not fit the product after all, the release stands alone.
    try {
      this.move(early, Date.parse(early.at));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
    }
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
    if (job.order === undefined) this.floor.handling.noteBegun(event.order, at);
    if (at < record.observed) {
      record.job = { ...job, ...order, ...withoutGaps(job) };
      return late('released', job.id, event.at);
    }
    if (job.status === 'planned' && !record.applied.includes('released')) {
      Object.assign(record, { job: { ...job, ...order }, observed: at, applied: ['released'] });
      return undefined;
    }
    record.job = { ...job, ...order, released: job.released ?? event.at };
    if (event.quantity !== undefined) record.job.quantity = Math.max(1, event.quantity - record.lost);
    return ['repeated', `${shown(job.id)} was released already.`];
  }

  move(event: StepEvent, at: number): Verdict {
    const record = this.floor.jobs.get(event.job);
    if (!record) return this.adopt(event, at);
    const product = this.catalogue.products.get(record.job.product)!;
    const position = positionOf(event, product);
    const signature = `${event.type} ${position} ${event.machine}`;
    const sameInstant = at === record.observed;
    const relation = relate(event, position, record, product, sameInstant);
    if (at < record.observed) return late(event.type, event.job, event.at);
    if (!sameInstant) Object.assign(record, { observed: at, applied: [] });
    else if (record.applied.includes(signature)) return repeated(event);
    // Nothing goes back along its route in no time, so this one was merely overtaken.
    else if (relation === 'behind') return late(event.type, event.job, event.at);
    if (relation === 'same' && event.type === 'started' && record.job.paused && !sameInstant)
      return setPaused(this.floor, { ...event, type: 'resumed' }, at);
    if (relation === 'same') return repeated(event);

    const before = record.job;
    // A job that is reworked passes its steps again, perhaps within the instant.
    const again = event.type === 'started' && position <= (record.lastFinished ?? -1);
    if (again || (event.next !== undefined && stepIndex(product, event.next) <= position))
      record.applied = [];
    record.applied.push(signature);
    const conflict = settle(this.floor, this.outcomes, record, event, product, position);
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
    const gone = this.outcomes.gone.get(id);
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
    const last = gone?.lastFinished ?? -1;
    if (gone && event.type === 'finished' && position === last) return repeated(event);
    const goesOn = gone && flowOf(product).after(last).has(position) && at >= gone.observed;
    const held = this.unplaced.get(id);
    if ((gone && !goesOn && at <= gone.observed) || (held && at < Date.parse(held.at))) {
      if (held) this.move({ ...held, product: product.id }, Date.parse(held.at));
      return late(event.type, id, event.at);
    }

    this.requireRoom();
    this.outcomes.recall(id);
    this.unplaced.delete(id);
    const job: JobState = gone?.job ?? { id, product: product.id, status: 'planned' };
    const record = recordOf(job, at, gone && { returned: true, lastFinished: last });
    const conflict = settle(this.floor, this.outcomes, record, event, product, position);
    if (goesOn) return conflict;
    return [
      'contradictory',
      `${shown(id)} ${gone ? 'had finished' : 'was never released'}, but is ${event.type}.`,
    ];
  }

  private requireRoom(): void {
    if (this.floor.jobs.size < LIMITS.jobs) return;
    refuse('event', 'job', `the shop already holds the limit of ${count(LIMITS.jobs)} jobs.`);
  }
}

function repeated({ type, job, step }: StepEvent): Verdict {
  return ['repeated', `${shown(job)} was ${type} at step ${shown(step)} already.`];
}
