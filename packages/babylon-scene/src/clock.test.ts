import { expect, test } from 'vitest';
import { Clock } from './clock.js';

const [JUMP, STEP] = [true, false].map((jump) => ({ jump, held: false }));

test.each([0.5, 1, 60, 36_000])(
  'at %d times real time it keeps pace between states, and never passes the latest',
  (speed) => {
    const clock = new Clock();
    clock.hear(0, 0, JUMP);
    for (let now = 10; now <= 5000; now += 10) {
      const before = clock.time;
      if (now % 100 === 0) clock.hear(now * speed, now, STEP);
      clock.advance(now);
      expect(clock.time).toBeLessThanOrEqual((now - (now % 100)) * speed);
      if (now > 1000) expect((clock.time - before) / 10 / speed).toBeCloseTo(1, 2);
    }
    expect(clock.motion).toBeCloseTo(4.9 * Math.min(speed, 1), 1);
    clock.advance(5200);
    expect([clock.time, clock.isRunning]).toEqual([5000 * speed, false]);
  },
);

test('a live shop runs on between its events, unless it is held', () => {
  for (const held of [false, true]) {
    const [clock, at] = [new Clock(), Date.now()];
    clock.hear(at, 0, JUMP);
    expect(clock.isRunning).toBe(false);
    clock.hear(at, 10, { jump: false, held });
    clock.advance(30_010);
    expect([clock.time - at, clock.isRunning]).toEqual(held ? [0, false] : [30_000, true]);
  }
});
