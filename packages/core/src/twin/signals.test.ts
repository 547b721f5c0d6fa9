import { expect, test } from 'vitest';
import { Twin } from './twin.js';

const model = {
  timeUnit: 's',
  machines: [{ id: 'M' }, { id: 'N' }],
  products: [{ id: 'A', route: [{ id: 'cut', on: { M: 10, N: 10 } }] }],
};
const second = (s) => new Date(Date.UTC(2027, 2, 3, 10, 0, s)).toISOString();
const signals = (s, values, machine = 'M') => ({ type: 'signals', at: second(s), machine, values });
const named = (from, count) => Object.fromEntries(Array.from({ length: count }, (_, n) => [from + n, n]));

function after(...events) {
  const twin = new Twin(model, { at: second(0) });
  const faults = [];
  twin.fault$.subscribe(({ kind, message }) => faults.push(`${kind}: ${message}`));
  twin.push(events);
  return { twin, faults, kept: twin.state.machines.M?.signals };
}

test('signals are merged by name, and only the late values of an event are ignored', () => {
  const { kept, faults } = after(
    signals(1, { x: 1, y: 1 }),
    signals(3, { x: 3 }),
    signals(2, { x: 2, y: 2 }),
  );
  expect(kept).toEqual({ x: 3, y: 2 });
  expect(faults).toEqual([expect.stringMatching(/^late/)]);
});

test('they keep their identity until a value differs, and earlier states keep theirs', () => {
  const { twin, kept } = after(signals(1, { x: 1 }));
  twin.push([signals(2, { x: 1 }), signals(2, { x: 5 }, 'N'), { type: 'down', at: second(3), machine: 'M' }]);
  expect(twin.state.machines.M.signals).toBe(kept);
  twin.push(signals(4, { x: 2 }));
  expect([kept, twin.state.machines.M.signals]).toEqual([{ x: 1 }, { x: 2 }]);
});

test('they say nothing of whether the machine is up', () => {
  const down = { type: 'down', at: second(1), machine: 'M' };
  const { twin, faults } = after(signals(5, { x: 1 }), down, signals(6, { x: 2 }));
  expect(twin.state.machines.M).toEqual({ status: 'down', since: second(1), signals: { x: 2 } });
  expect(faults).toEqual([]);
});

test('any name is a name, in events and in states', () => {
  const text = '{"__proto__":1,"constructor":2,"prototype":3}';
  const { twin, kept } = after(signals(1, JSON.parse(text)));
  expect(JSON.stringify(kept)).toBe(text);
  expect(JSON.stringify(new Twin(model, twin.state).state.machines.M.signals)).toBe(text);
});

test('a change of model keeps when each was told', () => {
  const twin = after(signals(1, { x: 1 }), signals(9, { y: 9 })).twin.withModel({ ...model, name: 'New' });
  twin.push(signals(5, { x: 5, y: 5 }));
  expect(twin.state.machines.M.signals).toEqual({ x: 5, y: 9 });
});

test.each([
  [{ x: '1' }, 'values.x: expected a number'],
  [{ x: NaN }, 'values.x: expected a number'],
  [{ '': 1 }, 'name is empty'],
  [[1], 'expected an object with a number for each name'],
  [null, 'expected an object with a number for each name'],
  [named('a', 65), 'at most 64 signals'],
  [named('b', 5), '"M" would pass the limit of 64 signals'],
])('bad values are refused whole: %#', (values, message) => {
  const { kept, faults } = after(signals(1, named('a', 60)), signals(2, values));
  expect(faults).toEqual([expect.stringContaining(message)]);
  expect(kept).toEqual(named('a', 60));
});
