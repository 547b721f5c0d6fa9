import { sum } from 'd3-array';
import { meanOf } from '../model/duration.js';
import type { Model } from '../model/schema.js';
import { isAbove, toInstant } from '../model/time.js';
import { append } from './history.js';
import type { State } from './state.js';

type Stock = NonNullable<State['materials']>[string];
/** Frozen, so that forks share it. */
type Movement = readonly [at: number, change: number];

/** A count that is told late is brought up to date with this many of the latest movements at least. */
const MOVEMENTS = 1000;

/**
 * The stock of one material. Until the feed reports on it, the model's deliveries are taken to have come: the
 * dated ones on their dates, and the regular ones when a job could not have begun without. Times are in milliseconds.
 */
export class Store {
  private books: Stock & { reported: boolean; counted: number; movements: Movement[] };

  constructor(
    private readonly spec: Model['materials'][number],
    private readonly unit: number,
    given: Stock | undefined,
    private began: number,
  ) {
    this.books = { stock: spec.stock, ...given, reported: false, counted: began, movements: [] };
  }

  inherit(earlier: Store): void {
    [this.books, this.began] = [structuredClone(earlier.books), earlier.began];
  }

  /** A count holds every movement before it. */
  isCounted(at: number): boolean {
    return at < this.books.counted;
  }

  count(quantity: number, at: number): void {
    const movements = this.books.movements.filter(([time]) => time > at);
    const stock = Math.max(0, quantity + sum(movements, ([, change]) => change));
    Object.assign(this.books, { stock, movements, counted: at, reported: true });
  }

  deliver(quantity: number, instant: string): void {
    const { books, spec } = this;
    const at = Date.parse(instant);
    books.reported = true;
    this.move(quantity, at);
    books.stock = Math.max(0, books.stock);
    const regular = spec.resupply && !spec.deliveries.some((delivery) => Date.parse(delivery.at) === at);
    if (regular && !(Date.parse(books.lastResupplied ?? '') > at)) books.lastResupplied = instant;
  }

  issue(quantity: number, at: number): void {
    const { books, spec } = this;
    const { stock } = this.stockAt(at);
    if (isAbove(quantity, stock) && spec.resupply && !books.reported) {
      const { every, quantity: each } = spec.resupply;
      const since = books.lastResupplied === undefined ? this.began : Date.parse(books.lastResupplied);
      const due = since > -Infinity ? Math.floor((at - since) / (meanOf(every) * this.unit)) : 0;
      books.stock += each * Math.max(due, Math.ceil((quantity - stock) / each));
      books.lastResupplied = toInstant(at);
    } else if (quantity > stock) {
      books.stock += quantity - stock;
    }
    this.move(-quantity, at);
  }

  stockAt(now: number): Stock {
    const { stock, lastResupplied, reported } = this.books;
    const assumed = sum(reported ? [] : this.spec.deliveries, ({ at, quantity }) =>
      Date.parse(at) > this.began && Date.parse(at) <= now && this.began > -Infinity ? quantity : 0,
    );
    return { stock: Math.max(0, stock + assumed), ...(lastResupplied && { lastResupplied }) };
  }

  private move(change: number, at: number): void {
    this.books.stock += change;
    append(this.books.movements, Object.freeze([at, change] as const), MOVEMENTS);
  }
}
