/** Shifts and planned stops, in shops whose finishes can be worked out by hand. */
import { describe, expect, test } from 'vitest';
import {
  breakdowns,
  finishes,
  hoursOf,
  log,
  on,
  once,
  period,
  planned,
  plant,
  weekdays,
} from '../by-hand.js';
import { floor, hour } from '../shops.js';

const days = weekdays('days', '08:00', '16:00');
const withLunch = weekdays('days', '08:00', '16:00', { breaks: [{ start: '12:00', end: '13:00' }] });
const single = (time, settings, calendar = days) =>
  plant({ X: { calendar: 'days', ...settings } }, { A: [{ on: { X: time } }] }, { calendars: [calendar] });
const finish = { atShiftEnd: 'finish' };
const two = floor({ a: {}, b: {} });

describe('shifts', () => {
  test('work waits for the shift, and pauses for a break and overnight', async () => {
    const model = single(5, {}, withLunch);
    expect(await breakdowns(model, two)).toEqual({
      a: { offShift: 9, processing: 5 },
      b: { offShift: 25, X: 5, processing: 5 },
    });
    expect(await hoursOf(model, two, 48)).toEqual({ processing: 10, idle: 4, offShift: 34 });
  });

  test('work that ends with the shift is finished, and nothing starts then', async () => {
    expect(await finishes(single(8), two)).toEqual({ a: 16, b: 40 });
    expect(await finishes(single(8, finish), two)).toEqual({ a: 16, b: 40 });
  });

  test('with "finish", work runs on through a break and past the end', async () => {
    const [model, state] = [single(5, finish, withLunch), floor({ a: {}, b: {}, c: {} })];
    expect(await finishes(model, state)).toEqual({ a: 13, b: 18, c: 37 });
    expect(await hoursOf(model, state, 24)).toEqual({ processing: 10, offShift: 14 });
  });

  test('a weekend and a holiday are skipped, and overtime counts even on a holiday', async () => {
    const holidays = ['2027-01-11'];
    const left = async (more) => (await finishes(single(43, {}, { ...days, ...more }), floor({ a: {} }))).a;
    expect(await left({})).toBe(7 * 24 + 11);
    expect(await left({ holidays })).toBe(8 * 24 + 11);
    expect(await left({ holidays, overtime: [period(7 * 24, 7 * 24 + 6)] })).toBe(7 * 24 + 3);
    // Only two of these hours are outside Monday's shift.
    expect(await left({ overtime: [period(14, 18)] })).toBe(7 * 24 + 9);
  });

  test('a night shift belongs to the day on which it starts', async () => {
    const nights = { ...weekdays('days', '22:00', '06:00'), holidays: ['2027-01-05'] };
    expect(await finishes(single(8, {}, nights), two)).toEqual({ a: 30, b: 78 });
  });

  test('the calendar holds for a year', async () => {
    expect(await finishes(single(52 * 40 + 1), floor({ a: {} }))).toEqual({ a: 52 * 168 + 9 });
  });

  test('a job goes to a machine on shift, then one off shift, then one in a stop, then one that is down', () => {
    const machines = { Down: {}, Stop: { stops: [period(0, 1)] }, Off: { calendar: 'days' }, On: {} };
    for (const [m, best] of Object.keys(machines).entries()) {
      const eligible = Object.fromEntries(
        Object.keys(machines)
          .slice(0, m + 1)
          .map((id) => [id, 1]),
      );
      const model = plant(machines, { A: [{ on: eligible }] }, { calendars: [days] });
      const state = { ...two, machines: { Down: { status: 'down' } } };
      expect(log(model, state, 0, ['queued'])).toEqual([`0 queued a ${best}`, `0 queued b ${best}`]);
    }
  });

  test('jobs outside the full queue of a machine that is off shift keep their order', async () => {
    const state = floor({ a: planned(-5), b: on('X', 'queued', -3), c: planned(-1) });
    expect(await finishes(single(1, { queueLimit: 1 }), state)).toEqual({ b: 9, a: 10, c: 11 });
  });

  test('overtime that keeps up with the work is no overload', async () => {
    const overtime = [0, 1, 2, 3, 4, 5, 6].map((day) => period(24 * day, 24 * day + 24));
    const model = single(1, {}, { ...days, overtime });
    model.products[0].arrivals = 2;
    const { waitingTime, warnings } = await once(model, floor({}), { horizon: 160 });
    expect([waitingTime.mean, warnings]).toEqual([0, []]);
  });
});

describe('planned stops', () => {
  test.each(['pause', 'finish'])(
    'pause work under %s, and count once where they overlap',
    async (atShiftEnd) => {
      const model = single(4, { atShiftEnd, stops: [period(10, 12), period(6, 9), period(11, 13)] });
      const state = floor({ a: {} });
      expect(await breakdowns(model, state)).toEqual({ a: { offShift: 8, plannedStop: 4, processing: 4 } });
      expect(await hoursOf(model, state, 24)).toEqual({ offShift: 16, plannedStop: 4, processing: 4 });
    },
  );

  test('a repair goes on during one', async () => {
    const failures = { between: 3, repair: 4 };
    const model = plant({ X: { failures, stops: [period(5, 9)] } }, { A: [{ on: { X: 5 } }] });
    expect(await breakdowns(model, floor({ a: {} }))).toEqual({
      a: { processing: 5, repair: 2, plannedStop: 4 },
    });
  });
});

describe('when the clocks change', () => {
  const night = { days: ['sat'], start: '22:00', end: '06:00' };
  const inBerlin = (shift, time) => ({
    ...single(time, {}, { id: 'days', shifts: [shift] }),
    timeZone: 'Europe/Berlin',
  });
  const end = async (model, at) =>
    Date.parse((await once(model, floor({ a: {} }, { at }))).jobs[0].finish.p50);
  const [spring, autumn] = ['2027-03-27T12:00:00+01:00', '2027-10-30T12:00:00+02:00'];

  test.each([
    [spring, 7, '2027-03-28T06:00:00+02:00'],
    [spring, 8, '2027-04-03T23:00:00+02:00'],
    [autumn, 9, '2027-10-31T06:00:00+01:00'],
    [autumn, 10, '2027-11-06T23:00:00+01:00'],
  ])('from %s, %d hours of night shift end at %s', async (at, time, expected) => {
    expect(await end(inBerlin(night, time), at)).toBe(Date.parse(expected));
  });

  test('a skipped time falls an hour later, and a repeated one means its first turn', async () => {
    const model = inBerlin({ days: ['sun'], start: '02:30', end: '08:00' }, 0.25);
    expect(await end(model, spring)).toBe(Date.parse('2027-03-28T03:45:00+02:00'));
    expect(await end(model, autumn)).toBe(Date.parse('2027-10-31T02:45:00+02:00'));
  });

  test('the time worked counts the repeated hour', async () => {
    const job = { status: 'processing', since: '2027-10-30T23:00:00+02:00' };
    const state = floor({ a: job }, { at: '2027-10-31T04:00:00+01:00' });
    expect(await finishes(inBerlin(night, 7), state)).toEqual({ a: 1 });
  });
});

describe('the time worked, where the state leaves it out', () => {
  const tuesday = (job, more) => floor({ a: on('X', 'processing', 11, job) }, { at: hour(33), ...more });

  test('is less breaks, nights and planned stops', async () => {
    // It worked from 11 to 12 and 13 to 16 on Monday, and for an hour today.
    expect(await finishes(single(7, {}, withLunch), tuesday())).toEqual({ a: 2 });
    expect(await finishes(single(7, { stops: [period(15, 18)] }, withLunch), tuesday())).toEqual({ a: 3 });
    expect(await finishes(single(7, {}, withLunch), tuesday({ worked: 6 }))).toEqual({ a: 1 });
  });

  test('is less the current failure', async () => {
    const model = single(5, { failures: { between: 99, repair: 20 } }, withLunch);
    const state = tuesday({}, { machines: { X: { status: 'down', since: hour(14) } } });
    expect(await breakdowns(model, state)).toEqual({ a: { repair: 1, offShift: 1, processing: 3 } });
  });

  test('runs through the night under "finish"', async () => {
    expect(await finishes(single(25, finish, withLunch), tuesday())).toEqual({ a: 3 });
  });
});

describe("a failure during a setup at a shift's end", () => {
  // The setup starts at 14, and has an hour left when the machine fails at 16.
  const model = (repair, more) =>
    single(0.5, { setups: [{ time: 3 }], failures: { between: 10, repair }, ...more });
  const state = floor({ a: planned(14) }, { machines: { X: { workedSinceRepair: 8 } } });
  const usual = { unreleased: 14, setup: 3, processing: 0.5 };

  test('costs nothing if it is repaired overnight', async () => {
    expect(log(model(5), state, 48, ['setup', 'down', 'up', 'started'])).toEqual([
      '14 setup a X',
      '16 down X',
      '21 up X',
      '33 started a X',
    ]);
    expect(await breakdowns(model(5), state)).toEqual({ a: { ...usual, offShift: 16 } });
  });

  test('costs what the repair takes of the next shift', async () => {
    expect(await breakdowns(model(18), state)).toEqual({ a: { ...usual, offShift: 16, repair: 2 } });
    expect(await hoursOf(model(18), state, 48)).toEqual({
      setup: 3,
      processing: 0.5,
      repair: 2,
      idle: 10.5,
      offShift: 32,
    });
  });

  test('under "finish", the setup and the work follow the repair at night', async () => {
    expect(await finishes(model(5, finish), state)).toEqual({ a: 22.5 });
  });

  test('is the same from a state taken during the repair', async () => {
    const machines = { X: { status: 'down', since: hour(16) } };
    const later = floor({ a: on('X', 'setup', 14) }, { at: hour(18), machines });
    expect(await finishes(model(18), later)).toEqual({ a: 35.5 - 18 });
    expect(await finishes(model(5, finish), later)).toEqual({ a: 22.5 - 18 });
  });
});

describe('a blocked machine whose shift ends', () => {
  const model = (busy) =>
    plant(
      { X: { calendar: 'days' }, Y: { queueLimit: 0 } },
      { A: [{ on: { X: 5 } }, { on: { Y: 1 } }], B: [{ on: { Y: busy } }] },
      { calendars: [days] },
    );
  const state = floor({ a: {}, b: {}, y: { product: 'B' } });

  test('lets its job go at night, and starts the next in the morning', async () => {
    expect(await breakdowns(model(20), state)).toMatchObject({
      a: { offShift: 8, processing: 6, blocked: 7 },
    });
    expect(await finishes(model(20), state)).toEqual({ a: 21, b: 38, y: 20 });
    expect(await hoursOf(model(20), state, 48)).toEqual({
      processing: 10,
      blocked: 3,
      idle: 3,
      offShift: 32,
    });
  });

  test('is blocked again in the morning if there is still no room', async () => {
    expect(await finishes(model(34), state)).toEqual({ a: 35, b: 40, y: 34 });
    expect(await hoursOf(model(34), state, 48)).toEqual({
      processing: 10,
      blocked: 5,
      idle: 1,
      offShift: 32,
    });
  });

  test('is the same from a state taken that evening', async () => {
    const jobs = {
      a: on('X', 'blocked', 13),
      b: on('X', 'queued', 0),
      y: on('Y', 'processing', 0, { product: 'B' }),
    };
    expect(await finishes(model(20), floor(jobs, { at: hour(18) }))).toEqual({ a: 3, b: 20, y: 2 });
  });
});
