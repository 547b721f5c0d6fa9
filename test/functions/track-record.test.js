/** What a twin learns from its shop: how its forecasts fare, drift, and OEE. */
import { readFileSync } from 'node:fs';
import { forecast, Simulation, Twin } from 'shoptwin';
import { describe, expect, test } from 'vitest';
import { exponential, floor, hour, shop } from '../shops.js';

const released = (h, job, more) => ({ type: 'released', at: hour(h), job, product: 'A', ...more });
const on = (type, h, job, step = 'S1', machine = 'X') => ({ type, at: hour(h), job, step, machine });
const work = (job, from, to, more) => [
  released(from, job, more),
  on('started', from, job),
  on('finished', to, job),
];
const tick = (h) => ({ type: 'tick', at: hour(h) });
function twinOf(model, ...events) {
  const twin = new Twin(model, floor({}));
  twin.push(events.flat(2));
  return twin;
}
const lognormal = (mean) => ({ type: 'lognormal', mean, sd: mean / 3 });
const line = (x) =>
  shop({ X: {}, Y: {} }, { A: [exponential(2.5), { X: lognormal(x) }, { Y: lognormal(1.8) }] });
/** A shift from midnight to 10:00 on Mondays. */
const withShift = (machine, time) => ({
  ...shop({ X: { calendar: 'c', ...machine }, Y: {} }, { A: [null, { X: time }] }),
  timeZone: 'UTC',
  calendars: [{ id: 'c', shifts: [{ days: ['mon'], start: '00:00', end: '10:00' }] }],
});

describe('the track record', () => {
  const model = shop({ X: { servers: 9 } }, { A: [null, { X: 2 }] });
  const saying = (jobs) => ({
    jobs: Object.entries(jobs).map(([id, hours]) => {
      const [p10, p50, p90] = hours.map(hour);
      return { id, finish: { p10, p50, p90 } };
    }),
  });

  test('matches one worked by hand', () => {
    const started = [...'abcde'].map((job) => [released(4, job), on('started', 4, job)]);
    const twin = twinOf(model, work('old', 0, 4), started);
    expect(twin.trackRecord()).toMatchObject({ forecasts: 0, coverage: null, error: null });
    twin.keep(saying(Object.fromEntries([...'abcde'].map((job) => [job, [6, 7, 9]]))));
    twin.keep(saying({ a: [5, 5, 5] }));
    twin.push([
      on('finished', 5, 'a'),
      on('finished', 7, 'b'),
      on('finished', 9, 'c'),
      on('finished', 13, 'd'),
    ]);
    twin.push({ type: 'scrapped', at: hour(13), job: 'e' });
    // The median said 7, and the lead time of 4 h said 8.
    expect(twin.trackRecord()).toEqual({
      ...{ forecasts: 4, jobs: 4, coverage: 0.5, early: 0.25, late: 0.25 },
      ...{ error: (2 + 0 + 2 + 6) / 4, baselineError: (3 + 1 + 1 + 5) / 4 },
    });
  });

  test('keeps the forecast of a job that is newer than the state of a slower forecast', () => {
    const twin = twinOf(model);
    const before = twin.state;
    twin.push(work('a', 1, 3).slice(0, 2));
    twin.keep(saying({ a: [2, 3, 4] }));
    twin.keep(saying({}), before);
    twin.push(on('finished', 3, 'a'));
    expect(twin.trackRecord().forecasts).toBe(1);
  });

  test('scores a job at its true end, when rework of its last step comes with no `next`', () => {
    const reworked = structuredClone(model);
    reworked.products[0].route[0].rework = { chance: 0.5 };
    const twin = twinOf(reworked, work('a', 0, 2).slice(0, 2));
    twin.keep(saying({ a: [2, 5, 8] }));
    twin.push(on('finished', 2, 'a'));
    twin.trackRecord();
    twin.push([on('started', 3, 'a'), on('finished', 5, 'a')]);
    expect(twin.trackRecord()).toMatchObject({ forecasts: 1, error: 0 });
  });

  test('of a true model covers 80%, and beats lead times', async () => {
    const twin = twinOf(line(1.5));
    const simulation = new Simulation(twin.model, { state: twin.state, seed: 77 });
    for (let h = 25; h <= 10_000; h += 25) {
      twin.push(simulation.runUntil(h));
      twin.keep(
        await forecast(twin.model, { state: twin.state, horizon: 1, replications: 49, seed: h, workers: 0 }),
      );
    }
    const { forecasts, coverage, early, late, error, baselineError } = twin.trackRecord();
    // Jobs of one forecast share their luck, so the standard error is near that of 400 trials: 0.02.
    expect(forecasts).toBeGreaterThan(800);
    expect(Math.abs(coverage - 0.8)).toBeLessThan(0.06);
    expect(Math.abs(early - late)).toBeLessThan(0.06);
    expect(error).toBeLessThan(baselineError / 2);
  });
});

describe('drift', () => {
  const repeat = (count, from, time) =>
    Array.from({ length: count }, (_, i) => work(`J${from}.${i}`, from + i * time, from + (i + 1) * time));

  test('needs ten operations, and 5%', () => {
    const model = shop({ X: {} }, { A: [null, { X: 2 }] });
    expect(twinOf(model, repeat(9, 0, 3)).drift()).toBeUndefined();
    expect(twinOf(model, repeat(50, 0, 2.08)).drift()).toBeUndefined();
    expect(twinOf(model, repeat(10, 0, 3)).drift()).toMatchObject({
      machines: [{ id: 'X', ratio: 1.5, operations: 10 }],
      model: { products: [{ route: [{ on: { X: 3 } }] }] },
    });
  });

  test('finds the machine that is slower, and refits it alone', () => {
    const twin = twinOf(line(1.5), new Simulation(line(2.1), { state: floor({}) }).runUntil(1000));
    const { machines, model } = twin.drift();
    // The standard error of the ratio is 1.4 / 3 / √200, or 0.033.
    expect(machines).toEqual([{ id: 'X', ratio: expect.closeTo(1.4, 0.7), operations: 200 }]);
    const [{ X }, { Y }] = model.products[0].route.map((step) => step.on);
    expect([X.mean / 1.5, X.sd / 0.5]).toEqual(Array(2).fill(expect.closeTo(machines[0].ratio, 9)));
    expect(Y).toEqual(lognormal(1.8));
    expect(twin.withModel(model).drift()).toBeUndefined();
  });

  test('raises no alarm in a true year of shifts, failures, setups and batches', () => {
    const [model, state] = ['', '-state'].map((name) =>
      JSON.parse(readFileSync(`examples/gearbox${name}.json`, 'utf8')),
    );
    const twin = new Twin(model, state);
    const simulation = new Simulation(model, { state });
    for (let week = 1; week <= 52; week++) {
      twin.push(simulation.runUntil(week * 10_080));
      expect(twin.drift()?.machines).toBeUndefined();
    }
    expect(twin.history.operations.length).toBeGreaterThan(10_000);
  });

  test('does not take work outside the shifts for speed', () => {
    // Every job takes just the model's half hour: twenty in the shift, and twenty in unplanned overtime.
    expect(twinOf(withShift({}, 0.5), repeat(40, 0, 0.5)).drift()?.machines).toBeUndefined();
  });
});

describe('OEE', () => {
  const near = (figures) =>
    Object.fromEntries(Object.entries(figures).map(([key, value]) => [key, expect.closeTo(value, 9)]));

  test('matches a day worked by hand', () => {
    const twin = twinOf(
      withShift({ stops: [{ from: hour(8), to: hour(10) }] }, 2),
      [released(0, 'a', { quantity: 6 }), on('setup', 0, 'a'), on('started', 1, 'a')],
      [
        { type: 'down', at: hour(2), machine: 'X' },
        { type: 'up', at: hour(3), machine: 'X' },
      ],
      [{ type: 'scrapped', at: hour(5), job: 'a', quantity: 1 }, on('finished', 5, 'a')],
      [work('b', 5, 7, { quantity: 4 }), tick(20)],
    );
    // Of 8 planned hours it worked 3 and 2, where the model has 2 and 2; and 9 pieces of 10 were good.
    expect(twin.oee()).toMatchObject([
      near({ availability: 5 / 8, effectiveness: 4 / 5, quality: 0.9, oee: 0.45 }),
      { id: 'Y', availability: null, oee: null },
    ]);
    expect(twin.oee(hour(6))[0]).toMatchObject(near({ availability: 0.5, effectiveness: 1, quality: 1 }));
    expect(Date.parse(twin.oee(hour(-50))[0].from)).toBe(Date.parse(hour(0)));
    expect(() => twin.oee('today')).toThrow(/today/);
  });

  test('counts work under way, every server, and pieces sent back', () => {
    const [oee] = twinOf(
      withShift({ servers: 2 }, 2),
      work('a', 0, 2, { quantity: 3 }),
      [released(2, 'b'), on('started', 2, 'b'), { ...on('finished', 4, 'b'), next: 'S1' }],
      [on('started', 4, 'b'), tick(5)],
    ).oee();
    expect(oee).toMatchObject(near({ availability: 0.5, effectiveness: 1, quality: 0.75 }));
  });

  test.each([
    ['at one instant', 0],
    ['a second apart', 1 / 3600],
  ])('counts a batch once, with its jobs told %s', (_, gap) => {
    const jobs = [0, 1, 2].map((i) => work(`J${i}`, i * gap, 2 + i * gap));
    const events = jobs.flat().sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
    const [oee] = twinOf(withShift({ batch: { size: 3 } }, 2), events, tick(10)).oee();
    expect(oee.availability).toBeCloseTo(0.2, 2);
  });

  test('counts an operation whose finish is told just after the next start', () => {
    const [a, b] = [work('a', 0, 2), work('b', 2, 4)];
    const [oee] = twinOf(withShift({}, 2), a.slice(0, 2), b.slice(0, 2), a[2], b[2]).oee();
    expect(oee.availability).toBe(1);
  });
});
