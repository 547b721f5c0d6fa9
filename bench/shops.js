/** The shops that the benchmarks run. All but the example are generated from a seed. */
import { readFileSync } from 'node:fs';
import { Simulation, Twin } from 'shoptwin';

export const example = JSON.parse(readFileSync(new URL('../examples/shop.json', import.meta.url), 'utf8'));

function lehmer(seed) {
  return () => (seed = (seed * 48271) % 2147483647) / 2147483647;
}

const normal = (mean) => ({ type: 'normal', mean, sd: mean / 4 });
const exponential = (mean) => ({ type: 'exponential', mean });
const FAMILIES = [
  normal,
  exponential,
  (mean) => ({ type: 'lognormal', mean, sd: mean / 2 }),
  (mean) => ({ type: 'uniform', min: mean / 2, max: mean * 1.5 }),
  (mean) => ({ type: 'triangular', min: mean / 2, mode: mean * 0.8, max: mean * 1.7 }),
  (mean) => ({ type: 'weibull', shape: 2, scale: mean / 0.886 }),
  (mean) => ({ type: 'gamma', shape: 4, scale: mean / 4 }),
];

/**
 * One connected shop. Machines stand in cells of alternatives, and routes wander over all the cells, returning
 * to some. Every operation has its own time, scaled so that each cell is about 80% loaded.
 */
export function generatedShop({
  machines,
  cellSize,
  products,
  steps,
  servers = 1,
  families = [normal],
  seed = 7,
}) {
  const random = lehmer(seed);
  const cells = machines / cellSize;
  const visits = Array(cells).fill(0);
  const routes = Array.from({ length: products }, (_, p) =>
    Array.from({ length: steps }, (_, s) => {
      const cell = s === 0 ? p % cells : Math.floor(random() * cells);
      visits[cell]++;
      return cell;
    }),
  );
  const on = (cell) =>
    Array.from({ length: cellSize }, (_, m) => {
      const mean = ((0.8 * cellSize * servers) / visits[cell]) * (0.9 + 0.2 * random());
      return [`M${cell * cellSize + m}`, families[Math.floor(random() * families.length)](mean)];
    });
  return {
    timeUnit: 'h',
    machines: Array.from({ length: machines }, (_, m) => ({ id: `M${m}`, servers })),
    products: routes.map((route, p) => ({
      id: `P${p}`,
      arrivals: exponential(1),
      route: route.map((cell, s) => ({ id: `S${s}`, on: Object.fromEntries(on(cell)) })),
    })),
  };
}

export const large = generatedShop({ machines: 1400, cellSize: 2, products: 700, steps: 3 });

export const SHOPS = {
  'Example, 14 machines': example,
  'Re-entrant, 12 machines of 3 servers': generatedShop({
    machines: 12,
    cellSize: 1,
    products: 4,
    steps: 8,
    servers: 3,
    families: [exponential],
  }),
  'Seven distributions, 40 machines': generatedShop({
    machines: 40,
    cellSize: 2,
    products: 20,
    steps: 4,
    families: FAMILIES,
  }),
  'Large, 1,400 machines': large,
};

/** The shop's state after two days of work. */
export function running(model) {
  const twin = new Twin(model, { at: '2027-03-01T10:00:00Z' });
  twin.push(new Simulation(model, { state: twin.state }).runUntil(48));
  return twin.state;
}
