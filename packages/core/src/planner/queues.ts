/** Shares out waiting places between the queues of a serial line. */
import { greatest } from 'd3-array';
import { refuse } from '../model/input-error.js';
import type { Model } from '../model/schema.js';
import type { Estimate } from '../stats/estimate.js';
import { shifted } from './runs.js';

export interface Sharing {
  /** Of each queue, in order. */
  places: number[];
  output: Estimate;
}

/** The machines that parts wait for, in order: all but the first, which is never starved. */
export function queuesOf({ products }: Model): string[] {
  const [{ route, arrivals }] = products;
  const machines = route.flatMap(({ on }) => Object.keys(on));
  const isPlain = route.every(({ on, branches }) => Object.keys(on).length === 1 && !branches);
  if (products.length > 1 || arrivals !== 'saturated')
    refuse('model', 'products', 'a serial line has one product, whose arrivals are "saturated".');
  if (!isPlain || route.length < 2 || new Set(machines).size < machines.length)
    refuse(
      'model',
      'products[0].route',
      'a serial line has two steps or more, each on one machine of its own, and no branches.',
    );
  return machines.slice(1);
}

/**
 * Starts from an even share, and moves places from one queue to another for as long as that gains: many at a time
 * at first, and one in the end. Returns all that it simulated.
 */
export async function searchQueues(
  queues: number,
  total: number,
  budget: number,
  simulate: (places: number[]) => Promise<Sharing>,
): Promise<Sharing[]> {
  const even = Array.from({ length: queues }, (_, q) => Math.floor((total + q) / queues));
  let best = await simulate(even);
  const tried = new Map([[`${even}`, best]]);
  for (let step = Math.ceil(total / queues / 2); step >= 1 && tried.size < budget;) {
    const from = best;
    for (const places of movesOf(from.places, step))
      if (tried.size < budget && !tried.has(`${places}`)) tried.set(`${places}`, await simulate(places));
    best = greatest(tried.values(), ({ output }) => output.mean)!;
    if (best === from) step = Math.floor(step / 2);
  }
  return [...tried.values()];
}

function* movesOf(places: readonly number[], step: number): Generator<number[]> {
  for (const from of places.keys())
    for (const to of places[from] >= step ? places.keys() : []) yield shifted(places, from, to, step);
}
