import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LayeredMap } from './layered-map.js';

const KEYS = 30;
const step = fc.tuple(fc.constantFrom('set', 'set', 'delete', 'fork'), fc.nat(2), fc.nat(KEYS - 1));

test('it and its forks each behave as a map of their own', () => {
  fc.assert(
    fc.property(fc.array(step, { maxLength: 300, size: 'max' }), (steps) => {
      const pairs = [[new LayeredMap(), new Map()]];
      steps.forEach(([act, which, key], value) => {
        const [layered, plain] = pairs[which % pairs.length];
        if (act === 'fork') pairs.push([layered.fork(), new Map(plain)]);
        else for (const map of [layered, plain]) map[act](key, value);
      });
      const contents = (map) => [map.size, ...Array.from({ length: KEYS }, (_, key) => map.get(key))];
      expect(pairs.map(([layered]) => contents(layered))).toEqual(pairs.map(([, plain]) => contents(plain)));
    }),
    { seed: 1, numRuns: 100 },
  );
});
