import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { simulatedFeed } from './simulated-feed.js';

const model = {
  timeUnit: 'min',
  machines: [{ id: 'M' }],
  products: [{ id: 'A', arrivals: 1, route: [{ id: 'S', on: { M: 0.5 } }] }],
};
const state = { at: '2027-01-04T00:00:00Z' };

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test.each([0.5, 60, 3600])('runs at %d times real time, until it is unsubscribed', (speed) => {
  const events = [];
  const subscription = simulatedFeed(model, { state, speed }).subscribe((batch) => events.push(...batch));
  vi.advanceTimersByTime(10_000);
  subscription.unsubscribe();
  expect(Date.parse(events.at(-1).at) - Date.parse(state.at)).toBe(10_000 * speed);
  expect(vi.getTimerCount()).toBe(0);
});

test('keeps its batches small at a speed that it cannot reach', () => {
  const sizes = [];
  const subscription = simulatedFeed(model, { state, speed: 1e12 }).subscribe((batch) =>
    sizes.push(batch.length),
  );
  for (let i = 0; i < 20; i++) vi.advanceTimersToNextTimer();
  subscription.unsubscribe();
  expect(Math.max(...sizes)).toBeGreaterThan(100);
  expect(Math.max(...sizes)).toBeLessThan(1000);
});
