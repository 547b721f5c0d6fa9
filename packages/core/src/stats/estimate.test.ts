import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { expect, test } from 'vitest';
import { Stream } from '../random/stream.js';
import { standardNormal } from '../random/ziggurat.js';
import { estimate, student95 } from './estimate.js';

test.each([1, 2, 3, 4, 5, 6, 10, 30, 999])(
  "Student's t with %d degrees of freedom agrees with stdlib",
  (df) => {
    expect(Math.abs(student95(df) / tQuantile(0.975, df) - 1)).toBeLessThan(2e-4);
  },
);

test('from only 19 values, the interval holds the mean 95% of the time, and the range the next value 80%', () => {
  const stream = new Stream().open(1, 0, 0);
  const trials = 40_000;
  let [means, values] = [0, 0];
  for (let i = 0; i < trials; i++) {
    const { ci95, p10, p90 } = estimate(Float64Array.from({ length: 19 }, () => standardNormal(stream)));
    const next = standardNormal(stream);
    means += ci95[0] < 0 && ci95[1] > 0;
    values += p10 < next && next < p90;
  }
  expect(means / trials).toBeCloseTo(0.95, 2);
  expect(values / trials).toBeCloseTo(0.8, 2);
});

test('equal values give exactly that value', () => {
  expect(estimate(new Float64Array(1000).fill(0.1))).toEqual({
    mean: 0.1,
    ci95: [0.1, 0.1],
    p10: 0.1,
    p50: 0.1,
    p90: 0.1,
  });
});

test('unobserved values are left out, and unfinished ones rank last', () => {
  expect(estimate(Float64Array.of(NaN, 3, 1, NaN, 2))).toMatchObject({ mean: 2, p50: 2 });
  expect(estimate(Float64Array.of(Infinity, 3, 1, Infinity, 2), 50)).toMatchObject({
    mean: 2,
    p50: 3,
    p90: 50,
  });
  expect(estimate(Float64Array.of(NaN, Infinity), 50)).toBeNull();
});
