/** Snapshot a simulated shop, forecast it on other seeds, let it run on, and see how often the ranges held. */
import { readFileSync } from 'node:fs';
import { forecast, parseModel, Simulation, Twin } from 'shoptwin';
import { expect, test } from 'vitest';
import { example, exponential, hour, hoursTo, shop } from '../shops.js';

/** Forecasts the shop `every` so many hours, and returns each job's forecast with what really happened. */
async function follow(input, snapshots, { view = (state) => state, every = 12.3, wanted = () => true } = {}) {
  const model = parseModel(input);
  const perHour = { h: 1, min: 60 }[model.timeUnit];
  const twin = new Twin(model, { at: hour(0) });
  const truth = new Simulation(model, { state: twin.state, seed: 2027 });
  const finishes = new Map();
  const runUntil = (time) => {
    const events = truth.runUntil(time * perHour);
    for (const { type, job, at } of events) if (type === 'finished') finishes.set(job, hoursTo(at));
    twin.push(events);
  };
  const forecasts = [];
  for (let i = 1; i <= snapshots; i++) {
    runUntil(every * i);
    if (!wanted(twin.state, i)) continue;
    const options = { state: view(twin.state), horizon: 1, replications: 200, seed: i, workers: 0 };
    for (const job of (await forecast(model, options)).jobs) forecasts.push({ ...job, state: options.state });
  }
  runUntil(every * snapshots + 2000);
  return forecasts.map((job) => {
    const end = finishes.get(job.id);
    return { ...job, end, left: (end - hoursTo(job.state.at)) * perHour };
  });
}

function score(forecasts) {
  const share = (holds, of = forecasts) => of.filter(holds).length / of.length;
  const doubtful = forecasts.filter(({ onTime }) => onTime > 0.1 && onTime < 0.9);
  return {
    jobs: forecasts.length,
    held: share(({ left, remaining }) => left >= remaining.p10 && left <= remaining.p90),
    early: share(({ left, remaining }) => left < remaining.p50),
    promised: doubtful.reduce((sum, { onTime }) => sum + onTime, 0) / doubtful.length,
    kept: share(({ end, due }) => end <= hoursTo(due), doubtful),
  };
}

function expectCalibrated(name, forecasts, fewest) {
  const { jobs, held } = score(forecasts);
  const snapshots = new Set(forecasts.map(({ state }) => state)).size;
  console.log(`${name}: ${(100 * held).toFixed(1)}% of ${jobs} jobs, in ${snapshots} snapshots`);
  expect.soft(jobs).toBeGreaterThan(fewest);
  expect.soft(held).toBeGreaterThan(0.77);
  expect.soft(held).toBeLessThan(0.83);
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

const lognormal = (mean, sd) => ({ type: 'lognormal', mean, sd });
const shift = { days: ['mon', 'tue', 'wed', 'thu', 'fri', 'sat'], start: '06:00', end: '22:00' };
const failures = { between: { type: 'weibull', shape: 2, scale: 9 }, repair: lognormal(2.5, 1) };
const inShifts = {
  ...shop(
    {
      Lathe: {
        calendar: 'days',
        failures,
        setups: [{ time: lognormal(1, 0.3) }, { from: 'B', to: 'A', time: lognormal(1.8, 0.4) }],
      },
      Mill: { calendar: 'days', queueLimit: 0, failures, setups: [{ time: lognormal(0.6, 0.2) }] },
      Gauge: { calendar: 'days', queueLimit: 0, atShiftEnd: 'finish' },
    },
    {
      A: [
        exponential(13),
        { Lathe: lognormal(1, 0.4) },
        { Mill: lognormal(1.4, 0.5) },
        { Gauge: lognormal(1.5, 0.6) },
      ],
      B: [
        exponential(13),
        { Lathe: lognormal(0.8, 0.3) },
        { Mill: lognormal(1, 0.5) },
        { Gauge: exponential(1.5) },
      ],
    },
  ),
  timeZone: 'UTC',
  calendars: [{ id: 'days', shifts: [{ ...shift, breaks: [{ start: '12:00', end: '13:00' }] }] }],
};
const gearbox = JSON.parse(readFileSync(new URL('../../examples/gearbox.json', import.meta.url), 'utf8'));

test.each([
  ['the example shop', dated(example, 5), 600, 8000],
  ['a shop with failures, blocking, rules and re-entry', dated(rough, 8), 1500, 8000],
  ['the gearbox shop', gearbox, 300, 5000, 53.3],
])('in %s, p10 to p90 holds 77 to 83 in 100 true finishes', async (name, model, snapshots, fewest, every) => {
  const forecasts = await follow(model, snapshots, { every });
  expectCalibrated(name, forecasts, fewest);
  const { early, promised, kept } = score(forecasts);
  expect(Math.abs(early - 0.5)).toBeLessThan(0.03);
  expect(Math.abs(kept - promised)).toBeLessThan(0.04);
});

test('with failures, shifts and setups it holds too, whatever the snapshot catches', async () => {
  const has = (wanted) => (state) => state.jobs.some(({ status }) => status === wanted);
  const situations = {
    'mid-repair': ({ machines }) => Object.values(machines).some(({ status }) => status === 'down'),
    'mid-setup': has('setup'),
    blocked: has('blocked'),
    'off shift': ({ at }) => hoursTo(at) % 168 >= 144 || (hoursTo(at) + 2) % 24 < 8,
  };
  // Repairs are the rarest, so each is taken. A choice that sees only the state cannot favour an outcome.
  const wanted = (state, i) => i % 4 === 0 || situations['mid-repair'](state);
  const forecasts = await follow(inShifts, 4000, { every: 17.3, wanted });
  expectCalibrated('a shop with failures, shifts and setups', forecasts, 5000);
  for (const [name, holds] of Object.entries(situations))
    expectCalibrated(
      name,
      forecasts.filter(({ state }) => holds(state)),
      1500,
    );
});

test('the ranges fail when the time already worked is forgotten', async () => {
  const view = (state) => ({ ...state, jobs: state.jobs.map((job) => ({ ...job, worked: 0 })) });
  expect(score(await follow(example, 100, { view })).held).toBeLessThan(0.6);
});
