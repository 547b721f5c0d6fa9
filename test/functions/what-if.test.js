/** Scenarios and the bottleneck, against shops worked by hand and queueing theory. */
import { readFileSync } from 'node:fs';
import { compare, findBottleneck, forecast, InputError } from 'shoptwin';
import { describe, expect, test } from 'vitest';
import { exponential, floor, hour, shop } from '../shops.js';

const read = (name) => JSON.parse(readFileSync(`examples/gearbox${name}.json`, 'utf8'));
const quick = { horizon: 100, replications: 2, workers: 0 };
const steady = { warmup: 100, horizon: 2000, replications: 30, workers: 0 };
const whatIf = async (model, options, ...changes) =>
  (await compare(model, { ...quick, ...options, scenarios: [{ changes }] })).scenarios[0];
const finishes = async (model, state, changes) =>
  (await whatIf(model, { state }, ...changes)).forecast.jobs.map(({ remaining }) => remaining.mean);

// Left alone, these four finish after 1, 3, 5 and 7 h.
const single = shop({ X: {} }, { A: [null, { X: 2 }] });
const queue = floor({
  a: { machine: 'X', status: 'processing', since: hour(-1) },
  b: { machine: 'X', due: hour(9) },
  c: { machine: 'X', due: hour(6) },
  d: { machine: 'X', due: hour(4) },
});
const down = { type: 'down', machine: 'X', duration: 3 };
const rush = { type: 'rush-order', product: 'A' };
const speed = (machine, factor) => ({ type: 'speed', machine, factor });

describe('changes', () => {
  test.each([
    [[down], [4, 6, 8, 10]],
    [[{ ...down, from: hour(2) }], [1, 6, 8, 10]],
    [[{ type: 'add-machine', like: 'X' }], [1, 2, 3, 4]],
    [[speed('X', 2)], [0.5, 1.5, 2.5, 3.5]],
    [
      [{ type: 'add-machine', like: 'X', id: 'N' }, speed('N', 4)],
      [1, 0.5, 3, 1],
    ],
    [[rush], [1, 5, 7, 9, 3]],
    [[{ ...rush, released: hour(2) }], [1, 3, 7, 9, 5]],
    [[{ type: 'priority', job: 'd' }], [1, 5, 7, 3]],
    [[{ type: 'priority', job: 'b', priority: -1 }], [1, 7, 3, 5]],
    [[{ type: 'dispatch', rule: 'edd' }], [1, 7, 5, 3]],
  ])('to a queue: %j', async (changes, expected) => {
    expect(await finishes(single, queue, changes)).toEqual(expected);
  });

  // Six hours of work, on mornings from 8 to 12, end at 10 on Tuesday.
  test.each([
    [{ type: 'overtime', from: hour(-2), to: hour(0) }, 34],
    [{ type: 'overtime', from: hour(0), to: hour(3) }, 11],
    [
      {
        type: 'add-shift',
        days: ['mon'],
        start: '12:00',
        end: '16:00',
        breaks: [{ start: '13:00', end: '14:00' }],
      },
      15,
    ],
  ])('to the hours: %j', async (change, expected) => {
    const calendars = [{ id: 'am', shifts: [{ days: ['mon', 'tue'], start: '08:00', end: '12:00' }] }];
    const model = { ...shop({ X: { calendar: 'am' } }, { A: [null, { X: 6 }] }), timeZone: 'UTC', calendars };
    const state = floor({ a: { machine: 'X', status: 'processing', since: hour(-2) } });
    expect(await finishes(model, state, [change])).toEqual([expected]);
  });

  test('to operators and stock', async () => {
    const model = shop({ X: { servers: 2, operator: { skill: 'cut' } } }, { A: [null, { X: 2 }] });
    model.operators = [{ id: 'Ann', skills: ['cut'] }];
    model.materials = [{ id: 'bar', stock: 1, deliveries: [{ at: hour(10), quantity: 1 }] }];
    model.products[0].materials = { bar: 1 };
    const after = (...changes) => finishes(model, floor({ a: {}, b: {} }), changes);
    const delivery = { type: 'delivery', material: 'bar', quantity: 1 };
    expect(await after()).toEqual([2, 12]);
    expect(await after({ ...delivery, at: hour(5) })).toEqual([2, 7]);
    expect(await after(delivery)).toEqual([2, 4]);
    expect(await after(delivery, { type: 'add-operator', like: 'Ann' })).toEqual([2, 2]);
  });
});

describe('differences', () => {
  test("cover the baseline's jobs, and leave a rush order out of them", async () => {
    const { differences } = await whatIf(single, { state: queue }, { ...rush, due: hour(1), quantity: 5 });
    expect(differences).toMatchObject({
      completed: { before: 4, after: 9, mean: 5 },
      makespan: { before: 7, after: 9, ci95: [2, 2] },
      lateJobs: { before: 1, after: 2 },
      lateness: { before: 3, after: 6 },
    });
    expect(differences.jobs.map(({ id, remaining, onTime }) => [id, remaining.mean, onTime?.mean])).toEqual([
      ['a', 0, undefined],
      ['b', 2, 0],
      ['c', 2, -1],
      ['d', 2, 0],
    ]);
  });

  test('count a job that is unfinished at the cap as finishing then', async () => {
    const { differences } = await whatIf(single, { state: queue, cap: 200 }, { ...down, duration: 500 });
    expect(differences.makespan).toMatchObject({ before: 7, after: 200 });
  });

  const gearbox = { state: read('-state'), horizon: 4000, replications: 41, workers: 0, schedule: true };

  test('are exactly zero for an empty scenario', async () => {
    const { forecast: same, differences } = await whatIf(read(''), gearbox);
    const { jobs, ...measures } = differences;
    for (const one of [...Object.values(measures), ...jobs.flatMap((job) => [job.remaining, job.onTime])])
      expect(one).toMatchObject({ mean: 0, ci95: [0, 0], p10: 0, p90: 0 });
    expect(same).toEqual(await forecast(read(''), gearbox));
  });

  test('have the same bits on any number of workers', async () => {
    const on = (workers) => compare(read(''), { ...gearbox, scenarios: read('-scenarios'), workers });
    const expected = await on(0);
    expect(expected.baseline.machines.some(({ shares }) => shares.repair > 0)).toBe(true);
    for (const workers of [1, 2]) expect(await on(workers)).toEqual(expected);
  });

  // A job spends 1 / (μ − λ) in an M/M/1 queue.
  const mm1 = (service) => shop({ X: {} }, { A: [exponential(2), { X: exponential(service) }] });

  test('are far surer than those of independent seeds', async () => {
    const width = ({ flowTime: { ci95 } }) => ci95[1] - ci95[0];
    const { differences } = await whatIf(mm1(1), steady, speed('X', 1.05));
    const apart = [await forecast(mm1(1), steady), await forecast(mm1(1 / 1.05), { ...steady, seed: 2 })];
    expect(width(differences)).toBeLessThan(Math.hypot(...apart.map(width)) / 5);
  });

  test('hold the true difference 95 times in 100', async () => {
    const truth = 1 / (1.25 - 0.5) - 1 / (1 - 0.5);
    let held = 0;
    for (let seed = 1; seed <= 200; seed++) {
      const { ci95 } = (await whatIf(mm1(1), { ...steady, seed }, speed('X', 1.25))).differences.flowTime;
      held += ci95[0] <= truth && truth <= ci95[1];
    }
    // Three standard deviations either side of 190.
    expect(Math.abs(held - 190)).toBeLessThanOrEqual(9);
  });

  test('do not call a stop good for flow time, when it only delays jobs past the horizon', async () => {
    const later = await whatIf(single, { state: queue, horizon: 8 }, { ...down, from: hour(3), duration: 9 });
    expect(later.differences.flowTime?.mean ?? 0).toBeGreaterThanOrEqual(0);
  });
});

describe('the bottleneck', () => {
  test('is neither the longest queue nor the highest load, where another helps more', async () => {
    const model = shop(
      { Busy: {}, Oven: { batch: { size: 60, maxWait: 100 } }, Z: {} },
      { A: [10, { Busy: 9 }], B: [1, { Oven: 0.1 }], C: [exponential(1), { Z: exponential(0.7) }] },
    );
    const found = await findBottleneck(model, { ...steady, horizon: 6000, replications: 60 });
    expect(found).toMatchObject({ measure: 'flowTime', bottleneck: 'Z', clear: true });
    expect(found.baseline).toMatchObject({ bottleneck: 'Oven', machines: [{ loadRank: 1 }, {}, {}] });
    // The hours that each saves in an hour, shared among the 2.1 jobs that finish in it.
    const saved = { Z: 1 / (1 / 0.7 - 1) - 1 / (1.1 / 0.7 - 1), Busy: 0.9 / 11, Oven: 0.1 / 11 };
    expect(found.machines.map(({ id }) => id)).toEqual(Object.keys(saved));
    for (const { id, difference } of found.machines)
      expect((-2.1 * difference.mean) / saved[id]).toBeCloseTo(1, 1);
  });

  test('of a saturated line is its slowest machine, and null if that is not tried', async () => {
    const model = shop({ X: {}, Y: { queueLimit: 1 } }, { A: ['saturated', { X: 1 }, { Y: 2 }] });
    const options = { ...quick, warmup: 10.5, horizon: 200 };
    expect(await findBottleneck(model, options)).toMatchObject({
      measure: 'completed',
      bottleneck: 'Y',
      machines: [{ difference: { before: 100, after: 110 } }, { difference: { mean: 0 } }],
    });
    expect(await findBottleneck(model, { ...options, machines: ['X'] })).toMatchObject({
      bottleneck: null,
      clear: false,
    });
  });

  test('is not clear between two that help alike', async () => {
    const model = shop({ X: {}, Y: {} }, { A: [null, { X: 11 }, { Y: 11 }] });
    const found = await findBottleneck(model, { ...quick, state: floor({ a: {} }) });
    expect(found).toMatchObject({ measure: 'makespan', bottleneck: expect.any(String), clear: false });
    for (const { difference } of found.machines) expect(difference.mean).toBeCloseTo(-1, 9);
  });
});

describe('a request', () => {
  const second = (change) => ({ scenarios: [{ changes: [] }, { changes: [down, change] }] });

  test.each([
    [compare, {}, /scenarios/],
    [compare, second({ type: 'sped' }), /Did you mean "speed"/],
    [compare, second(speed('Y', 2)), /\[1\]\.changes\[1\]\.machine.*"Y"/],
    [compare, second({ ...rush, id: 'a' }), /"a" is in use/],
    [compare, second({ type: 'overtime', from: hour(0), to: hour(1) }), /has no calendar/],
    [compare, second({ type: 'dispatch', rule: 'ed' }), /Did you mean "edd"/],
    [findBottleneck, { machines: ['Y'] }, /machines\[0\].*"Y"/],
    [findBottleneck, { measure: 'lateness', state: floor({ a: {} }) }, /no "lateness" to improve/],
  ])('that is wrong is refused with its cause: %#', async (run, options, message) => {
    const error = await run(single, { ...quick, state: queue, ...options }).catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });

  test.each([
    [compare, second(rush), 60],
    [findBottleneck, {}, 40],
  ])('reports progress as one whole, and can be stopped after the baseline: %#', async (run, more, total) => {
    const options = { ...quick, ...more, state: queue, replications: 20 };
    const seen = [];
    await run(single, { ...options, onProgress: (progress) => seen.push(progress) });
    expect(seen.every((one, i) => one.total === total && one.done > (seen[i - 1]?.done ?? 0))).toBe(true);
    expect(seen.at(-1).done).toBe(total);

    const stop = new AbortController();
    const onProgress = ({ done }) => done > 20 && stop.abort('enough');
    await expect(run(single, { ...options, signal: stop.signal, onProgress })).rejects.toBe('enough');
  });
});
