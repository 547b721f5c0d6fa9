/** Each rule of the plant, as a tiny shop with fixed times whose finishes can be worked out by hand. */
import { forecast, Simulation } from 'shoptwin';
import { describe, expect, test } from 'vitest';
import { floor, hour, hoursTo, shop } from '../shops.js';

async function finishes(model, state) {
  const { jobs } = await forecast(model, { state, horizon: 1, replications: 1, workers: 0 });
  return Object.fromEntries(jobs.map(({ id, remaining }) => [id, remaining?.mean]));
}

function log(model, state, until, types) {
  return new Simulation(model, { state })
    .runUntil(until)
    .filter(({ type }) => types.includes(type))
    .map(({ at, type, job, machine }) =>
      [hoursTo(at), type, job, machine].filter((part) => part !== undefined).join(' '),
    );
}

const on = (machine, status, since, more) => ({ step: 'S1', machine, status, since: hour(since), ...more });

describe('routing', () => {
  test('goes to the fewest jobs per server, and ties go to the earlier machine', () => {
    const model = shop({ X: {}, Y: { servers: 2 } }, { A: [null, { Y: 5, X: 5 }] });
    expect(log(model, floor({ a: {}, b: {}, c: {}, d: {} }), 1, ['queued'])).toEqual([
      '0 queued a X',
      '0 queued b Y',
      '0 queued c Y',
      '0 queued d X',
    ]);
  });

  test('avoids a machine that is down, unless all are; and a job stays in its queue', async () => {
    const failures = { between: 100, repair: 10 };
    const model = shop({ X: { failures }, Y: { failures } }, { A: [null, { X: 1, Y: 2 }] });
    const down = (since) => ({ status: 'down', since: hour(since) });
    expect(
      await finishes(model, floor({ a: on('X', 'queued', -1), b: {}, c: {} }, { machines: { X: down(-4) } })),
    ).toEqual({ a: 7, b: 2, c: 4 });
    expect(
      await finishes(model, floor({ a: {}, b: {} }, { machines: { X: down(-4), Y: down(-9) } })),
    ).toEqual({ a: 7, b: 3 });
  });

  test('sees every finish of the same instant', async () => {
    const model = shop(
      { W: {}, X: {}, Y: {} },
      { A: [null, { W: 1 }, { X: 1, Y: 1 }], B: [null, { X: 10 }], C: [null, { Y: 1 }] },
    );
    expect(await finishes(model, floor({ a: {}, b: { product: 'B' }, c: { product: 'C' } }))).toEqual({
      a: 2,
      b: 10,
      c: 1,
    });
  });

  test('a job that comes straight back competes for its machine', async () => {
    const model = shop({ X: {} }, { A: [null, { X: 1 }, { X: 2 }] });
    expect(await finishes(model, floor({ a: { priority: 1 }, b: {} }))).toEqual({ a: 3, b: 6 });
    expect(await finishes(model, floor({ a: {}, b: {} }))).toEqual({ a: 4, b: 6 });
  });
});

describe('choosing', () => {
  const products = {
    A: [null, { X: 3 }, { Z: 9 }],
    B: [null, { X: 1 }],
    C: [null, { X: 2 }, { Z: 1 }, { Z: 1 }],
    D: [null, { X: 4 }],
  };
  const jobs = {
    d: { product: 'D', due: hour(5) },
    a: { due: hour(9) },
    b: { product: 'B', due: hour(3) },
    c: { product: 'C' },
  };
  const order = (dispatch, state) =>
    log(shop({ X: { dispatch }, Z: {} }, products), state, 50, ['started'])
      .flatMap((line) => /(\w) X$/.exec(line)?.[1] ?? [])
      .join('');

  test.each([
    ['fifo', 'dabc'],
    ['spt', 'bcad'],
    ['edd', 'bdac'],
    ['mwkr', 'adcb'],
    ['mor', 'cadb'],
    // At 0 the ratios are 0.75 for a, 1.25 for d and 3 for b; at 3 they are 0.5 for d and 0 for b.
    ['critical-ratio', 'abdc'],
  ])('%s', (dispatch, expected) => expect(order(dispatch, floor(jobs))).toBe(expected));

  test('priority comes before the rule', () => {
    expect(
      order('spt', floor({ ...jobs, d: { product: 'D', priority: 2 }, b: { product: 'B', priority: -1 } })),
    ).toBe('dcab');
  });

  test('`since` orders a queue, and list order breaks ties', async () => {
    const state = floor({ a: on('X', 'queued', -1), b: on('X', 'queued', -2), c: on('X', 'queued', -1) });
    expect(await finishes(shop({ X: {} }, { A: [null, { X: 1 }] }), state)).toEqual({ b: 1, a: 2, c: 3 });
  });

  test('`since` also orders a job that has no machine yet', async () => {
    const state = floor({
      a: on('X', 'queued', -1),
      b: { status: 'queued', since: hour(-2) },
      c: { released: hour(-9) },
    });
    expect(await finishes(shop({ X: {} }, { A: [null, { X: 1 }] }), state)).toEqual({ b: 1, a: 2, c: 3 });
  });

  test('everything due at one instant happens before any machine chooses', async () => {
    const model = shop({ X: {}, Y: {} }, { A: [null, { X: 2 }], B: [null, { Y: 2 }, { X: 2 }] });
    const state = floor({
      a: {},
      b: {},
      upstream: { product: 'B', priority: 1 },
      rush: { priority: 2, released: hour(2) },
    });
    expect(await finishes(model, state)).toEqual({ a: 2, rush: 4, upstream: 6, b: 8 });
  });
});

describe('the starting state', () => {
  const model = shop({ X: { failures: { between: 10, repair: 4 } } }, { A: [null, { X: 5 }] });

  test.each([
    ['work since the start of the step', on('X', 'processing', -2), {}, 3],
    ['work that is stated', on('X', 'processing', -2, { worked: 0.5 }), {}, 4.5],
    ['work on a job that waits again', on('X', 'queued', -2, { worked: 4 }), {}, 1],
    [
      'a stop, which is no work, and a repair under way',
      on('X', 'processing', -3),
      { status: 'down', since: hour(-1) },
      6,
    ],
    ['wear toward the next failure', on('X', 'processing', -1), { workedSinceRepair: 8 }, 8],
    ['a later release', { released: hour(100) }, {}, 105],
    ['an earlier release', { released: hour(-100) }, {}, 5],
  ])('counts %s', async (_, job, machine, finish) => {
    expect(await finishes(model, floor({ a: job }, { machines: { X: machine } }))).toEqual({ a: finish });
  });

  test('conditions the next arrival on the last', () => {
    const arriving = shop({ X: {} }, { A: [5, { X: 1 }] });
    expect(
      log(arriving, floor({}, { products: { A: { lastReleased: hour(-3) } } }), 8, ['released']),
    ).toEqual(['2 released J1', '7 released J2']);
    expect(log(arriving, floor({}), 8, ['released'])).toEqual(['5 released J1']);
  });

  test('conditions what remains on what was worked', async () => {
    const normal = shop({ X: {} }, { A: [null, { X: { type: 'normal', mean: 2, sd: 0.3 } }] });
    const { jobs } = await forecast(normal, {
      state: floor({ a: on('X', 'processing', -1.8) }),
      horizon: 1,
      replications: 20_000,
    });
    // The mean excess of a normal: 0.2 + 0.3 φ(2/3) / Φ(2/3).
    expect(jobs[0].remaining.mean).toBeCloseTo(0.3282, 2);
  });
});

describe('failures', () => {
  test('fall due by working time, and the job resumes', () => {
    const model = shop({ X: { failures: { between: 3, repair: 10 } } }, { A: [null, { X: 2 }] });
    expect(log(model, floor({ a: {}, b: { released: hour(20) } }), 99, ['finished', 'down', 'up'])).toEqual([
      '2 finished a X',
      '21 down X',
      '31 up X',
      '32 finished b X',
    ]);
  });

  test('spare a job that ends at that very instant', async () => {
    const model = shop({ X: { failures: { between: 2, repair: 10 } } }, { A: [null, { X: 2 }] });
    expect(await finishes(model, floor({ a: {}, b: {} }))).toEqual({ a: 2, b: 14 });
  });
});

describe('finite queues', () => {
  const line = shop({ X: { queueLimit: 0 }, Y: { queueLimit: 1 } }, { A: [null, { X: 1 }, { Y: 5 }] });

  test('block the machine before them, and keep new jobs outside', () => {
    expect(log(line, floor({ a: {}, b: {}, c: {}, d: {} }), 12, ['started', 'blocked'])).toEqual([
      '0 started a X',
      '1 started a Y',
      '1 started b X',
      '2 started c X',
      '3 blocked c X',
      '6 started b Y',
      '6 started d X',
      '7 blocked d X',
      '11 started c Y',
    ]);
  });

  test('let a job start out blocked', async () => {
    const atY = (status) => ({ step: 'S2', machine: 'Y', status, since: hour(-1) });
    expect(
      await finishes(
        line,
        floor({ a: atY('processing'), b: atY('queued'), c: on('X', 'blocked', -1), d: {} }),
      ),
    ).toEqual({ a: 4, b: 9, c: 14, d: 19 });
  });

  test('give room to the longest wait, be it blocked or outside', async () => {
    const model = shop(
      { X: {}, Y: { queueLimit: 0 } },
      { A: [null, { X: 1 }, { Y: 1 }], B: [null, { Y: 1 }] },
    );
    const state = floor({
      a: on('Y', 'processing', 0, { product: 'B' }),
      blocked: on('X', 'blocked', -1),
      outside: { product: 'B', released: hour(-2) },
    });
    expect(await finishes(model, state)).toEqual({ a: 1, outside: 2, blocked: 3 });
  });

  test('give room to the highest priority, when two machines are freed at once', async () => {
    const tight = { queueLimit: 0 };
    const products = {
      A: [null, { Y: 1 }, { X: 1 }],
      B: [null, { X: 2 }],
      C: [null, { Y: 1 }],
      D: [null, { X: 1, Y: 1 }],
    };
    const state = floor({
      a: {},
      b: { product: 'B' },
      high: { product: 'C', priority: 9, released: hour(0.2) },
      low: { product: 'D', released: hour(1.5) },
    });
    expect(await finishes(shop({ X: tight, Y: tight }, products), state)).toEqual({
      b: 2,
      a: 3,
      high: 3,
      low: 4,
    });
  });

  test('a saturated product is released whenever its first step has a free server', () => {
    const model = shop({ X: { servers: 2 } }, { A: ['saturated', { X: 3 }] });
    expect(log(model, floor({}), 4, ['released'])).toEqual([
      '0 released J1',
      '0 released J2',
      '3 released J3',
      '3 released J4',
    ]);
  });
});

test('critical-ratio follows the pace of each size of lot', async () => {
  const model = shop({ X: { dispatch: 'critical-ratio' } }, { A: [null, { X: 0 }] });
  model.products[0].route[0].perPiece = { X: 1 };
  const lot = (quantity, due) => ({ step: 'S1', machine: 'X', quantity, due: hour(due) });
  // The ratios are 9, 12 ÷ 4 and 14 ÷ 2 at first; and 5 against 10 ÷ 2, a tie for the longest wait, after b.
  const state = floor({ a: lot(1, 9), b: lot(4, 12), c: lot(2, 14), d: lot(4, 40) });
  const { jobs } = await forecast(model, { state, horizon: 1, replications: 1, workers: 0 });
  expect(jobs.map(({ remaining }) => remaining.mean)).toEqual([5, 4, 7, 11]);
});
