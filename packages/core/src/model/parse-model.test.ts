import { expect, test } from 'vitest';
import { InputError } from './input-error.js';
import { parseModel } from './parse-model.js';

const shop = () => ({
  timeUnit: 'h',
  machines: [{ id: 'Lathe' }, { id: 'Mill' }],
  products: [{ id: 'A', arrivals: 2, route: [{ id: 'turn', on: { Lathe: 1 } }] }],
});
const lathe = (duration) => (m) => (m.products[0].route[0].on.Lathe = duration);
const ON = 'products[0].route[0].on';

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
