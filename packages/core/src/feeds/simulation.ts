import { clock } from '../kernel/event-list.js';
import { parseModel } from '../model/parse-model.js';
import type { ModelInput } from '../model/schema.js';
import { END_OF_TIME, MILLISECONDS, toInstant } from '../model/time.js';
import { advance } from '../plant/advance.js';
import { Plant } from '../plant/plant.js';
import { restart } from '../plant/restart.js';
import { startOf } from '../plant/start.js';
import { jobs, operations } from '../plant/tables.js';
import type { StepEvent, TwinEvent } from '../twin/events.js';
import { parseState } from '../twin/parse-state.js';
import type { JobState, State, StateInput } from '../twin/state.js';

export interface SimulationOptions {
  /** Default: an empty shop, now. */
  state?: StateInput;
  /** Default: 1. */
  seed?: number;
  /** Replays this replication of the forecast with the same seed, counted from 0. Default: a run that no forecast has. */
  replication?: number;
}

/** One run of a shop, told as the events that a real one would send. */
export class Simulation {
  private readonly plant: Plant;
  private readonly start: State;
  private readonly startedAt: number;
  private readonly unit: number;
  /** The ids of the jobs that it released, by row. They are numbered on from the state's. */
  private readonly names: string[] = [];
  private lastNumber: number;
  private events: TwinEvent[] = [];
  /** The time that it has reached, in time units from its start. */
  time = 0;

  constructor(modelInput: ModelInput, { state, seed = 1, replication = -1 }: SimulationOptions = {}) {
    const model = parseModel(modelInput);
    this.start = parseState(state ?? { at: toInstant(Date.now()) }, model);
    this.startedAt = Date.parse(this.start.at);
    this.unit = MILLISECONDS[model.timeUnit];
    this.lastNumber = this.start.jobs.reduce(
      (last, { id }) => Math.max(last, Number(/^J(\d{1,15})$/.exec(id)?.[1] ?? 0)),
      0,
    );
    this.plant = new Plant(model, startOf(model, this.start));
    this.plant.witness = {
      job: (type, job) =>
        this.events.push(...(type === 'released' ? this.release(job) : [this.move(type, job)])),
      machine: (type, machine) =>
        this.events.push({ type, at: this.instant(), machine: model.machines[machine].id }),
    };
    restart(this.plant, seed, replication);
  }

  /**
   * Runs until a time from its start, and returns the events, then a `tick`. It stops short after about `most`
   * of the plant's own events; `time` says how far it got.
   */
  runUntil(time: number, most = 2 ** 29): TwinEvent[] {
    advance(
      this.plant,
      Math.max(this.time, Math.min(time, (END_OF_TIME - this.startedAt) / this.unit)),
      most,
    );
    this.time = clock.now;
    const { events } = this;
    events.push({ type: 'tick', at: this.instant() });
    this.events = [];
    return events;
  }

  private instant(time = clock.now): string {
    return toInstant(this.startedAt + time * this.unit);
  }

  private known(row: number): JobState | undefined {
    return this.start.jobs[jobs.known[row]];
  }

  private release(row: number): TwinEvent[] {
    const { plant } = this;
    const { id: product, dueAfter } = plant.products[plant.steps[jobs.step[row]].product];
    const event = { type: 'released', at: this.instant(), product } as const;
    const known = this.known(row);
    // A release up to the start is on record already.
    if (known) return Date.parse(known.released ?? '') <= this.startedAt ? [] : [{ ...event, job: known.id }];

    const job = (this.names[row] = `J${++this.lastNumber}`);
    const due = dueAfter < Infinity && { due: this.instant(plant.dueOf(row)) };
    const priority = jobs.priority[row] !== 0 && { priority: jobs.priority[row] };
    return [{ ...event, job, ...due, ...priority }];
  }

  private move(type: StepEvent['type'], row: number): TwinEvent {
    const operation = jobs.operation[row];
    return {
      type,
      at: this.instant(),
      job: this.known(row)?.id ?? this.names[row],
      step: this.plant.steps[operations.step[operation]].id,
      machine: this.plant.machines[operations.machine[operation]].id,
    };
  }
}
