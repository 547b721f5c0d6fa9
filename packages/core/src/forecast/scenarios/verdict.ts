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

/** In the order in which they are shown. `isTime` is whether it is in the model's time unit. */
export const MEASURE_NAMES: Readonly<Record<Measure, { name: string; isTime: boolean }>> = {
  lateJobs: { name: 'Late jobs', isTime: false },
  lateness: { name: 'Total lateness', isTime: true },
  makespan: { name: 'Current jobs done in', isTime: true },
  completed: { name: 'Parts completed', isTime: false },
  flowTime: { name: 'Flow time per job', isTime: true },
  waitingTime: { name: 'Waiting per job', isTime: true },
};
