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
import type { Model } from '../model/schema.js';
import { MILLISECONDS } from '../model/time.js';
import { shown } from '../model/wording.js';
import { parseEvent } from './check-event.js';
import type { TwinEvent } from './events.js';
import { Fault, type Verdict } from './fault.js';
import { Floor } from './floor.js';
import { JobEvents } from './job-events.js';
import { setMachine } from './machine-events.js';
import { Recent } from './recent.js';
import type { State } from './state.js';

/** How many event ids are remembered at least. */
const MEMORY = 50_000;

const LONGEST_SILENCE = 366 * MILLISECONDS.d;

export class Reducer {
  private readonly catalogue: Catalogue;
  private readonly floor: Floor;
  private readonly jobs: JobEvents;
  private seenIds = new Recent<string | number, true>(MEMORY);
  private now = -Infinity;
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
    if (state) this.now = Date.parse((this.at = state.at));
    this.jobs = new JobEvents(this.catalogue, this.floor, this.now);
  }

  /** Carries on from a reducer whose state this one was made with. */
  inherit(earlier: Reducer): void {
    ({ seenIds: this.seenIds, now: this.now } = earlier);
    this.jobs.inherit(earlier.jobs);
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
    if (event.type === 'released') verdict = this.jobs.release(event, at);
    else if ('step' in event) verdict = this.jobs.move(event, at);
    else if (event.type !== 'tick') verdict = setMachine(this.floor, event, at);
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
}
