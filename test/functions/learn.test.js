/** Learning from logs: small ones worked by hand, and those of simulated shops whose truth is known. */
import fc from 'fast-check';
import { backtest, forecast, InputError, learn, parseModel, Simulation, Twin } from 'shoptwin';
import { describe, expect, test } from 'vitest';
import { plant, weekdays } from '../by-hand.js';
import { csvFile, operationsOf } from '../logs.js';
import { fullShops } from '../random-shops.js';
import { example, exponential, hour, hoursTo } from '../shops.js';

const lognormal = (mean) => ({ type: 'lognormal', mean, sd: mean / 3 });
const near = (value, share) => expect.toSatisfy((found) => Math.abs(found / value - 1) < share);
const meanOf = ({ mean, shape, scale, values }) =>
  mean ?? (values ? values.reduce((a, b) => a + b) / values.length : shape * scale);
const learnFrom = (model, hours, options) => learn(csvFile(operationsOf(model, hours)), options);
const byId = (list) => Object.fromEntries(list.map((item) => [item.id, item]));

/** A row of a log that is written by hand, in hours. */
const row = (job, operation, start, end, more) => ({
  ...{ job, product: 'A', operation, machine: operation.toUpperCase() },
  ...{ start: start === undefined ? '' : hour(start), end: end === undefined ? '' : hour(end), ...more },
});
/** Jobs that are cut for an hour and then milled for two, one every three hours. */
const steady = (count) =>
  Array.from({ length: count }, (_, j) => [
    row(`J${j}`, 'cut', 3 * j, 3 * j + 1),
    row(`J${j}`, 'mill', 3 * j + 1, 3 * j + 3),
  ]).flat();

describe('a shop with shifts, choices, rework and outside work', async () => {
  const days = { calendar: 'days' };
  const truth = plant(
    {
      Saw: days,
      Lathe1: days,
      Lathe2: days,
      Booth: { ...days, atShiftEnd: 'finish' },
      Oven: { servers: 3 },
      Gauge: days,
    },
    {
      A: {
        arrivals: exponential(4),
        route: [
          { id: 'saw', on: { Saw: lognormal(0.8) } },
          { id: 'turn', on: { Lathe1: lognormal(2), Lathe2: lognormal(2.6) } },
          { id: 'paint', on: { Booth: lognormal(1.5) }, chance: 0.4 },
          { id: 'check', on: { Gauge: lognormal(0.6) }, rework: { chance: 0.15, to: 'turn' } },
        ],
      },
      B: {
        arrivals: exponential(7),
        route: [
          { id: 'saw', on: { Saw: lognormal(1.2) } },
          { id: 'outside', wait: lognormal(20) },
          { id: 'bake', on: { Oven: lognormal(8) } },
          { id: 'check', on: { Gauge: lognormal(0.9) } },
        ],
      },
    },
    {
      timeZone: 'Europe/Berlin',
      calendars: [weekdays('days', '06:00', '22:00', { breaks: [{ start: '12:00', end: '12:30' }] })],
    },
  );
  // Long enough for the clocks to change.
  const { model } = await learnFrom(truth, 4000, { zone: 'Europe/Berlin' });
  const [machines, [A, B]] = [byId(model.machines), model.products];

  test('has its working hours, servers and ways at the end of a shift found', () => {
    const { shifts } = byId(model.calendars)[machines.Saw.calendar];
    expect(shifts.map(({ days, start, end }) => `${days} ${start} ${end}`)).toEqual([
      'mon,tue,wed,thu,fri 06:00 12:00',
      'mon,tue,wed,thu,fri 12:30 22:00',
    ]);
    expect([machines.Lathe2.atShiftEnd, machines.Booth.atShiftEnd]).toEqual(['pause', 'finish']);
    expect(machines.Oven).toEqual({ id: 'Oven', servers: 3 });
  });

  test('has its routes found', () => {
    expect(A.route).toMatchObject([
      { id: 'saw' },
      { id: 'turn', branches: [{ to: 'check', chance: near(0.6, 0.1) }] },
      { id: 'paint' },
      { id: 'check', rework: { to: 'turn', chance: near(0.15, 0.25) } },
    ]);
    expect(B.route.map(({ id }) => id)).toEqual(['saw', 'After saw', 'bake', 'check']);
  });

  test('has its times found, net of nights and queues', () => {
    const { Lathe1, Lathe2 } = A.route[1].on;
    const found = [Lathe1, Lathe2, B.route[0].on.Saw, B.route[1].wait, A.arrivals, B.arrivals];
    expect(found.map(meanOf)).toEqual([2, 2.6, 1.2, 20, 4, 7].map((mean) => near(mean, 0.1)));
  });
});

test('a planned return to a machine is a step of its own, and exclusive branches stay exclusive', async () => {
  const on = (machine) => ({ on: { [machine]: lognormal(0.5) } });
  const route = [
    { ...on('X'), branches: [{ to: 'S3', chance: 0.3 }] },
    { ...on('Y'), branches: [{ to: 'S4', chance: 1 }] },
    on('Z'),
    on('X'),
  ];
  const rows = operationsOf(plant({ X: {}, Y: {}, Z: {} }, { A: { arrivals: exponential(2), route } }), 2000);
  const { model } = await learn(csvFile(rows, ['job', 'machine', 'start', 'end']));
  expect(model.products[0].route).toMatchObject([
    { id: 'X', branches: [{ to: 'Z', chance: near(0.3, 0.15) }] },
    { id: 'Y', branches: [{ to: 'X (2)', chance: 1 }] },
    { id: 'Z' },
    { id: 'X (2)' },
  ]);
});

test('queue limits and dispatch rules are found, and blocking is no wait', async () => {
  const product = (time, dueAfter) => ({
    ...{ arrivals: exponential(2.6), dueAfter },
    route: [{ on: { X: lognormal(time) } }, { on: { Y: exponential(0.9) } }, { on: { Z: lognormal(1) } }],
  });
  const machines = { X: { dispatch: 'spt' }, Y: { queueLimit: 2 }, Z: { dispatch: 'edd' } };
  const { model } = await learnFrom(plant(machines, { A: product(0.5, 30), B: product(1.2, 5) }), 3000);
  expect(byId(model.machines)).toMatchObject(machines);
  expect(model.machines.map((machine) => Object.keys(machine).length)).toEqual([2, 2, 2]);
  expect(model.products.map(({ route }) => route.length)).toEqual([3, 3]);
});

test('a wait that ends at night, at a weekend or on a holiday is not taken to last until work starts', async () => {
  const holidays = ['2027-02-08', '2027-02-09', '2027-02-26'];
  const route = [
    { id: 'saw', on: { Saw: lognormal(0.2) } },
    { id: 'coat', wait: { type: 'uniform', min: 2, max: 30 } },
    { id: 'check', on: { Gauge: lognormal(0.1) } },
  ];
  const truth = plant(
    { Saw: { calendar: 'days' }, Gauge: { calendar: 'days' } },
    { A: { arrivals: exponential(2), route } },
    {
      timeZone: 'UTC',
      calendars: [weekdays('days', '06:00', '22:00')].map((calendar) => ({ ...calendar, holidays })),
    },
  );
  const { model } = await learnFrom(truth, 2000);
  expect(model.calendars.map((calendar) => calendar.holidays)).toEqual([holidays]);
  const { wait } = model.products[0].route.find(({ id }) => id === 'After saw');
  expect(meanOf(wait) / (model.timeUnit === 'min' ? 60 : 1)).toEqual(near(16, 0.1));
});

describe('the state', () => {
  const rows = [
    ...steady(10),
    ...[row('a', 'cut', 29, 30), row('a', 'mill', 30, 32)],
    ...[row('b', 'cut', 30, 31), row('b', 'mill', 32, 34)],
    ...[row('c', 'cut', 31, 32, { released: hour(30.5), due: hour(40) }), row('c', 'mill', 34, 36)],
    row('d', 'cut', 32, 33, { released: hour(31.25) }),
    row('e', 'cut', 33, 34, { released: hour(33) }),
  ];

  test('has the jobs that are at work, between steps, or released', async () => {
    const { model, state } = await learn(csvFile(rows), { at: hour(31.5) });
    expect(state.jobs).toMatchObject([
      { id: 'a', status: 'processing', step: 'mill', machine: 'MILL', worked: 1.5 },
      { id: 'b', status: 'queued', step: 'mill' },
      { id: 'c', status: 'processing', step: 'cut', worked: 0.5 },
      { id: 'd', status: 'queued', step: 'cut' },
    ]);
    const { jobs } = await forecast(model, { state, horizon: 1, replications: 9, workers: 0 });
    expect(jobs.map(({ remaining }) => remaining.p50)).toEqual(
      [0.5, 2.5, 4.5, 6.5].map((time) => near(time, 0.3)),
    );
    expect(hoursTo(jobs[2].due)).toBe(40);
  });

  test('drops a job that its machine has long passed over, unless it is said to be open', async () => {
    const file = csvFile([row('lost', 'cut', -2, -1), ...steady(40)]);
    expect((await learn(file)).state.jobs).toEqual([]);
    expect((await learn(file, { open: ['lost'] })).state.jobs).toMatchObject([{ id: 'lost', step: 'mill' }]);
    await expect(learn(file, { open: ['Lost'] })).rejects.toThrow('"Lost" is not a job');
  });

  test('takes work whose finish was lost for done, and says so', async () => {
    const { state, notes } = await learn(csvFile(steady(20).with(1, row('J0', 'mill', 1))));
    expect([state.jobs, notes]).toEqual([[], [expect.stringContaining('no finish')]]);
  });

  test('has a job that is only scheduled, whether or not the log shows it start later', async () => {
    const events = steady(8).flatMap(({ start, end, ...rest }) => [
      ...(rest.operation === 'cut'
        ? [{ ...rest, timestamp: hour(hoursTo(start) - 2), lifecycle: 'schedule' }]
        : []),
      { ...rest, timestamp: start, lifecycle: 'start' },
      { ...rest, timestamp: end, lifecycle: 'complete' },
    ]);
    const at = hour(17);
    for (const some of [events, events.filter(({ timestamp }) => timestamp <= at)]) {
      const { state } = await learn(csvFile(some, ['job', 'operation', 'timestamp', 'lifecycle']), { at });
      expect(state.jobs.map(({ id }) => id)).toEqual(['J5', 'J6']);
    }
  });

  test('is taken at a plain number in a log of those, and says if that is past its end', async () => {
    const file = csvFile(
      steady(9).map((one) => ({ ...one, start: hoursTo(one.start), end: hoursTo(one.end) })),
    );
    const [during, after] = await Promise.all([13.5, 40].map((at) => learn(file, { at, timeUnit: 'h' })));
    expect(during.state.jobs).toMatchObject([{ id: 'J4', step: 'mill', worked: 0.5 }]);
    expect([during.notes, after.notes]).toEqual([[], [expect.stringContaining('The log ends at')]]);
  });

  test('keeps the work that a suspended job has had', async () => {
    const events = steady(8).flatMap(({ start, end, ...rest }) => [
      { ...rest, timestamp: start, lifecycle: 'start' },
      { ...rest, timestamp: end, lifecycle: 'complete' },
    ]);
    const told = [
      ['start', 24],
      ['suspend', 24.25],
      ['resume', 26],
      ['suspend', 26.5],
    ];
    for (const [lifecycle, time] of told)
      events.push({ ...row('s', 'cut'), lifecycle, timestamp: hour(time) });
    const { model, state } = await learn(
      csvFile(events, ['job', 'operation', 'machine', 'timestamp', 'lifecycle']),
    );
    expect(state.jobs).toMatchObject([{ id: 's', status: 'queued', step: 'cut', worked: 0.75 }]);
    expect(model.products[0].route[0].rework).toBeUndefined();
  });
});

test('a log of finishes alone gives the times of work that never waits', async () => {
  const { model, notes } = await learn(csvFile(steady(40), ['job', 'operation', 'machine', 'end']));
  expect(model.products[0].route[1].on.MILL).toBe(2);
  expect(notes).toEqual([expect.stringContaining('no start')]);
});

test('work that is still open lengthens the times', async () => {
  // Each hour's jobs are cut off sooner, so those that have finished are the quick ones.
  const model = plant(
    { X: { servers: 999 } },
    { A: { arrivals: 0.02, route: [{ on: { X: exponential(10) } }] } },
  );
  const rows = operationsOf(model, 12);
  const finished = rows.filter(({ end }) => end).map(({ start, end }) => hoursTo(end) - hoursTo(start));
  expect(meanOf({ values: finished })).toBeLessThan(4);
  const learned = await learn(csvFile(rows));
  expect(meanOf(learned.model.products[0].route[0].on.X)).toEqual(near(10, 0.25));
});

test('a night shift that runs out of work late in the week keeps its hours', async () => {
  const route = [{ on: { X: lognormal(0.8) } }, { on: { Y: lognormal(1.1) } }];
  const truth = plant(
    { X: { calendar: 'nights' }, Y: { calendar: 'nights' } },
    { A: { arrivals: exponential(7), route } },
    { calendars: [weekdays('nights', '22:00', '06:00')] },
  );
  const { model } = await learnFrom(truth, 1500);
  expect(model.calendars.map(({ shifts }) => shifts)).toEqual([truth.calendars[0].shifts]);
});

test('work that ends a little after hours does not count the weekend that it was left over', async () => {
  const rows = Array.from({ length: 28 * 24 }, (_, h) => h)
    .filter((h) => h % 168 < 120 && h % 24 >= 8 && h % 24 < 16)
    .flatMap((h) =>
      [0, 0.25, 0.5, 0.75].map((part) => row(`J${h + part}`, 'cut', h + part, h + part + 0.25)),
    );
  const paused = [0, 1, 2].map((day) => row(`P${day}`, 'cut', 24 * day + 15.5, 24 * day + 32.5));
  // From Friday at 15:00 to Monday at 16:15.
  const { model } = await learn(
    csvFile([...rows, ...paused, row('late', 'hone', 111, 184.25, { product: 'B', machine: 'CUT' })]),
  );
  expect(meanOf(byId(model.products[1].route).hone.on.CUT)).toEqual(near(9.25, 0.01));
});

test("setups that the log leaves out are the machine's time, and carrying is the job's", async () => {
  const route = [{ on: { X: lognormal(1) } }, { on: { Y: lognormal(1.4) }, transport: lognormal(0.4) }];
  const product = { arrivals: exponential(4), route };
  const truth = plant({ X: { setups: [{ time: 0.6 }] }, Y: {} }, { A: product, B: product });
  const [{ route: found }] = (await learnFrom(truth, 2000)).model.products;
  expect(found.map(({ id }) => id)).toEqual(['S1', 'After S1', 'S2']);
  // Half the jobs follow one of the other product.
  expect([found[0].on.X, found[2].on.Y].map(meanOf)).toEqual([near(1.3, 0.06), near(1.4, 0.06)]);
});

test('a job is not queued at a machine that works in turn, and has taken a later one', async () => {
  // The mill is never free. Every other job needs no milling.
  const rows = Array.from({ length: 60 }, (_, j) => [
    row(`J${j}`, 'cut', j, j + 1),
    ...(j % 2 === 0 ? [row(`J${j}`, 'mill', j + 2, j + 4)] : []),
  ]).flat();
  const { state } = await learn(csvFile(rows), { at: hour(50.5) });
  expect(state.jobs.map(({ id }) => id).sort()).toEqual(['J48', 'J49', 'J50']);
});

test('a machine that works on past a shift is told from one that pauses, though both span the breaks', async () => {
  const breaks = ['10', '14', '18'].map((h) => ({ start: `${h}:00`, end: `${h}:30` }));
  const truth = plant(
    { X: { calendar: 'days' }, Y: { calendar: 'days', atShiftEnd: 'finish' }, Z: { calendar: 'days' } },
    {
      A: {
        arrivals: exponential(5),
        route: [{ on: { X: lognormal(0.5) } }, { on: { Y: lognormal(2) } }, { on: { Z: lognormal(2) } }],
      },
    },
    { calendars: [weekdays('days', '06:00', '22:00', { breaks })] },
  );
  const { model } = await learnFrom(truth, 3000);
  expect(model.machines.map(({ atShiftEnd }) => atShiftEnd)).toEqual(['pause', 'finish', 'pause']);
});

test('the order of the rows does not change what is learned', async () => {
  const route = [{ on: { X: lognormal(1) } }, { wait: lognormal(5) }, { on: { Y: lognormal(1.5) } }];
  const rows = operationsOf(plant({ X: {}, Y: {} }, { A: { arrivals: exponential(2), route } }), 2500);
  const { model, state } = await learn(csvFile(rows));
  expect(await learn(csvFile(rows.toReversed()))).toMatchObject({ model, state });
});

test('an activity that every job has twice on end is two steps, and no rework', async () => {
  const route = [{ on: { X: lognormal(1) } }, { on: { X: lognormal(0.5) } }, { on: { Y: lognormal(2) } }];
  const rows = operationsOf(plant({ X: {}, Y: {} }, { A: { arrivals: exponential(3), route } }), 600);
  const { model } = await learn(csvFile(rows, ['job', 'machine', 'start', 'end']));
  expect(model.products[0].route).toEqual(['X', 'X (2)', 'Y'].map((id) => ({ id, on: expect.anything() })));
});

test('thousands of activities in any order give a model within the limits', async () => {
  const activity = (j, k) => `op${(j * (k + 1) * 7919 + k * k * j * j) % 1499}`;
  const rows = (products) =>
    Array.from({ length: 12_000 }, (_, i) => {
      const j = Math.floor(i / 4);
      return row(`J${j}`, activity(j, i % 4), i, i + 1, { product: `P${j % products}`, machine: 'X' });
    });
  for (const products of [1, 400]) {
    const { model } = await learn(csvFile(rows(products)));
    // A step and a wait for each row, and for each that is borrowed.
    expect(parseModel(model).products.flatMap(({ route }) => route).length).toBeLessThan(
      2 * (12_000 + 10_000),
    );
  }
});

test("a machine's own hours are found within a fortnight", async () => {
  const route = [{ on: { X: lognormal(0.4) } }, { on: { Y: lognormal(0.1) } }];
  const truth = plant(
    { X: {}, Y: { calendar: 'days' } },
    { A: { arrivals: exponential(0.6), route } },
    { calendars: [weekdays('days', '08:00', '16:00')] },
  );
  const { model } = await learnFrom(truth, 13 * 24);
  expect(byId(model.calendars)[model.machines[1].calendar].shifts).toEqual(truth.calendars[0].shifts);
});

test('a product with one job borrows from the rest, with a wider range', async () => {
  const route = [{ on: { X: lognormal(1) } }, { on: { Y: lognormal(2) } }];
  const products = Object.fromEntries(
    [...'ABCDEFGH'].map((id) => [id, { arrivals: exponential(40), route }]),
  );
  const rows = operationsOf(plant({ X: {}, Y: {} }, products), 600);
  const { model } = await learn(
    csvFile([...rows, row('new', 'S1', 600, 601, { product: 'N', machine: 'X' })]),
  );
  const { route: borrowed } = byId(model.products).N;
  expect(borrowed.map(({ id }) => id)).toEqual(['S1', 'S2']);
  expect(meanOf(borrowed[1].on.Y)).toEqual(near(2, 0.15));
  const shapes = model.products.map((product) => product.route[1].on.Y.shape);
  expect(shapes.at(-1)).toBeLessThan(meanOf({ values: shapes.slice(0, -1) }));
});

test("any shop's log gives a model that forecasts, and nothing after the instant changes it", async () => {
  const property = fc.asyncProperty(fullShops, fc.integer({ min: 5, max: 150 }), async (shop, cut) => {
    const [rows, at] = [operationsOf(shop, 200), new Date(hour(cut + 0.5)).toISOString()];
    fc.pre(rows.some(({ end }) => end <= at));
    const { model, state } = await learn(csvFile(rows), { at });
    await forecast(model, { state, horizon: 10, replications: 2, workers: 0 });

    const later = { operation: 'other', machine: 'Other', start: hour(900), end: hour(990) };
    const altered = rows
      .filter(({ released }) => released <= at)
      .map((one, i) =>
        one.start > at
          ? { ...one, ...later, end: hour(990 + i) }
          : { ...one, end: one.end <= at ? one.end : '' },
      );
    expect(await learn(csvFile(altered), { at })).toMatchObject({ model, state });
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.RUNS ?? 60) });
});

test("from the example shop's log alone, forecasts come within 8% of the true model's error", async () => {
  const rows = operationsOf(example, 1200, 7);
  const finishes = new Map(rows.map(({ job, end }) => [job, end]));
  const [file, twin] = [csvFile(rows), new Twin(example, { at: hour(0) })];
  const simulation = new Simulation(example, { state: twin.state, seed: 7 });
  const errors = [0, 0];
  for (let time = 240; time < 1100; time += 21.3) {
    twin.push(simulation.runUntil(time));
    const learned = await learn(file, { at: twin.state.at });
    const ids = (state) => state.jobs.map(({ id }) => id).sort();
    expect(ids(learned.state)).toEqual(ids(twin.state));
    // A log does not say which queue a job has joined.
    const jobs = twin.state.jobs.map((job) =>
      job.status === 'queued' ? { ...job, machine: undefined } : job,
    );
    for (const [m, { model, state }] of [
      { model: example, state: { ...twin.state, jobs } },
      learned,
    ].entries()) {
      const result = await forecast(model, { state, horizon: 1, replications: 200, workers: 0 });
      for (const { id, finish } of result.jobs)
        errors[m] += Math.abs(hoursTo(finish.p50) - hoursTo(finishes.get(id)));
    }
  }
  console.log(`The learned model's error is ${(errors[1] / errors[0]).toFixed(3)} times the true model's.`);
  expect(errors[1] / errors[0]).toBeLessThan(1.08);
});

describe('backtest', () => {
  test('matches one worked by hand', async () => {
    // The span is 120 h, so the cuts are at 60.5 and 92. Every job has 2 h left when it is cut.
    const result = await backtest(csvFile(steady(40)), { cuts: [60.5 / 120, 92 / 120], workers: 0 });
    expect(result).toMatchObject({ jobs: 2, timeUnit: 'h', baselineError: (0.5 + 1) / 2, unlisted: 0 });
    expect(result.forecasts).toMatchObject([
      { id: 'J20', actual: 2.5, baseline: 2, p50: near(2.5, 0.03) },
      { id: 'J30', actual: 1, baseline: 2, p50: near(1, 0.03) },
    ]);
  });

  test("covers 80% of a simulated shop's finishes, and beats the baseline by far", async () => {
    const steps = [];
    const result = await backtest(csvFile(operationsOf(example, 1500)), {
      onProgress: (step) => steps.push(step),
    });
    expect(result.cuts).toHaveLength(20);
    expect(Math.abs(result.coverage - 0.8)).toBeLessThan(0.08);
    expect(result.error).toBeLessThan(result.baselineError / 2);
    expect(steps.at(-1)).toEqual({ done: 21, total: 21 });
  });
});

test.each([
  [() => learn('log.csv'), 'expected a File'],
  [() => learn(csvFile(steady(3)), { at: hour(0.5) }), 'no operation had finished by'],
  [() => learn(csvFile(steady(3)), { at: 'Friday' }), 'at: '],
  [() => learn(csvFile(steady(3)), { at: 5 }), 'this log has dates'],
  [() => backtest(csvFile(steady(3)), { cuts: [60] }), 'cuts[0]: '],
  [() => backtest(csvFile(steady(3)), { cuts: [1] }), 'no job was open at any cut'],
])('bad input is refused with its cause, case %#', async (call, message) => {
  await expect(call()).rejects.toThrow(InputError);
  await expect(call()).rejects.toThrow(message);
});

test('names that mean something to a program, or to the learner, stay names', async () => {
  const names = { cut: 'toString', mill: 'After toString' };
  const rows = steady(40).map((one, i) => ({
    ...{ ...one, product: 'valueOf', operation: names[one.operation] },
    ...(i % 2 === 1 && { start: hour(hoursTo(one.start) + 5), end: hour(hoursTo(one.end) + 5) }),
  }));
  const { model } = await learn(csvFile(rows));
  expect(parseModel(model).products[0].route).toHaveLength(3);
});
