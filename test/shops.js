/** Small builders that keep the tests' shops readable. */
import { readFileSync } from 'node:fs';

const read = (name) => JSON.parse(readFileSync(new URL(`../examples/${name}`, import.meta.url), 'utf8'));
export const example = read('shop.json');
export const exampleState = read('shop-state.json');

export const exponential = (mean) => ({ type: 'exponential', mean });

/** `machines` maps ids to settings, and `products` maps ids to `[arrivals, ...steps]`, each step being its `on`. */
export function shop(machines, products) {
  return {
    timeUnit: 'h',
    machines: Object.entries(machines).map(([id, settings]) => ({ id, ...settings })),
    products: Object.entries(products).map(([id, [arrivals, ...steps]]) => ({
      id,
      arrivals: arrivals ?? undefined,
      route: steps.map((on, s) => ({ id: `S${s + 1}`, on })),
    })),
  };
}

const START = Date.UTC(2027, 0, 4);
export const hour = (h) => new Date(START + h * 3_600_000).toISOString();
export const hoursTo = (instant) => (Date.parse(instant) - START) / 3_600_000;

/** A state at hour 0. `jobs` maps ids to fields; the product is A unless given. */
export function floor(jobs, more) {
  return {
    at: hour(0),
    jobs: Object.entries(jobs).map(([id, job]) => ({ id, product: 'A', ...job })),
    ...more,
  };
}
