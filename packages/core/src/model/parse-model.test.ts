import { expect, test } from 'vitest';
import { InputError } from './input-error.js';
import { parseModel } from './parse-model.js';

const shop = () => ({
  timeUnit: 'h',
  machines: [{ id: 'Lathe' }, { id: 'Mill' }],
  products: [{ id: 'A', arrivals: 2, route: [{ id: 'turn', on: { Lathe: 1 } }] }],
});
const lathe = (duration) => (m) => (m.products[0].route[0].on.Lathe = duration);
const STEP = 'products[0].route[0]';
const ON = `${STEP}.on`;
const top = (keys) => (m) => Object.assign(m, keys);
const machine = (keys) => (m) => Object.assign(m.machines[0], keys);
const step = (keys) => (m) => Object.assign(m.products[0].route[0], keys);
const both = (first, second) => (m) => [first(m), second(m)];
const SHIFT = { days: ['mon'], start: '22:00', end: '06:00' };
const calendar = (keys) => top({ timeZone: 'UTC', calendars: [{ id: 'nights', shifts: [SHIFT], ...keys }] });
const shift = (keys) => calendar({ shifts: [{ ...SHIFT, ...keys }] });
const backwards = [{ from: '2027-03-04T09:00:00Z', to: '2027-03-04T09:00:00+01:00' }];
const fitter = top({ operators: [{ id: 'Ann', skills: ['setting'] }] });
const saturated = (m) => (m.products[0].arrivals = 'saturated');

test.each([
  [(m) => (m.machines[1].server = 2), 'machines[1].server: this key is not known. Did you mean "servers"?'],
  [(m) => delete m.timeUnit, 'timeUnit: this key is required'],
  [(m) => (m.timeUnit = 'hours'), 'timeUnit: "hours" is not known. Use one of "s", "min", "h", "d".'],
  [(m) => (m.version = 2), 'version: only version 1 can be read'],
  [
    (m) => (m.machines[0].servers = '2'),
    'machines[0].servers: expected a number, but found "2". Remove the quotes.',
  ],
  [(m) => (m.machines[0].servers = 1.5), 'expected a whole number'],
  [machine({ position: { x: 1 } }), 'machines[0].position.y: this key is required'],
  [machine({ position: { x: 2e5, y: 0 } }), 'position.x: 200000 is past the limit of 100,000'],
  [(m) => (m.machines[0].dispatch = 'FIFO'), 'Did you mean "fifo"?'],
  [(m) => (m.machines[1].id = 'Lathe'), 'machines[1].id: "Lathe" is a duplicate of machines[0]'],
  [
    (m) => (m.machines[0].failures = { between: 0, repair: 1 }),
    'failures.between: at 0 this would recur endlessly',
  ],
  [(m) => (m.products[0].arrivals = 0), 'products[0].arrivals: at 0'],
  [(m) => (m.products[0].arrivals = 'saturate'), 'expected a duration or "saturated"'],
  [(m) => (m.products[0].route = []), 'products[0].route: the list is empty'],
  [
    (m) => m.products[0].route.push({ id: 'turn', on: { Mill: 1 } }),
    'Give each visit to a machine its own step id',
  ],
  [
    (m) => (m.products[0].route[0].on = { Lath: 1 }),
    `${ON}.Lath: "Lath" is not a machine. Did you mean "Lathe"?`,
  ],
  [(m) => (m.products[0].route[0].on = {}), `${ON}: no machine does this step`],
  [
    (m) => (m.products[0].route[0].on = ['Lathe']),
    `${ON}: expected an object with ids as its keys, but found a list`,
  ],
  [lathe(-1), `${ON}.Lathe: expected 0 or more, but found -1`],
  [lathe(NaN), `${ON}.Lathe: expected a number, but found NaN`],
  [lathe(Infinity), `${ON}.Lathe: Infinity is past the limit`],
  [lathe('normal(1, 2)'), 'expected a number, or an object such as'],
  [
    lathe({ type: 'norml', mean: 1, sd: 1 }),
    `${ON}.Lathe.type: "norml" is not a distribution. Did you mean "normal"?`,
  ],
  [lathe({ mean: 1 }), `${ON}.Lathe.type: this key is required. Use one of "exponential"`],
  [lathe({ type: 'normal', mean: 1 }), `${ON}.Lathe.sd: this key is required`],
  [lathe({ type: 'exponential', mean: 0 }), 'expected a number above 0'],
  [lathe({ type: 'uniform', min: 3, max: 1 }), 'min (3) is above max (1). Swap them.'],
  [
    lathe({ type: 'triangular', min: 1, mode: 5, max: 2 }),
    `${ON}.Lathe.mode: expected a value from min (1) to max (2)`,
  ],
  [
    (m) => (m.machines = Array(20_001).fill({ id: 'M' })),
    'machines: the list has 20,001 entries, and the limit is 20,000',
  ],
  [top({ timeZone: 'Berlin' }), 'timeZone: "Berlin" is not a time zone'],
  [top({ timeZone: 'Europe/Berln+01' }), 'timeZone: "Europe/Berln+01" is not a time zone'],
  [both(calendar(), top({ timeZone: null })), 'timeZone: shifts need a time zone'],
  [calendar({ shifts: [] }), 'calendars[0].shifts: it is never open'],
  [calendar({ holidays: ['2027-02-29'] }), 'calendars[0].holidays[0]: "2027-02-29" is not a real date'],
  [calendar({ holidays: ['25.12.2027'] }), 'calendars[0].holidays[0]: expected a date such as'],
  [calendar({ overtime: backwards }), 'calendars[0].overtime[0].to: 2027-03-04T09:00:00+01:00 is not after'],
  [shift({ days: ['Mon'] }), 'shifts[0].days[0]: "Mon" is not known. Did you mean "mon"?'],
  [shift({ start: '24:30' }), 'shifts[0].start: expected a time of day'],
  [
    shift({ breaks: [{ start: '05:30', end: '06:30' }] }),
    'shifts[0].breaks[0]: this break is not within its shift',
  ],
  [
    shift({ breaks: [{ start: '21:30', end: '22:30' }] }),
    'shifts[0].breaks[0]: this break is not within its shift',
  ],
  [
    both(calendar(), machine({ calendar: 'night' })),
    'machines[0].calendar: "night" is not a calendar. Did you mean "nights"?',
  ],
  [top({ targets: { calendar: 'days' } }), 'targets.calendar: "days" is not a calendar'],
  [top({ targets: { shift: 5 } }), 'targets.shift: the model has no shifts'],
  [machine({ stops: backwards }), 'machines[0].stops[0].to: 2027-03-04T09:00:00+01:00 is not after'],
  [machine({ atShiftEnd: 'stop' }), 'machines[0].atShiftEnd: "stop" is not known'],
  [machine({ setups: [{ from: 'B', time: 1 }] }), 'machines[0].setups[0].from: "B" is not a family'],
  [machine({ setups: [{ to: 'B', time: 1 }] }), 'machines[0].setups[0].to: "B" is not a family'],
  [machine({ setups: [{ time: 1 }, { time: 2 }] }), 'machines[0].setups[1]: an earlier entry has the same'],
  [
    machine({ setups: [{ time: { type: 'uniform', min: 2, max: 1 } }] }),
    'setups[0].time: min (2) is above max (1)',
  ],
  [machine({ batch: { size: 0 } }), 'machines[0].batch.size: expected 1 or more'],
  [
    both(fitter, machine({ operator: { skill: 'seting' } })),
    'operator.skill: "seting" is not a skill of any operator. Did you mean "setting"?',
  ],
  [
    both(fitter, machine({ operator: { skill: 'setting', during: 'setup' } })),
    'machines[0].operator.during: this machine has no setups',
  ],
  [top({ operators: [{ id: 'Ann', skills: [] }] }), 'operators[0].skills: the list is empty'],
  [
    top({ operators: [{ id: 'Ann', skills: ['a'], calendar: 'days' }] }),
    'operators[0].calendar: "days" is not a calendar',
  ],
  [top({ materials: [{ id: 'bar' }, { id: 'bar' }] }), 'materials[1].id: "bar" is a duplicate'],
  [
    top({ materials: [{ id: 'bar', resupply: { every: 0, quantity: 1 } }] }),
    'materials[0].resupply.every: at 0',
  ],
  [top({ sensors: [{ id: 'air', min: 2, max: 1 }] }), 'sensors[0]: min (2) is above max (1)'],
  [(m) => (m.products[0].materials = { bar: 1 }), 'products[0].materials.bar: "bar" is not a material'],
  [(m) => (m.products[0].quantity = 0), 'products[0].quantity: expected 1 or more'],
  [step({ perPiece: { Mill: 1 } }), `${STEP}.perPiece.Mill: "Mill" is not in "on"`],
  [
    both(machine({ batch: { size: 2 } }), step({ perPiece: { Lathe: 1 } })),
    `${STEP}.perPiece.Lathe: a batch takes the same time`,
  ],
  [step({ wait: 1 }), `${STEP}.wait: a wait takes no "on"`],
  [step({ on: null, wait: 1, transport: 0 }), `${STEP}.wait: a wait takes no "on"`],
  [step({ scrap: 5 }), `${STEP}.scrap: `],
  [step({ chance: -0.1 }), `${STEP}.chance: expected 0 or more`],
  [step({ rework: { chance: 1 } }), `${STEP}.rework.chance: `],
  [
    both(step({ rework: { chance: 0.1, to: 'mill' } }), (m) =>
      m.products[0].route.push({ id: 'mill', on: { Mill: 1 } }),
    ),
    `${STEP}.rework.to: "mill" is not this step or an earlier one`,
  ],
  [both(saturated, step({ transport: 1 })), `${STEP}: a saturated or ordered product starts on a machine`],
  [both(saturated, step({ chance: 0.5 })), `${STEP}: a saturated or ordered product starts on a machine`],
])('names the place and the mend, case %#', (spoil, message) => {
  const model = shop();
  spoil(model);
  expect(() => parseModel(model)).toThrow(InputError);
  expect(() => parseModel(model)).toThrow(message);
});

test.each([null, undefined, 'shop.json', 7])('refuses %j as a whole model', (input) => {
  expect(() => parseModel(input)).toThrow('expected an object');
});

test('reports many problems at once, and lists the first ten', () => {
  const model = shop();
  model.machines = Array.from({ length: 25 }, (_, m) => ({ id: `M${m}`, servers: 0 }));
  expect(() => parseModel(model)).toThrow(/machines\[9\]\.servers.*\n.*and 15 more/);
});

test('takes ids that are also names on Object, and returns plain data for a proxy', () => {
  const model = shop();
  model.machines[0].id = 'constructor';
  model.products[0].route[0].on = { constructor: 1, Mill: 2 };
  expect(structuredClone(parseModel(new Proxy(model, {}))).products[0].route[0].on).toEqual({
    constructor: 1,
    Mill: 2,
  });
});
