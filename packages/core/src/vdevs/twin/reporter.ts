/**
 * Turns where jobs are into the events of a shop. It is asked once an instant, so a part that passes through many
 * blocks in no time makes one move.
 */
import type { TwinEvent } from '../../twin/events.js';
import { BETWEEN, PART, TASK } from './names.js';
import type { Station } from './stations.js';

export type Untimed<Event = TwinEvent> = Event extends unknown ? Omit<Event, 'at'> : never;

export interface Whereabouts {
  /** Undefined in a block that is no part of a machine. */
  station: Station | undefined;
  /** The one that it is in, or waits for. */
  step: string | undefined;
  /** While it is worked on: a number that no other spell of work has. */
  spell: number | undefined;
}

export interface Followed {
  readonly product: typeof PART | typeof TASK;
  /** Undefined once it has left. */
  whereabouts(): Whereabouts | undefined;
}

/** What the twin has been told of a job. */
interface Told {
  readonly id: string;
  place?: { type: 'queued' | 'started' | 'blocked'; station: Station; step: string; spell?: number };
}

export class Reporter {
  private readonly told = new Map<Followed, Told>();
  /** The jobs that take up each machine's servers, the oldest first. */
  private readonly occupants = new Map<Station, Set<Told>>();
  private readonly counts = { [PART]: 0, [TASK]: 0 };

  constructor(private readonly tell: (event: Untimed) => void) {}

  /** Servers are freed before any is taken. */
  report(jobs: Iterable<Followed>): void {
    const moves = Array.from(jobs, (job) => ({ job, now: job.whereabouts() }));
    for (const { job, now } of moves) if (this.told.has(job)) this.leave(this.told.get(job)!, now);
    for (const { job, now } of moves) {
      if (!now && job.product === TASK && !this.told.has(job)) continue;
      const told = this.told.get(job) ?? this.release(job);
      if (!now) {
        this.tell({ type: 'completed', job: told.id });
        this.told.delete(job);
      } else if (now.station && !told.place) {
        this.arrive(told, now.station, now);
      }
    }
  }

  private release(job: Followed): Told {
    const { product } = job;
    const told = { id: `${product[0]}${++this.counts[product]}` };
    this.told.set(job, told);
    this.tell({ type: 'released', job: told.id, product });
    return told;
  }

  private leave(told: Told, now: Whereabouts | undefined): void {
    const { place, id: job } = told;
    if (!place) return;
    const { station, step, type, spell } = place;
    if (now?.station !== station) return this.lift(told);
    if (type === 'queued' || now.step !== undefined) {
      if (now.spell !== spell || (now.step ?? BETWEEN) !== step || type === 'blocked') this.lift(told);
    } else if (type === 'started') {
      told.place = { type: 'blocked', station, step };
      this.tell({ type: 'blocked', job, step, machine: station.id, next: BETWEEN });
    }
  }

  private lift(told: Told): void {
    const { type, station, step } = told.place!;
    told.place = undefined;
    this.occupants.get(station)?.delete(told);
    // A blocked job has finished already.
    if (type === 'blocked') this.tell({ type: 'queued', job: told.id, step: BETWEEN });
    else this.tell({ type: 'finished', job: told.id, step, machine: station.id, next: BETWEEN });
  }

  private arrive(told: Told, station: Station, { step = BETWEEN, spell }: Partial<Whereabouts> = {}): void {
    const type = spell === undefined ? 'queued' : 'started';
    if (type === 'started') this.takeServer(told, station);
    told.place = { type, station, step, spell };
    this.tell({ type, job: told.id, step, machine: station.id });
  }

  /** A unit may keep more finished parts than it has servers. The oldest then makes way, and joins its queue. */
  private takeServer(told: Told, station: Station): void {
    if (!this.occupants.has(station)) this.occupants.set(station, new Set());
    const occupants = this.occupants.get(station)!;
    if (occupants.size >= station.servers) {
      const finished = [...occupants].find(({ place }) => place!.type === 'blocked')!;
      this.lift(finished);
      this.arrive(finished, station);
    }
    occupants.add(told);
  }
}
