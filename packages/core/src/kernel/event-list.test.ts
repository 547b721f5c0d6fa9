import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Stream } from '../random/stream.js';
import { cancel, clearEvents, clock, createEvents, moreDue, nextEvent, schedule } from './event-list.js';
import { NONE, Tenant } from './tables.js';

const DELAYS = {
  random: (u) => -Math.log(u),
  'whole numbers, with many ties': (u) => Math.floor(4 * u),
  'over eighteen orders of magnitude': (u) => 10 ** (18 * u - 9),
  'bursts between long silences': (u) => (u < 0.002 ? 1e9 : u / 1000),
};

test.each(Object.entries(DELAYS))('fires in the order of a sorted list: %s', (_, delay) => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 70 }), fc.nat(), (slots, seed) => {
      const random = new Stream().open(seed, 0, 0);
      const pick = () => Math.floor(random.uniform() * slots);
      const due = Array(slots).fill(Infinity);
      const set = (slot) => schedule(slot, (due[slot] = clock.now + delay(random.uniform())));
      createEvents(new Tenant(), slots);

      for (let turn = 0; turn < 6000; turn++) {
        if (turn === 4000) {
          due.fill(Infinity);
          clearEvents();
        }
        const other = pick();
        if (random.uniform() < 0.1) {
          due[other] = Infinity;
          cancel(other);
        } else if (due[other] === Infinity) set(other);

        const earliest = Math.min(...due);
        const until = clock.now + (random.uniform() < 0.2 ? delay(random.uniform()) / slots : 1e12);
        const slot = nextEvent(until);
        if (slot !== (earliest <= until ? due.indexOf(earliest) : NONE)) return false;
        if (clock.now !== Math.min(earliest, until)) return false;
        if (slot !== NONE) due[slot] = Infinity;
        if (slot !== NONE && random.uniform() < 0.8) set(slot);
        if (moreDue() !== due.includes(clock.now)) return false;
      }
      return true;
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('two lists on one thread keep their own events, even when one outgrows the tables', () => {
  const [small, large] = [new Tenant(), new Tenant()];
  createEvents(small, 2);
  schedule(1, 5);
  schedule(0, 7);
  expect(nextEvent(10)).toBe(1);

  createEvents(large, 100_000);
  schedule(99_999, 1);
  small.moveIn();
  expect([clock.now, nextEvent(10), clock.now]).toEqual([5, 0, 7]);
  large.moveIn();
  expect([nextEvent(10), clock.now, nextEvent(10)]).toEqual([99_999, 1, NONE]);
});
