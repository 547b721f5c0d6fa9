import type { Ticket } from '@shoptwin/core/twin/ticket.js';
import { sort } from 'd3-array';
import type { Clock } from '../clock.js';
import { within, type Point, type Spot } from '../draw/spot.js';
import { progressOf, type Holder } from './holder.js';

interface Rider {
  ticket: Ticket;
  readonly place: Spot;
  /** How far along it is drawn, from 0 to 1. */
  share: number;
}

/** Carries parts from a conveyor's last place to its first as their work goes on. They close up behind one that waits. */
export class Belt implements Holder {
  /** By job, the foremost first. */
  private riders = new Map<string, Rider>();
  /** The least share of the way between two parts. */
  private readonly gap: number;
  /** The shop's, when they were last moved. */
  private time = NaN;

  constructor(
    private readonly base: Spot,
    private readonly places: readonly Point[],
    capacity: number,
  ) {
    this.gap = 1 / Math.max(1, places.length - 1, capacity - 1);
  }

  placesOf(tickets: readonly Ticket[], clock: Clock): (Spot | undefined)[] {
    const riding = tickets
      .filter(({ job }) => job.status !== 'queued')
      .map((ticket): Rider => {
        const rider = this.riders.get(ticket.job.id) ?? { place: { ...this.base }, share: NaN };
        return Object.assign(rider, { ticket });
      });
    const inOrder = sort(
      riding,
      ({ share }) => (Number.isNaN(share) ? 1 : -share),
      ({ ticket }) => -progressOf(ticket),
    );
    this.riders = new Map(inOrder.map((rider) => [rider.ticket.job.id, rider]));
    this.advance(clock);
    return tickets.map(({ job }) => this.riders.get(job.id)?.place);
  }

  advance({ time, lead, isRunning }: Clock): boolean {
    const [start, end] = [this.places.at(-1)!, this.places[0]];
    const passed = time - this.time;
    let limit = 1;
    for (const rider of this.riders.values()) {
      // One that has been held up goes on at the belt's speed. NaN, for one that is new, holds nothing back.
      const reach = passed >= 0 ? rider.share + passed / rider.ticket.usual : NaN;
      const free = Math.max(0, Math.min(limit, progressOf(rider.ticket, lead)));
      const share = (rider.share = reach < free ? reach : free);
      const along = (axis: keyof Point): number => start[axis] + share * (end[axis] - start[axis]);
      Object.assign(rider.place, within(this.base, { x: along('x'), y: along('y'), z: along('z') }));
      limit = share - this.gap;
    }
    this.time = time;
    return isRunning && this.riders.size > 0;
  }
}
