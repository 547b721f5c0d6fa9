import { expect, test } from 'vitest';
import { Trace } from './trace.js';

test('a long trace stays small, keeps both ends, and has no wide gap', () => {
  const trace = new Trace<number>();
  for (let time = 0; time <= 100_000; time++) trace.add(time, 2 * time);
  const { points } = trace;
  expect(points.length).toBeLessThanOrEqual(240);
  expect([points[0], points.at(-1)]).toEqual([
    { time: 0, value: 0 },
    { time: 100_000, value: 200_000 },
  ]);
  expect(Math.max(...points.slice(1).map(({ time }, p) => time - points[p].time))).toBeLessThan(2500);
});

test('steps at one instant do not pile up', () => {
  const trace = new Trace<number>();
  for (let step = 0; step < 1000; step++) trace.add(0, step);
  expect(trace.points.map(({ value }) => value)).toEqual([0, 999]);
});
