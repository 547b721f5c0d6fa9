/** Lots, scrap, rework, optional steps, transport, waits and raw stock, by hand and against theory. */
import { forecast } from 'shoptwin';
import { describe, expect, test } from 'vitest';
import {
  breakdowns,
  expectAgreement,
  finishes,
  log,
  on,
  once,
  planned,
  plant,
  weekdays,
} from '../by-hand.js';
import { exponential, floor, hour } from '../shops.js';

const line = (A, more) => plant({ X: {}, Y: {} }, { A }, more);
const many = (model, job = {}, options) =>
  once(model, floor({ a: job }), { replications: 40_000, ...options });
const longRun = (model) => forecast(model, { warmup: 200, horizon: 5000, replications: 200, workers: 0 });

/** The standard deviation over 40,000 runs, which the interval of their mean implies, is within 3%. */
function expectSpread({ mean, ci95 }, variance) {
  expect(Math.abs((((ci95[1] - mean) / 1.96) * 200) / Math.sqrt(variance) - 1)).toBeLessThan(0.03);
}

describe('lots', () => {
  const lot = (perLot, perPiece, quantity) =>
    line({ quantity, route: [{ on: { X: perLot }, perPiece: { X: perPiece } }] });

  test("each piece adds its time, by the job's own quantity if it has one", async () => {
    expect(await finishes(lot(1, 0.5, 10), floor({ a: {}, b: { quantity: 2 } }))).toEqual({ a: 6, b: 8 });
    expect(
      await finishes(lot(1, 0.5, 10), floor({ a: on('X', 'processing', -2, { quantity: 20 }) })),
    ).toEqual({ a: 9 });
    expect(
      (await once(lot(1, 0.5, 10), floor({ a: {}, b: { quantity: 2 } }), { horizon: 9 })).completed.mean,
    ).toBe(12);
  });

  test.each([
    [2, exponential(0.5), 2 + 6, 12 * 0.25],
    [0, { type: 'uniform', min: 0, max: 1 }, 6, 1],
    [{ type: 'normal', mean: 4, sd: 0.5 }, { type: 'normal', mean: 1, sd: 0.2 }, 16, 0.25 + 12 * 0.04],
    [exponential(3), { type: 'lognormal', mean: 1, sd: 0.5 }, 15, 9 + 12 * 0.25],
  ])(
    'with %j and twelve pieces of %j, the means and variances add',
    async (perLot, perPiece, mean, variance) => {
      const { remaining } = (await many(lot(perLot, perPiece, 12))).jobs[0];
      expectAgreement(remaining, mean);
      expectSpread(remaining, variance);
    },
  );

  test('what remains of a lot is conditioned on the time worked', async () => {
    // Two exponential pieces that have outlasted t have (2 + t) / (1 + t) left.
    expectAgreement(
      (await many(lot(1, exponential(1), 2), on('X', 'processing', -4))).jobs[0].remaining,
      5 / 4,
    );
  });
});

describe('scrap', () => {
  test.each([
    [1, 0.3],
    [20, 0.1],
    [20, 0.8],
    [5000, 0.25],
  ])('of %d pieces at %d is binomial', async (quantity, scrap) => {
    const { completed, scrapped } = await many(line({ quantity, route: [{ on: { X: 0.5 }, scrap }] }));
    expectAgreement(completed, quantity * (1 - scrap));
    expectSpread(completed, quantity * scrap * (1 - scrap));
    expect(completed.mean + scrapped.mean).toBeCloseTo(quantity, 6);
  });

  test('shortens later steps, and a job with no pieces left is neither finished nor on time', async () => {
    const model = line({
      quantity: 2,
      route: [
        { on: { X: 1 }, scrap: 0.5 },
        { on: { Y: 0 }, perPiece: { Y: 3 } },
      ],
    });
    const [job] = (await many(model, { due: hour(99) })).jobs;
    expectAgreement(job.remaining, 1 + 3 * (4 / 3));
    expect(job.breakdown.processing).toBeCloseTo(job.remaining.mean, 4);
    expect(Math.abs(job.scrapped - 0.25)).toBeLessThan(0.008);
    expect(job.onTime + job.scrapped).toBeCloseTo(1, 9);
  });

  test('can still ruin a job under way, but not one that has finished the step', async () => {
    const model = line({ quantity: 3, route: [{ on: { X: 2 }, scrap: 1 }, { on: { Y: 1 } }] });
    expect(await finishes(model, floor({ a: on('X', 'processing', -1) }))).toEqual({ a: null });
    expect(await finishes(model, floor({ a: on('X', 'blocked', -1) }))).toEqual({ a: 1 });
  });
});

describe('rework', () => {
  test('repeats every step from there, with new draws', async () => {
    const model = line([
      { on: { X: 5 } },
      { on: { X: exponential(1) } },
      { on: { Y: 1 }, rework: { chance: 0.5, to: 'S2' } },
    ]);
    const { remaining } = (await many(model)).jobs[0];
    // The passes have a mean and a variance of 2, and each takes a mean of 2 with a variance of 1.
    expectAgreement(remaining, 5 + 2 * 2);
    expectSpread(remaining, 2 * 1 + 2 * 2 ** 2);
  });

  test('a job under way does the whole step when it is sent back', async () => {
    const model = line([{ on: { X: 4 }, rework: { chance: 0.2 } }]);
    expectAgreement((await many(model, on('X', 'processing', -1))).jobs[0].remaining, 3 + 4 * (0.2 / 0.8));
  });

  test('a blocked job goes to the step that the state names', async () => {
    const model = line([
      { on: { X: 2 } },
      { on: { Y: 3 }, rework: { chance: 0, to: 'S1' } },
      { on: { X: 1 } },
    ]);
    expect(await finishes(model, floor({ a: on('Y', 'blocked', -1, { step: 'S2', next: 'S1' }) }))).toEqual({
      a: 6,
    });
  });

  test("gives Takács's M/G/1 with feedback", async () => {
    const [time, back] = [0.4, 1 / 3];
    const result = await longRun(
      line({ arrivals: exponential(1), route: [{ on: { X: time }, rework: { chance: back } }] }),
    );
    expectAgreement(result.flowTime, (time ** 2 + 2 * time * (1 - time)) / (2 * (1 - back - time)));
    expectAgreement(result.machines[0].utilization, time / (1 - back));
  });

  test('a job that is scrapped is not reworked, so it is no overload', async () => {
    const route = [{ on: { X: 0.6 }, scrap: 0.4, rework: { chance: 0.5 } }];
    const result = await longRun(line({ arrivals: 1, route }));
    expectAgreement(result.machines[0].utilization, 0.6 / (1 - 0.6 * 0.5));
    expect(result.warnings).toEqual([]);
  });
});

describe('optional steps', () => {
  const model = line([{ on: { X: 1 }, chance: 0.5 }, { on: { Y: 2 } }, { on: { X: 4 }, chance: 0.25 }]);

  test('are taken independently, first or last', async () => {
    const [{ remaining, steps }] = (await many(model, {}, { schedule: true })).jobs;
    expectAgreement(remaining, 0.5 + 2 + 1);
    expectSpread(remaining, 0.5 * 0.5 + 16 * 0.25 * 0.75);
    [0.5, 1, 0.25].forEach((chance, s) => expect(Math.abs(steps[s].chance - chance)).toBeLessThan(0.009));
  });

  test('a job that is at one needs it, unless it is tentative', async () => {
    expect((await many(model, { step: 'S3' })).jobs[0].remaining.mean).toBe(4);
    expectAgreement((await many(model, { step: 'S1', tentative: true })).jobs[0].remaining, 3.5);
  });
});

describe('branches', () => {
  test('are exclusive, skip no step that they lead to, and may end the job', async () => {
    const model = line([
      { on: { X: 1 }, branches: [{ to: 'S3', chance: 0.3 }, { chance: 0.2 }] },
      { on: { Y: 2 }, branches: [{ chance: 1 }] },
      { on: { Y: 8 }, chance: 0.1 },
    ]);
    const [{ remaining }] = (await many(model, {})).jobs;
    expectAgreement(remaining, 1 + 0.5 * 2 + 0.3 * 8);
    expect([remaining.p10, remaining.p50, remaining.p90]).toEqual([1, 3, 9]);
  });

  test.each([
    [[{ to: 'S9', chance: 0.5 }], 'branches[0].to: "S9" is not a step of this route'],
    [[{ chance: 0.6 }, { to: 'S1', chance: 0.5 }], 'add up to more than 1'],
    [[{ to: 'S1', chance: 1 }], 'round a loop for ever'],
  ])('%j is refused', async (branches, message) => {
    await expect(many(line([{ on: { X: 1 }, branches }]), {})).rejects.toThrow(message);
  });
});

describe('transport and waits', () => {
  const route = [{ on: { X: 1 } }, { wait: 5 }, { on: { Y: 2 }, transport: 3 }];

  test('hold no machine, and take any number of jobs', async () => {
    expect(await breakdowns(line(route), floor({ a: {}, b: {} }))).toEqual({
      a: { processing: 3, outside: 5, transport: 3 },
      b: { processing: 3, outside: 5, transport: 3, X: 1, Y: 1 },
    });
  });

  test('carry on from a state, and take no notice of shifts', async () => {
    const model = plant(
      { X: {}, Y: { calendar: 'C' } },
      { A: route },
      { calendars: [weekdays('C', '03:00', '20:00')] },
    );
    const state = floor({ a: on('Y', 'moving', -2, { step: 'S3' }), b: { status: 'away', since: hour(-1) } });
    expect(await breakdowns(model, state)).toEqual({
      a: { transport: 1, offShift: 2, processing: 2 },
      b: { outside: 4, transport: 3, processing: 2 },
    });
  });

  test('a job chooses its machine as it sets out, and holds its place there', async () => {
    const either = line([{ on: { X: 1, Y: 1 }, transport: 2 }]);
    expect(log(either, floor({ a: {}, b: planned(1) }), 9, ['queued'])).toEqual([
      '2 queued a X',
      '3 queued b Y',
    ]);
    const tight = plant({ X: {}, Y: { queueLimit: 0 } }, { A: [route[0], route[2]] });
    expect((await breakdowns(tight, floor({ a: {}, b: {} }))).b).toEqual({
      X: 1,
      blocked: 4,
      transport: 3,
      processing: 3,
    });
  });

  test('add their means to a Jackson line', async () => {
    const work = exponential(0.5);
    const route = [
      { on: { X: work } },
      { wait: { type: 'uniform', min: 0, max: 6 } },
      { on: { Y: work }, transport: 2 },
    ];
    expectAgreement((await longRun(line({ arrivals: exponential(1), route }))).flowTime, 1 + 3 + 2 + 1);
  });
});

describe('raw stock', () => {
  const route = [{ on: { X: 1 } }];
  const deliveries = (...list) => list.map(([at, quantity]) => ({ at: hour(at), quantity }));
  const fed = (bar, more) =>
    line({ materials: { bar: 2 }, route, ...more }, { materials: [{ id: 'bar', ...bar }] });

  test('goes by priority and then the longest wait, and a smaller job does not pass', async () => {
    const model = fed({ stock: 3, deliveries: deliveries([5, 3], [9, 4]) });
    const jobs = { a: { quantity: 3 }, b: planned(1) };
    expect(await breakdowns(model, floor(jobs))).toEqual({
      a: { material: 5, processing: 1 },
      b: { unreleased: 1, material: 8, processing: 1 },
    });
    expect(await finishes(model, floor({ ...jobs, b: planned(1, { priority: 1 }) }))).toEqual({
      a: 10,
      b: 2,
    });
    const [{ shortage, stock }] = (await once(model, floor(jobs), { horizon: 20 })).materials;
    expect([shortage, stock.mean]).toEqual([1, 2]);
  });

  test('a job that is short of two materials keeps its turn for both', async () => {
    const materials = [
      { id: 'bar', deliveries: deliveries([2, 1]) },
      { id: 'nut', deliveries: deliveries([4, 1], [9, 1]) },
    ];
    const products = { A: { materials: { bar: 1, nut: 1 }, route }, B: { materials: { nut: 1 }, route } };
    const state = floor({ a: {}, b: planned(1, { product: 'B' }) });
    expect(await finishes(plant({ X: {} }, products, { materials }), state)).toEqual({ a: 5, b: 10 });
  });

  test('a state gives the stock and the last resupply, and its jobs in the shop have had theirs', async () => {
    const model = fed({ stock: 99, deliveries: deliveries([0, 50]), resupply: { every: 10, quantity: 2 } });
    const materials = { bar: { stock: 0, lastResupplied: hour(-4) } };
    expect(await finishes(model, floor({ a: on('X', 'queued', -1), b: {}, c: {} }, { materials }))).toEqual({
      a: 1,
      b: 7,
      c: 17,
    });
  });

  test('with no more to come, a job is unfinished and the forecast says why', async () => {
    const { jobs, warnings } = await once(fed({ stock: 2 }), floor({ a: {}, b: {} }));
    expect(jobs.map(({ unfinished }) => unfinished)).toEqual([0, 1]);
    expect(warnings.map(({ code }) => code)).toContain('out-of-stock');
  });

  test.each([0, 10])(
    'a saturated machine that has run dry is a shortage, after a warm-up of %d',
    async (warmup) => {
      const result = await once(fed({ stock: 6 }, { arrivals: 'saturated' }), floor({}), {
        warmup,
        horizon: 10,
      });
      expect([result.completed.mean, result.materials[0].shortage]).toEqual([warmup ? 0 : 3, 1]);
    },
  );

  test('a saturated machine that is fed at random is M/D/1', async () => {
    const result = await longRun(
      fed({ resupply: { every: exponential(2), quantity: 2 } }, { arrivals: 'saturated' }),
    );
    expectAgreement(result.completed, 2500);
    // By Pollaczek and Khinchine a quarter of a job waits, as stock. One reading a run is a rough measure of it.
    expect(Math.abs(result.materials[0].stock.mean - 2 * 0.25)).toBeLessThan(0.3);
  });
});
