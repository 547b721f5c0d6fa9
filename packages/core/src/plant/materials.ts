/** Raw stock. A job takes all that it needs as it enters the shop, and until it can it waits its turn outside. */
import { clock, schedule } from '../kernel/event-list.js';
import { NONE } from '../kernel/tables.js';
import { distributionOf } from '../model/duration.js';
import type { Model } from '../model/schema.js';
import { isAbove, MILLISECONDS } from '../model/time.js';
import type { Distribution } from '../random/distribution.js';
import { Remainder } from '../random/remainder.js';
import { purposeOf, Stream } from '../random/stream.js';
import { enter } from './cycle.js';
import { skipUnneeded } from './outcomes.js';
import type { Plant } from './plant.js';
import { dequeue, enqueue, firstIn, goesBefore } from './queue.js';
import type { Start } from './start.js';
import { jobs, products, queues, steps } from './tables.js';

/** One material. Its dated deliveries have the first of its two slots, and its regular ones the second. */
export class Stock {
  amount = NaN;
  /** Whether it has held up a job or a machine in this run. */
  ranShort = false;
  /** The dated deliveries that are still to come at the start, and how many of them have since. */
  readonly deliveries: { time: number; quantity: number }[];
  delivered = 0;
  readonly resupply: { every: Distribution; first: Remainder; quantity: number; purpose: number } | null;
  readonly stream = new Stream();

  constructor(
    model: Model,
    private readonly start: Start,
    readonly row: number,
    readonly slot: number,
    readonly queue: number,
  ) {
    const { id, deliveries, resupply } = model.materials[row];
    this.deliveries = deliveries
      .map(({ at, quantity }) => ({
        time: (Date.parse(at) - start.at) / MILLISECONDS[model.timeUnit],
        quantity,
      }))
      .filter(({ time }) => time > 0)
      .sort((a, b) => a.time - b.time);
    const every = resupply && distributionOf(resupply.every);
    const first = every && new Remainder(every, start.materials[row].sinceResupply);
    this.resupply = first
      ? { every, first, quantity: resupply.quantity, purpose: purposeOf(`supply of ${id}`) }
      : null;
  }

  restart(seed: number, replication: number): void {
    const { resupply, deliveries, slot } = this;
    this.amount = this.start.materials[this.row].stock;
    this.ranShort = false;
    this.delivered = 0;
    if (deliveries.length > 0) schedule(slot, deliveries[0].time);
    if (resupply)
      schedule(slot + 1, resupply.first.sample(this.stream.open(seed, replication, resupply.purpose)));
  }

  /** Whether jobs are waiting for it, with nothing more to come. */
  get exhausted(): boolean {
    return queues.length[this.queue] > 0 && !this.resupply && this.delivered === this.deliveries.length;
  }
}

export function onDelivery(plant: Plant, stock: Stock, slot: number): void {
  const { deliveries, resupply, queue } = stock;
  const { quantity } = slot === stock.slot ? deliveries[stock.delivered++] : resupply!;
  if (slot !== stock.slot) schedule(slot, clock.now + resupply!.every.sample(stock.stream));
  else if (stock.delivered < deliveries.length) schedule(slot, deliveries[stock.delivered].time);
  stock.amount += quantity;
  plant.witness?.delivered?.(stock.row, quantity);

  plant.prompt = false;
  while (queues.length[queue] > 0) {
    const job = firstIn(queue);
    const { needs } = plant.products[steps.product[jobs.step[job]]];
    if (
      isAbove(needs.find(({ material }) => material === stock.row)!.amount * jobs.quantity[job], stock.amount)
    )
      break;
    dequeue(queue);
    jobs.waited[job] += clock.now - jobs.joined[job];
    jobs.joined[job] = clock.now;
    tryStock(plant, job);
  }
  for (const machine of plant.sources) plant.wake(machine);
}

/** Lets a job into the shop, if its raw stock is there. */
export function admit(plant: Plant, job: number): void {
  jobs.ticket[job] = plant.tickets++;
  tryStock(plant, job);
}

/** The job keeps its ticket, and so its turn, as it goes from one material's queue to another's. */
function tryStock(plant: Plant, job: number): void {
  const product = steps.product[jobs.step[job]];
  if (jobs.step[job] === products.firstStep[product]) {
    const short = takeStock(plant, product, job);
    if (short) {
      enqueue(short.queue, job, 0, jobs.ticket[job]);
      return plant.witness?.job('short', job, NONE);
    }
  }
  if (steps.chance[jobs.step[job]] === 1 || skipUnneeded(plant, job)) enter(plant, job);
}

/**
 * Takes all that a job needs, or returns the first stock that is too low or that an earlier job is waiting for.
 * `NONE` is a job that is yet to be made, and goes last.
 */
export function takeStock(plant: Plant, product: number, job: number): Stock | null {
  const { needs } = plant.products[product];
  const pieces = job === NONE ? products.quantity[product] : jobs.quantity[job];
  for (let i = 0; i < needs.length; i++) {
    const stock = plant.stocks[needs[i].material];
    const behind =
      queues.length[stock.queue] > 0 && (job === NONE || goesBefore(firstIn(stock.queue), 0, job, 0));
    if (!behind && !isAbove(needs[i].amount * pieces, stock.amount)) continue;
    stock.ranShort = true;
    return stock;
  }
  for (let i = 0; i < needs.length; i++) plant.stocks[needs[i].material].amount -= needs[i].amount * pieces;
  return null;
}
