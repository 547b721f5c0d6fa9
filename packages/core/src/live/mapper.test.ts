import { describe, expect, test } from 'vitest';
import { parseModel } from '../model/parse-model.js';
import { Twin } from '../twin/twin.js';
import { Mapper } from './mapper.js';
import { newsOf } from './payload.js';

const T0 = Date.parse('2027-03-01T08:00:00Z');
const second = (s) => new Date(T0 + 1000 * s).toISOString();
const model = parseModel({
  timeUnit: 'min',
  machines: [{ id: 'Saw' }, { id: 'Mill' }],
  products: [
    {
      id: 'A',
      route: [
        { id: 'cut', on: { Saw: 1 } },
        { id: 'mill', on: { Mill: 2 } },
      ],
    },
  ],
});
const STATUS = {
  type: 'status',
  topic: '{machine}/state',
  values: { RUN: 'working', WAIT: 'idle', ALARM: 'down' },
};
const COUNT = { type: 'count', topic: '{machine}/parts' };

/** Times are seconds after T0. */
function plant(mapping, jobs = []) {
  const twin = new Twin(model, { at: second(0), jobs });
  const it = { twin, mapper: new Mapper(model, mapping), events: [], faults: [] };
  const tell = (events) => (it.events.push(...events), twin.push(events), events);
  return Object.assign(it, {
    take(news, now) {
      const { events, faults } = it.mapper.take(news, T0 + 1000 * now);
      it.faults.push(...faults);
      return tell(events);
    },
    send: (topic, value, now, more) => it.take({ messages: [{ topic, value, ...more }] }, now),
    poll: (now) => tell(it.mapper.poll(T0 + 1000 * now)),
    types: () => it.events.map(({ type }) => type).filter((type) => type !== 'tick'),
    made: () => it.events.reduce((sum, { quantity = 0 }) => sum + quantity, 0),
    stale: () => Object.keys(twin.state.machines).filter((id) => twin.state.machines[id].staleSince),
  });
}
const waiting = (id, more) => ({
  id,
  product: 'A',
  status: 'queued',
  step: 'cut',
  machine: 'Saw',
  since: second(-60),
  ...more,
});
const placesOf = ({ state }) =>
  Object.fromEntries(state.jobs.map((job) => [job.id, `${job.status} ${job.step}`]));

describe('payloads', () => {
  test('that are events need no mapping, alone or in a list', () => {
    const it = plant();
    const down = { type: 'down', at: second(1), machine: 'Saw' };
    it.send('any', down, 1);
    it.send('any', [{ ...down, machine: 'Mill' }], 1);
    expect(Object.values(it.twin.state.machines).map(({ status }) => status)).toEqual(['down', 'down']);
  });

  test('that are retained say how things stand, and release no job', () => {
    const it = plant();
    it.send('t', { type: 'released', at: second(1), job: 'J', product: 'A' }, 1, { isStanding: true });
    it.send('t', { type: 'down', at: second(1), machine: 'Saw' }, 1, { isStanding: true });
    expect(it.types()).toEqual(['down']);
  });

  test('of another shape become events by a template', () => {
    const event = {
      type: 'released',
      job: 'WO-{order.no}',
      product: '{part}',
      quantity: '{qty}',
      due: '{due}',
    };
    const it = plant({ rules: [{ type: 'event', topic: 'mes/+', where: { kind: 'new' }, at: 'ts', event }] });
    const payload = { kind: 'new', order: { no: 7 }, part: 'A', qty: '3', ts: T0 / 1000 + 5 };
    expect(it.send('mes/orders', { ...payload, kind: 'old' }, 6)).toEqual([]);
    expect(it.send('mes/orders', payload, 6)).toEqual([
      { type: 'released', at: second(5), job: 'WO-7', product: 'A', quantity: 3 },
    ]);
  });

  test('that cannot be used are reported with their cause, and the next is read', () => {
    const it = plant({ rules: [STATUS, COUNT] });
    it.take(newsOf('{"a":', { topic: 'Saw/state' }), 1);
    it.send('Sow/state', 'RUN', 1);
    it.send('Saw/parts', 'many', 1);
    it.take(newsOf('ALARM', { topic: 'Saw/state' }), 1);
    expect(it.faults).toEqual([
      expect.stringContaining('is not JSON'),
      expect.stringContaining('Did you mean "Saw"?'),
      expect.stringContaining('expected a number'),
    ]);
    expect(it.twin.state.machines.Saw.status).toBe('down');
  });
});

test.each([
  [{ rules: [{ type: 'count', topic: 'a/b' }] }, 'does not say which machine'],
  [{ rules: [{ ...COUNT, machine: 'Lathe' }] }, '"Lathe"'],
  [{ rules: [{ ...COUNT, topic: '#/{machine}' }] }, 'can only end'],
  [{ machines: { cnc1: 'Mil' } }, 'Did you mean "Mill"?'],
])('the mapping %j is refused', (mapping, cause) => {
  expect(() => new Mapper(model, mapping)).toThrow(cause);
});

describe('a counter', () => {
  test.each([
    ['rises', [40, 41, 43], 3],
    ['is repeated', [40, 41, 41, 41, 42], 2],
    ['is reset', [400, 401, 0, 1, 2], 3],
    ['is reset unseen', [400, 401, 1, 2], 3],
    ['jumps and comes back', [40, 41, 9041, 42, 43], 3],
    ['drops to 0 and comes back', [400, 401, 0, 402], 2],
    ['jumps and stays', [40, 41, 9041, 9042, 9043], 3],
  ])('that %s counts what was made', (_, readings, made) => {
    const it = plant({ rules: [COUNT] });
    readings.forEach((value, i) => it.send('Saw/parts', value, 60 * i));
    expect(it.made()).toBe(made);
  });

  test('counts what was made while its reader was away', () => {
    const it = plant({ rules: [COUNT] });
    it.send('Saw/parts', 100, 0);
    it.mapper = new Mapper(model, { rules: [COUNT] }, JSON.parse(JSON.stringify(it.mapper.save())));
    it.send('Saw/parts', 155, 3600, { isStanding: true });
    expect(it.made()).toBe(55);
  });
});

describe('a status', () => {
  test('that flickers is not told, and one that holds is told from its start', () => {
    const it = plant({ rules: [STATUS] });
    it.send('Saw/state', 'WAIT', 0);
    for (const [value, now] of [
      ['ALARM', 10],
      ['WAIT', 10.5],
      ['ALARM', 11],
      ['WAIT', 11.5],
      ['ALARM', 20],
    ])
      it.send('Saw/state', value, now);
    expect(it.types()).toEqual(['idle']);
    it.poll(22);
    expect(it.twin.state.machines.Saw).toMatchObject({ status: 'down', since: second(20) });
  });

  test('that comes out of order is ignored', () => {
    const it = plant({ rules: [STATUS], settle: 0 });
    it.send('Saw/state', 'ALARM', 10, { at: T0 + 9000 });
    it.send('Saw/state', 'WAIT', 10, { at: T0 + 5000 });
    expect(it.types()).toEqual(['down']);
  });

  test('from a clock that is ahead is told by ours, before and after that is set', () => {
    const it = plant({ rules: [STATUS], settle: 0 });
    it.send('Saw/state', 'WAIT', 10, { at: T0 + 3_610_000 });
    it.send('Saw/state', 'ALARM', 25, { at: T0 + 3_620_000 });
    it.send('Saw/state', 'WAIT', 30, { at: T0 + 30_000 });
    expect(it.events.map(({ at }) => at)).toEqual([second(10), second(20), second(30)]);
  });

  test.each([
    ['source', -590],
    ['corrected', 10],
    ['receiver', 10],
  ])('from a clock that is behind, with "clock": "%s"', (clock, at) => {
    const it = plant({ rules: [STATUS], clock });
    expect(it.send('Saw/state', 'ALARM', 10, { at: T0 - 590_000 })[0].at).toBe(second(at));
  });

  test("with a local time is read in the mapping's zone, and refused with none", () => {
    const rules = [{ ...STATUS, path: 'v', at: 't' }];
    const payload = { v: 'ALARM', t: '2027-03-01T09:00:05' };
    expect(plant({ rules, timeZone: 'Europe/Berlin' }).send('Saw/state', payload, 9)[0].at).toBe(second(5));
    const it = plant({ rules });
    it.send('Saw/state', payload, 9);
    expect(it.faults[0]).toContain('has no offset');
  });
});

describe('a machine is stale, and neither idle nor down,', () => {
  const running = (mapping) => {
    const it = plant({ rules: [STATUS], ...mapping }, [waiting('J1')]);
    it.send('Saw/state', 'RUN', 0);
    it.send('Mill/state', 'WAIT', 0);
    return it;
  };

  test('when it falls silent, until it speaks', () => {
    const it = running({ staleAfter: 30 });
    it.send('Mill/state', 'WAIT', 20);
    it.poll(29);
    expect(it.stale()).toEqual([]);
    it.poll(31);
    expect(it.stale()).toEqual(['Saw']);
    expect(placesOf(it.twin)).toEqual({ J1: 'processing cut' });
    it.send('Saw/state', 'RUN', 32);
    expect(it.stale()).toEqual([]);
  });

  test.each([
    ['its quality is bad', { v: 'ALARM', q: 0 }, {}],
    ['its value means nothing', { v: 'WHAT', q: 192 }, {}],
    ['its source says so', undefined, { isUnknown: true }],
  ])('when %s', (_, payload, more) => {
    const it = plant({ rules: [{ ...STATUS, path: 'v', quality: 'q' }], settle: 0 });
    it.send('Saw/state', { v: 'RUN', q: 192 }, 0);
    it.send('Saw/state', payload, 1, more);
    expect(it.types()).toEqual(['working', 'stale']);
  });

  test('after ten minutes by default, unless its death would be told', () => {
    const it = running();
    it.send('Mill/state', 'WAIT', 0, { isMinded: true });
    it.poll(601);
    expect(it.stale()).toEqual(['Saw']);
  });

  test('when the node above it dies', () => {
    const it = running();
    it.send('Saw', undefined, 1, { isUnknown: true });
    expect(it.stale()).toEqual(['Saw']);
  });

  test('while a feed of events has no connection', () => {
    const it = plant();
    it.take({ isConnected: false }, 0);
    it.poll(2);
    expect(it.stale()).toEqual([]);
    it.poll(6);
    expect(it.stale()).toEqual(['Saw', 'Mill']);
    it.take({ isConnected: true }, 7);
    expect(it.twin.state).toEqual(plant().twin.state);
  });
});

describe('from status and counts alone', () => {
  test('known jobs go down their route, by priority and then by their wait', () => {
    const jobs = [
      waiting('late', { since: second(-1) }),
      waiting('early'),
      waiting('rush', { priority: 5, since: second(0) }),
    ];
    const it = plant({ rules: [STATUS, COUNT], settle: 0 }, jobs);
    for (const machine of ['Saw', 'Mill']) it.send(`${machine}/parts`, 0, 0);
    it.send('Mill/state', 'WAIT', 0);
    it.send('Saw/state', 'RUN', 0);
    it.send('Saw/parts', 1, 60);
    it.send('Mill/state', 'RUN', 60);
    it.send('Saw/parts', 2, 120);
    expect(placesOf(it.twin)).toEqual({
      rush: 'processing mill',
      early: 'queued mill',
      late: 'processing cut',
    });
    it.send('Mill/parts', 1, 180);
    expect(placesOf(it.twin)).toEqual({ early: 'processing mill', late: 'processing cut' });
    expect(it.twin.faults).toEqual({ invalid: 0, repeated: 0, late: 0, contradictory: 0 });
  });

  test('the work between two machines is the difference of their counts', () => {
    const it = plant({ rules: [STATUS, COUNT] });
    for (const machine of ['Saw', 'Mill']) {
      it.send(`${machine}/parts`, 0, 0);
      it.send(`${machine}/state`, 'RUN', 0);
    }
    for (let minute = 1; minute <= 20; minute++) {
      it.send('Saw/parts', minute, 60 * minute);
      it.send('Mill/parts', Math.floor((minute - 1) / 2), 60 * minute);
    }
    expect(it.twin.state.jobs.filter(({ step }) => step === 'mill')).toHaveLength(20 - 9);
  });

  test('a lot is done when its pieces are, and a named job goes first', () => {
    const rules = [{ type: 'job', topic: '{machine}/job' }, STATUS, COUNT];
    const it = plant({ rules, settle: 0 }, [waiting('J1'), waiting('J2', { quantity: 3 })]);
    it.send('Saw/parts', 0, 0);
    it.send('Saw/job', 'J2', 0);
    it.send('Saw/state', 'RUN', 0);
    it.send('Saw/parts', 2, 120);
    expect(placesOf(it.twin)).toEqual({ J1: 'queued cut', J2: 'processing cut' });
    it.send('Saw/parts', 3, 180);
    expect(placesOf(it.twin).J2).toMatch(/mill$/);
  });
});
