/** Samples come from stdlib's distribution functions, inverted, so they share nothing with the code under test. */
import gammaCdf from '@stdlib/stats-base-dists-gamma-cdf';
import lognormalCdf from '@stdlib/stats-base-dists-lognormal-cdf';
import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import poissonCdf from '@stdlib/stats-base-dists-poisson-cdf';
import triangularCdf from '@stdlib/stats-base-dists-triangular-cdf';
import uniformCdf from '@stdlib/stats-base-dists-uniform-cdf';
import weibullCdf from '@stdlib/stats-base-dists-weibull-cdf';
import fc from 'fast-check';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chooseDuration, fit, fromEstimates, parseModel } from 'shoptwin';
import { afterAll, describe, expect, test } from 'vitest';
import * as xlsx from '@e965/xlsx';

const CDFS = {
  exponential: (x, { mean }) => weibullCdf(x, 1, mean),
  normal: (x, { mean, sd }) => (normalCdf(x, mean, sd) - normalCdf(0, mean, sd)) / normalCdf(mean, 0, sd),
  lognormal(x, { mean, sd }) {
    const variance = Math.log1p((sd / mean) ** 2);
    return lognormalCdf(x, Math.log(mean) - variance / 2, Math.sqrt(variance));
  },
  gamma: (x, { shape, scale }) => gammaCdf(x, shape, 1 / scale),
  weibull: (x, { shape, scale }) => weibullCdf(x, shape, scale),
  uniform: (x, { min, max }) => uniformCdf(x, min, max),
  triangular: (x, { min, mode, max }) => triangularCdf(x, min, max, mode),
  poisson: (x, { mean }) => poissonCdf(x, mean),
};
const TRUTHS = [
  { type: 'exponential', mean: 6 },
  { type: 'normal', mean: 10, sd: 2 },
  { type: 'lognormal', mean: 8, sd: 5 },
  { type: 'gamma', shape: 3, scale: 2 },
  { type: 'weibull', shape: 2, scale: 8 },
  { type: 'uniform', min: 2, max: 12 },
  { type: 'triangular', min: 2, mode: 5, max: 14 },
  { type: 'poisson', mean: 6 },
];

function quantile(truth, level) {
  let [low, high] = [0, 256];
  while (high - low > 1e-9) {
    const middle = (low + high) / 2;
    if (CDFS[truth.type](middle, truth) < level) low = middle;
    else high = middle;
  }
  return truth.type === 'poisson' ? Math.round(high) : high;
}

let state = 1;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
function draws(truth, length, seed) {
  if (seed) state = seed * 1_000_003;
  return Array.from({ length }, () => quantile(truth, random()));
}
/** A sample with no luck in it. */
const ideal = (truth, length) => Array.from({ length }, (_, i) => quantile(truth, (i + 0.5) / length));
const sum = (values) => values.reduce((total, x) => total + x, 0);
const mean = (values) => sum(values) / values.length;
const candidate = ({ candidates }, type) => candidates.find(({ distribution }) => distribution.type === type);
const cutAt = (limit, values) => [
  values.filter((x) => x <= limit),
  values.filter((x) => x > limit).fill(limit),
];

function expectNear(distribution, truth, share) {
  expect(distribution.type).toBe(truth.type);
  for (const key of Object.keys(truth).slice(1))
    expect(Math.abs(distribution[key] / truth[key] - 1), key).toBeLessThan(share);
}

function expectValid(duration) {
  const products = [{ id: 'A', route: [{ id: 'cut', on: { M: duration } }] }];
  parseModel({ timeUnit: 'h', machines: [{ id: 'M' }], products });
}

describe.each(TRUTHS)('$type', (truth) => {
  const values = ideal(truth, 1000);

  test('is ranked first and recovered, from exact values and from whole minutes', async () => {
    for (const samples of [values, values.map(Math.round)]) {
      const { candidates, recommended } = await fit(samples);
      expectNear(recommended, truth, 0.06);
      expect(candidates[0].distribution).toEqual(recommended);
    }
  });

  test('is recovered when a quarter of the work is still open', async () => {
    const [samples, censored] = cutAt(values[750], values);
    const found = candidate(await fit(samples, { censored }), truth.type);
    expectNear(found.distribution, truth, 0.06);
    expect(found.fits).toBe(true);
  });
});

test.each([
  ['small', 12, 20, (x) => x],
  ['rounded', 40, 8, Math.round],
  ['large', 300, 5, (x) => x],
])('true families have uniform p-values in %s samples', async (_, size, runs, record) => {
  state = 2027;
  const found = [];
  for (const truth of TRUTHS)
    for (let seed = 0; seed < runs; seed++)
      found.push(candidate(await fit(draws(truth, size).map(record), { seed }), truth.type));
  // Twelve comparisons share these tests, so right p-values fail one in under 1% of seeds.
  for (const name of ['ks', 'chiSquare'])
    for (const level of [0.05, 0.5]) {
      const rejected = mean(found.map((each) => Number(each[name].p <= level)));
      expect(Math.abs(rejected - level)).toBeLessThan(3.5 * Math.sqrt((level * (1 - level)) / found.length));
    }
});

test("a normal at Lilliefors's 5% point has a p-value near that, where known parameters would give 40%", async () => {
  const bell = ideal({ type: 'normal', mean: 10, sd: 1 }, 100).map((x) => x - 10);
  const skewed = async (skew) =>
    candidate(await fit(bell.map((z) => 10 + Math.expm1(skew * z) / skew)), 'normal').ks;
  let [low, high, ks] = [0, 1];
  for (let pass = 0; pass < 8; pass++) {
    ks = await skewed((low + high) / 2);
    if (ks.statistic < 0.0886) low = (low + high) / 2;
    else high = (low + high) / 2;
  }
  expect(ks.p).toBeGreaterThan(0.01);
  expect(ks.p).toBeLessThan(0.1);
});

test('no triangle on a grid is likelier than the fitted one', async () => {
  const samples = draws(TRUTHS[6], 15, 3);
  const [least, most] = [Math.min(...samples), Math.max(...samples)];
  let best = -Infinity;
  for (const mode of samples)
    for (let min = least - 1e-9; min >= 0; min -= 0.05)
      for (let max = most + 1e-9; max < most + 4; max += 0.05) {
        const height = (x) => (x < mode ? (x - min) / (mode - min) : (max - x) / (max - mode));
        best = Math.max(best, sum(samples.map((x) => Math.log((2 * height(x)) / (max - min)))));
      }
  const { logLikelihood } = candidate(await fit(samples), 'triangular');
  expect(logLikelihood).toBeGreaterThan(best - 1e-6);
  expect(logLikelihood).toBeLessThan(best + 0.01);
});

test('with open work, an exponential mean is the time worked for each finish', async () => {
  const result = await fit([1.37, 4.11, 2.93, 8.05], { censored: [3.54, 12] });
  expect(candidate(result, 'exponential').distribution.mean).toBeCloseTo(8, 1);
});

test('a normal near zero is fitted as a model draws it', async () => {
  const truth = { type: 'normal', mean: 4, sd: 4 };
  expectNear((await fit(ideal(truth, 1000))).recommended, truth, 0.02);
});

test('minutes written as hours are seen to be rounded', async () => {
  const hours = ideal(TRUTHS[3], 1000).map((minutes) => Number((Math.round(minutes) / 60).toFixed(4)));
  const { summary, recommended } = await fit(hours);
  expect(60 * summary.resolution).toBeCloseTo(1, 2);
  expectNear(recommended, { type: 'gamma', shape: 3, scale: 2 / 60 }, 0.03);
});

const TWO_HUMPS = [5, 20].flatMap((centre) => ideal({ type: 'normal', mean: centre, sd: 1 }, 100));

test('when nothing fits, the data itself is recommended', async () => {
  const { candidates, recommended, warnings } = await fit(TWO_HUMPS);
  expect(candidates.some(({ fits }) => fits)).toBe(false);
  expect(recommended).toEqual({ type: 'empirical', values: TWO_HUMPS });
  expect(warnings.map(({ code }) => code)).toEqual(['nothing-fits', 'correlated']);
});

test('a large sample gives a small result, whose plots agree with each other', async () => {
  state = 7;
  const samples = Float64Array.from({ length: 200_000 }, () => 8 * Math.sqrt(-Math.log(random())));
  const steps = [];
  const result = await fit(samples, { onProgress: (step) => steps.push(step) });
  const [{ distribution, curve, qq }] = result.candidates;
  const { bins, above } = result.histogram;
  expectNear(distribution, TRUTHS[4], 0.01);
  expect(JSON.stringify(result).length).toBeLessThan(100_000);
  expect(sum(bins.map(({ count }) => count)) + above).toBe(samples.length);
  expect(sum(bins.map(({ from, to, density }) => (to - from) * density))).toBeCloseTo(1, 3);
  expect(sum(curve.density) * (curve.x[1] - curve.x[0])).toBeCloseTo(1, 2);
  qq.fitted.forEach((x, i) => expect(x / qq.observed[i]).toBeCloseTo(1, 1));
  expect(steps.at(-1)).toEqual({ done: 7, total: 7 });
});

test('the unit does not matter, and the seed settles every bit', async () => {
  const samples = draws(TRUTHS[3], 60, 5);
  const result = await fit(samples);
  expect(await fit(samples, { seed: 1, workers: 0 })).toEqual(result);
  for (const unit of [1e-30, 1e9]) {
    const { candidates } = await fit(
      samples.map((x) => x * unit),
      { resolution: 0 },
    );
    candidates.forEach(({ mean, ks }, i) => {
      expect(mean / unit / result.candidates[i].mean).toBeCloseTo(1, 5);
      expect(ks.statistic).toBeCloseTo(result.candidates[i].ks.statistic, 5);
    });
  }
});

test.each([[[4]], [[0, 0]], [[2.5, 2.5, 2.5]]])('%j is a fixed time', async (samples) => {
  expect((await fit(samples)).recommended).toBe(samples[0]);
  expect(chooseDuration(samples)).toBe(samples[0]);
});

test('any few values give finite figures and durations that a model accepts', async () => {
  const value = fc.oneof(fc.nat(4), fc.double({ min: 1e-9, max: 1e15, noNaN: true }));
  const lists = [1, 0].map((minLength) => fc.array(value, { minLength, maxLength: 5 }));
  const property = fc.asyncProperty(...lists, async (samples, censored) => {
    const result = await fit(samples, { censored });
    expect(JSON.stringify(result)).not.toContain('null');
    const fitted = result.candidates.map(({ distribution }) => distribution);
    [...fitted, result.recommended, chooseDuration(samples, censored)].forEach(expectValid);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test.each([
  [[1, -2, 3], {}, 'samples[1]: a duration cannot be negative'],
  [[1, 2, NaN], {}, 'samples[2]: expected a finite number, but found NaN'],
  [[1, '2'], {}, 'samples[1]: expected a finite number, but found "2"'],
  [[1, 2], { censored: [Infinity] }, 'censored[0]'],
  [[], {}, 'there are none'],
  ['1 2', {}, 'expected a list of numbers'],
  [[1, 2], { sede: 1 }, 'this key is not known'],
  [[1, 2], { signal: AbortSignal.abort(new Error('stopped')) }, 'stopped'],
])('%j with %j is refused', (samples, options, message) =>
  expect(fit(samples, options)).rejects.toThrow(message),
);

describe('chooseDuration', () => {
  test.each(TRUTHS.slice(0, 5))('finds a $type, also with work still open', (truth) => {
    const values = ideal(truth, 2000);
    expectNear(chooseDuration(values), truth, 0.03);
    expectNear(chooseDuration(...cutAt(values[1800], values)), truth, 0.05);
  });

  test("keeps the data's mean where a lognormal's own would stray", () => {
    const samples = [1.1, 1.3, 2, 2.2, 3, 4.5, 7, 12, 30, 400];
    expect(chooseDuration(samples)).toMatchObject({
      type: 'lognormal',
      mean: expect.closeTo(mean(samples), 9),
    });
  });

  test('is empirical, and compact, for two humps or zeros', () => {
    const { values } = chooseDuration(TWO_HUMPS);
    expect(values).toHaveLength(100);
    expect(mean(values)).toBeCloseTo(12.5, 6);
    expect(chooseDuration([3, 0, 1])).toEqual({ type: 'empirical', values: [0, 1, 3] });
  });

  test('passes open work on to the longer values, as Kaplan and Meier do', () => {
    // A quarter ends at 0. The work open at 1 is shared between 2 and 6, which get 3/8 each.
    expect(mean(chooseDuration([0, 2, 6], [1]).values)).toBeCloseTo(3, 9);
  });
});

describe('fromEstimates', () => {
  test('takes low and high as limits, or as percentiles', () => {
    const estimates = { low: 20, likely: 24, high: 35 };
    expect(fromEstimates(estimates)).toEqual({ type: 'triangular', min: 20, mode: 24, max: 35 });
    const wider = fromEstimates({ ...estimates, coverage: 0.8 });
    expect([20, 35].map((x) => CDFS.triangular(x, wider))).toEqual(
      [0.1, 0.9].map((p) => expect.closeTo(p, 9)),
    );
    expect(fromEstimates({ low: 0.1, likely: 3, high: 9, coverage: 0.5 }).min).toBe(0);
  });

  test('refuses values out of order', () => {
    expect(() => fromEstimates({ low: 2, likely: 9, high: 5 })).toThrow('from low (2) to high (5)');
  });
});

describe('shoptwin fit', () => {
  const folder = mkdtempSync(join(tmpdir(), 'shoptwin-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  const shoptwin = (...args) =>
    spawnSync(process.execPath, ['dist/cli.js', 'fit', ...args], { encoding: 'utf8' });
  function fitFile(content, ...flags) {
    writeFileSync(join(folder, 'times'), content);
    return shoptwin(join(folder, 'times'), ...flags);
  }
  const book = xlsx.utils.book_new(xlsx.utils.aoa_to_sheet([['Notes']]), 'Cover');
  xlsx.utils.book_append_sheet(book, xlsx.utils.aoa_to_sheet([['Min'], [1.5], [2.25], [8.25]]), 'Times');

  test.each([
    ['a bare list', '1.5\n2.25\n8.25\n'],
    ['one line', '1.5, 2.25, 8.25'],
    ['decimal commas under a title', 'Lathe 3\r\nDauer\r\n1,5\r\n2,25\r\n8,25\r\n'],
    ['decimal commas under a comma', 'Dauer, min\n1,5\n2,25\n8,25\n', '--decimal', ','],
    ['a JSON array', '[1.5, 2.25, 8.25]'],
    ['a named column', 'Job;Net time\n1;1,5\n2;\n3;2,25\n4;8,25\n', '--column', 'net_time'],
    ['a workbook', xlsx.write(book, { type: 'buffer' })],
  ])('reads %s', (_, content, ...flags) => {
    expect(JSON.parse(fitFile(content, ...flags, '--json').stdout).summary).toMatchObject({
      count: 3,
      mean: 4,
    });
  });

  test('reports, and ends with JSON to paste', () => {
    const rows = ideal(TRUTHS[2], 200).map((x, i) => `J${i},${x},`);
    const { stdout } = fitFile(['job,min,open', ...rows, 'J,,3', 'K,,'].join('\n'), '--censored', 'open');
    expect(stdout).toContain('column "min": 200 values, 1 more unfinished, 1 left out as empty');
    expect(stdout).toMatch(/#{40}[^]*Best first.*\nlognormal\(.*yes/);
    expectNear(JSON.parse(stdout.trim().split('\n').at(-1)), TRUTHS[2], 0.02);
  });

  test('takes estimates', () => {
    const { stdout } = shoptwin('--low', '2', '--likely', '3', '--high', '8', '--json');
    expect(JSON.parse(stdout)).toEqual({ type: 'triangular', min: 2, mode: 3, max: 8 });
  });

  test.each([
    ['a,b\n1,2\n3,4\n', 'several columns are numeric: "a", "b"'],
    ['min\n1\n-2\n', 'row 3, column A ("min"): a duration cannot be negative'],
    ['min\nn/a\n1\n2\n', 'row 2, column A ("min"): expected a number'],
    ['job,min\nA,1,5\nB,2,5\n', 'more cells than the header', '--column', 'min'],
    ['min\n1\n2\n3\n4\n5\n15\n', 'row 7, column A ("min"): 15 is the total'],
    ['[1, null]', '[1]: expected a finite number'],
  ])('refuses %j', (content, message, ...flags) => {
    expect(fitFile(content, ...flags)).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
  });
});
