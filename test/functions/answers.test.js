/** A forecast's precision, schedule and targets. */
import { compare, forecast } from 'shoptwin';
import { describe, expect, test } from 'vitest';
import { exponential, floor, hour, hoursTo, shop } from '../shops.js';

const run = (model, options) => forecast(model, { horizon: 100, workers: 0, ...options });

describe('precision', () => {
  // An exponential time has a spread equal to its mean, so a margin of p takes (1.96 / p)² runs.
  const model = shop({ X: {} }, { A: [null, { X: exponential(1) }] });
  const state = floor({ a: {} });
  const margin = ({ mean, ci95 }) => (ci95[1] - mean) / mean;

  test.each([0.05, 0.02])('of %d takes about as many runs as theory says', async (precision) => {
    const result = await run(model, { state, precision });
    const excess = result.replications / (1.96 / precision) ** 2;
    expect(excess).toBeGreaterThan(0.85);
    expect(excess).toBeLessThan(1.6);
    expect(margin(result.jobs[0].remaining)).toBeLessThanOrEqual(precision);
    expect(result.precision.reached).toBeCloseTo(margin(result.makespan), 12);
    expect(result).toMatchObject({ precision: { asked: precision }, warnings: [] });
  });

  test("holds for a short job that the shop's figures hide", async () => {
    const both = shop({ X: {}, Y: {} }, { A: [null, { X: exponential(1) }], B: [null, { Y: 90 }] });
    const { jobs } = await run(both, { state: floor({ b: { product: 'B' }, a: {} }), precision: 0.04 });
    expect(margin(jobs[1].remaining)).toBeLessThanOrEqual(0.04);
  });

  test('gives the forecast of that many runs, on any number of workers', async () => {
    const result = await run(model, { state, precision: 0.05 });
    const { makespan, flowTime, output, replications } = result;
    expect(await run(model, { state, replications })).toMatchObject({ makespan, flowTime, output });
    expect(await run(model, { state, precision: 0.05, workers: 2 })).toEqual(result);
  });

  test('that the replications cannot reach is warned of', async () => {
    const result = await run(model, { state, precision: 0.01, replications: 400 });
    expect(result).toMatchObject({ replications: 400, warnings: [{ code: 'imprecise' }] });
    expect(result.precision.reached).toBeCloseTo(1.96 / 20, 1);
  });

  test('is not reached by one run, which says nothing of the spread', async () => {
    const { warnings } = await run(model, { state, precision: 0.01, replications: 1 });
    expect(warnings).toMatchObject([{ code: 'imprecise' }]);
  });

  test('of a comparison sets the runs of every scenario', async () => {
    const scenarios = [{ changes: [{ type: 'down', machine: 'X', duration: 50 }] }];
    const result = await compare(model, { state, horizon: 100, workers: 0, precision: 0.05, scenarios });
    expect(result.baseline.replications).toBeGreaterThan(1300);
    expect(result.scenarios[0].forecast.replications).toBe(result.baseline.replications);
  });
});

describe('schedule', () => {
  const stepsOf = async (model, jobs, replications = 2) =>
    (await run(model, { state: floor(jobs), schedule: true, replications })).jobs.map(({ steps }) => steps);
  const told = ({ id, machines, start, end }) => `${id} ${machines[0]?.id ?? '-'} ${start.mean}-${end.mean}`;

  test('times each step ahead, after its queue, journey and setup', async () => {
    const model = shop({ X: {}, Y: { setups: [{ time: 1 }] } }, { A: [null, { X: 2 }, { Y: 3 }] });
    model.products[0].route[1].transport = 0.5;
    model.products[0].route.push({ id: 'cool', wait: 4 });
    const steps = await stepsOf(model, {
      a: { step: 'S1', status: 'processing', since: hour(-1) },
      b: { step: 'S1', machine: 'X' },
      c: { step: 'cool', status: 'away', since: hour(-3) },
    });
    expect(steps.map((some) => some.map(told))).toEqual([
      ['S1 X 0-1', 'S2 Y 2.5-5.5', 'cool - 5.5-9.5'],
      ['S1 X 1-3', 'S2 Y 5.5-8.5', 'cool - 8.5-12.5'],
      ['cool - 0-1'],
    ]);
    expect((await run(model, { state: floor({ a: {} }) })).jobs[0]).not.toHaveProperty('steps');
  });

  test('leaves out the step that a blocked job has finished', async () => {
    const model = shop({ X: {}, Y: { queueLimit: 0 } }, { A: [null, { X: 2 }, { Y: 3 }] });
    const [, blocked] = await stepsOf(model, {
      a: { step: 'S2', status: 'processing' },
      b: { step: 'S1', status: 'blocked' },
    });
    expect(blocked.map(told)).toEqual(['S2 Y 3-6']);
  });

  test('gives the chance of a step, and times only its first pass', async () => {
    const model = shop({ X: {} }, { A: [null, { X: 1 }, { X: 2 }, { X: 4 }] });
    const [first, second, third] = model.products[0].route;
    [first.scrap, second.chance, third.rework] = [0.2, 0.25, { chance: 0.5 }];
    const [steps] = await stepsOf(model, { a: {} }, 10_000);
    expect(steps).toMatchObject([
      { chance: 1 },
      { chance: expect.closeTo(0.8 * 0.25, 1.5), start: { mean: 1 }, end: { mean: 3 } },
      { chance: expect.closeTo(0.8, 1.5), start: { p10: 1, p90: 3 }, end: { p10: 5, p90: 7 } },
    ]);
  });

  test('shares a step among its machines', async () => {
    // b chooses after 1 h. It takes Y, the earlier entry, unless a is still there, which has a chance of 1 / e.
    const model = shop({ X: {}, Y: {}, Z: {} }, { A: [null, { X: 1 }, { Y: exponential(1), Z: 1 }] });
    const jobs = { a: { step: 'S2', machine: 'Y', status: 'processing' }, b: {} };
    expect((await stepsOf(model, jobs, 10_000))[1][1].machines).toEqual([
      { id: 'Y', share: expect.closeTo(1 - 1 / Math.E, 1.5) },
      { id: 'Z', share: expect.closeTo(1 / Math.E, 1.5) },
    ]);
  });
});

describe('targets', () => {
  // A part every 0.7 h of working time, from 06:00 to 22:00 on weekdays in Berlin, which is an hour ahead.
  const days = ['mon', 'tue', 'wed', 'thu', 'fri'];
  const shifts = [
    { name: 'Early', days, start: '06:00', end: '14:00' },
    { name: 'Late', days, start: '14:00', end: '22:00' },
  ];
  const model = {
    ...shop({ X: { calendar: 'two' } }, { A: ['saturated', { X: 0.7 }] }),
    timeZone: 'Europe/Berlin',
    calendars: [{ id: 'two', shifts }],
    targets: { shift: 10, day: 23 },
  };
  const tuesdayAtTen = { at: hour(33), made: { shift: 5, day: 5, week: 28 } };

  test.each([{ horizon: 1 }, { horizon: 500 }, { horizon: 2, warmup: 6 }])(
    'add what is to come to what is made, whatever the span: %j',
    async (span) => {
      const { targets } = await run(model, { state: tuesdayAtTen, replications: 2, ...span });
      // 4, 12 and 60 working hours are left.
      expect(targets).toMatchObject([
        { per: 'shift', name: 'Early', made: 5, total: { mean: 10 }, target: 10, chance: 1 },
        { per: 'day', made: 5, total: { mean: 22 }, target: 23, chance: 0 },
        { per: 'week', made: 28, total: { mean: 113 } },
      ]);
      expect(targets.flatMap(({ from, to }) => [from, to].map(hoursTo))).toEqual([29, 37, 23, 47, -1, 167]);
      expect(targets.some((one) => 'countedSince' in one) || 'chance' in targets[2]).toBe(false);
    },
  );

  test('say when counting began, for the periods that began before', async () => {
    const since = async (made) =>
      (await run(model, { state: { at: hour(33), made }, replications: 1 })).targets.map(
        ({ countedSince }) => countedSince && hoursTo(countedSince),
      );
    expect(await since(undefined)).toEqual([33, 33, 33]);
    expect(await since({ ...tuesdayAtTen.made, since: hour(10) })).toEqual([undefined, undefined, 10]);
  });

  test('have the chance that a Poisson count gives', async () => {
    const busy = { ...shop({ X: {} }, { A: ['saturated', { X: exponential(1) }] }), targets: { day: 13 } };
    const state = { at: hour(20), made: { day: 10, week: 10 } };
    const [day] = (await run(busy, { state, horizon: 1, replications: 10_000 })).targets;
    // At least 3, where 4 are expected.
    expect(day.chance).toBeCloseTo(1 - Math.exp(-4) * (1 + 4 + 8), 1.5);
    expect(day.total).toMatchObject({ mean: expect.closeTo(14, 0.8), p10: 12, p50: 14, p90: 17 });
  });

  test('follow a day that the clocks make short', async () => {
    const always = {
      ...shop({ X: {} }, { A: ['saturated', { X: 0.7 }] }),
      timeZone: 'Europe/Berlin',
      targets: {},
    };
    const { targets } = await run(always, { state: { at: '2027-03-28T00:00:00+01:00' }, replications: 1 });
    expect(targets.map(({ total }) => total.mean)).toEqual([32, 32]);
  });
});
