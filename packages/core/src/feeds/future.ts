import { MILLISECONDS } from '../model/time.js';
import type { Twin } from '../twin/twin.js';
import { Recording } from './recording.js';
import { Simulation } from './simulation.js';

/** The plant's events between two looks at the limit. */
const BATCH = 1000;

/** One simulated run on from a twin, recorded as far as it has been asked for. Instants are in milliseconds. */
export class Future {
  readonly recording: Recording;
  private readonly head: Twin;
  private readonly simulation: Simulation;
  private readonly start: number;

  /** It ends once it has had `most` events. */
  constructor(
    live: Twin,
    seed: number,
    private readonly most: number,
  ) {
    const head = (this.head = live.fork());
    const isTaken = (id: string): boolean => head.history.departures.get(id) !== undefined;
    this.start = Date.parse(live.state.at);
    this.simulation = new Simulation(live.model, { state: live.state, seed, isTaken });
    this.recording = new Recording(head, Infinity);
  }

  get end(): number {
    return this.recording.length < this.most ? Infinity : this.head.now;
  }

  /** Simulates up to the instant. Returns it, or the end if that comes first. */
  reach(instant: number): number {
    const { head, simulation } = this;
    // A millisecond more takes in the events whose instants are rounded down to this one.
    const time = (instant + 1 - this.start) / MILLISECONDS[head.model.timeUnit];
    while (head.now <= instant && this.end === Infinity) head.push(simulation.runUntil(time, BATCH));
    return Math.min(instant, this.end);
  }
}
