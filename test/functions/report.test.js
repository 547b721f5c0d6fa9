/** The figures of a forecast, and its warnings and refusals. */
import { forecast, InputError, Simulation } from 'shoptwin';
import { describe, expect, test } from 'vitest';
import { example, exampleState, exponential, floor, hour, shop } from '../shops.js';

const run = (model, options) => forecast(model, { horizon: 100, replications: 100, workers: 0, ...options });
const codes = async (...args) => (await run(...args)).warnings.map(({ code }) => code);

describe('figures', () => {
  test('match a shop worked by hand', async () => {
    // On day 1 one job takes 2 h. On day 2 three come at once, and take 2, 4 and 6 h. Day 3 is empty.
    const model = shop({ X: {}, Y: { servers: 2 } }, { A: [null, { X: 2 }] });
    const second = { released: hour(8), due: hour(12) };
    const result = await run(model, {
      state: floor({ a: { quantity: 5 }, b: second, c: second, d: second }),
      horizon: 24,
      dayLength: 8,
    });
    const means = Object.fromEntries(
      Object.entries(result).flatMap(([key, value]) => (value?.ci95 ? [[key, value.mean]] : [])),
    );
    expect(means).toEqual({
      completed: 8,
      scrapped: 0,
      operations: 4,
      flowTime: 3.5,
      waitingTime: 1.5,
      responseTime: 3.5,
      slowTasks: 2,
      slowShare: 0.5,
      busyDays: 1,
      makespan: 14,
    });
    expect(result).toMatchObject({
      peakDay: 2,
      bottleneck: 'X',
      days: [
        { responseTime: { mean: 2 }, busyProbability: 0, peakProbability: 0 },
        { responseTime: { mean: 4 }, busyProbability: 1, peakProbability: 1 },
        { responseTime: null },
      ],
      machines: [
        { utilization: { mean: 1 / 3 }, maxQueue: { mean: 2 }, bottleneckProbability: 1, loadRank: 1 },
        { utilization: { mean: 0 }, maxQueue: { mean: 0 }, bottleneckProbability: 0, loadRank: 2 },
      ],
    });
    expect(result.jobs.map(({ onTime, finish }) => [onTime, finish.p50])).toEqual([
      [undefined, hour(2)],
      [1, hour(10)],
      [1, hour(12)],
      [0, hour(14)],
    ]);
    expect(result.output[15]).toMatchObject({ time: 12, completed: { mean: 7 } });
  });

  test("match those taken from the same replication's events", async () => {
    const [warmup, horizon] = [16, 240];
    const result = await run(example, {
      state: exampleState,
      warmup,
      horizon,
      dayLength: 8,
      replications: 1,
      seed: 5,
    });
    const joined = new Map();
    const tasks = [];
    for (const { type, job, step, at } of new Simulation(example, {
      state: exampleState,
      seed: 5,
      replication: 0,
    }).runUntil(warmup + horizon)) {
      const time = (Date.parse(at) - Date.parse(exampleState.at)) / 3_600_000 - warmup;
      if (type === 'queued') joined.set(job, time);
      if (type === 'finished' && time > 0)
        tasks.push({ step, day: Math.ceil(time / 8), response: time - joined.get(job) });
    }
    const meanOf = (some) => some.reduce((sum, { response }) => sum + response, 0) / some.length;
    const mean = meanOf(tasks);
    const daily = result.days.map(({ day }) => meanOf(tasks.filter((task) => task.day === day)));
    expect(result.operations.mean).toBe(tasks.length);
    expect(result.completed.mean).toBe(tasks.filter(({ step }) => step === 'inspection').length);
    expect(result.responseTime.mean).toBeCloseTo(mean, 6);
    expect(
      Math.abs(result.slowTasks.mean - tasks.filter(({ response }) => response > mean).length),
    ).toBeLessThan(0.005 * tasks.length);
    expect(result.busyDays.mean).toBe(daily.filter((response) => response > mean).length);
    expect(result.peakDay).toBe(1 + daily.indexOf(Math.max(...daily)));
  });

  test('cover only the horizon after the warm-up, while known jobs run on', async () => {
    const result = await run(shop({ X: {} }, { A: [null, { X: 10 }] }), {
      state: floor({ a: {}, b: {}, c: { released: hour(5000) } }),
      warmup: 15,
      horizon: 10,
    });
    expect(result).toMatchObject({
      completed: { mean: 1 },
      makespan: { mean: 5010 },
      machines: [{ utilization: { mean: 0.5 }, maxQueue: { mean: 0 } }],
    });
  });

  test('are null where nothing was observed, and survive JSON', async () => {
    const result = await run(shop({ X: {} }, { A: [null, { X: 1 }] }));
    expect(result).toMatchObject({
      at: null,
      completed: { mean: 0 },
      flowTime: null,
      makespan: null,
      peakDay: null,
      bottleneck: null,
      jobs: [],
    });
    expect(JSON.parse(JSON.stringify(result))).toEqual(result);
  });

  test('count no task as slow when all take the same time', async () => {
    expect(await run(shop({ X: {} }, { A: [0.3, { X: 0.1 }] }))).toMatchObject({
      slowTasks: { mean: 0 },
      busyDays: { mean: 0 },
    });
  });

  test('keep the daily series short on a long horizon', async () => {
    const { days } = await run(shop({ X: {} }, { A: [100, { X: 1 }] }), {
      horizon: 24 * 100_000,
      replications: 1,
    });
    expect(days.length).toBeLessThanOrEqual(366);
    expect(days.at(-1).lastDay).toBe(100_000);
  });

  test('give a job the same random numbers whatever else is in the shop', async () => {
    const model = shop(
      { X: {}, Y: {} },
      { A: [null, { X: exponential(1) }], B: [exponential(1), { Y: exponential(0.5) }] },
    );
    const alone = await run(model, { state: floor({ a: {} }) });
    const crowded = await run(model, { state: floor({ b: { product: 'B' }, a: {} }) });
    expect(crowded.jobs[1]).toEqual(alone.jobs[0]);
  });
});

describe('warnings', () => {
  const pair = (gap) =>
    shop({ X: {}, Y: {} }, { A: [exponential(1.25), { X: 1 }], B: [exponential(gap), { X: 1, Y: 1 }] });

  test('an overloaded shop is named, with its machines', async () => {
    const [warning] = (await run(pair(0.8))).warnings;
    expect(warning).toMatchObject({
      code: 'overloaded',
      message: expect.stringMatching(/overloaded.* 10[23]%/),
    });
    expect(warning.machines.sort()).toEqual(['X', 'Y']);
  });

  test('so is one that only loses capacity to failures or to blocking', async () => {
    expect(await codes(shop({ X: { failures: { between: 4, repair: 1 } } }, { A: [1, { X: 0.9 }] }))).toEqual(
      ['overloaded'],
    );
    const line = shop(
      { X: {}, Y: { queueLimit: 0 } },
      { A: [exponential(1), { X: exponential(0.85) }, { Y: exponential(0.85) }] },
    );
    expect(await codes(line, { horizon: 500 })).toEqual(['overloaded']);
  });

  test.each([2, 30, 300, 3000])('a busy but stable shop is not, over %d h', async (horizon) => {
    expect(await codes(pair(0.86), { horizon })).toEqual([]);
    expect(await codes(shop({ X: {} }, { A: [1, { X: 1 }] }), { horizon })).toEqual([]);
    expect(
      await codes(shop({ X: { servers: 300 } }, { A: [exponential(0.1), { X: 25 }] }), { horizon }),
    ).toEqual([]);
    expect(await codes(example, { horizon, state: exampleState })).toEqual([]);
  });

  test('work far past its distribution is overdue, and still has time left', async () => {
    const state = floor({ a: { status: 'processing', since: hour(-50) } });
    const result = await run(shop({ X: {} }, { A: [null, { X: { type: 'normal', mean: 2, sd: 0.3 } }] }), {
      state,
    });
    expect(result.warnings).toMatchObject([{ code: 'overdue', jobs: ['a'] }]);
    expect(result.jobs[0].remaining.p10).toBeGreaterThan(0);
  });

  test('a machine with no repair time stays down, and its jobs are unfinished', async () => {
    const state = floor({ a: { due: hour(5) } }, { machines: { X: { status: 'down' } } });
    const result = await run(shop({ X: {} }, { A: [5, { X: 1 }] }), { state });
    expect(result.warnings).toMatchObject([
      { code: 'stays-down', machines: ['X'] },
      { code: 'unfinished', jobs: ['a'] },
    ]);
    expect(result).toMatchObject({
      makespan: null,
      jobs: [{ remaining: null, finish: null, unfinished: 1, onTime: 0 }],
    });
  });

  test('the machines that cover for one that stays down may be overloaded', async () => {
    const state = floor({}, { machines: { Y: { status: 'down' } } });
    expect(await codes(shop({ X: {}, Y: {} }, { A: [0.7, { X: 1, Y: 1 }] }), { state })).toEqual([
      'overloaded',
      'stays-down',
    ]);
  });

  test('a job that an overloaded shop starves is unfinished, even if running on would fill the shop', async () => {
    const state = floor({ a: { priority: -1, released: hour(9) } });
    expect(
      await codes(shop({ X: {} }, { A: [1, { X: 9 }] }), { state, horizon: 500_000, replications: 1 }),
    ).toEqual(['overloaded', 'unfinished']);
  });

  test('no run waits for a job that cannot finish', async () => {
    const state = floor({ a: {} }, { machines: { Y: { status: 'down' } } });
    const result = await run(shop({ X: {}, Y: {} }, { A: [5, { X: 1 }, { Y: 1 }] }), {
      state,
      replications: 1,
    });
    expect(result.events).toBeLessThan(50);
  });

  test('`unfinished` is the share of runs that hit the cap', async () => {
    const model = shop({ X: {} }, { A: [null, { X: exponential(10) }] });
    const { jobs } = await run(model, { state: floor({ a: {} }), horizon: 1, cap: 10, replications: 20_000 });
    expect(jobs[0].unfinished).toBeCloseTo(1 / Math.E, 1.7);
    expect(jobs[0].remaining.p50).toBeCloseTo(10 * Math.LN2, 0.3);
  });

  test('a deadlock names the machines in its cycle, and not those stuck behind it', async () => {
    const tight = { queueLimit: 0 };
    const model = shop(
      { W: tight, X: tight, Y: tight },
      { A: [null, { X: 1 }, { Y: 1 }], B: [null, { Y: 1 }, { X: 1 }], C: [null, { W: 2 }, { X: 1 }] },
    );
    const { warnings } = await run(model, {
      state: floor({ a: {}, b: { product: 'B' }, c: { product: 'C' } }),
    });
    expect(warnings[0]).toMatchObject({ code: 'deadlock', machines: ['X', 'Y'] });
  });
});

describe('refusals', () => {
  test.each([
    [{ horizon: undefined }, 'horizon'],
    [{ horizon: -1 }, 'horizon: expected a number above 0'],
    [{ replication: 5 }, 'Did you mean "replications"?'],
    [{ replications: 1e9 }, 'past the limit of 1,000,000'],
    [{ seed: 1.5 }, 'seed: expected a whole number'],
    [{ cap: 5 }, 'cap: expected at least warmup + horizon'],
    [{ horizon: 1e12 }, 'events in one replication are past the limit of 500,000,000. Shorten the horizon'],
    [{ horizon: 1e6, replications: 1e6 }, 'events are past the limit of 20,000,000,000'],
    [{ horizon: 1000, replications: 1e6 }, 'samples are past the limit'],
    [{ state: { at: 'now' } }, 'Cannot use the state: at:'],
  ])('%j', async (options, message) => {
    const refusal = run(example, options);
    await expect(refusal).rejects.toThrow(InputError);
    await expect(refusal).rejects.toThrow(message);
  });

  test.each([0, 1])(
    'a shop that fills without end is stopped as overloaded, with %d workers',
    async (workers) => {
      const refusal = run(shop({ X: {} }, { A: [0.001, { X: 1 }] }), {
        horizon: 5000,
        replications: 1,
        workers,
      });
      await expect(refusal).rejects.toThrow(InputError);
      await expect(refusal).rejects.toThrow('the shop is overloaded');
    },
  );
});
