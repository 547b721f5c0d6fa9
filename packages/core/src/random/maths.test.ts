import libraryGammaln from '@stdlib/math-base-special-gammaln';
import gammaCdf from '@stdlib/stats-base-dists-gamma-cdf';
import { expect, test } from 'vitest';
import { exp, gammaln, gammaTail } from './maths.js';

test('exp agrees with the engine to the last few bits', () => {
  let worst = 0;
  for (let x = -90; x < 90; x += 0.00137) worst = Math.max(worst, Math.abs(exp(x) / Math.exp(x) - 1));
  expect(worst).toBeLessThan(4 * Number.EPSILON);
  expect([0, -Infinity, Infinity, NaN].map(exp)).toEqual([1, 0, Infinity, NaN]);
});

test.each([0.05, 0.5, 1, 7.3, 80])('the gamma tail of shape %d agrees with stdlib', (shape) => {
  for (let z = -5.1; z <= 8; z += 0.25) {
    const x = Math.max(1e-6, shape + z * Math.sqrt(shape));
    expect(gammaTail(shape, x)).toBeCloseTo(1 - gammaCdf(x, shape, 1), 8);
  }
});

// stdlib's own function is wrong near the mean of a large shape, by 0.005 at 3,600.
test.each([400, 3600, 1e6])('the gamma tail of shape %d is the chance of fewer Poisson events', (shape) => {
  for (const z of [-3, -0.1, 0, 0.1, 5]) {
    const x = shape + z * Math.sqrt(shape);
    let chance = 0;
    for (let k = 0; k < shape; k++) chance += Math.exp(k * Math.log(x) - x - libraryGammaln(k + 1));
    expect(gammaTail(shape, x)).toBeCloseTo(chance, 7);
  }
});

test('gammaln agrees with the library', () => {
  for (let x = 0.01; x < 1e8; x *= 1.07) {
    expect(Math.abs(gammaln(x) - libraryGammaln(x))).toBeLessThan(2e-14 * Math.max(1, libraryGammaln(x)));
  }
});
