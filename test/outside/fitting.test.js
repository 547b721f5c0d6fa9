/** Maximum-likelihood fits that scipy made of two real samples. ../shared's README gives their sources. */
import { readFileSync } from 'node:fs';
import { fit } from 'shoptwin';
import { describe, expect, test } from 'vitest';

const read = (name) => readFileSync(`../shared/data/fitting/${name}`, 'utf8');
const expected = JSON.parse(read('expected.json'));

/** A model's lognormal has the mean and sd of the duration, and scipy's those of its logarithm. */
function inModelTerms({ mu, sigma, ...same }) {
  if (mu === undefined) return same;
  const mean = Math.exp(mu + sigma ** 2 / 2);
  return { mean, sd: mean * Math.sqrt(Math.expm1(sigma ** 2)) };
}

describe.each(['groundbeef.csv', 'production_laser_minutes.csv'])('%s', async (name) => {
  const samples = read(name).trim().split('\n').slice(1).map(Number);
  const { candidates, recommended } = await fit(samples);
  const known = Object.entries(expected[name]);

  test.each(known)('%s', (type, { params, loglik, ks, ks_p_params_known, chi2_equiprobable }) => {
    const candidate = candidates.find(({ distribution }) => distribution.type === type);
    for (const [key, value] of Object.entries(inModelTerms(params)))
      expect(candidate.distribution[key] / value).toBeCloseTo(1, 7);
    expect(candidate.logLikelihood).toBeCloseTo(loglik, 6);
    expect(candidate.ks.statistic).toBeCloseTo(ks, 7);
    expect(candidate.ks.p).toBeLessThan(ks_p_params_known);
    expect(candidate.chiSquare.statistic).toBeCloseTo(chi2_equiprobable.stat, 7);
    expect(candidate.chiSquare.df).toBe(chi2_equiprobable.df);
    expect(candidate.chiSquare.p).toBeLessThan(1e-6);
  });

  test('the likeliest family comes first, but none fits values heaped on round numbers', () => {
    const [[likeliest]] = known.toSorted(([, a], [, b]) => b.loglik - a.loglik);
    expect(candidates[0].distribution.type).toBe(likeliest);
    expect(recommended).toEqual({ type: 'empirical', values: samples.toSorted((a, b) => a - b) });
  });
});
