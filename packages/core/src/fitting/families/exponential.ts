import { exp, ln } from '../../random/maths.js';
import type { Family, Member } from '../family.js';
import { moments } from '../points.js';

export const exponential: Family<Member<'exponential'>> = {
  parameters: 1,
  estimate: (points) => ({ type: 'exponential', mean: moments(points).mean }),
  logDensity({ mean }) {
    const logMean = ln(mean);
    return (x) => -x / mean - logMean;
  },
  moved: ({ type, mean }, [shift]) => ({ type, mean: mean * exp(shift) }),
};
