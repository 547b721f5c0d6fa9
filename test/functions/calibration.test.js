/** Snapshot a simulated shop, forecast it on other seeds, let it run on, and see how often the ranges held. */
import { forecast, Simulation, Twin } from 'shoptwin';
import { expect, test } from 'vitest';
import { example, exponential, hour, hoursTo, shop } from '../shops.js';

async function score(model, snapshots, view = (state) => state) {
  const twin = new Twin(model, { at: hour(0) });
  const truth = new Simulation(model, { state: twin.state, seed: 2027 });
  const finishes = new Map();
  const runUntil = (time) => {
    const events = truth.runUntil(time);
    for (const { type, job, at } of events) if (type === 'finished') finishes.set(job, hoursTo(at));
    twin.push(events);
  };
  const forecasts = [];
  for (let i = 1; i <= snapshots; i++) {
    runUntil(12.3 * i);
    const options = { state: view(twin.state), horizon: 1, replications: 200, seed: i, workers: 0 };
    for (const job of (await forecast(model, options)).jobs) forecasts.push({ ...job, from: 12.3 * i });
  }
  runUntil(12.3 * snapshots + 2000);

  const share = (holds, of = forecasts) => of.filter(holds).length / of.length;
  const left = ({ id, from }) => finishes.get(id) - from;
  const doubtful = forecasts.filter(({ onTime }) => onTime > 0.1 && onTime < 0.9);
  return {
    jobs: forecasts.length,
    held: share((job) => left(job) >= job.remaining.p10 && left(job) <= job.remaining.p90),
    early: share((job) => left(job) < job.remaining.p50),
    promised: doubtful.reduce((sum, { onTime }) => sum + onTime, 0) / doubtful.length,
    kept: share(({ id, due }) => finishes.get(id) <= hoursTo(due), doubtful),
  };
}

const dated = (model, dueAfter) => ({
  ...model,
  products: model.products.map((product) => ({ ...product, dueAfter })),
});

const rough = shop(
  {
    Saw: {
      servers: 2,
      failures: {
        between: { type: 'weibull', shape: 2.5, scale: 25 },
        repair: { type: 'lognormal', mean: 2, sd: 1 },
      },
    },
    Mill1: { queueLimit: 2, dispatch: 'spt' },
    Mill2: {
      queueLimit: 1,
      failures: { between: exponential(20), repair: { type: 'uniform', min: 1, max: 3 } },
    },
    Gauge: { dispatch: 'edd' },
  },
  {
    A: [
      { type: 'gamma', shape: 4, scale: 0.4 },
      { Saw: { type: 'gamma', shape: 3, scale: 0.4 } },
      { Mill1: { type: 'lognormal', mean: 1.2, sd: 0.6 }, Mill2: exponential(1.3) },
      { Gauge: { type: 'triangular', min: 0.2, mode: 0.4, max: 1 } },
    ],
    B: [
      exponential(3),
      { Saw: { type: 'weibull', shape: 2, scale: 1.5 } },
      { Gauge: exponential(0.5) },
      { Mill1: { type: 'uniform', min: 0.5, max: 1.5 } },
      { Gauge: exponential(0.6) },
    ],
  },
);

test.each([
  ['the example shop', dated(example, 5), 600],
  ['a shop with failures, blocking, rules and re-entry', dated(rough, 8), 1500],
])('in %s, p10 to p90 holds 77 to 83 in 100 true finishes', async (name, model, snapshots) => {
  const { jobs, held, early, promised, kept } = await score(model, snapshots);
  console.log(`${name}: ${(100 * held).toFixed(1)}% of ${jobs} jobs`);
  expect(jobs).toBeGreaterThan(8000);
  expect(held).toBeGreaterThan(0.77);
  expect(held).toBeLessThan(0.83);
  expect(Math.abs(early - 0.5)).toBeLessThan(0.03);
  expect(Math.abs(kept - promised)).toBeLessThan(0.04);
});

test('the ranges fail when the time already worked is forgotten', async () => {
  const forget = (state) => ({ ...state, jobs: state.jobs.map((job) => ({ ...job, worked: 0 })) });
  expect((await score(example, 100, forget)).held).toBeLessThan(0.6);
});
