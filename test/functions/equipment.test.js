/** Setups, batches and operators, by hand and against theory. */
import { forecast, Simulation, Twin } from 'shoptwin';
import { describe, expect, test } from 'vitest';
import {
  breakdowns,
  expectAgreement,
  finishes,
  hoursOf,
  log,
  on,
  once,
  planned,
  plant,
  weekdays,
} from '../by-hand.js';
import { exponential, floor, hour } from '../shops.js';

const longRun = (model) => forecast(model, { warmup: 200, horizon: 5000, replications: 200, workers: 0 });
const [B, C] = [{ product: 'B' }, { product: 'C' }];
const onX = (time) => [{ on: { X: time } }];

describe('setups', () => {
  const products = { A: onX(1), B: onX(1), C: onX(1), D: { family: 'A', route: onX(1) } };
  const setups = [
    { time: 2 },
    { from: 'A', time: 3 },
    { to: 'B', time: 4 },
    { from: 'C', to: 'B', time: 5 },
    { from: 'C', to: 'C', time: 6 },
  ];
  const model = plant({ X: { setups } }, products);
  const setUpFor = (family, jobs) => floor(jobs, { machines: { X: { setUpFor: family } } });

  test.each([
    ['C', 'B', 5],
    ['A', 'B', 4],
    ['A', 'C', 3],
    ['B', 'A', 2],
    ['B', 'B', 0],
    ['A', 'D', 0],
    ['C', 'C', 6],
    [undefined, 'B', 4],
    [undefined, 'C', 2],
  ])('from %s to %s takes %d', async (from, product, time) => {
    expect(await finishes(model, setUpFor(from, { a: { product } }))).toEqual({ a: time + 1 });
  });

  test('starts with its job, and follows the job before', async () => {
    const state = setUpFor('A', { b: planned(2, B), a: planned(3) });
    expect(await breakdowns(model, state)).toEqual({
      b: { unreleased: 2, setup: 4, processing: 1 },
      a: { unreleased: 3, X: 4, setup: 2, processing: 1 },
    });
    expect(await hoursOf(model, state, 12)).toEqual({ setup: 6, processing: 2, idle: 4 });
  });

  test('a job takes the server that is set up for it', async () => {
    const state = setUpFor(['A', 'B'], { b: B, a: {} });
    expect(await finishes(plant({ X: { setups, servers: 2 } }, products), state)).toEqual({ a: 1, b: 1 });
  });

  test('one under way has the rest left, and work under way says what the server is set up for', async () => {
    expect(await finishes(model, setUpFor('C', { b: on('X', 'setup', -1, B) }))).toEqual({ b: 5 });
    expect(
      await finishes(model, setUpFor('B', { b: on('X', 'setup', -1, { ...B, setupFrom: 'C' }) })),
    ).toEqual({ b: 5 });
    expect(await finishes(model, floor({ a: on('X', 'processing', -0.5), c: C }))).toEqual({
      a: 0.5,
      c: 4.5,
    });
  });

  test('one before every job gives M/G/1', async () => {
    const machines = { X: { setups: [{ from: 'A', to: 'A', time: exponential(0.2) }] } };
    const result = await longRun(plant(machines, { A: { arrivals: exponential(1), route: onX(0.4) } }));
    expectAgreement(result.flowTime, 0.6 + (0.6 ** 2 + 0.2 ** 2) / (2 * (1 - 0.6)));
  });

  test('in a random mix of two families, every other job needs one', async () => {
    const product = { arrivals: exponential(2), route: onX(0.3) };
    const result = await longRun(plant({ X: { setups: [{ time: 0.5 }] } }, { A: product, B: product }));
    expectAgreement(result.machines[0].utilization, 0.3 + 0.5 / 2);
  });
});

describe('batches', () => {
  const products = { A: onX(5), B: onX(5), C: { family: 'A', route: onX(7) } };
  const oven = (maxWait, more) => plant({ X: { batch: { size: 3, maxWait }, ...more } }, products);

  test('starts when full, or when its first job has waited long enough', async () => {
    const state = floor({ a: {}, b: planned(1), c: planned(2), d: planned(6) });
    expect(await finishes(oven(4), state)).toEqual({ a: 7, b: 7, c: 7, d: 15 });
    expect(await finishes(oven(0), state)).toEqual({ a: 5, b: 10, c: 10, d: 15 });
    expect((await breakdowns(oven(4), state)).d).toEqual({ unreleased: 6, X: 4, processing: 5 });
  });

  test('an urgent job that joins does not put off the start', async () => {
    expect(await finishes(oven(4), floor({ a: {}, b: planned(3, { priority: 1 }) }))).toEqual({ a: 9, b: 9 });
  });

  test('is of one family, has one setup, and takes the time of its longest job', async () => {
    const state = floor({ a: {}, b: B, c: C });
    expect(await finishes(oven(0, { setups: [{ time: 1 }] }), state)).toEqual({ a: 8, c: 8, b: 14 });
  });

  test('starts when the machine has no room for more', async () => {
    const state = floor({ a: {}, b: B, c: planned(1) });
    expect(await finishes(oven(20, { queueLimit: 0 }), state)).toEqual({ a: 6, c: 6, b: 25 });
  });

  test('blocks its server until the last job has left', async () => {
    const model = plant(
      { X: { batch: { size: 2 } }, Y: { queueLimit: 0 } },
      { A: [...onX(1), { on: { Y: 3 } }] },
    );
    const state = floor({ a: {}, b: {}, c: {} });
    expect(log(model, state, 9, ['started']).filter((line) => line.endsWith('X'))).toEqual([
      '0 started a X',
      '0 started b X',
      '4 started c X',
    ]);
    expect(await hoursOf(model, state, 10)).toEqual({ processing: 2, blocked: 5, idle: 3 });
  });

  test('carries on from a state, in which `since` tells batches apart and dates the wait', async () => {
    const jobs = { a: on('X', 'processing', -4), b: on('X', 'processing', -4), c: on('X', 'processing', -1) };
    const state = floor({ ...jobs, d: on('X', 'queued', -1) });
    expect(await finishes(oven(4, { servers: 2 }), state)).toEqual({ a: 1, b: 1, c: 4, d: 8 });
  });

  test('two that start together both wear their machine, as the twin sees it', () => {
    const model = oven(0, { servers: 2, failures: { between: 99, repair: 1 } });
    const state = floor({ a: {}, b: B }, { machines: { X: { workedSinceRepair: 0 } } });
    const twin = new Twin(model, state);
    twin.push(new Simulation(model, { state }).runUntil(3));
    expect(twin.state.machines.X.workedSinceRepair).toBe(6);
  });

  test('a job waits for half of the rest of its batch to arrive', async () => {
    const machines = { X: { servers: 9, batch: { size: 4, maxWait: 1000 } } };
    const result = await longRun(plant(machines, { A: { arrivals: exponential(1), route: onX(1) } }));
    expectAgreement(result.waitingTime, 1.5);
    expectAgreement(result.machines[0].utilization, 1 / 4 / 9);
  });
});

describe('operators', () => {
  const tended = { operator: { skill: 'run' } };
  const runner = (id, more) => ({ id, skills: ['run'], ...more });
  const products = { A: onX(4), B: [{ on: { Y: 2 } }], C: [{ on: { Z: 1 } }] };
  const calendars = [weekdays('early', '00:00', '03:00'), weekdays('late', '05:00', '20:00')];
  const cell = (operators, X) =>
    plant({ X: { ...tended, ...X }, Y: tended, Z: tended }, products, { operators, calendars });
  const relay = [runner('E', { calendar: 'early' }), runner('L', { calendar: 'late' })];

  test('one tends one server, by priority and then the longest wait', async () => {
    const [model, jobs] = [cell([runner('O')]), { a: {}, c: planned(1, C), b: planned(2, B) }];
    expect(await finishes(model, floor(jobs))).toEqual({ a: 4, c: 5, b: 7 });
    expect(await finishes(model, floor({ ...jobs, b: { ...jobs.b, priority: 1 } }))).toEqual({
      a: 4,
      b: 6,
      c: 7,
    });
    expect((await breakdowns(model, floor(jobs))).b).toEqual({ unreleased: 2, operator: 3, processing: 2 });
    expect((await once(model, floor(jobs), { horizon: 10 })).operators[0].utilization.mean).toBeCloseTo(
      0.7,
      9,
    );
  });

  test('the one with the fewest skills goes', () => {
    const model = cell([{ id: 'Both', skills: ['run', 'set'] }, runner('O')]);
    expect(log(model, floor({ a: {} }), 1, ['started'])).toEqual(['0 started a X O']);
  });

  test('work pauses between two shifts, and is then taken up before an urgent job', async () => {
    const state = floor({ a: {}, b: planned(1, { ...B, priority: 1 }) });
    expect(await finishes(cell(relay), state)).toEqual({ a: 6, b: 8 });
    expect(await hoursOf(cell(relay), state, 10)).toEqual({ processing: 4, operator: 2, idle: 4 });
    expect(await finishes(cell(relay, { atShiftEnd: 'finish' }), state)).toEqual({ a: 4, b: 7 });
  });

  test('one leaves a machine that fails, and finishes the other job before coming back', async () => {
    const model = cell([runner('O')], { failures: { between: 3, repair: 1 } });
    expect(await breakdowns(model, floor({ a: {}, b: B }))).toEqual({
      a: { processing: 4, repair: 1, operator: 1 },
      b: { operator: 3, processing: 2 },
    });
  });

  test('of two paused jobs on one machine, the urgent one is taken up first', async () => {
    const model = cell([...relay, runner('F', { calendar: 'early' })], { servers: 2 });
    expect(await finishes(model, floor({ a: {}, b: planned(1, { priority: 1 }) }))).toEqual({ b: 7, a: 8 });
  });

  const setter = { setups: [{ time: 2 }], operator: { skill: 'run', during: 'setup' } };

  test('a setter is free once the work starts, and is not needed without a setup', async () => {
    const state = floor({ a: {}, b: B, c: planned(0, { ...C, priority: -1 }), d: {} });
    expect(await finishes(cell([runner('O')], setter), state)).toEqual({ a: 6, b: 4, c: 5, d: 10 });
  });

  test('a setup that waits for a setter does not hold up a server that needs none', async () => {
    const model = plant(
      { X: { ...setter, servers: 2 } },
      { A: onX(4), B: onX(1) },
      { operators: relay, calendars },
    );
    const state = floor({ a: planned(2), b: planned(3.5, B) }, { machines: { X: { setUpFor: ['B', 'B'] } } });
    expect(await finishes(model, state)).toEqual({ a: 10, b: 4.5 });
  });

  test('a state says who is on what, and what is paused', async () => {
    const jobs = {
      a: on('X', 'processing', -3, { worked: 1, paused: true }),
      b: on('Y', 'processing', -1, { ...B, operator: 'O' }),
    };
    expect(await finishes(cell([runner('O')]), floor(jobs))).toEqual({ a: 4, b: 1 });
  });

  test.each(['pause', 'finish'])(
    'under %s, work waits for one who is absent, by default for 12 h',
    async (atShiftEnd) => {
      const model = cell([runner('O')], { atShiftEnd });
      const absent = (until) =>
        floor({ a: on('X', 'processing', -1) }, { operators: { O: { status: 'absent', until } } });
      expect(await finishes(model, absent(hour(5)))).toEqual({ a: 8 });
      expect(await finishes(model, absent())).toEqual({ a: 15 });
    },
  );

  test('two who tend five servers give M/M/2', async () => {
    const product = { arrivals: exponential(1), route: onX(exponential(1)) };
    const model = plant(
      { X: { ...tended, servers: 5 } },
      { A: product },
      { operators: [runner('O'), runner('P')] },
    );
    expectAgreement((await longRun(model)).flowTime, 4 / 3);
  });

  test('one setter for three machines is the machine repairman', async () => {
    const ids = ['X', 'Y', 'Z'];
    const each = (value) => Object.fromEntries(ids.map((id) => [id, value(id)]));
    const model = plant(
      each((id) => ({ ...setter, setups: [{ from: id, to: id, time: exponential(1) }] })),
      each((id) => ({ arrivals: 'saturated', route: [{ on: { [id]: exponential(2) } }] })),
      { operators: [runner('O')] },
    );
    // The chances of 0 to 3 machines stopped are as 1 : 3/2 : 6/4 : 6/8.
    const busy = 1 - 1 / 4.75;
    const result = await longRun(model);
    expectAgreement(result.operators[0].utilization, busy);
    expectAgreement(result.completed, 5000 * busy);
  });
});
