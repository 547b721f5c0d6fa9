import chiSquareCdf from '@stdlib/stats-base-dists-chisquare-cdf';
import { expect, test } from 'vitest';
import { purposeOf, Stream } from './stream.js';

const first = (seed, replication, purpose) => new Stream().open(seed, replication, purpose).uniform();
const one = new Stream().open(1, 0, 0);
const keys = new Stream().open(2, 0, 0);
const job = (key, step) => new Stream().seek(key, 12345 + 1024 * step).uniform();

const PAIRS = {
  'successive draws': () => [one.uniform(), one.uniform()],
  'the low and high bits of a word': () =>
    ((word) => [(word & 255) / 256, (word >>> 8) / 2 ** 24])(one.word()),
  'neighbouring seeds': (i) => [first(2 * i, 0, 0), first(2 * i + 1, 0, 0)],
  'seeds 2^32 apart': (i) => [first(i, 0, 0), first(i + 2 ** 32, 0, 0)],
  'neighbouring replications': (i) => [first(1, 2 * i, 0), first(1, 2 * i + 1, 0)],
  'a seed and a replication swapped': (i) => [first(i, -1, 0), first(-1, i, 0)],
  'jobs with like ids': (i) => [first(1, 0, purposeOf(`J${2 * i}`)), first(1, 0, purposeOf(`J${2 * i + 1}`))],
  ...Object.fromEntries(
    [1, 2, 3, 4, 7].map((step) => [
      `steps 0 and ${step} of one job`,
      () => ((key) => [job(key, 0), job(key, step)])(keys.word()),
    ]),
  ),
};

test.each(Object.entries(PAIRS))('%s fill the unit square evenly', (_, pair) => {
  const [side, count] = [32, 400_000];
  const cells = Array(side * side).fill(0);
  for (let i = 0; i < count; i++) {
    const [x, y] = pair(i);
    cells[Math.floor(x * side) * side + Math.floor(y * side)]++;
  }
  const expected = count / cells.length;
  const chance = chiSquareCdf(
    cells.reduce((sum, seen) => sum + (seen - expected) ** 2 / expected, 0),
    cells.length - 1,
  );
  expect(chance).toBeGreaterThan(0.0005);
  expect(chance).toBeLessThan(0.9995);
});
