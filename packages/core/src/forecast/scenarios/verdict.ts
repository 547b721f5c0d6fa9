import type { Difference, Measure } from './differences.js';

/** 1 for a figure of which more is better, and -1 for one of which less is. */
export function directionOf(figure: Measure | 'remaining' | 'onTime'): 1 | -1 {
  return figure === 'completed' || figure === 'onTime' ? 1 : -1;
}

/** "unclear" when the interval holds zero. */
export function verdictOn(
  figure: Measure | 'remaining' | 'onTime',
  { mean, ci95, before }: Difference,
): 'better' | 'worse' | 'unclear' {
  const rounding = 1e-9 * Math.abs(before);
  if (ci95[0] <= rounding && ci95[1] >= -rounding) return 'unclear';
  return mean * directionOf(figure) > 0 ? 'better' : 'worse';
}
