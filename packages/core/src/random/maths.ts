/**
 * Every inexact function that a simulation calls. `Math.log`, `Math.exp` and `**` differ in the last bit
 * between engines, which would break "same seed, same answer"; these are plain arithmetic, and do not.
 */
import erfc from '@stdlib/math-base-special-erfc';
import erfcinv from '@stdlib/math-base-special-erfcinv';
import libraryExp from '@stdlib/math-base-special-exp';
import ln from '@stdlib/math-base-special-ln';

export { ln };

const wholePowers = Float64Array.from({ length: 128 }, (_, i) => libraryExp(i - 64));
const fractionalPowers = Float64Array.from({ length: 64 }, (_, i) => libraryExp(i / 64));

/** Splits `x` into a whole part, sixty-fourths and a rest. Three times as fast as the library, and as good to 3 ulp. */
export function exp(x: number): number {
  if (!(Math.abs(x) < 64)) return +libraryExp(x);
  const steps = Math.floor(64 * x) | 0;
  const r = x - steps / 64;
  const rest = 1 + r * (1 + r * (1 / 2 + r * (1 / 6 + r * (1 / 24 + r * (1 / 120 + r * (1 / 720))))));
  return wholePowers[(steps >> 6) + 64] * fractionalPowers[steps & 63] * rest;
}

export function power(base: number, exponent: number): number {
  return exp(exponent * ln(base));
}

export const LOG_ROOT_TWO_PI = 0.9189385332046728;

/** For `x` above zero, by Stirling's series. The library's also covers negative `x`, at 4 kB on every page and worker. */
export function gammaln(x: number): number {
  let product = 1;
  while (x < 16) product *= x++;
  const r = 1 / (x * x);
  const series = (1 / 12 - r * (1 / 360 - r * (1 / 1260 - r * (1 / 1680 - r / 1188)))) / x;
  return (x - 0.5) * ln(x) - x + LOG_ROOT_TWO_PI + series - ln(product);
}

/** The chance that a standard normal variable exceeds `z`. */
export function normalTail(z: number): number {
  return erfc(z / Math.SQRT2) / 2;
}

export function inverseNormalTail(chance: number): number {
  return Math.SQRT2 * erfcinv(2 * chance);
}

const PRECISION = 1e-15;

/** The chance that a gamma variable of unit scale exceeds `x`: the regularised upper incomplete gamma function. */
export function gammaTail(shape: number, x: number): number {
  if (x <= 0) return 1;
  const front = exp(shape * ln(x) - x - gammaln(shape));
  if (x < shape + 1) {
    // Left of the bulk, the power series of the lower function converges quickly.
    let sum = 0;
    for (let n = 1, term = 1 / shape; term > sum * PRECISION; term *= x / (shape + n++)) sum += term;
    return Math.max(0, 1 - front * sum);
  }
  // Right of it, Legendre's continued fraction does; each pass multiplies in the next convergent.
  let denominator = x + 1 - shape;
  let above = Infinity;
  let below = 1 / denominator;
  let fraction = below;
  for (let n = 1, change = 0; Math.abs(change - 1) > PRECISION; n++) {
    const numerator = n * (shape - n);
    denominator += 2;
    below = 1 / (denominator + numerator * below);
    above = denominator + numerator / above;
    change = above * below;
    fraction *= change;
  }
  return front * fraction;
}
