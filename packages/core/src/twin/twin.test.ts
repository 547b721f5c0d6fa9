import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { forecast } from '../workers/forecast.js';
import { parseState } from './parse-state.js';
import { Twin } from './twin.js';

const model = {
  timeUnit: 'min',
  machines: [{ id: 'M1', failures: { between: 100, repair: 5 } }, { id: 'M2' }, { id: 'Q', servers: 2 }],
  products: [
    {
      id: 'A',
      route: [
        { id: 'cut', on: { M1: 10, M2: 10 } },
        { id: 'check', on: { Q: 5 } },
      ],
    },
    { id: 'B', route: [{ id: 'cut', on: { M2: 10 } }] },
  ],
};
const minute = (m) => new Date(Date.UTC(2027, 2, 3, 10, m)).toISOString();
const released = (m, job, more) => ({ type: 'released', at: minute(m), job, product: 'A', ...more });
const cut = (type, m, job, machine = 'M1') => ({ type, at: minute(m), job, step: 'cut', machine });
const check = (type, m, job) => ({ type, at: minute(m), job, step: 'check', machine: 'Q' });
const machine = (type, m, id = 'M1') => ({ type, at: minute(m), machine: id });

function after(events, jobs = []) {
  const twin = new Twin(model, { at: minute(0), jobs });
  const faults = [];
  twin.fault$.subscribe(({ kind }) => faults.push(kind));
  for (const event of events) twin.push(event);
  const places = twin.state.jobs.map(({ id, status, step, machine }) =>
    [id, status, step, machine].filter(Boolean).join(' '),
  );
  return { twin, state: twin.state, places, faults };
}

describe('orderly events', () => {
  const life = [
    released(1, 'J'),
    cut('queued', 1, 'J'),
    cut('started', 2, 'J'),
    cut('finished', 9, 'J'),
    cut('blocked', 9, 'J'),
    check('queued', 11, 'J'),
    check('started', 11, 'J'),
    check('finished', 15, 'J'),
  ];

  test('take a job from its release to its end', () => {
    expect(life.map((_, n) => after(life.slice(0, n + 1)).places.join())).toEqual([
      'J planned',
      'J queued cut M1',
      'J processing cut M1',
      'J queued check',
      'J blocked cut M1',
      'J queued check Q',
      'J processing check Q',
      '',
    ]);
    expect(after(life)).toMatchObject({
      faults: [],
      state: { at: minute(15), products: { A: { lastReleased: minute(1) } } },
    });
  });

  test('keep a stop out of the working time', () => {
    const events = [
      released(0, 'J'),
      cut('started', 0, 'J'),
      machine('down', 3),
      { type: 'tick', at: minute(20) },
    ];
    expect(after(events).state).toMatchObject({
      machines: { M1: { status: 'down', since: minute(3), workedSinceRepair: 3 } },
      jobs: [{ status: 'processing', since: minute(0), worked: 3 }],
    });
    const { state } = after([...events, machine('up', 30), { type: 'tick', at: minute(34) }]);
    expect([state.machines.M1, state.jobs[0].worked]).toEqual([{ workedSinceRepair: 4 }, 7]);
  });

  test('give a new state for each push, and never change an old one', () => {
    const twin = new Twin(model, { at: minute(0) });
    const seen = [];
    twin.state$.subscribe((state) => seen.push([state, JSON.stringify(state)]));
    twin.push(life.slice(0, 3));
    twin.push(machine('down', 4));
    expect(seen).toHaveLength(3);
    for (const [state, text] of seen) expect(JSON.stringify(state)).toBe(text);
  });

  test('keep their own time, however old, when there is no starting state', () => {
    const twin = new Twin(model);
    twin.push({ type: 'released', at: '2001-01-01T00:00:00+01:00', job: 'J', product: 'A' });
    expect(twin.state.at).toBe('2001-01-01T00:00:00+01:00');
  });
});

describe('faulty events', () => {
  const started = [released(1, 'J'), cut('started', 2, 'J')];
  const done = [...started, cut('finished', 3, 'J'), check('finished', 4, 'J')];

  test.each([
    [
      'an id seen before',
      [released(1, 'J', { id: 'e1' }), released(2, 'K', { id: 'e1' })],
      ['J planned'],
      ['repeated'],
    ],
    [
      'a repeat with no id',
      [...started, cut('started', 2, 'J'), cut('started', 5, 'J')],
      ['J processing cut M1'],
      ['repeated', 'repeated'],
    ],
    [
      'a replay within one instant',
      [
        released(1, 'J'),
        cut('queued', 1, 'J'),
        cut('started', 1, 'J'),
        released(1, 'J'),
        cut('queued', 1, 'J'),
      ],
      ['J processing cut M1'],
      ['repeated', 'repeated'],
    ],
    ['a late event', [...started, cut('queued', 1, 'J', 'M2')], ['J processing cut M1'], ['late']],
    [
      'late events of a finished job',
      [...done, ...started, check('finished', 4, 'J')],
      [],
      ['late', 'late', 'repeated'],
    ],
    ['an id used again', [...done, released(9, 'J')], ['J planned'], []],
    [
      'missed events',
      [released(1, 'J'), check('started', 5, 'J')],
      ['J processing check Q'],
      ['contradictory'],
    ],
    [
      'a step back',
      [...started, cut('finished', 3, 'J'), check('queued', 3, 'J'), cut('started', 6, 'J')],
      ['J processing cut M1'],
      ['contradictory'],
    ],
    [
      'two jobs on one server',
      [...started, released(3, 'K'), cut('started', 4, 'K')],
      ['K processing cut M1', 'J queued cut M1'],
      ['contradictory'],
    ],
    [
      'a finish that was overtaken',
      [...started, released(3, 'K'), cut('started', 5, 'K'), cut('finished', 4, 'J')],
      ['K processing cut M1', 'J queued check'],
      ['contradictory'],
    ],
    ['a job whose product is implied', [cut('started', 2, 'J')], ['J processing cut M1'], ['contradictory']],
    ['a job whose product is not', [cut('started', 2, 'J', 'M2')], [], ['contradictory']],
    [
      'a release that was overtaken',
      [cut('started', 2, 'J', 'M2'), released(1, 'J')],
      ['J processing cut M2'],
      ['contradictory', 'late'],
    ],
    [
      'nonsense',
      [
        null,
        'x',
        {},
        { type: 'exploded' },
        machine('down', 1, 'M9'),
        cut('started', 1, 'J', 'Q'),
        released(1, 'J'),
      ],
      ['J planned'],
      Array(6).fill('invalid'),
    ],
  ])('%s', (_, events, places, faults) => {
    const result = after(events);
    expect(result).toMatchObject({ places, faults });
    expect(Object.values(result.twin.faults).reduce((sum, count) => sum + count)).toBe(faults.length);
  });

  test('the starting state is an observation too', () => {
    const job = {
      id: 'J',
      product: 'A',
      step: 'cut',
      machine: 'M1',
      status: 'processing',
      since: minute(-9),
    };
    expect(after([cut('queued', -5, 'J')], [job])).toMatchObject({
      places: ['J processing cut M1'],
      faults: ['late'],
    });
  });

  test("a machine is as its newest event says, and starting work says that it's up", () => {
    const status = (...events) => after(events).state.machines.M2?.status;
    expect(status(machine('up', 5, 'M2'), machine('down', 4, 'M2'))).toBeUndefined();
    expect(status(machine('down', 5, 'M2'), machine('up', 5, 'M2'), machine('down', 5, 'M2'))).toBe('down');
    expect(status(machine('down', 1, 'M2'), released(1, 'J'), cut('started', 2, 'J', 'M2'))).toBeUndefined();
  });

  test('old events neither stop a machine that has worked since, nor bring back a job', () => {
    const job = { id: 'J', product: 'A', step: 'cut', machine: 'M1', status: 'processing' };
    const { state, faults } = after([machine('down', -5), check('started', -5, 'Gone')], [job]);
    expect([state.machines.M1.status, state.jobs.length, faults]).toEqual([undefined, 1, ['late', 'late']]);
  });

  test('a stop counts against working time, even when its `up` comes first', () => {
    const [down, up, tick] = [machine('down', 4), machine('up', 20), { type: 'tick', at: minute(21) }];
    expect(after([...started, up, down, tick]).state).toEqual(after([...started, down, up, tick]).state);
  });

  test('a leap of years counts only when the next event bears it out', () => {
    const leap = released(9e6, 'Z');
    expect(after([leap, released(1, 'J')])).toMatchObject({
      places: ['J planned'],
      faults: ['invalid'],
      state: { at: minute(1) },
    });
    expect(after([leap, released(9e6 + 1, 'J')]).places).toEqual(['Z planned', 'J planned']);
  });

  test('a twin of a changed model remembers what the first was told', () => {
    const twin = after([
      ...done,
      released(5, 'K', { id: 'e' }),
      { type: 'tick', at: minute(9) },
    ]).twin.withModel({ ...model, name: 'New' });
    twin.push([released(1, 'J'), released(6, 'L', { id: 'e' }), cut('started', 7, 'K')]);
    expect(twin.state.jobs).toMatchObject([{ id: 'K', status: 'processing' }]);
  });

  test('a late release still gives the due date', () => {
    expect(after([cut('started', 2, 'J'), released(1, 'J', { due: minute(50) })]).state.jobs[0].due).toBe(
      minute(50),
    );
  });
});

describe('no run of events, however senseless,', () => {
  const failures = { between: 100, repair: 5 };
  const shifts = [
    { days: ['wed', 'thu'], start: '06:00', end: '10:08', breaks: [{ start: '10:02', end: '10:04' }] },
  ];
  const full = {
    timeUnit: 'min',
    timeZone: 'UTC',
    calendars: [{ id: 'day', shifts }],
    machines: [
      { id: 'M1', failures, calendar: 'day', setups: [{ time: 2 }], operator: { skill: 'cut' } },
      {
        id: 'M2',
        servers: 2,
        queueLimit: 0,
        setups: [{ to: 'B', time: 1 }],
        operator: { skill: 'cut', during: 'setup' },
        calendar: 'day',
        atShiftEnd: 'finish',
      },
      {
        id: 'Q',
        failures,
        batch: { size: 2, maxWait: 3 },
        queueLimit: 1,
        stops: [{ from: minute(5), to: minute(7) }],
      },
    ],
    operators: [
      { id: 'Ann', skills: ['cut'], calendar: 'day' },
      { id: 'Bo', skills: ['other'] },
    ],
    materials: [{ id: 'bar', stock: 4, resupply: { every: 30, quantity: 9 } }],
    sensors: [{ id: 'heat' }],
    targets: { shift: 5 },
    products: [
      {
        id: 'A',
        quantity: 3,
        materials: { bar: 1 },
        route: [
          { id: 'cut', on: { M1: 10, M2: 10 }, perPiece: { M1: 1 }, scrap: 0.2, transport: 1 },
          { id: 'cool', wait: 4, chance: 0.5 },
          { id: 'check', on: { Q: 5, M2: 5 }, chance: 0.8, rework: { chance: 0.3, to: 'cut' } },
        ],
      },
      {
        id: 'B',
        route: [
          { id: 'check', on: { Q: 5 } },
          { id: 'cut', on: { M2: 10 } },
        ],
      },
    ],
  };
  const of = (...values) => fc.constantFrom(...values);
  const rarely = (...values) => of(...values, ...values.flatMap(() => [undefined, undefined]));
  const kind = (types, fields) => fc.record({ type: of(...types), ...fields });
  const [job, operator, product] = [of('J', 'K', 'L', 'P'), of('Ann', 'Bo'), of('A', 'B')];
  const step = { job, step: of('cut', 'cut', 'check'), machine: of('M1', 'M2', 'M2', 'Q') };
  const next = rarely('cut', 'cool', 'check');
  const anyEvent = fc.oneof(
    { weight: 3, arbitrary: kind(['released'], { job, product, quantity: rarely(1, 5) }) },
    {
      weight: 6,
      arbitrary: kind(['setup', 'started'], {
        ...step,
        operator: rarely('Ann', 'Bo'),
        product: rarely('A', 'B'),
      }),
    },
    { weight: 4, arbitrary: kind(['finished', 'blocked'], { ...step, next }) },
    { weight: 2, arbitrary: kind(['moving', 'queued'], step) },
    {
      weight: 2,
      arbitrary: kind(['moving', 'queued', 'started', 'finished'], { job, step: of('cut', 'cool', 'check') }),
    },
    { weight: 2, arbitrary: kind(['paused', 'resumed', 'completed'], { job }) },
    kind(['scrapped'], { job, quantity: of(1, 2, undefined) }),
    kind(['down', 'up'], { machine: step.machine }),
    fc.oneof(
      kind(['absent', 'present'], { operator }),
      kind(['delivered', 'counted'], { material: of('bar'), quantity: of(1, 7) }),
      kind(['reading'], { sensor: of('heat'), value: of(-1, 20) }),
    ),
  );
  // Time mostly moves on, or nearly every event would be late.
  const runs = fc
    .array(fc.tuple(anyEvent, fc.integer({ min: -3, max: 1 })), { maxLength: 60, size: 'max' })
    .map((run) => run.map(([event, lag], n) => ({ ...event, at: minute(Math.floor(n / 2) + lag) })));
  const start = { at: minute(0), jobs: [{ id: 'P', product: 'A', released: minute(30) }] };

  test.each([
    ['plain', model],
    ['full', full],
  ])('gives a state that is not valid, in a %s shop', (_, shop) => {
    const property = fc.property(runs, (events) => {
      const twin = new Twin(shop, start);
      for (const one of events) {
        const before = twin.state.at;
        twin.push(one);
        parseState(twin.state, twin.model);
        expect(twin.state.at >= before).toBe(true);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  test('gives a state that cannot be forecast from', async () => {
    const property = fc.asyncProperty(runs, async (events) => {
      const twin = new Twin(full, start);
      twin.push(events);
      const options = { horizon: 60, replications: 2, workers: 0, schedule: true };
      const { jobs, warnings } = await forecast(twin.model, { ...options, state: twin.state });
      if (warnings.some(({ code }) => code === 'deadlock' || code === 'stays-down')) return;
      for (const { unfinished } of jobs) expect(unfinished).toBe(0);
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });
});
