/** Finds the step to which a sample was rounded. */
import { ln } from '../random/maths.js';
import { moments, type Points } from './points.js';

/** The step that every value is a multiple of, or 0. `values` are distinct and rising, out of `size` in all. */
export function resolutionOf(values: readonly number[], size: number): number {
  let gap = Infinity;
  // A gap that is only the noise of floating point, as between 0.1 + 0.2 and 0.3, is a tie.
  for (let i = 1; i < values.length; i++)
    if (values[i] - values[i - 1] > 1e-9 * values[i]) gap = Math.min(gap, values[i] - values[i - 1]);
  if (gap === Infinity) return values.every(Number.isInteger) ? 1 : 0;
  const decimal = decimalStep(values, gap);
  // A few values lie on many a grid by chance, so any other step needs ties to vouch for it.
  const other = values.length >= 3 && size >= 1.25 * values.length ? gridStep(values, gap) : 0;
  return other > 1.5 * decimal ? other : decimal;
}

/** 1, 0.1, 0.01 and so on. */
function decimalStep(values: readonly number[], gap: number): number {
  const first = Math.min(0, Math.floor(ln(gap) / Math.LN10 + 1e-6));
  for (let exponent = first; exponent > first - 3; exponent--) {
    const step = Number(`1e${exponent}`);
    if (values.every((x) => Math.abs(x / step - Math.round(x / step)) < 1e-6)) return step;
  }
  return 0;
}

/** Such as 5 minutes, or minutes written as hours to a few places: so the step is refined as the values rise. */
function gridStep(values: readonly number[], gap: number): number {
  let step = gap;
  for (const x of values) {
    const steps = Math.round(x / step);
    if (Math.abs(x / step - steps) > 0.1) return 0;
    if (steps > 0) step = x / steps;
  }
  return Number(step.toPrecision(12));
}

/** Whether treating rounded values as exact could shift an estimate by a fair part of its standard error. */
export function isCoarse(finished: Points, resolution: number): boolean {
  const { values, size } = finished;
  // Two steps say nothing of the spread: the likeliest fit would be a spike on the line between them.
  const telling = values.length < size && (values.length > 2 || values[0] === 0);
  return telling && resolution * Math.sqrt(size) > 0.5 * moments(finished).sd;
}
