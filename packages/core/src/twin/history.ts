import { MEMORY, Recent } from './recent.js';

/** A setup, or the work of one step, that has ended. Times are in milliseconds. */
export interface PastOperation {
  kind: 'setup' | 'work';
  job: string;
  product: string;
  step: string;
  /** Undefined for a wait off the machines. */
  machine: string | undefined;
  from: number;
  to: number;
  /** From `from` to `to`, less the time for which it was paused. */
  worked: number;
  /** Whether it was seen to begin and to end, so that `worked` is all that it took. */
  whole: boolean;
  /** The pieces that went in, and those of them that were ruined. */
  quantity: number;
  scrapped: number;
  /** Whether the job was sent back from it. */
  reworked: boolean;
}

export interface PastFailure {
  machine: string;
  from: number;
  to: number;
}

/** A job that has left the shop. One that was scrapped has no pieces. */
export interface Departure {
  product: string;
  released: number | undefined;
  at: number;
  quantity: number;
}

/** The lead times that are kept for each product. */
const LEAD_TIMES = 200;

/** What the twin has seen happen. Each list is in order of arrival, and keeps at least its latest 50,000. */
export class History {
  readonly operations: PastOperation[] = [];
  readonly failures: PastFailure[] = [];
  readonly departures = new Recent<string, Departure>();
  /** From release to finish: by product, and under `undefined` for all. */
  readonly leadTimes = new Map<string | undefined, number[]>();
  private readonly latestWork = new Recent<string, PastOperation>();

  /** `from` is the instant from which nothing is missing. */
  constructor(public from: number) {}

  addOperation(operation: PastOperation): void {
    const forgotten = append(this.operations, operation, MEMORY);
    if (forgotten) this.from = Math.max(this.from, forgotten.to);
    if (operation.kind === 'work') this.latestWork.set(operation.job, operation);
  }

  addFailure(failure: PastFailure): void {
    append(this.failures, failure, MEMORY);
  }

  addDeparture(job: string, departure: Departure): void {
    const { product, released, at, quantity } = departure;
    this.departures.set(job, departure);
    if (released === undefined || quantity === 0) return;
    for (const key of [product, undefined]) {
      if (!this.leadTimes.has(key)) this.leadTimes.set(key, []);
      append(this.leadTimes.get(key)!, at - released, LEAD_TIMES);
    }
  }

  /** @internal */
  lastWorkOn(job: string): PastOperation | undefined {
    return this.latestWork.get(job);
  }
}

/** Keeps the latest `size` items at least, and twice as many at most. Returns the newest that it dropped. */
export function append<Item>(list: Item[], item: Item, size: number): Item | undefined {
  return list.push(item) > 2 * size ? list.splice(0, size).at(-1) : undefined;
}
