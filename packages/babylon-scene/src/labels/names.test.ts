import { expect, test } from 'vitest';
import { shortNames } from './names.js';

test('long names lose their middles, unless that is where they differ', () => {
  const twins = [1, 2].map((n) => `Five-axis mill no. ${n} in the east hall`);
  expect(shortNames(['M1', 'Machine 4 - Turning & Milling', ...twins])).toEqual([
    'M1',
    'Machine 4 -… & Milling',
    ...twins,
  ]);
});

test('no letter is cut in two', () => {
  expect(shortNames(['𠮷'.repeat(30)])[0]).toMatch(/^𠮷+…𠮷+$/u);
});
