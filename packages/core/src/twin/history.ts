import { median } from 'd3-array';
import { fork } from './fork.js';
import { MEMORY, Recent } from './recent.js';

/** A setup, or the work of one step, that has ended. Times are in milliseconds. */
export interface PastOperation {
  kind: 'setup' | 'work';
  job: string;
  product: string;
  step: string;
  /** Undefined for a wait off the machines. */
  machine: string | undefined;
  /** When the first job of its batch began; with no batch, as `from`. */
  loaded: number;
  from: number;
  to: number;
  /** From `from` to `to`, less the time for which it was paused. */
  worked: number;
  /** Whether `worked` is just what it took: it was seen to begin and to end, in working hours, and hides no setup. */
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

/** A job as it left the shop. One that was scrapped has no pieces. */
export interface Departure {
  product: string;
  released: number | undefined;
  at: number;
  quantity: number;
}

/** The departures that are kept for each product, and the operations for each job. */
const LATEST = 200;

/**
 * What the twin has seen happen. Each list is in order of arrival, and keeps at least its latest 50,000.
 * Entries are replaced, never changed, so that forks can share them.
 */
export class History {
  readonly operations: PastOperation[] = [];
  readonly failures: PastFailure[] = [];
  readonly departures = new Recent<string, Departure>();
  /** The latest of those that have a release: by product, and under `undefined` for all. */
  private readonly latestDepartures = new Map<string | undefined, Departure[]>();
  private readonly workByJob = new Recent<string, readonly PastOperation[]>();
  private readonly piecesLeft = new Recent<Departure, number>();

  /** `from` is the instant from which nothing is missing. */
  constructor(public from: number) {}

  addOperation(operation: PastOperation): void {
    const forgotten = append(this.operations, operation, MEMORY);
    if (forgotten) this.from = Math.max(this.from, forgotten.to);
    if (operation.kind !== 'work') return;
    const work = this.workByJob.get(operation.job) ?? [];
    this.workByJob.set(operation.job, [...work.slice(1 - LATEST), operation]);
  }

  /** Corrects the job's last work, or its last at a step. @internal */
  amendWork(
    job: string,
    step: string | undefined,
    change: (work: PastOperation) => Partial<PastOperation>,
  ): void {
    const all = this.workByJob.get(job) ?? [];
    const work = all.findLast((work) => work.step === (step ?? work.step));
    if (!work) return;
    const amended = { ...work, ...change(work) };
    this.workByJob.set(
      job,
      all.map((other) => (other === work ? amended : other)),
    );
    const place = this.operations.lastIndexOf(work);
    if (place >= 0) this.operations[place] = amended;
  }

  lastMachineOf(job: string): string | undefined {
    return this.workByJob.get(job)?.at(-1)?.machine;
  }

  addFailure(failure: PastFailure): void {
    append(this.failures, failure, MEMORY);
  }

  addDeparture(job: string, departure: Departure): void {
    const { product, released, quantity } = departure;
    this.departures.set(job, departure);
    if (released === undefined || quantity === 0) return;
    for (const key of [product, undefined]) {
      if (!this.latestDepartures.has(key)) this.latestDepartures.set(key, []);
      append(this.latestDepartures.get(key)!, departure, LATEST);
    }
  }

  /** The median time from release to finish of the product's latest jobs; or, if none has finished, of all. */
  usualLeadTime(product: string | undefined): number | undefined {
    const usual = median(this.latestDepartures.get(product) ?? [], (departure) =>
      this.piecesOf(departure) > 0 ? departure.at - departure.released! : undefined,
    );
    return usual ?? (product === undefined ? undefined : this.usualLeadTime(undefined));
  }

  /** Those that still count: none if the job has come back, and fewer if some have been scrapped since. @internal */
  piecesOf(departure: Departure): number {
    return this.piecesLeft.get(departure) ?? departure.quantity;
  }

  /** Stops counting up to `most` pieces of a departure, and returns how many. @internal */
  takeBack(departure: Departure, most: number): number {
    const before = this.piecesOf(departure);
    this.piecesLeft.set(departure, Math.max(0, before - most));
    return Math.min(most, before);
  }

  /** @internal */
  fork(): History {
    const { operations, failures, departures, latestDepartures, workByJob, piecesLeft } = this;
    return Object.assign(new History(this.from), fork({ departures, workByJob, piecesLeft }), {
      operations: operations.slice(),
      failures: failures.slice(),
      latestDepartures: new Map(Array.from(latestDepartures, ([key, list]) => [key, list.slice()])),
    });
  }
}

/** Keeps the latest `size` items at least, and twice as many at most. Returns the newest that it dropped. */
export function append<Item>(list: Item[], item: Item, size: number): Item | undefined {
  return list.push(item) > 2 * size ? list.splice(0, size).at(-1) : undefined;
}
