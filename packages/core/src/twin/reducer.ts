/**
 * Folds events into a state. It reads no clock and does no input or output, so the same events always give the
 * same state. Guarantees, whatever the events:
 *
 * - Every state is valid for its model, and can be forecast from.
 * - Each job and each machine is as its newest observation says. The starting state observes all that it lists.
 * - A job leaves only by finishing the last step that it must have, or by being completed or scrapped.
 */
import { catalogueOf, type Catalogue } from '../model/catalogue.js';
import { InputError, refuse } from '../model/input-error.js';
import type { Model } from '../model/schema.js';
import { MILLISECONDS } from '../model/time.js';
import { shown } from '../model/wording.js';
import { parseEvent } from './check-event.js';
import type { EventOf, TwinEvent } from './events.js';
import { Fault, type Verdict } from './fault.js';
import { Floor } from './floor.js';
import type { History } from './history.js';
import { Inference } from './inference.js';
import { JobEvents } from './job-events.js';
import { setMachine, setStale } from './machine-events.js';
import { Outcomes } from './outcomes.js';
import { setPaused } from './pauses.js';
import { Recent } from './recent.js';
import { Signals } from './signals.js';
import type { State } from './state.js';

const LONGEST_SILENCE = 366 * MILLISECONDS.d;

export class Reducer {
  private readonly catalogue: Catalogue;
  private readonly floor: Floor;
  private readonly outcomes: Outcomes;
  private readonly jobs: JobEvents;
  private readonly inference: Inference;
  private seenIds = new Recent<string | number, true>();
  /** The latest instant that it has been told of, in milliseconds. */
  now = -Infinity;
  /** An event from far ahead, which waits for the next to bear it out. */
  private leap: TwinEvent | undefined;

  /** `at` is the state's instant until an event gives one, when there is no starting state. */
  constructor(
    model: Model,
    state: State | undefined,
    private at: string,
  ) {
    this.catalogue = catalogueOf(model);
    this.floor = new Floor(this.catalogue, state);
    if (state) this.now = Date.parse((this.at = state.at));
    this.outcomes = new Outcomes(this.catalogue, this.floor);
    this.jobs = new JobEvents(this.catalogue, this.floor, this.outcomes, this.now);
    this.inference = new Inference(this.catalogue, this.floor, this.jobs, this.outcomes);
  }

  /** Carries on from a reducer whose state this one was made with. */
  inherit(earlier: Reducer): void {
    ({ seenIds: this.seenIds, now: this.now } = earlier);
    this.outcomes.gone = earlier.outcomes.gone;
    this.jobs.inherit(earlier.jobs);
    this.floor.inherit(earlier.floor);
  }

  get history(): History {
    return this.floor.history;
  }

  set history(earlier: History) {
    this.floor.history = earlier;
  }

  state(): State {
    return this.floor.stateAt(this.at);
  }

  /** `listener` is given the checked copy of a well-formed event, once that has had whatever effect it has. */
  apply(input: unknown, listener?: { next(event: TwinEvent): void }): Fault | undefined {
    let event: TwinEvent | undefined;
    try {
      const verdict = this.reduce((event = parseEvent(input, this.catalogue)));
      return verdict && new Fault(...verdict, input);
    } catch (error) {
      if (error instanceof InputError) return new Fault('invalid', error.message, input);
      throw error;
    } finally {
      if (event) listener?.next(event);
    }
  }

  private reduce(event: TwinEvent): Verdict {
    const { id } = event;
    if (id !== undefined && this.seenIds.get(id)) return ['repeated', `Event ${shown(id)} was seen before.`];
    // These are about the feed, and by its clock, which need not be the shop's.
    if (event.type === 'stale' || event.type === 'heard') return setStale(this.floor, event);
    const at = Date.parse(event.at);
    this.checkClock(event, at);
    const verdict = this.dispatch(event, at);
    if (id !== undefined) this.seenIds.set(id, true);
    if (this.history.from === -Infinity) this.history.from = at;
    if (at > this.now) [this.now, this.at] = [at, event.at];
    this.floor.output.roll(this.now);
    return verdict;
  }

  private dispatch(event: Exclude<TwinEvent, EventOf<'stale' | 'heard'>>, at: number): Verdict {
    const { floor } = this;
    switch (event.type) {
      case 'released':
        return this.jobs.release(event, at);
      case 'paused':
      case 'resumed':
        return setPaused(floor, event, at);
      case 'scrapped':
        return this.outcomes.scrap(event, at);
      case 'completed':
        return this.outcomes.complete(event, at);
      case 'down':
      case 'up':
        return setMachine(floor, event, at);
      case 'working':
      case 'idle':
        return this.inference.setActivity(event, at);
      case 'produced':
        return this.inference.produce(event, at);
      case 'absent':
      case 'present':
        return floor.resources.attend(event, at);
      case 'delivered':
      case 'counted':
        return floor.resources.stock(event, at);
      case 'reading':
        return floor.resources.read(event, at);
      case 'signals':
        return (floor.machines.get(event.machine)!.signals ??= new Signals()).take(event, at);
      case 'agv':
        return floor.handling.noteAgv(event, at);
      case 'tick':
        return undefined;
      default:
        return this.jobs.move(event, at);
    }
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
}
