import { gammaln, ln } from '../../random/maths.js';
import { clamp } from '../../stats/clamp.js';
import type { Family, Member } from '../family.js';
import { moments } from '../points.js';

/** Kept to the means that a model accepts. */
const withMean = (mean: number): Member<'poisson'> => ({ type: 'poisson', mean: clamp(mean, 1e-6, 1e7) });

export const poisson: Family<Member<'poisson'>> = {
  parameters: 1,
  discrete: true,
  estimate: (points) => withMean(moments(points).mean),
  logDensity({ mean }) {
    const logMean = ln(mean);
    return (x) => x * logMean - mean - gammaln(x + 1);
  },
  moved: ({ mean }, [shift]) => withMean(mean + shift * Math.sqrt(mean)),
  // A larger mean is as good as normal, and slower to draw from.
  standIn: ({ mean }) => withMean(Math.min(mean, 50)),
};
