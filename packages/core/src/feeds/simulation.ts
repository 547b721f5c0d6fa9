import { clock } from '../kernel/event-list.js';
import { parseModel } from '../model/parse-model.js';
import type { ModelInput } from '../model/schema.js';
import { END_OF_TIME, MILLISECONDS, toInstant } from '../model/time.js';
import { advance } from '../plant/advance.js';
import { Plant } from '../plant/plant.js';
import { restart } from '../plant/restart.js';
import { startOf } from '../plant/start.js';
import type { TwinEvent } from '../twin/events.js';
import { parseState } from '../twin/parse-state.js';
import type { StateInput } from '../twin/state.js';
import { Narrator } from './narrator.js';

export interface SimulationOptions {
  /** Default: an empty shop, now. */
  state?: StateInput;
  /** Default: 1. */
  seed?: number;
  /** Replays this replication of the forecast with the same seed, counted from 0. Default: a run that no forecast has. */
  replication?: number;
  /** Ids that new jobs must not get, such as those of jobs that have left a twin. The state's never are. */
  isTaken?: (id: string) => boolean;
}

/** One run of a shop, told as the events that a real one would send. */
export class Simulation {
  private readonly plant: Plant;
  private readonly narrator: Narrator;
  private readonly lastTime: number;
  /** The time that it has reached, in time units from its start. */
  time = 0;

  constructor(
    modelInput: ModelInput,
    { state, seed = 1, replication = -1, isTaken }: SimulationOptions = {},
  ) {
    const model = parseModel(modelInput);
    const start = parseState(state ?? { at: toInstant(Date.now()) }, model);
    this.lastTime = (END_OF_TIME - Date.parse(start.at)) / MILLISECONDS[model.timeUnit];
    this.plant = new Plant(model, startOf(model, start));
    this.plant.witness = this.narrator = new Narrator(this.plant, start, isTaken);
    restart(this.plant, seed, replication);
    this.narrator.correctStaffing();
  }

  /**
   * Runs until a time from its start, and returns the events, then a `tick`. It stops short after about `most`
   * of the plant's own events; `time` says how far it got.
   */
  runUntil(time: number, most = 2 ** 29): TwinEvent[] {
    advance(this.plant, Math.max(this.time, Math.min(time, this.lastTime)), most);
    this.time = clock.now;
    return this.narrator.takeEvents();
  }
}
