import digamma from '@stdlib/math-base-special-digamma';
import { exp, gammaln, ln } from '../../random/maths.js';
import { clamp, validShape, type Family, type Member } from '../family.js';
import { moments } from '../points.js';

const withMean = (mean: number, shape: number): Member<'gamma'> => ({
  type: 'gamma',
  shape,
  scale: mean / shape,
});

export const gamma: Family<Member<'gamma'>> = {
  parameters: 2,
  /** Solves ln(shape) − ψ(shape) = gap. The left side is nearly 1 ÷ shape, so scaling by the ratio closes in fast. */
  estimate(points) {
    const { mean } = moments(points);
    const gap = Math.max(ln(mean) - moments(points, points.logs).mean, 1e-12);
    let shape = validShape((3 + Math.sqrt(9 + 12 * gap)) / (12 * gap));
    for (let pass = 0, before = 0; pass < 30 && Math.abs(shape - before) > 1e-9 * shape; pass++) {
      before = shape;
      shape = validShape((shape * (ln(shape) - digamma(shape))) / gap);
    }
    return withMean(mean, shape);
  },
  logDensity({ shape, scale }) {
    const logNormaliser = gammaln(shape) + shape * ln(scale);
    return (x, logX) => (shape - 1) * logX - x / scale - logNormaliser;
  },
  moved: ({ shape, scale }, [shift, stretch]) =>
    withMean(shape * scale * exp(shift / Math.sqrt(shape)), validShape(shape * exp(-2 * stretch))),
  // A larger shape is as good as normal, and its tail takes longer to sum.
  standIn: ({ shape }) => withMean(1, clamp(shape, 0, 30)),
};
