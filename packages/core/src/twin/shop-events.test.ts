import { describe, expect, test } from 'vitest';
import { Twin } from './twin.js';

const shifts = [
  { days: ['wed'], start: '10:00', end: '12:00' },
  { days: ['wed'], start: '12:00', end: '14:00' },
];
const model = {
  timeUnit: 'min',
  timeZone: 'UTC',
  calendars: [{ id: 'day', shifts }],
  machines: [{ id: 'M', setups: [{ time: 5 }] }, { id: 'Q' }],
  operators: ['Ann', 'Bo'].map((id) => ({ id, skills: ['cut'] })),
  materials: [{ id: 'bar', stock: 100 }],
  sensors: [{ id: 'heat' }],
  targets: {},
  products: [
    {
      id: 'A',
      quantity: 10,
      materials: { bar: 2 },
      route: [
        { id: 'cut', on: { M: 10 }, transport: 2 },
        { id: 'cool', wait: 30, chance: 0.5 },
        { id: 'check', on: { Q: 5 }, rework: { chance: 0.1, to: 'cut' } },
      ],
    },
    { id: 'B', route: [{ id: 'cut', on: { M: 10 } }] },
  ],
};
const minute = (m) => new Date(Date.UTC(2027, 2, 3, 10, m)).toISOString();
const event = (type, m, more) => ({ type, at: minute(m), ...more });
const job = (type, m, more) => event(type, m, { job: 'J', ...more });
const cut = (type, m, more) => job(type, m, { step: 'cut', machine: 'M', ...more });
const check = (type, m, more) => job(type, m, { step: 'check', machine: 'Q', ...more });
const bar = (type, m, quantity, more) => event(type, m, { material: 'bar', quantity, ...more });

/** Job J is released at minute 0, when the shift has made 1, the day 2 and the week 3. */
function after(...events) {
  const made = { shift: 1, day: 2, week: 3 };
  const twin = new Twin(model, { at: minute(0), machines: { M: { setUpFor: 'B' } }, made });
  const faults = [];
  twin.fault$.subscribe(({ kind }) => faults.push(kind));
  twin.push([job('released', 0, { product: 'A' }), ...events.flat()]);
  const { state, history } = twin;
  return {
    twin,
    state,
    faults,
    job: state.jobs[0],
    stock: state.materials.bar.stock,
    past: history.operations,
  };
}
const wasCut = [cut('started', 0), cut('finished', 10)];
const wasChecked = [...wasCut, check('started', 10), check('finished', 15)];

describe('a job', () => {
  const life = [
    [cut('moving', 1), { status: 'moving', machine: 'M' }],
    [cut('setup', 3, { operator: 'Ann' }), { status: 'setup', setupFrom: 'B', operator: 'Ann' }],
    [cut('started', 8, { operator: 'Ann' }), { status: 'processing', since: minute(8) }],
    [job('paused', 10), { paused: true, worked: 2 }],
    [job('resumed', 20, { operator: 'Bo' }), { operator: 'Bo', worked: 2 }],
    [job('scrapped', 25, { quantity: 3 }), { quantity: 7, worked: 7 }],
    [cut('finished', 28), { status: 'queued', step: 'cool', tentative: true }],
    [job('started', 30, { step: 'cool' }), { status: 'away' }],
    [job('finished', 60, { step: 'cool' }), { status: 'queued', step: 'check' }],
    [check('started', 60), { status: 'processing', quantity: 7 }],
    [check('blocked', 65, { next: 'cut' }), { status: 'blocked', step: 'check', next: 'cut' }],
  ];
  const events = life.map(([one]) => one);

  test('is as each event says', () => {
    life.forEach(([, job], n) => expect(after(events.slice(0, n + 1))).toMatchObject({ job, faults: [] }));
  });

  test('leaves its setups and work in the history, net of pauses', () => {
    const { past, state } = after(events);
    expect(past).toMatchObject([
      { kind: 'setup', machine: 'M', from: Date.parse(minute(3)), worked: 5 * 60_000 },
      {
        kind: 'work',
        to: Date.parse(minute(28)),
        worked: 10 * 60_000,
        quantity: 10,
        scrapped: 3,
        reworked: false,
      },
      { machine: undefined, worked: 30 * 60_000 },
      { machine: 'Q', quantity: 7, reworked: true },
    ]);
    expect(state.machines.M.setUpFor).toBe('A');
  });

  test('goes where `next` says, and is then sure of its step', () => {
    const { job } = after(cut('finished', 10, { next: 'cool' }));
    expect([job.step, job.tentative]).toEqual(['cool', undefined]);
    expect(after(wasCut, check('finished', 15, { next: 'cut' }))).toMatchObject({
      job: { step: 'cut' },
      state: { made: { day: 2 } },
    });
    expect(after(cut('finished', 10, { next: 'paint' })).faults).toEqual(['invalid']);
  });

  test('may skip a step and come back for rework with no `next`, and is made and supplied once', () => {
    expect(after(wasChecked).state).toMatchObject({ jobs: [], made: { day: 12 } });
    expect(after(wasChecked, cut('queued', 16))).toMatchObject({
      ...{ faults: [], stock: 80, job: { step: 'cut', released: minute(0) } },
      ...{ state: { made: { day: 2 } }, past: [{ reworked: false }, { reworked: true }] },
    });
  });

  test('leaves as made when completed, and as nothing when scrapped', () => {
    const twice = [job('completed', 11), job('completed', 11)];
    expect(after(wasCut, twice).state).toMatchObject({ jobs: [], made: { shift: 11, day: 12, week: 13 } });
    expect(after(wasCut, job('scrapped', 11)).state).toMatchObject({ jobs: [], made: { day: 2 } });
    expect(after(wasCut, job('completed', 9))).toMatchObject({ job: { id: 'J' }, faults: ['late'] });
  });

  test('loses scrap once, however late it is told', () => {
    const scrap = job('scrapped', 15, { quantity: 4, id: 's' });
    expect(after(wasChecked, event('tick', 30), scrap, scrap)).toMatchObject({
      state: { made: { day: 8 } },
      faults: ['repeated'],
    });
  });

  test('has late scrap booked to the step that it names', () => {
    const scrap = job('scrapped', 10, { step: 'cut', quantity: 4 });
    const { past } = after(wasCut, check('started', 11), scrap, check('finished', 15));
    expect(past.map(({ scrapped }) => scrapped)).toEqual([4, 0]);
  });

  test('does not get its scrap back from a release that is sent twice', () => {
    const release = job('released', 0, { product: 'A', quantity: 8 });
    expect(after(release, cut('started', 0), job('scrapped', 5, { quantity: 3 }), release).job.quantity).toBe(
      5,
    );
  });

  test('cannot pause unless it is being worked on, nor twice', () => {
    const events = [
      job('paused', 1),
      cut('started', 2),
      job('paused', 4),
      job('paused', 5),
      job('resumed', 3),
    ];
    expect(after(events)).toMatchObject({
      job: { paused: true, worked: 2 },
      faults: ['contradictory', 'repeated', 'late'],
    });
  });

  test('is not left paused by a pause that its resumption overtook', () => {
    expect(after(cut('started', 0), job('resumed', 6), job('paused', 4)).job.paused).toBeUndefined();
  });
});

describe('the shop', () => {
  test('does not throw when a job that is blocked before rework loses its server twice', () => {
    const twin = new Twin({ ...model, machines: [{ id: 'M' }, { id: 'Q', servers: 2 }] }, { at: minute(0) });
    twin.push([check('blocked', 1), check('started', 2, { job: 'K' }), check('started', 3, { job: 'L' })]);
    twin.push([check('finished', 4, { job: 'K' }), check('started', 5, { job: 'N' })]);
    expect(twin.state.jobs.find(({ id }) => id === 'J')).toMatchObject({ status: 'queued', step: 'cut' });
  });

  test('knows who is absent, by the newest word', () => {
    const [ann, bo] = [{ operator: 'Ann' }, { operator: 'Bo' }];
    const { state, faults } = after(
      [event('absent', 1, { ...ann, until: minute(90) }), event('absent', 1, bo)],
      [event('present', 5, bo), event('absent', 4, bo), event('absent', 6, { operator: 'Cy' })],
    );
    expect([state.operators, faults]).toEqual([
      { Ann: { status: 'absent', until: minute(90) } },
      ['late', 'invalid'],
    ]);
  });

  test('keeps the newest reading', () => {
    const heat = (m, value) => event('reading', m, { sensor: 'heat', value });
    expect(after(heat(1, 20), heat(3, -2), heat(2, 25))).toMatchObject({
      state: { readings: { heat: { value: -2, at: minute(3) } } },
      faults: ['late'],
    });
  });

  test.each([
    ['a job that is only planned', [], 100],
    ['a job that enters', [cut('moving', 1), cut('started', 3)], 80],
    ['a delivery', [bar('delivered', 1, 30)], 130],
    ['a delivery sent twice with an id', Array(2).fill(bar('delivered', 1, 30, { id: 7 })), 130],
    ['a count', [bar('delivered', 1, 30), bar('counted', 2, 50), cut('started', 3)], 30],
    ['what a count already holds', [bar('counted', 5, 50), bar('delivered', 4, 30), cut('started', 3)], 50],
    ['a count that is told late', [cut('started', 3), bar('delivered', 4, 30), bar('counted', 2, 50)], 60],
    ['too little', [bar('counted', 1, 5), cut('started', 3)], 0],
  ])('has the right stock after %s', (_, events, stock) => {
    expect(after(events).stock).toBe(stock);
  });

  test('takes a slightly late delivery after a change of model, as it would before', () => {
    const twin = after(event('tick', 10)).twin.withModel({ ...model, name: 'Refitted' });
    twin.push([bar('delivered', 9, 30), cut('started', 9)]);
    expect(twin.state.materials.bar.stock).toBe(110);
  });

  test('counts each period afresh, and a late finish in the period that it fell in', () => {
    const made = (...events) => after(wasCut, ...events).state.made;
    expect(made(check('finished', 120))).toEqual({ shift: 10, day: 12, week: 13 });
    expect(made(event('tick', 125), check('finished', 119))).toEqual({ shift: 0, day: 12, week: 13 });
    expect(made(event('tick', 14 * 60))).toMatchObject({ day: 0, week: 3 });
    expect(made(event('tick', 5 * 1440))).toMatchObject({ week: 0 });
  });

  test('keeps its failures in the history', () => {
    const { twin } = after(event('down', 2, { machine: 'Q' }), event('up', 9, { machine: 'Q' }));
    expect(twin.history.failures).toEqual([
      { machine: 'Q', from: Date.parse(minute(2)), to: Date.parse(minute(9)) },
    ]);
  });
});

describe('a feed that says little', () => {
  const follow = (change, ...events) => {
    const changed = structuredClone(model);
    change(changed);
    const twin = new Twin(changed, { at: minute(0), machines: { M: { setUpFor: 'B' } } });
    twin.push([job('released', 0, { product: 'A' }), ...events]);
    return twin;
  };

  test('lets a job go when only optional steps are left, and takes it back with no fault', () => {
    const twin = follow(({ products }) => (products[0].route[2].chance = 0.5), ...wasCut);
    expect([twin.state.jobs, twin.state.made.day]).toEqual([[], 10]);
    twin.push(check('started', 12));
    expect([twin.state.jobs[0].step, twin.state.made.day, twin.faults.contradictory]).toEqual([
      'check',
      0,
      0,
    ]);
  });

  test('has dated deliveries booked until it reports one', () => {
    const dated = ({ materials }) => (materials[0].deliveries = [{ at: minute(5), quantity: 50 }]);
    const twin = follow(dated, ...wasCut);
    expect(twin.state.materials.bar.stock).toBe(100 - 20 + 50);
    twin.push(bar('delivered', 30, 45));
    expect(twin.state.materials.bar.stock).toBe(100 - 20 + 45);
  });

  test('has regular deliveries booked when a job shows that they came', () => {
    const regular = ({ materials }) =>
      Object.assign(materials[0], { stock: 5, resupply: { every: 10, quantity: 30 } });
    expect(follow(regular, cut('started', 25)).state.materials.bar.stock).toBe(5 + 2 * 30 - 20);
  });

  test('does not have an untold setup taken for slow work', () => {
    expect(after(wasCut).past[0].whole).toBe(false);
    expect(after(cut('setup', 0), cut('started', 5), cut('finished', 15)).past[1].whole).toBe(true);
  });
});
