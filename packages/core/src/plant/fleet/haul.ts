import { NONE } from '../../kernel/tables.js';
import type { Network, Point } from '../../model/logistics/network.js';
import type { HaulSpec } from '../../model/logistics/schema.js';
import { jobs, queues } from '../tables.js';
import type { Agv } from './agv.js';

/** Jobs that wait at one waypoint to be taken to another. Whether it is calling follows from them, so a state need not say. */
export class Haul {
  readonly from: Point;
  readonly to: Point;
  /** The machine that it leads to, and those that its jobs come from. */
  machine = NONE;
  readonly feeders = new Set<number>();

  readonly waiting: number[] = [];
  /** Jobs in the shop that will join them. */
  coming = 0;
  /** The AGV that is on its way for them, or loading them. */
  fetcher: Agv | null = null;

  constructor(
    readonly spec: HaulSpec,
    { points }: Network,
  ) {
    [this.from, this.to] = [points.get(spec.from)!, points.get(spec.to)!];
  }

  restart(): void {
    this.waiting.length = this.coming = 0;
    this.fetcher = null;
  }

  /** It calls for a whole lot, or for the last few when no more are coming. */
  get isCalling(): boolean {
    const { length } = this.waiting;
    return !this.fetcher && length > 0 && (length >= this.spec.lot || this.coming === 0);
  }

  get calledAt(): number {
    return jobs.joined[this.waiting[Math.min(this.waiting.length, this.spec.lot) - 1]];
  }

  get isFull(): boolean {
    return this.waiting.length >= (this.spec.places ?? Infinity);
  }

  /** The parts that its line can make before it stops for want of this haul. */
  get slack(): number {
    const { safetyStock, places = Infinity } = this.spec;
    return safetyStock === undefined ? places - this.waiting.length : queues.length[this.machine];
  }
}
