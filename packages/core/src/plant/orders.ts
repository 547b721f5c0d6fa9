/** The order book. An order gives a job whenever a line that can make it wants one, and is done when its last has left. */
import { clock, schedule } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import { byUrgency } from '../model/logistics/orders.js';
import type { Layout } from './layout.js';
import type { Plant } from './plant.js';
import type { StartOrder } from './start.js';

export class Orders {
  /** When each was done; Infinity until it is. */
  readonly finishes: Float64Array;
  /** For each: the jobs that are still to be released, and those that are still to leave the shop. */
  private readonly unreleased: Float64Array;
  private readonly open: Float64Array;
  /** For each product: the orders that it can fill, the most urgent first; and how many of them have no more to give. */
  private readonly queues: number[][];
  private readonly spent: Int32Array;
  private readonly ranks: Int32Array;
  private readonly given: readonly StartOrder[];
  /** The times still to come at which an order may begin, the latest first. */
  private readonly releases: number[];
  private releasesLeft = 0;

  constructor(
    { catalogue, start }: Layout,
    private readonly slot: number,
  ) {
    const { orders, products } = catalogue.model;
    const given = (this.given = start.orders);
    [this.finishes, this.unreleased, this.open] = [0, 0, 0].map(() => new Float64Array(orders.length));
    this.spent = new Int32Array(products.length);
    this.ranks = new Int32Array(orders.length);
    const queues = new Map(products.map((product) => [product, [] as number[]]));
    const ranked = [...orders.keys()].sort((a, b) => byUrgency(orders[a], orders[b]));
    ranked.forEach((order, rank) => {
      this.ranks[order] = rank;
      for (const maker of catalogue.makersOf(orders[order].product)) queues.get(maker)!.push(order);
    });
    this.queues = [...queues.values()];
    const ahead = given.map(({ released }) => released).filter((time) => time > 0);
    this.releases = [...new Set(ahead)].sort((a, b) => b - a);
  }

  /** Returns how many are not yet done. */
  restart(): number {
    let count = 0;
    this.given.forEach(({ unreleased, open }, order) => {
      this.unreleased[order] = unreleased;
      this.open[order] = open;
      this.finishes[order] = open > 0 ? Infinity : 0;
      count += +(open > 0);
    });
    this.spent.fill(0);
    this.releasesLeft = this.releases.length;
    this.scheduleRelease();
    return count;
  }

  onRelease(plant: Plant): void {
    this.scheduleRelease();
    for (const machine of plant.sources) plant.wake(machine);
  }

  /** The most urgent that wants a job of the product now, or `NONE`. */
  nextFor(product: number): number {
    const { unreleased, spent } = this;
    const queue = this.queues[product];
    while (spent[product] < queue.length && unreleased[queue[spent[product]]] === 0) spent[product]++;
    for (let i = spent[product]; i < queue.length; i++)
      if (unreleased[queue[i]] > 0 && this.given[queue[i]].released <= clock.now) return queue[i];
    return NONE;
  }

  /** Either may be `NONE`, which goes last. */
  goesBefore(order: number, other: number): boolean {
    return order !== NONE && (other === NONE || this.ranks[order] < this.ranks[other]);
  }

  noteReleased(order: number): void {
    this.unreleased[order]--;
  }

  noteLeft(plant: Plant, order: number): void {
    if (--this.open[order] > 0) return;
    this.finishes[order] = clock.now;
    plant.knownLeft--;
  }

  private scheduleRelease(): void {
    if (this.releasesLeft > 0) schedule(this.slot, this.releases[--this.releasesLeft]);
  }
}
