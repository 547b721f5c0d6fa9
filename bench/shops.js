/** The shops that the benchmarks run. All but the example are generated from a seed. */
import { readFileSync } from 'node:fs';
import { Simulation, Twin } from 'shoptwin';

const read = (name) => JSON.parse(readFileSync(new URL(`../examples/${name}`, import.meta.url), 'utf8'));
export const example = read('shop.json');
const gearbox = read('gearbox.json');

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

export const forty = generatedShop({ machines: 40, cellSize: 2, products: 20, steps: 4 });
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

/** Gives a generated shop every feature of the plant, each on a share of its machines or steps. */
function withEveryFeature(plain) {
  const model = structuredClone(plain);
  const days = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat'];
  const shifts = [{ days, start: '05:00', end: '23:00', breaks: [{ start: '12:00', end: '12:30' }] }];
  const rules = ['fifo', 'spt', 'edd', 'mwkr', 'mor', 'critical-ratio'];
  const stop = { from: '2027-03-02T08:00:00Z', to: '2027-03-02T12:00:00Z' };
  model.machines.forEach((machine, m) => {
    Object.assign(machine, { calendar: 'shifts', dispatch: rules[m % rules.length] });
    if (m % 2 === 0) machine.failures = { between: exponential(30), repair: normal(1) };
    if (m % 3 === 0) machine.setups = [{ time: normal(0.05) }];
    if (m % 4 === 1) machine.operator = { skill: `cell ${m >> 3}` };
    if (m % 5 === 2) machine.queueLimit = 6;
    if (m % 7 === 3) Object.assign(machine, { atShiftEnd: 'finish', stops: [stop] });
    if (m % 10 === 9) machine.batch = { size: 3, maxWait: 0.2 };
  });
  model.products.forEach((product, p) => {
    const [first, second, third] = product.route;
    Object.assign(product, {
      arrivals: exponential(2.2),
      family: `F${p % 4}`,
      dueAfter: 24,
      priority: +(p % 8 === 0),
    });
    if (p % 2 === 0) Object.assign(second, { transport: normal(0.1), scrap: 0.02 });
    if (p % 3 === 0) third.rework = { chance: 0.05, to: second.id };
    if (p % 4 === 0) product.materials = { bar: 1 };
    if (p % 4 === 1) third.chance = 0.6;
    if (p % 5 === 0) product.route.splice(3, 0, { id: 'outside', wait: normal(6) });
    const single = Object.keys(first.on).filter((id) => !model.machines[id.slice(1)].batch);
    if (p % 4 === 2) {
      product.quantity = 5;
      first.perPiece = Object.fromEntries(single.map((id) => [id, normal(0.01)]));
    }
  });
  const operators = Array.from({ length: model.machines.length / 4 }, (_, o) => ({
    id: `O${o}`,
    skills: [`cell ${o >> 1}`, `cell ${(o + 1) >> 1}`],
    calendar: 'shifts',
  }));
  const materials = [
    {
      id: 'bar',
      stock: model.products.length * 3,
      resupply: { every: 24, quantity: model.products.length * 3 },
    },
  ];
  return { ...model, timeZone: 'Europe/Berlin', calendars: [{ id: 'shifts', shifts }], operators, materials };
}

/** Shops that use every feature, each with a horizon in its own unit. */
export const FULL_SHOPS = {
  'Gearbox example, 8 machines': [gearbox, 8 * 7 * 24 * 60],
  'Every feature, 40 machines': [withEveryFeature(forty), 240],
};

/** The shop's state after two days of work. */
export function running(model) {
  const twin = new Twin(model, { at: '2027-03-01T10:00:00Z' });
  twin.push(new Simulation(model, { state: twin.state }).runUntil(48));
  return twin.state;
}
