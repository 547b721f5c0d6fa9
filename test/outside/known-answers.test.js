/** Answers that others worked out. The data is in ../shared, whose README gives each set's source. */
import { readFileSync } from 'node:fs';
import { forecast, planQueues } from 'shoptwin';
import { expect, test } from 'vitest';
import { example, exampleState, exponential, floor, shop } from '../shops.js';

const read = (path) => readFileSync(`../shared/${path}`, 'utf8');
const linesOf = (text) => text.split('\n').filter((line) => line.trim() && !line.startsWith('#'));
const machineIds = (count, settings = () => ({})) =>
  Object.fromEntries(Array.from({ length: count }, (_, m) => [`M${m}`, settings(m)]));

test('the examples are the ones that must run as written', () => {
  expect([example, exampleState]).toEqual(
    ['shop.json', 'shop-state.json'].map((name) => JSON.parse(read(`examples/${name}`))),
  );
});

test.each(
  linesOf(read('data/job-shop/makespans.csv'))
    .slice(1)
    .map((line) => line.trim().split(',')),
)("Lawrence's %s under %s takes %s", async (instance, dispatch, makespan) => {
  const [[, machines], ...jobs] = linesOf(read(`data/job-shop/${instance}`)).map((line) =>
    line.trim().split(/\s+/).map(Number),
  );
  const route = (pairs) =>
    Array.from({ length: machines }, (_, s) => ({ [`M${pairs[2 * s]}`]: pairs[2 * s + 1] }));
  const model = shop(
    machineIds(machines, () => ({ dispatch })),
    Object.fromEntries(jobs.map((pairs, j) => [`P${j}`, [null, ...route(pairs)]])),
  );
  const state = floor(Object.fromEntries(jobs.map((_, j) => [`J${j}`, { product: `P${j}` }])));
  expect((await forecast(model, { state, horizon: 1, replications: 1, workers: 0 })).makespan.mean).toBe(
    Number(makespan),
  );
});

test.each(JSON.parse(read('data/serial-lines.json')))(
  'rates $rates with places $buffers make $throughput',
  async ({ rates, buffers, throughput }) => {
    const steps = rates.map((rate, m) => ({ [`M${m}`]: exponential(1 / rate) }));
    const model = shop(
      machineIds(rates.length, (m) => ({ queueLimit: buffers[m - 1] })),
      { A: ['saturated', ...steps] },
    );
    const horizon = 50_000 / throughput;
    const { completed } = await forecast(model, { warmup: horizon / 50, horizon, replications: 40 });
    expect(Math.abs(completed.mean / horizon / throughput - 1)).toBeLessThan(0.003);
  },
);

test('18 places between rates of 6, 7 and 7 are shared to within 0.5% of the published 5.776', async () => {
  const steps = [6, 7, 7].map((rate, m) => ({ [`M${m}`]: exponential(1 / rate) }));
  const model = shop(machineIds(3), { A: ['saturated', ...steps] });
  const horizon = 10_000;
  const { queueLimits, output } = await planQueues(model, { places: 18, warmup: 100, horizon });
  expect(queueLimits.M1 + queueLimits.M2).toBe(18);
  expect(Math.abs(output.mean / horizon / 5.776 - 1)).toBeLessThan(0.005);
  // The even share that the search starts from is nearly within that too.
  expect(Math.abs(queueLimits.M1 - 11)).toBeLessThanOrEqual(1);
});
