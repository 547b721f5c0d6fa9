/** Every sampler and every remainder, against the distribution functions of stdlib. */
import chiSquareCdf from '@stdlib/stats-base-dists-chisquare-cdf';
import exponential from '@stdlib/stats-base-dists-exponential-cdf';
import gamma from '@stdlib/stats-base-dists-gamma-cdf';
import lognormal from '@stdlib/stats-base-dists-lognormal-cdf';
import normal from '@stdlib/stats-base-dists-normal-cdf';
import poisson from '@stdlib/stats-base-dists-poisson-cdf';
import triangular from '@stdlib/stats-base-dists-triangular-cdf';
import uniform from '@stdlib/stats-base-dists-uniform-cdf';
import weibull from '@stdlib/stats-base-dists-weibull-cdf';
import { describe, expect, test } from 'vitest';
import { Remainder } from '../random/remainder.js';
import { purposeOf, Stream } from '../random/stream.js';
import { distributionOf } from './duration.js';

/** About seventy tests of fit share this file, so a true law fails one in about 3% of seeds. */
const LEVEL = 0.0005;

function draws(law, count, name) {
  const stream = new Stream().open(1, 0, purposeOf(name));
  return Array.from({ length: count }, () => law.sample(stream));
}

const beyond = (cdf, spent) => (x) => (cdf(spent + x) - cdf(spent)) / (1 - cdf(spent));

function kolmogorovP(samples, cdf) {
  const n = samples.length;
  const levels = Float64Array.from(samples, (x) => cdf(x)).sort();
  const distance = levels.reduce((most, level, i) => Math.max(most, level - i / n, (i + 1) / n - level), 0);
  let p = 0;
  for (let k = 1; k < 100; k++) p += 2 * (-1) ** (k - 1) * Math.exp(-2 * k * k * n * distance * distance);
  return p;
}

function chiSquareP(samples, edges, cdf) {
  const counts = Array(edges.length + 1).fill(0);
  for (const x of samples) counts[edges.filter((edge) => x > edge).length]++;
  const below = [0, ...edges.map(cdf), 1];
  const expected = counts.map((_, i) => samples.length * (below[i + 1] - below[i]));
  const statistic = counts.reduce((sum, seen, i) => sum + (seen - expected[i]) ** 2 / expected[i], 0);
  return 1 - chiSquareCdf(statistic, edges.length);
}

function expectVariance(law, name) {
  const squares = draws(law, 200_000, name).map((x) => (x - law.mean) ** 2);
  const variance = squares.reduce((sum, x) => sum + x) / squares.length;
  const error = Math.sqrt(squares.reduce((sum, x) => sum + (x - variance) ** 2, 0)) / squares.length;
  expect(Math.abs(variance - law.variance)).toBeLessThan(4 * error);
}

// Each has two times spent: one in the bulk, and one in the tail.
const CONTINUOUS = [
  [{ type: 'exponential', mean: 2 }, (x) => exponential(x, 1 / 2), [1, 30]],
  [{ type: 'normal', mean: 2, sd: 0.3 }, (x) => normal(x, 2, 0.3), [1.8, 3.5]],
  [{ type: 'normal', mean: 1, sd: 2 }, beyond((x) => normal(x, 1, 2), 0), [0.5, 9]],
  [
    { type: 'lognormal', mean: 3, sd: 4 },
    (x) => lognormal(x, Math.log(9 / 5), Math.sqrt(Math.log(25 / 9))),
    [2, 200],
  ],
  [{ type: 'uniform', min: 1, max: 4 }, (x) => uniform(x, 1, 4), [0.5, 3.99]],
  [{ type: 'triangular', min: 1, mode: 2, max: 6 }, (x) => triangular(x, 1, 6, 2), [1.5, 5.9]],
  [{ type: 'triangular', min: 0, mode: 0, max: 1 }, (x) => triangular(x, 0, 1, 0), [0.2, 0.99]],
  [{ type: 'weibull', shape: 0.6, scale: 2 }, (x) => weibull(x, 0.6, 2), [1, 150]],
  [{ type: 'weibull', shape: 4, scale: 2 }, (x) => weibull(x, 4, 2), [1, 3.8]],
  [{ type: 'gamma', shape: 0.3, scale: 2 }, (x) => gamma(x, 0.3, 1 / 2), [0.001, 20]],
  [{ type: 'gamma', shape: 5, scale: 0.5 }, (x) => gamma(x, 5, 2), [0.2, 11]],
  [{ type: 'gamma', shape: 900, scale: 0.01 }, (x) => gamma(x, 900, 100), [1, 10.3]],
].map(([spec, cdf, spent]) => [JSON.stringify(spec), distributionOf(spec), cdf, spent]);

describe.each(CONTINUOUS)('%s', (name, law, cdf, times) => {
  test('draws fit, and have the stated mean', () => {
    const samples = draws(law, 100_000, name);
    expect(kolmogorovP(samples, cdf)).toBeGreaterThan(LEVEL);
    const mean = samples.reduce((sum, x) => sum + x) / samples.length;
    const error = Math.sqrt(samples.reduce((sum, x) => sum + (x - mean) ** 2, 0)) / samples.length;
    expect(Math.abs(mean - law.mean)).toBeLessThan(4 * error);
  });

  test('draws have the stated variance', () => expectVariance(law, name));

  test.each(times)('what remains after %d fits', (spent) => {
    const remainder = new Remainder(law, spent);
    expect(remainder.overdue).toBe(false);
    expect(kolmogorovP(draws(remainder, 20_000, name + spent), beyond(cdf, spent))).toBeGreaterThan(LEVEL);
  });
});

/** Summed from the definition, as stdlib's is wrong near a large mean. */
function largePoisson(x, mean) {
  let chance = 0;
  for (let k = 0, logMass = -mean; k <= x; logMass += Math.log(mean / ++k)) chance += Math.exp(logMass);
  return chance;
}

const VALUES = [5, 1, 2, 2, 9, 2, 7, 5];
describe.each([
  ['poisson(0.7)', { type: 'poisson', mean: 0.7 }, (x) => poisson(x, 0.7), [0, 1, 2, 3, 4], 1.5],
  ['poisson(12)', { type: 'poisson', mean: 12 }, (x) => poisson(x, 12), [5, 8, 10, 12, 13, 14, 16, 20], 12],
  [
    'poisson(3600)',
    { type: 'poisson', mean: 3600 },
    (x) => largePoisson(x, 3600),
    [3480, 3560, 3600, 3660, 3750],
    3590,
  ],
  [
    'empirical',
    { type: 'empirical', values: VALUES },
    (x) => VALUES.filter((v) => v <= x).length / 8,
    [1, 2, 5, 7],
    2,
  ],
])('%s', (name, spec, cdf, edges, spent) => {
  test('draws fit', () => {
    const samples = draws(distributionOf(spec), 100_000, name);
    expect(samples.every(Number.isInteger)).toBe(true);
    expect(chiSquareP(samples, edges, cdf)).toBeGreaterThan(LEVEL);
  });

  test('draws have the stated variance', () => expectVariance(distributionOf(spec), name));

  test('what remains fits', () => {
    const samples = draws(new Remainder(distributionOf(spec), spent), 100_000, name);
    const later = edges.filter((edge) => edge > spent).map((edge) => edge - spent);
    expect(samples.every((x) => x > 0)).toBe(true);
    expect(chiSquareP(samples, later, beyond(cdf, spent))).toBeGreaterThan(LEVEL);
  });
});

test.each([
  [
    { type: 'normal', mean: 10, sd: 1 },
    (x) => normal(x, 10, 1),
    [5.8, 6.2, 6.5, 7, 9.8, 10.2, 13, 13.5, 13.8, 14.2],
  ],
  [{ type: 'exponential', mean: 1 }, (x) => exponential(x, 1), [0.01, 0.06, 0.2, 1, 4, 7, 7.7, 8.5, 10]],
])('the peak and far tails of %j fit, where the ziggurat takes its slow paths', (spec, cdf, edges) => {
  expect(chiSquareP(draws(distributionOf(spec), 3_000_000, 'tails'), edges, cdf)).toBeGreaterThan(LEVEL);
});

test('the fit is strict enough to notice a mean that is 3% out', () => {
  const samples = draws(distributionOf({ type: 'exponential', mean: 1.03 }), 100_000, 'power');
  expect(kolmogorovP(samples, (x) => exponential(x, 1))).toBeLessThan(LEVEL);
});

test('a fixed duration has the rest left, and is not overdue in its last instant', () => {
  expect(draws(new Remainder(distributionOf(2), 0.5), 1, '')).toEqual([1.5]);
  expect(new Remainder(distributionOf(2), 2).overdue).toBe(false);
});

test.each([
  2,
  { type: 'normal', mean: 2, sd: 0.3 },
  { type: 'uniform', min: 1, max: 3 },
  { type: 'poisson', mean: 2 },
  { type: 'gamma', shape: 4, scale: 0.5 },
  { type: 'empirical', values: [1, 3] },
])('work far past %j is overdue, and has about one mean duration left', (spec) => {
  const remainder = new Remainder(distributionOf(spec), 500);
  const samples = draws(remainder, 10_000, 'overdue');
  expect(remainder.overdue).toBe(true);
  expect(samples.every((x) => x > 0)).toBe(true);
  expect(samples.reduce((sum, x) => sum + x) / samples.length).toBeCloseTo(2, 0.8);
});
